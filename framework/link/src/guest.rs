//! Reaching the host, the first time and after each drop.

use std::time::Duration;

use bluffkit_core::records::Player;
use bluffkit_core::text::harmless;
use bluffkit_core::{PartError, Registry, Ruleset, Transport, Wire};

use crate::channel::Breach;
use crate::code::{candidate, promise};
use crate::course::Course;
use crate::journal::Journal;
use crate::link::Shared;
use crate::message::{Farewell, Offer, Reply, Signal};
use crate::switchboard::{Connection, Phase};
use crate::{LinkError, NamedTransport, Route, Trust};

/// After a drop, each transport is tried this long after the one before it.
const STAGGER: Duration = Duration::from_millis(300);
const RETRY: Duration = Duration::from_millis(500);
const ROUTES: usize = 8;

pub(crate) struct Guest {
    registry: Registry,
    routes: Vec<Route>,
    listing: Option<String>,
    /// How many routes have been tried, before there is a tie.
    calls: usize,
    /// By transport, when it may next be tried; empty while the link is up.
    due: Vec<Duration>,
    /// The transport that last carried the tie.
    last: Option<usize>,
    /// Why each failed: later, or at once.
    causes: Vec<String>,
    refusals: Vec<String>,
    /// The host's greeting.
    pub(crate) met: Option<(Ruleset, Offer, Player)>,
}

/// The rules that an offer names, if this program has the same.
pub(crate) fn ruleset(registry: &Registry, offer: &Offer) -> Result<Ruleset, LinkError> {
    let unfit = |cause: String| LinkError::Rules { game: harmless(&offer.game, 100), cause };
    let game =
        offer.game.parse().and_then(|spec| registry.named_game(&spec)).map_err(
            |error| match error {
                PartError::Unknown { .. } => unfit(
                    "this program does not have it; use a build that has, or load its plugin"
                        .into(),
                ),
                other => unfit(format!(
                    "here {}; update the older program",
                    harmless(&other.to_string(), 200)
                )),
            },
        )?;
    let (theirs, ours) = (offer.rules_version, game.info().rules_version);
    let can_seal = offer.trust != Trust::Sealed || game.can_seal() && game.seats() == 2;
    if theirs != ours {
        let older = if theirs > ours { "this one" } else { "the host's" };
        Err(unfit(format!(
            "by version {theirs} of its rules, and this program has {ours}; update {older}"
        )))
    } else if !can_seal || game.seats() < 2 {
        Err(unfit("this program has other options for it; update the older program".into()))
    } else {
        Ok(game)
    }
}

impl Guest {
    pub(crate) fn new(registry: Registry, routes: Vec<Route>, listing: Option<String>) -> Guest {
        let (calls, due, last, causes, refusals, met) = Default::default();
        Guest { registry, routes, listing, calls, due, last, causes, refusals, met }
    }

    /// Adds a route, as the next to be tried on its transport.
    pub(crate) fn learn(&mut self, route: Route) {
        if (1..=300).contains(&route.address.len()) {
            self.routes.retain(|own| *own != route);
            self.routes.truncate(ROUTES - 1);
            self.routes.insert(0, route);
        }
    }

    /// Keeps only the host's own routes, and the one that has just worked.
    pub(crate) fn settle(&mut self, hosts: Vec<Route>, working: Option<Route>) {
        self.routes.clear();
        hosts.into_iter().chain(working).for_each(|route| self.learn(route));
    }

    /// Makes the calls that are due: by each route in turn at first, and later by all at once.
    pub(crate) fn dial<T: Transport + ?Sized>(
        &mut self,
        shared: &mut Shared,
        connections: &mut Vec<Connection>,
        (ways, found): (&mut [NamedTransport<T>], Vec<(String, Route)>),
        now: Duration,
    ) {
        for ended in connections.iter().filter(|own| own.end.is_some()) {
            let why = ended.end.clone().filter(|_| !matches!(ended.phase, Phase::Closing));
            self.causes.extend(why.filter(|_| shared.course.is_none()));
            self.due.get_mut(ended.way).into_iter().for_each(|due| *due = now + RETRY);
        }
        let Some(course) = &mut shared.course else {
            if connections.iter().all(|own| !own.is_live()) {
                self.call_first(shared, connections, ways, now);
            }
            return;
        };
        if let Some(tied) = connections.iter().find(|own| own.is_live() && own.tie().is_some()) {
            self.last = Some(tied.way);
            if course.journal.routes != self.routes {
                (course.journal.routes, course.is_dirty) = (self.routes.clone(), true);
            }
            return self.due.clear();
        } else if course.mail[0].is_gone && !course.mail[0].is_uninformed || shared.is_stale {
            return;
        }
        for (name, route) in found {
            if self.listing.as_ref().is_some_and(|own| crate::search::is_same(own, &name)) {
                self.learn(route);
            }
        }
        if self.due.is_empty() {
            // The one that has just failed comes last.
            let rank =
                |way| if Some(way) == self.last && ways.len() > 1 { ways.len() } else { way };
            self.due = (0..ways.len()).map(|way| now + STAGGER * rank(way) as u32).collect();
            // The host may come back at another address.
            ways.iter_mut()
                .filter(|_| self.listing.is_some())
                .for_each(|way| _ = way.transport.scan());
        }
        for (index, way) in ways.iter_mut().enumerate() {
            let is_due = now >= self.due[index] && connections.iter().all(|own| own.way != index);
            if let Some(at) = self.routes.iter().position(|own| is_due && own.transport == way.name)
            {
                // The routes of one transport take turns.
                let route = self.routes.remove(at);
                if let Ok(peer) = way.transport.connect(&route.address) {
                    connections.push(Connection::new(index, peer, Some(route.clone()), now));
                }
                self.routes.push(route);
                self.due[index] = now + RETRY;
            }
        }
    }

    fn call_first<T: Transport + ?Sized>(
        &mut self,
        shared: &mut Shared,
        connections: &mut Vec<Connection>,
        ways: &mut [NamedTransport<T>],
        now: Duration,
    ) {
        while let Some(route) = self.routes.get(self.calls).filter(|_| self.met.is_none()) {
            self.calls += 1;
            let Some(way) = ways.iter().position(|way| way.name == route.transport) else {
                continue;
            };
            match ways[way].transport.connect(&route.address) {
                Ok(peer) => {
                    return connections.push(Connection::new(way, peer, Some(route.clone()), now));
                }
                Err(error) => self.refusals.push(error.to_string()),
            }
        }
        // A transport that refused the address at once matters only if all of them did.
        let causes = if self.causes.is_empty() { &self.refusals } else { &self.causes };
        shared.failure.get_or_insert(match self.met {
            Some(_) => LinkError::Gone,
            None => LinkError::Unreachable(causes.join("\n")),
        });
    }

    /// Begins the handshake on a connection that has just opened.
    pub(crate) fn call(
        shared: &mut Shared,
        own: &mut Connection,
        now: Duration,
    ) -> Result<(), Breach> {
        own.enter(Phase::Calling, now);
        own.channel
            .call(shared.course.as_ref().map(|own| &own.journal.ties[0].key), &mut shared.keys)
    }

    /// Takes a message from a connection that carries no tie yet. `is_up` is whether another does.
    pub(crate) fn hear(
        &mut self,
        shared: &mut Shared,
        own: &mut Connection,
        (bytes, is_up): (&[u8], bool),
        now: Duration,
    ) -> Result<(), Breach> {
        if matches!(own.phase, Phase::Calling) {
            return Guest::answered(shared, own, (bytes, is_up), now);
        }
        match (Signal::decode(bytes).map_err(|_| Breach::Garbage)?, &own.phase, &self.met) {
            (Signal::Greeting(offer, host, promised), Phase::Ungreeted, _) => {
                match ruleset(&self.registry, &offer) {
                    Ok(game) => {
                        let nonce = shared.keys.draw();
                        own.send(&Signal::Hello(shared.own.clone(), nonce));
                        own.enter(Phase::Introduced(nonce, promised), now);
                        self.met = Some((game, offer, host));
                    }
                    Err(error) => {
                        shared.failure = Some(error);
                        own.bid(Farewell::OtherRules, now);
                    }
                }
            }
            (Signal::Reveal(theirs), Phase::Introduced(nonce, promised), Some((.., host)))
                if promise(&theirs) == *promised =>
            {
                let candidate = candidate(host, &own.channel.binding, &theirs, nonce);
                own.enter(Phase::Confirming(candidate), now);
            }
            (Signal::Bye(farewell), ..) => {
                shared.failure = Some(Guest::dismissal(farewell));
                own.enter(Phase::Closing, now);
            }
            _ => return Err(Breach::Garbage),
        }
        Ok(())
    }

    /// What it means when the host says goodbye before the first game.
    pub(crate) fn dismissal(farewell: Farewell) -> LinkError {
        match farewell {
            Farewell::Full => LinkError::Full,
            Farewell::Declined => LinkError::Declined,
            _ => LinkError::Gone,
        }
    }

    fn answered(
        shared: &mut Shared,
        own: &mut Connection,
        (bytes, is_up): (&[u8], bool),
        now: Duration,
    ) -> Result<(), Breach> {
        let reply = Reply::decode(bytes).map_err(|_| Breach::Garbage)?;
        own.enter(Phase::Closing, now);
        match (reply, &shared.course) {
            (Reply::Noise(_), Some(_)) if is_up => {}
            (Reply::Noise(noise), course) => {
                own.channel.answered(&noise)?;
                own.enter(Phase::Ungreeted, now);
                if course.is_some() {
                    own.enter(Phase::Tied { tie: 0, next: None }, now);
                    shared.resume(own, 0, &[]);
                }
            }
            (_, None) => shared.failure = Some(LinkError::Full),
            (_, Some(course)) if course.current.is_none() => shared.failure = Some(LinkError::Gone),
            // Anyone could say this, so the game is kept.
            (_, Some(course)) if course.mail[0].is_gone => {}
            (_, Some(_)) => shared.news = Some("The host no longer has this game.".into()),
        }
        Ok(())
    }

    /// Ties the host, once the person has confirmed its code.
    pub(crate) fn seat(
        &mut self,
        shared: &mut Shared,
        connections: &mut [Connection],
        now: Duration,
    ) {
        for own in connections.iter_mut().filter(|own| own.is_live()) {
            let (Phase::Confirming(candidate), Some((game, offer, _))) = (&own.phase, &self.met)
            else {
                continue;
            };
            if candidate.here {
                let journal = Journal {
                    secret: shared.keys.draw(),
                    is_host: false,
                    own: shared.own.clone(),
                    offer: offer.clone(),
                    ties: vec![candidate.tie.clone()],
                    routes: self.routes.clone(),
                    listing: self.listing.clone(),
                    is_spent: false,
                    entries: Vec::new(),
                };
                shared.course = Some(Course::new(game.clone(), journal));
                own.enter(Phase::Tied { tie: 0, next: None }, now);
                shared.resume(own, 0, &[]);
            }
        }
    }
}

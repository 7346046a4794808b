//! Reaching the host, the first time and after each drop.

use std::time::Duration;

use bluffkit_core::records::Player;
use bluffkit_core::text::harmless;
use bluffkit_core::{PartError, Registry, Ruleset, Transport, Wire};

use crate::channel::ChannelError;
use crate::code::{candidate, promise};
use crate::connection::{Connection, Phase};
use crate::journal::Journal;
use crate::message::{CloseReason, Offer, Reply, Signal};
use crate::series::Series;
use crate::shared::Shared;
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
            self.routes.retain(|known| *known != route);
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
        (transports, found): (&mut [NamedTransport<T>], Vec<(String, Route)>),
        now: Duration,
    ) {
        for ended in connections.iter().filter(|connection| connection.end.is_some()) {
            let why = ended.end.clone().filter(|_| !matches!(ended.phase, Phase::Closing));
            self.causes.extend(why.filter(|_| shared.series.is_none()));
            self.due.get_mut(ended.transport_index).into_iter().for_each(|due| *due = now + RETRY);
        }
        let Some(series) = &mut shared.series else {
            if connections.iter().all(|connection| !connection.is_live()) {
                self.call_first(shared, connections, transports, now);
            }
            return;
        };
        if let Some(tied) =
            connections.iter().find(|connection| connection.is_live() && connection.tie().is_some())
        {
            self.last = Some(tied.transport_index);
            if series.journal.routes != self.routes {
                (series.journal.routes, series.is_dirty) = (self.routes.clone(), true);
            }
            return self.due.clear();
        } else if series.mailboxes[0].is_gone && !series.mailboxes[0].is_uninformed
            || shared.is_stale
        {
            return;
        }
        for (name, route) in found {
            if self.listing.as_ref().is_some_and(|listing| crate::search::is_same(listing, &name)) {
                self.learn(route);
            }
        }
        if self.due.is_empty() {
            // The one that has just failed comes last.
            let rank = |index| {
                if Some(index) == self.last && transports.len() > 1 {
                    transports.len()
                } else {
                    index
                }
            };
            self.due =
                (0..transports.len()).map(|index| now + STAGGER * rank(index) as u32).collect();
            // The host may come back at another address.
            transports
                .iter_mut()
                .filter(|_| self.listing.is_some())
                .for_each(|named| _ = named.transport.scan());
        }
        for (index, named) in transports.iter_mut().enumerate() {
            let is_due = now >= self.due[index]
                && connections.iter().all(|connection| connection.transport_index != index);
            if let Some(at) =
                self.routes.iter().position(|route| is_due && route.transport == named.name)
            {
                // The routes of one transport take turns.
                let route = self.routes.remove(at);
                if let Ok(peer) = named.transport.connect(&route.address) {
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
        transports: &mut [NamedTransport<T>],
        now: Duration,
    ) {
        while let Some(route) = self.routes.get(self.calls).filter(|_| self.met.is_none()) {
            self.calls += 1;
            let Some(index) = transports.iter().position(|named| named.name == route.transport)
            else {
                continue;
            };
            match transports[index].transport.connect(&route.address) {
                Ok(peer) => {
                    return connections.push(Connection::new(
                        index,
                        peer,
                        Some(route.clone()),
                        now,
                    ));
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
        connection: &mut Connection,
        now: Duration,
    ) -> Result<(), ChannelError> {
        connection.enter(Phase::Calling, now);
        connection.channel.call(
            shared.series.as_ref().map(|series| &series.journal.ties[0].key),
            &mut shared.keys,
        )
    }

    /// Takes a message from a connection that carries no tie yet. `is_up` is whether another does.
    pub(crate) fn receive(
        &mut self,
        shared: &mut Shared,
        connection: &mut Connection,
        (bytes, is_up): (&[u8], bool),
        now: Duration,
    ) -> Result<(), ChannelError> {
        if matches!(connection.phase, Phase::Calling) {
            return Guest::answered(shared, connection, (bytes, is_up), now);
        }
        match (
            Signal::decode(bytes).map_err(|_| ChannelError::Garbage)?,
            &connection.phase,
            &self.met,
        ) {
            (Signal::Greeting(offer, host, promised), Phase::Ungreeted, _) => {
                match ruleset(&self.registry, &offer) {
                    Ok(game) => {
                        let nonce = shared.keys.draw();
                        connection.send(&Signal::Hello(shared.player.clone(), nonce));
                        connection.enter(Phase::Introduced(nonce, promised), now);
                        self.met = Some((game, offer, host));
                    }
                    Err(error) => {
                        shared.failure = Some(error);
                        connection.close(CloseReason::OtherRules, now);
                    }
                }
            }
            (Signal::Reveal(theirs), Phase::Introduced(nonce, promised), Some((.., host)))
                if promise(&theirs) == *promised =>
            {
                let candidate = candidate(host, &connection.channel.binding, &theirs, nonce);
                connection.enter(Phase::Confirming(candidate), now);
            }
            (Signal::Bye(reason), ..) => {
                shared.failure = Some(Guest::dismissal(reason));
                connection.enter(Phase::Closing, now);
            }
            _ => return Err(ChannelError::Garbage),
        }
        Ok(())
    }

    /// What it means when the host says goodbye before the first game.
    pub(crate) fn dismissal(reason: CloseReason) -> LinkError {
        match reason {
            CloseReason::Full => LinkError::Full,
            CloseReason::Declined => LinkError::Declined,
            CloseReason::Left => LinkError::Closed,
            _ => LinkError::Gone,
        }
    }

    fn answered(
        shared: &mut Shared,
        connection: &mut Connection,
        (bytes, is_up): (&[u8], bool),
        now: Duration,
    ) -> Result<(), ChannelError> {
        let reply = Reply::decode(bytes).map_err(|_| ChannelError::Garbage)?;
        connection.enter(Phase::Closing, now);
        match (reply, &shared.series) {
            (Reply::Noise(_), Some(_)) if is_up => {}
            (Reply::Noise(noise), series) => {
                connection.channel.answered(&noise)?;
                connection.enter(Phase::Ungreeted, now);
                if series.is_some() {
                    connection.enter(Phase::Tied { tie: 0, next: None }, now);
                    shared.resume(connection, 0, &[]);
                }
            }
            (_, None) => shared.failure = Some(LinkError::Full),
            (_, Some(series)) if series.current.is_none() => shared.failure = Some(LinkError::Gone),
            // Anyone could say this, so the game is kept.
            (_, Some(series)) if series.mailboxes[0].is_gone => {}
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
        for connection in connections.iter_mut().filter(|connection| connection.is_live()) {
            let (Phase::Confirming(candidate), Some((game, offer, _))) =
                (&connection.phase, &self.met)
            else {
                continue;
            };
            if candidate.here {
                let journal = Journal {
                    secret: shared.keys.draw(),
                    is_host: false,
                    player: shared.player.clone(),
                    offer: offer.clone(),
                    ties: vec![candidate.tie.clone()],
                    routes: self.routes.clone(),
                    listing: self.listing.clone(),
                    is_spent: false,
                    entries: Vec::new(),
                };
                shared.series = Some(Series::new(game.clone(), journal));
                connection.enter(Phase::Tied { tie: 0, next: None }, now);
                shared.resume(connection, 0, &[]);
            }
        }
    }
}

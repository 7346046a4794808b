//! One device's end of it all.

use std::time::Duration;

use bluffkit_core::playing::Refusal;
use bluffkit_core::records::Player;
use bluffkit_core::{Action, Registry, Ruleset, Transport, Wire};

use crate::absence::Absence;
use crate::connection::{Candidate, ConnectionPool, Phase, SILENCE};
use crate::guest::{self, Guest};
use crate::host::Host;
use crate::journal::{Entry, Journal};
use crate::message::{CloseReason, Offer, Signal, introduced};
use crate::pause::Wishes;
use crate::seating::{seats_everyone, usual_places};
use crate::secrets::Keys;
use crate::series::Series;
use crate::shared::Shared;
use crate::timeouts::Timeouts;
use crate::{LinkError, NamedTransport, Route, Trust};

/// What a link is told of the device that it runs on.
#[non_exhaustive]
pub struct Device {
    /// Who plays here, or referees.
    pub player: Player,
    /// Bytes that no one can guess, fresh for each link.
    pub entropy: [u8; 32],
    /// The seconds since 1970 at the moment that [`Link::poll`]'s clock counts from.
    pub date: i64,
    /// How long another device may be away before the game [can be claimed](Link::may_claim).
    pub patience: Duration,
    /// For a host, the agent that can [take over](Link::substitute) a seat that is left.
    pub substitute: Option<Player>,
}

impl Device {
    /// A device with a minute's patience.
    pub fn new(player: Player, entropy: [u8; 32], date: i64) -> Device {
        Device { player, entropy, date, patience: Duration::from_secs(60), substitute: None }
    }
}

/// A host's or a guest's end of a run of games.
pub struct Link {
    pub(crate) side: Side,
    pub(crate) shared: Shared,
    pub(crate) pool: ConnectionPool,
    date: i64,
    /// The time of the last poll.
    pub(crate) now: Duration,
    pub(crate) timeouts: Timeouts,
    is_leaving: bool,
}

pub(crate) enum Side {
    Host(Host),
    Guest(Box<Guest>),
}

impl Link {
    /// Hosts a game, for guests who come by transports that are listening at these routes. Unless it
    /// `only_referees`, this device takes a seat too.
    pub fn host(
        device: Device,
        game: &Ruleset,
        only_referees: bool,
        routes: Vec<Route>,
    ) -> Result<Link, LinkError> {
        let trust = match game.seats() {
            1 => return Err(LinkError::Solitaire(game.id().into())),
            _ if only_referees => Trust::Referee,
            2 if game.can_seal() => Trust::Sealed,
            _ => Trust::Host,
        };
        let offer = Offer {
            game: game.spec().to_string(),
            rules_version: game.info().rules_version,
            trust,
        };
        if offer.game.len() > crate::receive::LONGEST_GAME {
            return Err(LinkError::TooLarge);
        }
        Ok(Link::new(device, Side::Host(Host::new(game, offer, routes)), None))
    }

    /// Joins a host by the first of these routes that works. `listing` is the name that a scan found
    /// it by, which finds it again if it moves.
    pub fn join(
        device: Device,
        registry: &Registry,
        routes: Vec<Route>,
        listing: Option<String>,
    ) -> Link {
        Link::new(
            device,
            Side::Guest(Box::new(Guest::new(registry.clone(), routes, listing))),
            None,
        )
    }

    /// Goes on from a stored journal. The routes are a host's own, or more for a guest to try.
    pub fn resume(
        device: Device,
        registry: &Registry,
        journal: &[u8],
        routes: Vec<Route>,
    ) -> Result<Link, LinkError> {
        let journal = Journal::open(journal)?;
        let game = guest::ruleset(registry, &journal.offer)?;
        let (trust, guests) = (journal.offer.trust, journal.ties.len());
        let places = match journal.entries.first() {
            Some(Entry::Seating(places)) => places.clone(),
            _ => usual_places(trust, guests),
        };
        let is_seated = places.len() == game.seats() && seats_everyone(&places, trust, guests);
        if guests == 0 || if journal.is_host { !is_seated } else { guests > 1 } {
            return Err(LinkError::Journal("its players do not fit its game".into()));
        }
        let side = if journal.is_host {
            Side::Host(Host::new(&game, journal.offer.clone(), routes))
        } else {
            let mut guest =
                Guest::new(Registry::default(), journal.routes.clone(), journal.listing.clone());
            routes.into_iter().for_each(|route| guest.learn(route));
            Side::Guest(Box::new(guest))
        };
        let mut series = Series::new(game, journal);
        series.enter(Entry::Return);
        Ok(Link::new(device, side, Some(series)))
    }

    fn new(
        Device { player, entropy, date, patience, substitute }: Device,
        side: Side,
        series: Option<Series>,
    ) -> Link {
        let ties = series.as_ref().map_or(0, |resumed| resumed.mailboxes.len());
        let shared = Shared {
            absences: vec![Absence::JUST_ENDED; ties],
            is_stalling: false,
            player: introduced(&player),
            keys: Keys(entropy),
            series,
            news: None,
            failure: None,
            is_stale: false,
            substitute,
            roster: None,
            wishes: Wishes::default(),
        };
        let (pool, now, is_leaving) = Default::default();
        Link { side, shared, pool, date, now, timeouts: Timeouts::new(patience), is_leaving }
    }

    /// Takes in what has come, has `store` keep the journal if that has changed, and only then sends
    /// what is due. Call it a few times a second at least, always with the same transports.
    /// `now` must run on while the device sleeps, since a long gap is how the link knows that it did.
    pub fn poll<T: Transport + ?Sized>(
        &mut self,
        now: Duration,
        transports: &mut [NamedTransport<T>],
        store: &mut impl FnMut(&Link, Vec<u8>) -> Result<(), String>,
    ) -> Result<(), LinkError> {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        if elapsed > SILENCE {
            // The others have closed their connections, and begun to count.
            self.shared.absences.fill(Absence::JUST_ENDED);
        }
        self.end_pause_if_due();
        let found = self.pool.receive(transports, matches!(self.side, Side::Host(_)), now);
        (0..self.pool.connections.len()).for_each(|index| self.receive_from(index));
        let (shared, connections) = (&mut self.shared, &mut self.pool.connections);
        match &mut self.side {
            _ if self.is_leaving => connections
                .iter_mut()
                .for_each(|connection| connection.close(CloseReason::Paused, now)),
            Side::Host(host) => host.seat(shared, connections, now),
            Side::Guest(guest) => {
                guest.seat(shared, connections, now);
                guest.dial(shared, connections, (transports, found), now);
            }
        }
        self.settle_pause();
        self.keep_time(elapsed);
        self.carry_on();
        if let Some(series) = self.shared.series.as_ref().filter(|series| series.is_dirty) {
            store(self, series.journal.save()).map_err(LinkError::Storage)?;
            self.shared.series.iter_mut().for_each(|series| series.is_dirty = false);
        }
        self.pool.transmit(transports, now);
        let failure = self.shared.series.as_ref().and_then(|series| series.failure.clone());
        self.shared.failure.clone().or(failure).map_or(Ok(()), Err)
    }

    /// The seconds since 1970 at the last poll.
    pub(crate) fn date(&self) -> i64 {
        self.date + self.now.as_secs() as i64
    }

    /// Begins a game if one is due, and hands each tie its messages.
    fn carry_on(&mut self) {
        self.enter(Entry::Begin(self.date()));
        // A guest must know of a substitute before it is told that the game is over.
        self.send_rosters();
        let Some(series) = &mut self.shared.series else { return };
        for (tie, (mailbox, lost)) in
            series.mailboxes.iter_mut().zip(&mut self.timeouts.lost).enumerate()
        {
            let mut tied =
                self.pool.connections.iter_mut().filter(|connection| connection.is_live());
            lost.get_or_insert(self.now);
            let Some(connection) = tied.find(|connection| connection.tie() == Some(tie)) else {
                continue;
            };
            if let Phase::Tied { next: Some(next), .. } = &mut connection.phase {
                for (number, bytes) in mailbox.sent.iter().enumerate().skip(*next) {
                    connection
                        .channel
                        .send(&Signal::Numbered(number as u32, bytes.clone()).to_wire());
                }
                (*next, *lost, mailbox.is_uninformed) = (mailbox.sent.len(), None, false);
            }
            if mailbox.is_gone && !mailbox.is_uninformed {
                connection.close(CloseReason::Left, self.now);
            }
        }
    }

    /// Answers for the person whether the code of [`Stage::Confirming`](crate::Stage) is the same on
    /// the other screen. An answer about any other code is ignored.
    pub fn confirm(&mut self, code: &str, is_same: bool) {
        for connection in &mut self.pool.connections {
            match &mut connection.phase {
                Phase::Confirming(Candidate { code: shown, here, .. }) if shown == code => {
                    *here = is_same;
                    if !is_same {
                        connection.close(CloseReason::Declined, self.now);
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes an action of this device's seat, after `think_ms` of thought.
    pub fn play(&mut self, action: Action, think_ms: u32) -> Result<(), Refusal> {
        let series = self.shared.series.as_mut().ok_or(Refusal::OutOfTurn)?;
        let current = series.running().ok_or(Refusal::Over)?;
        let seat = current.seat.filter(|_| current.round.has_turn()).ok_or(Refusal::OutOfTurn)?;
        series
            .enter(Entry::Play(series.game.name(seat.into(), action), think_ms))
            .ok_or(Refusal::Illegal)
    }

    /// Gives up the game in progress.
    pub fn resign(&mut self) {
        self.enter(Entry::Resign);
    }

    /// Resigns, and records that without waiting for an answer. A device that is out of reach hears of
    /// it when the two next meet, so the journal is still needed.
    pub fn give_up(&mut self) {
        self.resign();
        self.enter(Entry::Quit);
    }

    /// Asks for another game, which begins when everyone has.
    pub fn rematch(&mut self) {
        self.enter(Entry::Again);
    }

    /// Says goodbye. `for_good` abandons and records a game in progress, which otherwise can be resumed. Poll
    /// until the link [is quiet](Link::is_quiet), so that the others hear of it.
    pub fn leave(&mut self, for_good: bool) {
        self.carry_on();
        if for_good {
            self.enter(Entry::Quit);
            // A referee hands over the steps. Anyone else has nothing to add to the goodbye.
            if self.is_host() && self.terms().is_some_and(|(_, trust)| trust != Trust::Sealed) {
                self.carry_on();
            }
        }
        self.is_leaving = true;
        let reason = if for_good { CloseReason::Left } else { CloseReason::Paused };
        self.pool.connections.iter_mut().for_each(|connection| connection.close(reason, self.now));
    }

    pub(crate) fn enter(&mut self, entry: Entry) {
        self.shared.series.as_mut().and_then(|series| series.enter(entry));
    }
}

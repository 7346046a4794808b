//! One device's end of it all.

use std::time::Duration;

use bluffkit_core::playing::Refusal;
use bluffkit_core::records::Player;
use bluffkit_core::{Action, Registry, Ruleset, Transport, Wire};

use crate::absence::Absence;
use crate::course::Course;
use crate::guest::{self, Guest};
use crate::host::Host;
use crate::journal::{Entry, Journal};
use crate::message::{Farewell, Offer, Signal, introduced};
use crate::patience::Patience;
use crate::secrets::Keys;
use crate::switchboard::{Candidate, Phase, SILENCE, Switchboard};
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
}

impl Device {
    /// A device with a minute's patience.
    pub fn new(player: Player, entropy: [u8; 32], date: i64) -> Device {
        Device { player, entropy, date, patience: Duration::from_secs(60) }
    }
}

/// A host's or a guest's end of a run of games.
pub struct Link {
    pub(crate) side: Side,
    pub(crate) shared: Shared,
    pub(crate) board: Switchboard,
    date: i64,
    /// The time of the last poll.
    pub(crate) now: Duration,
    pub(crate) patience: Patience,
    is_leaving: bool,
}

pub(crate) enum Side {
    Host(Host),
    Guest(Box<Guest>),
}

/// What both sides keep.
pub(crate) struct Shared {
    pub(crate) own: Player,
    pub(crate) keys: Keys,
    pub(crate) course: Option<Course>,
    pub(crate) news: Option<String>,
    pub(crate) failure: Option<LinkError>,
    /// Whether its journal has been found to be behind the other device's.
    pub(crate) is_stale: bool,
    /// By tie.
    pub(crate) absences: Vec<Absence>,
    /// Whether this device's seat has thought for so long that the game could be claimed from it.
    pub(crate) is_stalling: bool,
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
        if offer.game.len() > crate::hearing::LONGEST_GAME {
            return Err(LinkError::TooLarge);
        }
        Ok(Link::new(device, Side::Host(Host { game: game.clone(), offer, routes }), None))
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
        let guests = game.seats() - usize::from(journal.offer.trust != Trust::Referee);
        if journal.ties.len() != if journal.is_host { guests } else { 1 } {
            return Err(LinkError::Journal("its players do not fit its game".into()));
        }
        let side = if journal.is_host {
            Side::Host(Host { game: game.clone(), offer: journal.offer.clone(), routes })
        } else {
            let mut guest =
                Guest::new(Registry::default(), journal.routes.clone(), journal.listing.clone());
            routes.into_iter().for_each(|route| guest.learn(route));
            Side::Guest(Box::new(guest))
        };
        let mut course = Course::new(game, journal);
        course.enter(Entry::Return);
        Ok(Link::new(device, side, Some(course)))
    }

    fn new(
        Device { player, entropy, date, patience }: Device,
        side: Side,
        course: Option<Course>,
    ) -> Link {
        let ties = course.as_ref().map_or(0, |resumed| resumed.mail.len());
        let shared = Shared {
            absences: vec![Absence::JUST_ENDED; ties],
            is_stalling: false,
            own: introduced(&player),
            keys: Keys(entropy),
            course,
            news: None,
            failure: None,
            is_stale: false,
        };
        let (board, now, is_leaving) = Default::default();
        Link { side, shared, board, date, now, patience: Patience::new(patience), is_leaving }
    }

    /// Takes in what has come, has `store` keep the journal if that has changed, and only then sends
    /// what is due. Call it a few times a second at least, always with the same transports.
    /// `now` must run on while the device sleeps, since a long gap is how the link knows that it did.
    pub fn poll<T: Transport + ?Sized>(
        &mut self,
        now: Duration,
        ways: &mut [NamedTransport<T>],
        store: &mut impl FnMut(&Link, Vec<u8>) -> Result<(), String>,
    ) -> Result<(), LinkError> {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        if elapsed > SILENCE {
            // The others have closed their connections, and begun to count.
            self.shared.absences.fill(Absence::JUST_ENDED);
        }
        let found = self.board.receive(ways, matches!(self.side, Side::Host(_)), now);
        (0..self.board.connections.len()).for_each(|index| self.listen(index));
        let (shared, connections) = (&mut self.shared, &mut self.board.connections);
        match &mut self.side {
            _ if self.is_leaving => {
                connections.iter_mut().for_each(|own| own.bid(Farewell::Paused, now))
            }
            Side::Host(host) => host.seat(shared, connections, now),
            Side::Guest(guest) => {
                guest.seat(shared, connections, now);
                guest.dial(shared, connections, (ways, found), now);
            }
        }
        self.keep_time(elapsed);
        self.carry_on();
        if let Some(course) = self.shared.course.as_ref().filter(|own| own.is_dirty) {
            store(self, course.journal.save()).map_err(LinkError::Storage)?;
            self.shared.course.iter_mut().for_each(|own| own.is_dirty = false);
        }
        self.board.transmit(ways, now);
        let failure = self.shared.course.as_ref().and_then(|own| own.failure.clone());
        self.shared.failure.clone().or(failure).map_or(Ok(()), Err)
    }

    /// Begins a game if one is due, and hands each tie its messages.
    fn carry_on(&mut self) {
        let Some(course) = &mut self.shared.course else { return };
        course.enter(Entry::Begin(self.date + self.now.as_secs() as i64));
        for (tie, (mail, lost)) in course.mail.iter_mut().zip(&mut self.patience.lost).enumerate() {
            let mut tied = self.board.connections.iter_mut().filter(|own| own.is_live());
            lost.get_or_insert(self.now);
            let Some(own) = tied.find(|own| own.tie() == Some(tie)) else { continue };
            if let Phase::Tied { next: Some(next), .. } = &mut own.phase {
                for (number, bytes) in mail.sent.iter().enumerate().skip(*next) {
                    own.channel.send(&Signal::Numbered(number as u32, bytes.clone()).to_wire());
                }
                (*next, *lost, mail.is_uninformed) = (mail.sent.len(), None, false);
            }
            if mail.is_gone && !mail.is_uninformed {
                own.bid(Farewell::Left, self.now);
            }
        }
    }

    /// Answers for the person whether the code of [`Stage::Confirming`](crate::Stage) is the same on
    /// the other screen. An answer about any other code is ignored.
    pub fn confirm(&mut self, code: &str, is_same: bool) {
        for own in &mut self.board.connections {
            match &mut own.phase {
                Phase::Confirming(Candidate { code: shown, here, .. }) if shown == code => {
                    *here = is_same;
                    if !is_same {
                        own.bid(Farewell::Declined, self.now);
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes an action of this device's seat, after `think_ms` of thought.
    pub fn play(&mut self, action: Action, think_ms: u32) -> Result<(), Refusal> {
        let course = self.shared.course.as_mut().ok_or(Refusal::OutOfTurn)?;
        let own = course.running().ok_or(Refusal::Over)?;
        let seat = own.seat.filter(|_| own.round.has_turn()).ok_or(Refusal::OutOfTurn)?;
        course
            .enter(Entry::Play(course.game.name(seat.into(), action), think_ms))
            .ok_or(Refusal::Illegal)
    }

    /// Gives up the game in progress.
    pub fn resign(&mut self) {
        self.enter(Entry::Resign);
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
        let farewell = if for_good { Farewell::Left } else { Farewell::Paused };
        self.board.connections.iter_mut().for_each(|own| own.bid(farewell, self.now));
    }

    pub(crate) fn enter(&mut self, entry: Entry) {
        self.shared.course.as_mut().and_then(|course| course.enter(entry));
    }
}

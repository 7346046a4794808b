//! What a link has to show.

use std::time::Duration;

use bluffkit_core::records::{Header, Player, Record};
use bluffkit_core::{Ruleset, Seat};

use crate::connection::{Candidate, Phase};
use crate::link::Side;
use crate::{Link, Trust};

/// How far a link has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// A host waits for so many more guests, or a guest, with 0, for its host.
    Waiting(usize),
    /// The person has confirmed the code, and this other one has not yet.
    Confirmed(&'a str),
    /// The person is to compare a code with the other screen, and [`Link::confirm`] it.
    Confirming {
        /// Who is at the other end.
        name: &'a str,
        /// Six digits.
        code: String,
    },
    /// A game has begun, and may be over.
    Seated(Seated<'a>),
}

/// The latest game, as this device knows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seated<'a> {
    /// Which of the link's games it is, from 1.
    pub number: u32,
    /// Its id and its players.
    pub header: &'a Header,
    /// This device's seat, unless it only referees.
    pub seat: Option<Seat>,
    /// All that the seat has been told.
    pub percepts: &'a [Vec<u8>],
    /// Whether the game waits for that seat.
    pub has_turn: bool,
    /// Its record, once it is over.
    pub record: Option<&'a Record>,
    /// Whether this device has resigned it.
    pub has_resigned: bool,
    /// Whether this device has asked for another game.
    pub wants_rematch: bool,
}

/// The device at the other end: a guest's host, or one of a host's guests.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Other<'a> {
    /// Who is there.
    pub player: &'a Player,
    /// The transport that reaches it, as an index, or else for how long none has.
    pub reach: Result<usize, Duration>,
    /// Whether it has all that it needs for its record of the latest game.
    pub is_done: bool,
    /// Whether it has asked for another.
    pub wants_rematch: bool,
    /// Whether it has left for good, or has been thrown out.
    pub is_gone: bool,
    /// Whether an agent then took its seat.
    pub is_replaced: bool,
}

impl Link {
    /// How far it has come.
    pub fn stage(&self) -> Stage<'_> {
        if let Some((series, current)) =
            self.shared.series.as_ref().and_then(|c| Some((c, c.current.as_ref()?)))
        {
            let record = current.output.record.as_ref();
            return Stage::Seated(Seated {
                number: series.games,
                header: &current.header,
                seat: current.seat,
                percepts: &current.output.percepts,
                has_turn: record.is_none() && current.round.has_turn() && !self.is_paused(),
                record,
                has_resigned: current.has_resigned,
                wants_rematch: current.wants_again,
            });
        }
        let mut live = self.pool.connections.iter().filter(|connection| connection.is_live());
        let asking = live.find_map(|connection| match &connection.phase {
            Phase::Confirming(Candidate { tie, code, here: false, .. }) => {
                Some(Stage::Confirming { name: &tie.player.name, code: code.clone() })
            }
            _ => None,
        });
        let mut live = self.pool.connections.iter().filter(|connection| connection.is_live());
        let confirmed = live.find_map(|connection| match &connection.phase {
            Phase::Confirming(Candidate { tie, there: false, .. }) => {
                Some(Stage::Confirmed(&tie.player.name))
            }
            _ => None,
        });
        asking.or(confirmed).unwrap_or(Stage::Waiting(match &self.side {
            Side::Host(host) => host.room(&self.shared, &self.pool.connections),
            Side::Guest(_) => 0,
        }))
    }

    /// The latest game, if one has begun.
    pub fn seated(&self) -> Option<Seated<'_>> {
        if let Stage::Seated(seated) = self.stage() { Some(seated) } else { None }
    }

    /// The game and who can see what in it. A guest knows them from the host's greeting on.
    pub fn terms(&self) -> Option<(&Ruleset, Trust)> {
        match (&self.shared.series, &self.side) {
            (Some(series), _) => Some((&series.game, series.journal.offer.trust)),
            (None, Side::Host(host)) => Some((&host.game, host.offer.trust)),
            (None, Side::Guest(guest)) => {
                guest.met.as_ref().map(|(game, offer, _)| (game, offer.trust))
            }
        }
    }

    /// Whether this device is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    /// The devices that this one is tied to.
    pub fn others(&self) -> Vec<Other<'_>> {
        let ties = self
            .shared
            .series
            .iter()
            .flat_map(|series| series.journal.ties.iter().zip(&series.mailboxes));
        let other = ties.enumerate().map(|(index, (tie, mailbox))| {
            let lost = self.timeouts.lost.get(index).copied().unwrap_or(Some(self.now));
            let mut connections = self.pool.connections.iter().filter(|_| lost.is_none());
            let transport_index = connections
                .find(|connection| connection.tie() == Some(index))
                .map(|connection| connection.transport_index);
            Other {
                player: &tie.player,
                reach: transport_index.ok_or(self.now.saturating_sub(lost.unwrap_or(self.now))),
                is_done: mailbox.is_done,
                wants_rematch: mailbox.wants_again,
                is_gone: mailbox.is_gone,
                is_replaced: self.is_host()
                    && self
                        .shared
                        .series
                        .as_ref()
                        .is_some_and(|all| all.seat_of_tie(index).is_none()),
            }
        });
        other.collect()
    }

    /// The latest thing that the person should know of, such as a guest who declined.
    pub fn news(&self) -> Option<&str> {
        self.shared.news.as_deref()
    }

    /// Whether it has no connection.
    pub fn is_quiet(&self) -> bool {
        self.pool.connections.is_empty()
    }

    /// The bytes of all the frames that it has sent.
    pub fn bytes_sent(&self) -> u64 {
        self.pool.bytes_sent
    }
}

//! What a device stores, so that a restart loses nothing.

use bluffkit_core::records::Player;
use bluffkit_core::{Seat, Wire};
use serde::{Deserialize, Serialize};

use crate::message::{Offer, Route};
use crate::seating::Place;
use crate::secrets::Key;
use crate::{LinkError, Trust};

/// A journal is its format's byte and then postcard. One with no [later entry](Entry::format) is
/// still written in format 1.
const FORMAT: u8 = 2;

/// All that has happened to one device. Every state, and every message that it sends, follows from it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Journal {
    /// Salts, private shuffles, dice and ids come from this.
    pub(crate) secret: Key,
    pub(crate) is_host: bool,
    pub(crate) player: Player,
    pub(crate) offer: Offer,
    /// A guest has one, to the host. A host has one to each guest.
    pub(crate) ties: Vec<Tie>,
    /// How a guest reaches the host, and the name that a scan found it by, if one did.
    pub(crate) routes: Vec<Route>,
    pub(crate) listing: Option<String>,
    /// Whether its last game is over, and no one needs any more of it.
    pub(crate) is_spent: bool,
    pub(crate) entries: Vec<Entry>,
}

/// Another device, whose code a person has confirmed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tie {
    pub(crate) player: Player,
    pub(crate) key: Key,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    /// A message came over a tie.
    Heard(u8, Vec<u8>),
    /// This device's seat acted, after so long.
    Play(String, u32),
    Resign,
    Again,
    /// This device was away in the middle of a game, so a claim against it may be true.
    Return,
    /// This device left for good, or accepted a claim.
    Quit,
    /// The host began a game, at this date.
    Begin(i64),
    /// The device at the other end of a tie was given up on.
    Lost(u8, Loss),
    /// Something came over a tie that was not made with its key.
    Forgery(u8),
    /// A host's first entry, unless it sits first and guests take all the other seats.
    Seating(Vec<Place>),
    /// One of the host's agents acted for a seat, after so long.
    PlayFor(Seat, String, u32),
    /// The host gave up on a guest, and gave its seat to an agent.
    Substitute(u8, Loss, Player),
    /// A guest learnt that another's seat had been given to an agent.
    Substituted(Seat, Player),
    /// Everyone agreed to pause until this date, or with none, the pause ended.
    Pause(Option<i64>),
}

impl Entry {
    /// The first format that had it.
    fn format(&self) -> u8 {
        use Entry::*;
        match self {
            Seating(_) | PlayFor(..) | Substitute(..) | Substituted(..) | Pause(_) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Loss {
    Left,
    Absent,
    Stalled,
    Overdue,
    /// It sent something, under its own key, that is no message at all.
    Malformed,
}

/// What can be told of a stored journal without its game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// Whether it is a host's.
    pub is_host: bool,
    /// The game, with its options.
    pub game: String,
    /// Who can see what.
    pub trust: Trust,
    /// Who is at the other end.
    pub others: Vec<Player>,
    /// Whether its last game is over, and no one needs any more of it.
    pub is_spent: bool,
    /// Whether this device knows that a game has begun.
    pub has_begun: bool,
}

impl Outline {
    /// The outline of a stored journal.
    pub fn of(journal: &[u8]) -> Result<Outline, LinkError> {
        let Journal { is_host, offer, ties, is_spent, entries, .. } = Journal::open(journal)?;
        let has_begun =
            entries.iter().any(|entry| matches!(entry, Entry::Begin(_) | Entry::Heard(..)));
        let others = ties.into_iter().map(|tie| tie.player).collect();
        Ok(Outline { is_host, game: offer.game, trust: offer.trust, others, is_spent, has_begun })
    }
}

impl Journal {
    pub(crate) fn save(&self) -> Vec<u8> {
        let mut bytes = vec![self.entries.iter().map(Entry::format).max().unwrap_or(1)];
        self.encode(&mut bytes);
        bytes
    }

    pub(crate) fn open(bytes: &[u8]) -> Result<Journal, LinkError> {
        match bytes {
            [1..=FORMAT, rest @ ..] => Journal::decode(rest).map_err(|error| error.to_string()),
            _ => Err("it is from a newer version of bluffkit".into()),
        }
        .map_err(LinkError::Journal)
    }
}

//! What a device stores, so that a restart loses nothing.

use bluffkit_core::Wire;
use bluffkit_core::records::Player;
use serde::{Deserialize, Serialize};

use crate::message::{Offer, Route};
use crate::secrets::Key;
use crate::{LinkError, Trust};

/// A journal is this byte and then postcard.
const FORMAT: u8 = 1;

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
}

impl Outline {
    /// The outline of a stored journal.
    pub fn of(journal: &[u8]) -> Result<Outline, LinkError> {
        let Journal { is_host, offer, ties, is_spent, .. } = Journal::open(journal)?;
        let others = ties.into_iter().map(|tie| tie.player).collect();
        Ok(Outline { is_host, game: offer.game, trust: offer.trust, others, is_spent })
    }
}

impl Journal {
    pub(crate) fn save(&self) -> Vec<u8> {
        let mut bytes = vec![FORMAT];
        self.encode(&mut bytes);
        bytes
    }

    pub(crate) fn open(bytes: &[u8]) -> Result<Journal, LinkError> {
        match bytes {
            [FORMAT, rest @ ..] => Journal::decode(rest).map_err(|error| error.to_string()),
            _ => Err("it is from a newer version of bluffkit".into()),
        }
        .map_err(LinkError::Journal)
    }
}

//! One identity for all that a seat has been told.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A hash of a seat and its percepts so far. Two moments at which a seat cannot tell where it is
/// have the same key, so a key names an information set. It is the same on every target.
///
/// ```
/// use bluffkit_core::{Seat, game::InfoKey};
///
/// let key = InfoKey::start(Seat(0)).after(b"dealt a king");
/// assert_ne!(key, InfoKey::start(Seat(0)).after(b"dealt a queen"));
/// assert_ne!(key, InfoKey::start(Seat(1)).after(b"dealt a king"));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct InfoKey(pub u64);

impl InfoKey {
    /// The key of a seat that has been told nothing.
    pub fn start(seat: Seat) -> InfoKey {
        InfoKey(0).after(&[seat.0])
    }

    /// The key after one more percept.
    #[inline]
    pub fn after(self, percept: &[u8]) -> InfoKey {
        InfoKey(xxhash_rust::xxh3::xxh3_64_with_seed(percept, self.0))
    }
}

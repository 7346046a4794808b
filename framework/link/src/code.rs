//! The short code that two people compare, and the key that their devices keep.

use bluffkit_core::records::Player;

use crate::connection::Candidate;
use crate::journal::Tie;
use crate::message::tidy;
use crate::secrets::{Key, hash, short};

/// What binds the host to its nonce before it sees the guest's.
pub(crate) fn promise(nonce: &Key) -> Key {
    hash("promise", &[nonce])
}

/// Each side fixes its nonce before it sees the other's, so a device in the middle has one chance in
/// a million of giving both the same code.
pub(crate) fn candidate(player: &Player, binding: &[u8], host: &Key, guest: &Key) -> Candidate {
    let derive = |purpose| hash(purpose, &[binding, host, guest]);
    let number = u64::from_be_bytes(short(&derive("code"))) % 1_000_000;
    Candidate {
        tie: Tie { player: tidy(player), key: derive("key") },
        code: format!("{:03} {:03}", number / 1000, number % 1000),
        here: false,
        there: false,
    }
}

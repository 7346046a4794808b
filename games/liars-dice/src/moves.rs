//! What a seat can do, and the actions that stand for it.

use std::fmt;

use bluffkit_core::Action;

use crate::dice::{FACES, Face};

/// A claim that at least so many of all the dice show a face. A greater bid beats a lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bid {
    pub(crate) count: u8,
    pub(crate) face: Face,
}

impl Bid {
    /// Its place among all bids, from 0 for the lowest.
    pub(crate) fn rank(self) -> usize {
        (usize::from(self.count) - 1) * FACES + self.face.index()
    }

    pub(crate) fn with_rank(rank: usize) -> Bid {
        let count = u8::try_from(rank / FACES + 1).unwrap_or(u8::MAX);
        Bid { count, face: Face::ALL[rank % FACES] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Bid(Bid),
    /// Challenges the standing bid.
    Liar,
    /// Says that the seat has seen the dice of a challenge, and is ready for the next round.
    Roll,
}

// Percepts carry these numbers to other devices, so they are fixed.
const LIAR: Action = Action(u64::MAX);
const ROLL: Action = Action(u64::MAX - 1);

impl From<Move> for Action {
    fn from(made: Move) -> Action {
        match made {
            Move::Bid(bid) => Action(bid.rank() as u64),
            Move::Liar => LIAR,
            Move::Roll => ROLL,
        }
    }
}

impl From<Action> for Move {
    fn from(action: Action) -> Move {
        match action {
            LIAR => Move::Liar,
            ROLL => Move::Roll,
            Action(rank) => Move::Bid(Bid::with_rank(rank.try_into().unwrap_or(usize::MAX))),
        }
    }
}

/// The notation: `3x5` is three fives.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Bid(Bid { count, face }) => write!(f, "{count}x{face}"),
            Move::Liar => f.write_str("liar"),
            Move::Roll => f.write_str("roll"),
        }
    }
}

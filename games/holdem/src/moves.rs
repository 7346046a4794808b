//! What a seat does on its turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Chips;

/// A seat's move. It is displayed as it is typed and recorded, such as `raise 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Gives up the hand.
    Fold,
    /// Stays in, when there is nothing to call.
    Check,
    /// Matches the bet, or goes all in for less.
    Call,
    /// Bets or raises, so that the seat has this much in front of it in this round.
    Raise(Chips),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Fold => f.write_str("fold"),
            Move::Check => f.write_str("check"),
            Move::Call => f.write_str("call"),
            Move::Raise(to) => write!(f, "raise {to}"),
        }
    }
}

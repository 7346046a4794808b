//! A whole move.

use std::fmt;

use bluffkit_core::Action;

use crate::square::{Direction, Square};

/// From the lowest bit: its first square (5 bits), its number of jumps (4), and each leg's direction (2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move(pub(crate) u32);

impl Move {
    const JUMP: u32 = 1 << 5;

    /// What jumps are added to.
    pub(crate) fn lifting(from: Square) -> Move {
        Move(from.0.into())
    }

    pub(crate) fn step(from: Square, direction: Direction) -> Move {
        Move(u32::from(from.0) | (direction as u32) << 9)
    }

    pub(crate) fn then_jumping(self, direction: Direction) -> Move {
        Move((self.0 + Move::JUMP) | (direction as u32) << (9 + 2 * self.jumps()))
    }

    pub(crate) fn from(self) -> Square {
        Square((self.0 % Move::JUMP) as u8)
    }

    /// The direction of its first leg.
    pub(crate) fn heading(self) -> Direction {
        Direction::ALL[(self.0 >> 9) as usize % 4]
    }

    /// The same move on a board that has been turned round.
    pub(crate) fn turned(self) -> Move {
        let directions = (1 << (2 * self.jumps().max(1))) - 1;
        Move(self.0 ^ (Move::JUMP - 1) ^ directions << 9)
    }

    /// A piece can reach only nine squares to jump over.
    pub(crate) fn jumps(self) -> u32 {
        (self.0 / Move::JUMP % 16).min(9)
    }

    /// For each leg, the square that it jumps over, if any, and the one that it lands on, as sets.
    #[inline]
    pub(crate) fn legs(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.jumps().max(1)).scan(self.from().bit(), move |at, leg| {
            let direction = Direction::ALL[(self.0 >> (9 + 2 * leg)) as usize % 4];
            let next = direction.of(*at);
            let leg = if self.jumps() == 0 { (0, next) } else { (next, direction.of(next)) };
            *at = leg.1;
            Some(leg)
        })
    }

    /// Every square that the piece stands on, in order.
    pub(crate) fn path(self) -> Vec<Square> {
        [self.from()].into_iter().chain(self.legs().map(|(_, to)| Square::first(to))).collect()
    }

    /// Its last square and the pieces that it takes, as sets.
    #[inline]
    pub(crate) fn effect(self) -> (u32, u32) {
        self.legs().fold((0, 0), |(_, taken), (over, to)| (to, taken | over))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = Vec::from_iter(self.path().iter().map(Square::to_string));
        f.write_str(&path.join(if self.jumps() == 0 { "-" } else { "x" }))
    }
}

impl From<Move> for Action {
    fn from(play: Move) -> Action {
        Action(play.0.into())
    }
}

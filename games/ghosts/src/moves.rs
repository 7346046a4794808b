//! Moves, and all of a side's moves in one word.
//!
//! The board has 60 edges between squares, and a side can move across an edge exactly when it
//! holds one end and not the other. So its moves are two shifts and two XORs, and with the two
//! escapes they fit in 64 bits:
//!
//! | bits | edge |
//! |---|---|
//! | 0 to 29 | from square `n` to the north |
//! | 30 to 63 | from square `n - 29` to the east |
//! | 34, 40, 46 | free, as column f has no east: the edge a1-b1, and the two escapes |

use bluffkit_core::{Action, Seat};

use crate::board::{HAS_EAST, exits};
use crate::{Setup, Square};

pub(crate) const EAST: u32 = 29;
pub(crate) const A1_B1: u32 = 34;
pub(crate) const WEST_ESCAPE: u32 = 40;
pub(crate) const EAST_ESCAPE: u32 = 46;

/// Both ends of the edge at each bit; 0 for an escape.
const EDGES: [u64; 64] = {
    let (mut edges, mut square) = ([0; 64], 0);
    while square < 36 {
        if square < 30 {
            edges[square] = 0b100_0001 << square;
        }
        if square % 6 < 5 {
            edges[if square == 0 { A1_B1 as usize } else { square + EAST as usize }] =
                0b11 << square;
        }
        square += 1;
    }
    edges
};

/// What a seat can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Setup(Setup),
    Step { from: Square, to: Square },
    Escape { from: Square },
}

/// A move that stays on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) from: Square,
    pub(crate) to: Square,
}

impl Step {
    /// The step as it would be named if `seat` were South. Doing this twice changes nothing.
    pub(crate) const fn seen_by(self, seat: Seat) -> Step {
        Step { from: self.from.seen_by(seat), to: self.to.seen_by(seat) }
    }
}

impl From<Step> for Move {
    fn from(Step { from, to }: Step) -> Move {
        Move::Step { from, to }
    }
}

impl From<Move> for Action {
    fn from(play: Move) -> Action {
        let bytes = match play {
            Move::Step { from, to } => [0, from.into(), to.into(), 0],
            Move::Escape { from } => [1, from.into(), 0, 0],
            Move::Setup(setup) => [2, setup.into(), 0, 0],
        };
        Action(u32::from_le_bytes(bytes).into())
    }
}

impl Move {
    pub(crate) fn of(action: Action) -> Option<Move> {
        let [kind, first, second, ..] = action.0.to_le_bytes();
        Some(match kind {
            0 => Move::Step { from: first.try_into().ok()?, to: second.try_into().ok()? },
            1 => Move::Escape { from: first.try_into().ok()? },
            _ => Move::Setup(first.try_into().ok()?),
        })
    }
}

/// Where one side's ghosts stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) all: u64,
    pub(crate) good: u64,
}

impl Side {
    /// A bit for each of its moves, when it belongs to `seat`.
    #[inline(always)]
    pub(crate) const fn move_bits(self, seat: Seat) -> u64 {
        let north = (self.all ^ self.all >> 6) & ((1 << 30) - 1);
        let east = (self.all ^ self.all >> 1) & HAS_EAST;
        let leaving = self.good >> exits(seat).trailing_zeros();
        north
            | (east & !1) << EAST
            | (east & 1) << A1_B1
            | (leaving & 1) << WEST_ESCAPE
            | (leaving >> 5 & 1) << EAST_ESCAPE
    }

    /// The move at one of the bits of [`Side::move_bits`].
    #[inline]
    pub(crate) const fn move_at(self, bit: u32, seat: Seat) -> Move {
        match edge(bit) {
            0 => {
                let west = 1 << exits(seat).trailing_zeros();
                Move::Escape {
                    from: Square::lowest(if bit == WEST_ESCAPE { west } else { west << 5 }),
                }
            }
            ends => Move::Step {
                from: Square::lowest(ends & self.all),
                to: Square::lowest(ends & !self.all),
            },
        }
    }

    /// Each of its moves.
    pub(crate) fn moves(self, seat: Seat) -> impl Iterator<Item = Move> {
        let mut bits = self.move_bits(seat);
        (0..bits.count_ones()).map(move |_| {
            let bit = bits.trailing_zeros();
            bits &= bits - 1;
            self.move_at(bit, seat)
        })
    }
}

/// Both ends of the edge at a bit, or 0 for an escape.
#[inline(always)]
pub(crate) const fn edge(bit: u32) -> u64 {
    EDGES[bit as usize % 64]
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;
    use crate::board::{BOARD, Direction, squares};

    #[test]
    fn the_word_of_moves_holds_what_a_plain_search_finds() {
        let mut rng = Seed(1).rng();
        for seat in [Seat(0), Seat(1)].repeat(2000) {
            let all = rng.bits() & rng.bits() & BOARD;
            let side = Side { all, good: all & rng.bits() };
            let mut plain = Vec::new();
            for from in squares(all) {
                let ways = [Direction::Forward, Direction::Back, Direction::Left, Direction::Right];
                let free = ways.iter().filter_map(|&way| from.toward(way, seat));
                plain.extend(
                    free.filter(|to| all & to.bit() == 0).map(|to| Move::Step { from, to }),
                );
                if from.is_exit(seat) && side.good & from.bit() != 0 {
                    plain.push(Move::Escape { from });
                }
            }
            let mut fast: Vec<Move> = side.moves(seat).collect();
            fast.sort_by_key(|&play| Action::from(play));
            plain.sort_by_key(|&play| Action::from(play));
            assert_eq!(fast, plain);
        }
    }
}

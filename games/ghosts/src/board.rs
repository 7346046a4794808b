//! Squares, directions and bitboards.
//!
//! Bit `6 × row + column` is a square, with a1 at bit 0. South, the first seat, starts on rows 1
//! and 2.

use std::fmt;

use bluffkit_core::Seat;
use serde::{Deserialize, Serialize};

/// One of the 36 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Square(u8);

/// A direction, as the owner of a ghost sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Back,
    Left,
    Right,
}

impl Square {
    /// The square in a column and row, each from 0 to 5.
    pub(crate) const fn at(column: u8, row: u8) -> Square {
        Square(6 * row + column)
    }

    /// The lowest square of a bitboard that is not empty.
    pub(crate) const fn lowest(board: u64) -> Square {
        Square(board.trailing_zeros() as u8)
    }

    pub(crate) fn parse(column: char, row: char) -> Option<Square> {
        Some(Square::at("abcdef".find(column)? as u8, "123456".find(row)? as u8))
    }

    pub(crate) const fn column(self) -> u8 {
        self.0 % 6
    }

    pub(crate) const fn row(self) -> u8 {
        self.0 / 6
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The square as it would be named if `seat` were South. Doing this twice changes nothing.
    pub(crate) const fn seen_by(self, seat: Seat) -> Square {
        if seat.0 == 0 { self } else { Square(35 - self.0) }
    }

    /// The next square in one of `seat`'s directions, unless that is off the board.
    pub(crate) fn toward(self, direction: Direction, seat: Seat) -> Option<Square> {
        let relative = self.seen_by(seat);
        let (column, row) = match direction {
            Direction::Forward => (relative.column(), relative.row() + 1),
            Direction::Back => (relative.column(), relative.row().checked_sub(1)?),
            Direction::Left => (relative.column().checked_sub(1)?, relative.row()),
            Direction::Right => (relative.column() + 1, relative.row()),
        };
        (column < 6 && row < 6).then(|| Square::at(column, row).seen_by(seat))
    }

    /// How many moves apart two squares are.
    pub(crate) const fn distance(self, other: Square) -> u8 {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// How many moves it is to the nearest square of a bitboard; 10 if that is empty.
    pub(crate) fn distance_to(self, board: u64) -> u8 {
        let (mut reached, mut distance) = (self.bit(), 0);
        while reached & board == 0 && distance < 10 {
            (reached, distance) = (reached | neighbours(reached), distance + 1);
        }
        distance
    }

    /// How many moves it is to one of South's exits.
    pub(crate) fn exit_distance(self) -> u8 {
        const DISTANCES: [u8; 64] = {
            let (mut distances, mut at) = ([0; 64], 0);
            while at < 36 {
                distances[at as usize] = Square(at).distance(CORNERS[2 + (at % 6 / 3) as usize]);
                at += 1;
            }
            distances
        };
        DISTANCES[usize::from(self.0 % 64)]
    }

    /// Whether `seat`'s good ghosts can leave the board from here.
    pub(crate) const fn is_exit(self, seat: Seat) -> bool {
        self.bit() & exits(seat) != 0
    }

    pub(crate) fn write(self, out: &mut String) {
        out.extend([char::from(b'a' + self.column()), char::from(b'1' + self.row())]);
    }
}

impl TryFrom<u8> for Square {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Square, Self::Error> {
        if index < 36 { Ok(Square(index)) } else { Err("there is no such square") }
    }
}

impl From<Square> for u8 {
    fn from(square: Square) -> u8 {
        square.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        self.write(&mut name);
        f.write_str(&name)
    }
}

/// The whole board.
pub(crate) const BOARD: u64 = (1 << 36) - 1;
/// Column a.
const WEST_EDGE: u64 = 0o01_01_01_01_01_01;
/// Every square with another to its east.
pub(crate) const HAS_EAST: u64 = BOARD & !(WEST_EDGE << 5);

/// The two far corners, from which `seat`'s good ghosts leave.
pub(crate) const fn exits(seat: Seat) -> u64 {
    if seat.0 == 0 { 0o41 << 30 } else { 0o41 }
}

/// North's exits, and then South's.
pub(crate) const CORNERS: [Square; 4] = [Square(0), Square(5), Square(30), Square(35)];

/// How many moves the nearest square of a bitboard is from one of the [`CORNERS`]; 11 if it is empty.
#[inline]
pub(crate) fn corner_distance(board: u64, corner: usize) -> u8 {
    /// For each corner, row and set of squares in that row.
    static NEAREST: [[[u8; 64]; 6]; 4] = {
        let (mut nearest, mut at) = ([[[11; 64]; 6]; 4], 0);
        while at < 4 * 6 * 64 * 6 {
            let (corner, row, set, column) = (at / 2304, at / 384 % 6, at / 6 % 64, at % 6);
            let distance = Square::at(column as u8, row as u8).distance(CORNERS[corner]);
            if set >> column & 1 == 1 && distance < nearest[corner][row][set] {
                nearest[corner][row][set] = distance;
            }
            at += 1;
        }
        nearest
    };
    (0..6)
        .fold(11, |least, row| least.min(NEAREST[corner][row][(board >> (6 * row)) as usize % 64]))
}

/// Every square next to one of these.
pub(crate) const fn neighbours(board: u64) -> u64 {
    (board << 6 | board >> 6 | (board & HAS_EAST) << 1 | (board >> 1 & HAS_EAST)) & BOARD
}

/// The squares of a bitboard, from the lowest.
pub(crate) fn squares(mut board: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (board != 0).then(|| Square::lowest(board))?;
        board &= board - 1;
        Some(square)
    })
}

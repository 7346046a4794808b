//! The 32 dark squares. A set of them is a `u32`, whose lowest bit is square 1.

use std::fmt;

/// The rows that begin with a light square, as the top one does.
const INDENTED: u32 = 0x0F0F_0F0F;
const LEFT_EDGE: u32 = 0x1010_1010;
const RIGHT_EDGE: u32 = 0x0808_0808;
pub(crate) const SIDES: u32 = LEFT_EDGE | RIGHT_EDGE;
/// Squares 10, 11, 14, 15, 18, 19, 22 and 23.
pub(crate) const CENTRE: u32 = 0x0066_6600;

/// A dark square, by its number less one. They are numbered in rows from Black's end, which is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(pub(crate) u8);

impl Square {
    /// The square in this column from the left and row from the top, if it is dark.
    pub(crate) fn at(x: u8, y: u8) -> Option<Square> {
        (x < 8 && y < 8 && (x + y) % 2 == 1).then(|| Square(4 * y + x / 2))
    }

    /// The square with a number such as `29`, or a name such as `a1`.
    pub(crate) fn named(name: &str) -> Option<Square> {
        match *name.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Square::at(file - b'a', b'8' - rank),
            _ => name
                .parse()
                .ok()
                .filter(|number| (1..=32).contains(number))
                .map(|n: u8| Square(n - 1)),
        }
    }

    pub(crate) fn first(set: u32) -> Square {
        Square(set.trailing_zeros() as u8)
    }

    /// Its row from the top.
    pub(crate) fn row(self) -> u8 {
        self.0 / 4
    }

    /// A king's steps from it to the nearest of a set, on an empty board. It is 0 for an empty set.
    pub(crate) fn distance(self, set: u32) -> u32 {
        let (mut reach, mut steps) = (self.bit(), 0);
        while set != 0 && reach & set == 0 {
            (reach, steps) = (reach | neighbours(reach), steps + 1);
        }
        steps
    }

    pub(crate) fn bit(self) -> u32 {
        1 << self.0
    }

    pub(crate) fn is_in(self, set: u32) -> bool {
        set & self.bit() != 0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

pub(crate) fn neighbours(set: u32) -> u32 {
    Direction::ALL.iter().fold(0, |all, way| all | way.of(set))
}

pub(crate) fn squares(mut set: u32) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::first(set));
        set &= set.wrapping_sub(1);
        square
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    DownLeft,
    DownRight,
    UpLeft,
    UpRight,
}

impl Direction {
    pub(crate) const ALL: [Direction; 4] =
        [Direction::DownLeft, Direction::DownRight, Direction::UpLeft, Direction::UpRight];

    #[inline]
    pub(crate) fn opposite(self) -> Direction {
        Direction::ALL[3 - self as usize]
    }

    /// Each square's neighbour in this direction, where it has one.
    #[inline]
    pub(crate) fn of(self, set: u32) -> u32 {
        let (indented, flush) = (set & INDENTED, set & !INDENTED);
        let (inner_left, inner_right) = (flush & !LEFT_EDGE, indented & !RIGHT_EDGE);
        // All four cost less than a branch that cannot be foreseen.
        [
            indented << 4 | inner_left << 3,
            inner_right << 5 | flush << 4,
            indented >> 4 | inner_left >> 5,
            inner_right >> 3 | flush >> 4,
        ][self as usize]
    }
}

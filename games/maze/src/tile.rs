//! Tiles, directions, and sets of tiles.

use serde::{Deserialize, Serialize};

pub(crate) const WIDTH: u16 = 26;
pub(crate) const HEIGHT: u16 = 29;
/// The length of a table with an entry for each [`Tile::index`].
pub(crate) const TILES: usize = 32 * HEIGHT as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub(crate) const ALL: [Direction; 4] =
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn back(self) -> Direction {
        Direction::ALL[self.index() ^ 2]
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self.index()]
    }
}

/// A set of directions, which iterates in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(u8);

impl Ways {
    pub(crate) fn has(self, way: Direction) -> bool {
        self.0 >> way.index() & 1 == 1
    }

    pub(crate) fn with(self, way: Direction) -> Ways {
        Ways(self.0 | 1 << way.index())
    }

    pub(crate) fn without(self, way: Direction) -> Ways {
        Ways(self.0 & !(1 << way.index()))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for Ways {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let way = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(way)
    }
}

/// A tile, as 32 times its row plus its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tile(u16);

impl Tile {
    pub(crate) fn at(x: u16, y: u16) -> Tile {
        Tile(32 * y + x)
    }

    pub(crate) fn x(self) -> u16 {
        self.0 % 32
    }

    pub(crate) fn y(self) -> u16 {
        self.0 / 32
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Where someone is, and the way that they last moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) tile: Tile,
    pub(crate) heading: Direction,
}

/// A set of tiles, as a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tiles(pub(crate) [u32; HEIGHT as usize]);

impl Tiles {
    pub(crate) fn has(&self, tile: Tile) -> bool {
        self.0.get(usize::from(tile.y())).is_some_and(|row| row >> tile.x() & 1 == 1)
    }

    pub(crate) fn insert(&mut self, tile: Tile) {
        self.0[usize::from(tile.y())] |= 1 << tile.x();
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        self.0[usize::from(tile.y())] &= !(1 << tile.x());
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Tile> {
        (0..).zip(&self.0).flat_map(|(y, &row)| columns(row).map(move |x| Tile::at(x, y)))
    }

    /// The set that `join` makes of each row of this and of another.
    pub(crate) fn merge(&self, other: &Tiles, join: impl Fn(u32, u32) -> u32) -> Tiles {
        Tiles(std::array::from_fn(|y| join(self.0[y], other.0[y])))
    }

    /// Every tile moved one step, round the sides as in a tunnel.
    pub(crate) fn shifted(&self, way: Direction) -> Tiles {
        const ROW: u32 = (1 << WIDTH) - 1;
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Tiles(match way {
            Direction::Up => std::array::from_fn(|y| row(y + 1)),
            Direction::Down => std::array::from_fn(|y| row(y.wrapping_sub(1))),
            Direction::Right => self.0.map(|row| (row << 1 | row >> (WIDTH - 1)) & ROW),
            Direction::Left => self.0.map(|row| (row >> 1 | row << (WIDTH - 1)) & ROW),
        })
    }
}

/// The numbers of a word's set bits.
pub(crate) fn columns(mut row: u32) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let x = (row != 0).then_some(row.trailing_zeros() as u16)?;
        row &= row - 1;
        Some(x)
    })
}

//! Who acts, and what they do.

use serde::{Deserialize, Serialize};

/// A place at the table, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// The most seats that a game can have.
    pub const LIMIT: usize = 32;

    /// This seat's position in a list with an entry for each seat.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The following seat at a table of `seats`: in a game for two, the opponent.
    pub const fn next(self, seats: usize) -> Seat {
        Seat(((self.index() + 1) % seats) as u8)
    }
}

/// A set of seats, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u32);

impl Seats {
    /// Every seat at a table of `count`.
    pub const fn all(count: usize) -> Seats {
        Seats(((1u64 << count) - 1) as u32)
    }

    /// Whether `seat` is in the set.
    pub const fn contains(self, seat: Seat) -> bool {
        seat.index() < Seat::LIMIT && self.0 >> seat.0 & 1 == 1
    }

    /// The lowest seat in the set.
    pub const fn first(self) -> Option<Seat> {
        if self.0 == 0 { None } else { Some(Seat(self.0.trailing_zeros() as u8)) }
    }
}

impl Iterator for Seats {
    type Item = Seat;

    fn next(&mut self) -> Option<Seat> {
        let seat = self.first()?;
        self.0 &= self.0 - 1;
        Some(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}

/// Whoever takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mover {
    /// A player.
    Seat(Seat),
    /// The dice or the deck.
    Chance,
}

impl Mover {
    /// The seat, unless this is chance.
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Mover::Seat(seat) => Some(seat),
            Mover::Chance => None,
        }
    }

    /// The seat's position in a list with an entry for each seat.
    ///
    /// # Panics
    /// If this is chance.
    pub const fn index(self) -> usize {
        self.seat().expect("chance has no seat").index()
    }
}

impl From<Seat> for Mover {
    fn from(seat: Seat) -> Mover {
        Mover::Seat(seat)
    }
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// An action from each of these seats, in any order.
    Seats(Seats),
    /// A random outcome.
    Chance,
    /// Nothing: the payoffs are known.
    Over,
}

impl Turn {
    /// The turn of a single seat.
    pub const fn of(seat: Seat) -> Turn {
        Turn::Seats(Seats(1 << seat.0))
    }

    /// Whether `mover` may act.
    pub const fn awaits(self, mover: Mover) -> bool {
        match (self, mover) {
            (Turn::Seats(seats), Mover::Seat(seat)) => seats.contains(seat),
            (Turn::Chance, Mover::Chance) => true,
            _ => false,
        }
    }

    /// Who acts next when seats that act at once are taken in order.
    pub fn mover(self) -> Option<Mover> {
        match self {
            Turn::Seats(seats) => seats.first().map(Mover::Seat),
            Turn::Chance => Some(Mover::Chance),
            Turn::Over => None,
        }
    }
}

/// A move, a try or a chance outcome. Its bits mean what the game says, and only within one
/// instance of the game: anything stored uses notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Action(pub u64);

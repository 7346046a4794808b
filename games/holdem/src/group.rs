//! A set of seats at a round table.

use bluffkit_core::Seat;
use serde::{Deserialize, Serialize};

use crate::terms::MOST_SEATS;

/// Some of the seats, such as those that have not folded. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub(crate) struct Group(u16);

impl Group {
    pub(crate) const EMPTY: Group = Group(0);

    #[inline]
    pub(crate) fn contains(self, seat: Seat) -> bool {
        seat.index() < MOST_SEATS && self.0 >> seat.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn with(self, seat: Seat) -> Group {
        Group(self.0 | 1 << seat.0)
    }

    #[inline]
    pub(crate) fn without(self, seat: Seat) -> Group {
        Group(self.0 & !(1 << seat.0))
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The first to the left of a seat, which is the seat itself if it is alone.
    #[inline]
    pub(crate) fn after(self, seat: Seat) -> Option<Seat> {
        self.round_from(seat).next()
    }

    /// Each in turn, beginning on a seat's left.
    #[inline]
    pub(crate) fn round_from(self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        let later = !1 << seat.0;
        Group(self.0 & later).chain(Group(self.0 & !later))
    }
}

impl Iterator for Group {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(seat)
    }
}

impl FromIterator<Seat> for Group {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Group {
        seats.into_iter().fold(Group::EMPTY, Group::with)
    }
}

impl TryFrom<u16> for Group {
    type Error = &'static str;

    fn try_from(bits: u16) -> Result<Group, Self::Error> {
        if bits >> MOST_SEATS == 0 { Ok(Group(bits)) } else { Err("there is no such seat") }
    }
}

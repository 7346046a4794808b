//! What a seat is told. The bytes of the first three kinds are those of release 0.1's plugin.

use arrayvec::ArrayVec;
use bluffkit_core::{Action, Seat};
use serde::{Deserialize, Serialize, Serializer};

use crate::dice::{Cup, FULL_CUP, Face};
use crate::table::{Cups, MOST_SEATS, Table};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    /// One of the seat's own dice.
    Rolled(Face),
    /// A bid or a challenge.
    Called(Seat, Action),
    /// It follows a challenge.
    Shown(AllDice),
    /// The seat's own `roll`. It hears of no other's, so the order of those changes nothing.
    Ready,
}

/// Every die in play, seat by seat.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Face>")]
pub(crate) struct AllDice(ArrayVec<Face, { MOST_SEATS * FULL_CUP }>);

impl AllDice {
    pub(crate) fn of(cups: &Cups) -> AllDice {
        AllDice(cups.iter().flat_map(Cup::faces).copied().collect())
    }

    /// Shares them out again, if they are as many as the table has.
    pub(crate) fn cups(&self, table: &Table) -> Option<Cups> {
        let mut dice = self.0.iter().copied();
        let cup = |seat| dice.by_ref().take(table.dice_of(Seat(seat as u8)).into()).collect();
        (self.0.len() == usize::from(table.all_dice())).then(|| std::array::from_fn(cup))
    }
}

impl Serialize for AllDice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl TryFrom<Vec<Face>> for AllDice {
    type Error = &'static str;

    fn try_from(dice: Vec<Face>) -> Result<AllDice, Self::Error> {
        dice.as_slice().try_into().map(AllDice).map_err(|_| "there are at most 30 dice")
    }
}

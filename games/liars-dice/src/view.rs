//! What one seat knows.

use bluffkit_core::Seat;

use crate::dice::Cup;
use crate::moves::Move;
use crate::percept::Percept;
use crate::table::{Cups, Table};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    pub(crate) seat: Seat,
    pub(crate) table: Table,
    /// The others' are empty until they are shown.
    pub(crate) cups: Cups,
}

impl View {
    pub(crate) fn cup(&self) -> Cup {
        self.cups[self.seat.index()]
    }

    pub(crate) fn has_rolled(&self) -> bool {
        self.cup().len() == self.table.dice_of(self.seat)
    }

    /// Adds a percept. One that the rules could not have told, as another device might send, changes nothing.
    pub(crate) fn observe(&mut self, percept: &Percept) {
        self.clear_table();
        match percept {
            Percept::Rolled(face) if !self.has_rolled() => self.cups[self.seat.index()].add(*face),
            Percept::Called(..) => {
                if let Some(Move::Bid(bid)) = self.call_in(percept) {
                    self.table.bid(bid);
                }
            }
            Percept::Shown(dice) => {
                if let Some(cups) = dice.cups(&self.table) {
                    (self.cups, self.table.challenge) = (cups, self.table.judge(&cups));
                }
            }
            Percept::Rolled(_) | Percept::Ready => {}
        }
    }

    /// Goes on to the next round, if a challenge has ended this one. Any percept after the dice were
    /// shown belongs to the next: the seat's `roll`, or the opening bid for a seat that is out.
    pub(crate) fn clear_table(&mut self) {
        if let Some(next) = self.table.next_round() {
            (self.table, self.cups) = (next, Cups::default());
        }
    }

    /// The bid or challenge that a percept tells of, if it is one that the seat to act may make.
    pub(crate) fn call_in(&self, percept: &Percept) -> Option<Move> {
        let &Percept::Called(seat, action) = percept else { return None };
        Some(action.into()).filter(|&call| seat == self.table.to_act && self.table.allows(call))
    }
}

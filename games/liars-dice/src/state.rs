//! The referee's truth.

use bluffkit_core::{Seat, Seats, Turn};

use crate::dice::Face;
use crate::moves::Move;
use crate::percept::{AllDice, Percept};
use crate::rules::LiarsDice;
use crate::table::{Cups, Table};

#[derive(Clone, Copy)]
pub(crate) struct State {
    pub(crate) table: Table,
    pub(crate) cups: Cups,
    pub(crate) phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// Chance is filling this seat's cup.
    Rolling(Seat),
    Bidding,
    /// The dice lie open until each of these seats has asked for the next round.
    Showing(Seats),
    Over,
}

impl State {
    pub(crate) fn before_rolling(table: Table) -> State {
        let mut state = State { table, cups: Cups::default(), phase: Phase::Bidding };
        state.pass_to_next_cup();
        state
    }

    pub(crate) fn turn(&self) -> Turn {
        match self.phase {
            Phase::Rolling(_) => Turn::Chance,
            Phase::Bidding => Turn::of(self.table.to_act),
            Phase::Showing(looking) => Turn::Seats(looking),
            Phase::Over => Turn::Over,
        }
    }

    pub(crate) fn has_rolled(&self, seat: Seat) -> bool {
        self.cups[seat.index()].len() == self.table.dice_of(seat)
    }

    pub(crate) fn roll_die(&mut self, face: Face, tell: &mut impl FnMut(Seat, Percept)) {
        let Phase::Rolling(owner) = self.phase else { return };
        self.cups[owner.index()].add(face);
        tell(owner, Percept::Rolled(face));
        if self.has_rolled(owner) {
            self.pass_to_next_cup();
        }
    }

    pub(crate) fn play(
        &mut self,
        game: &LiarsDice,
        seat: Seat,
        made: Move,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        match made {
            Move::Bid(bid) => {
                self.table.bid(bid);
                game.all_seats().for_each(|to| tell(to, Percept::Called(seat, made.into())));
            }
            Move::Liar => {
                self.table.challenge = self.table.judge(&self.cups);
                self.phase = match game.round_after(&self.table) {
                    Some(_) => Phase::Showing(self.table.players()),
                    None => Phase::Over,
                };
                for to in game.all_seats() {
                    tell(to, Percept::Called(seat, made.into()));
                    tell(to, Percept::Shown(AllDice::of(&self.cups)));
                }
            }
            Move::Roll => {
                tell(seat, Percept::Ready);
                self.stop_looking(seat);
            }
        }
    }

    fn stop_looking(&mut self, seat: Seat) {
        let Phase::Showing(looking) = self.phase else { return };
        let others: Seats = looking.filter(|&other| other != seat).collect();
        self.phase = Phase::Showing(others);
        if others.first().is_none()
            && let Some(next) = self.table.next_round()
        {
            *self = State::before_rolling(next);
        }
    }

    fn pass_to_next_cup(&mut self) {
        let next = self.table.players().find(|&seat| !self.has_rolled(seat));
        self.phase = next.map_or(Phase::Bidding, Phase::Rolling);
    }
}

//! What a seat knows, which is everything.

use bluffkit_core::Seat;

use crate::State;
use crate::dice::Dice;
use crate::event::Event;
use crate::play::{Play, Step};
use crate::point::{BAR, OFF, opposite};
use crate::state::{Phase, other};
use crate::terms::Terms;

/// A checker that a screen can follow from move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checker {
    pub(crate) id: u8,
    pub(crate) seat: Seat,
    /// In its own side's numbers.
    pub(crate) point: u8,
}

/// All thirty. Of those on one point, the last is on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checkers(pub(crate) Vec<Checker>);

impl Checkers {
    fn of(state: &State) -> Checkers {
        let mut all = Vec::new();
        for (seat, point) in
            [Seat(0), Seat(1)].into_iter().flat_map(|s| (OFF..=BAR).map(move |p| (s, p)))
        {
            for _ in 0..state.board_of(seat).ours.count(point) {
                all.push(Checker { id: all.len() as u8, seat, point });
            }
        }
        Checkers(all)
    }

    pub(crate) fn step(&mut self, mover: Seat, step: Step) {
        let hit = step.hits.then(|| (other(mover), opposite(step.to), BAR));
        for (seat, from, point) in hit.into_iter().chain([(mover, step.from, step.to)]) {
            if let Some(top) =
                self.0.iter().rposition(|checker| (checker.seat, checker.point) == (seat, from))
            {
                let checker = self.0.remove(top);
                self.0.push(Checker { point, ..checker });
            }
        }
    }
}

/// The game from one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) seat: Seat,
    pub(crate) state: State,
    pub(crate) checkers: Checkers,
    /// The last play of this game, with who made it and their roll.
    pub(crate) last: Option<(Seat, Dice, Play)>,
}

impl View {
    pub(crate) fn new(state: State, seat: Seat) -> View {
        View { seat, state, checkers: Checkers::of(&state), last: None }
    }

    pub(crate) fn has_turn(&self) -> bool {
        self.state.turn().awaits(self.seat.into())
    }

    /// Whether an event can come next. A percept may be from another device, and so may not.
    pub(crate) fn allows(&self, terms: Terms, event: Event) -> bool {
        let mut is_found = false;
        self.state.for_each_event(terms, |legal| is_found |= legal == event);
        is_found
    }

    pub(crate) fn observe(&mut self, terms: Terms, event: Event) {
        if !self.allows(terms, event) {
            return;
        }
        if let (Event::Play(play), Phase::Moving(dice)) = (event, self.state.phase) {
            play.steps().for_each(|step| self.checkers.step(self.state.mover, step));
            self.last = Some((self.state.mover, dice, play));
        }
        self.state.apply(terms, event);
        if self.state.phase == Phase::Opening {
            *self = View::new(self.state, self.seat);
        }
    }
}

//! The course of a game or a match.

use bluffkit_core::{Seat, Turn};

use crate::board::Board;
use crate::dice::Dice;
use crate::event::Event;
use crate::rules::Terms;

/// What is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A die from each side.
    Opening,
    /// Whether the mover doubles.
    Deciding,
    /// Whether the other side takes.
    Offered,
    Rolling,
    Moving(Dice),
    Over,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) winner: Seat,
    /// 1, 2 for a gammon or 3 for a backgammon; none if a double was dropped.
    pub(crate) multiple: Option<u8>,
    pub(crate) points: u8,
}

/// A position, with whose turn it is and what is at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// From the mover's side.
    pub(crate) board: Board,
    pub(crate) mover: Seat,
    pub(crate) phase: Phase,
    pub(crate) cube: u8,
    pub(crate) owner: Option<Seat>,
    /// Each seat's points.
    pub(crate) score: [u16; 2],
    /// Whether this is the game with no doubling, after a side has first come within a point of the match.
    pub(crate) is_crawford: bool,
    /// The last game that ended.
    pub(crate) last: Option<Win>,
}

pub(crate) fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

impl State {
    pub(crate) const START: State = State {
        board: Board::START,
        mover: Seat(0),
        phase: Phase::Opening,
        cube: 1,
        owner: None,
        score: [0; 2],
        is_crawford: false,
        last: None,
    };

    pub(crate) fn turn(&self) -> Turn {
        match self.phase {
            Phase::Opening | Phase::Rolling => Turn::Chance,
            Phase::Deciding | Phase::Moving(_) => Turn::of(self.mover),
            Phase::Offered => Turn::of(other(self.mover)),
            Phase::Over => Turn::Over,
        }
    }

    pub(crate) fn board_of(&self, seat: Seat) -> Board {
        if seat == self.mover { self.board } else { self.board.turned() }
    }

    pub(crate) fn for_each_event(&self, mut each: impl FnMut(Event)) {
        match self.phase {
            Phase::Opening => Dice::openings().map(Event::Dice).for_each(each),
            Phase::Rolling => Dice::all().map(Event::Dice).for_each(each),
            Phase::Deciding => [Event::Roll, Event::Double].into_iter().for_each(each),
            Phase::Offered => [Event::Take, Event::Drop].into_iter().for_each(each),
            Phase::Moving(dice) => {
                self.board.for_each_play(dice, &mut |own| each(Event::Play(own)))
            }
            Phase::Over => {}
        }
    }

    /// Whether a seat could double on its turn. One that would win the match anyway is not asked.
    pub(crate) fn may_double(&self, terms: Terms, seat: Seat) -> bool {
        self.cube < terms.highest_cube
            && self.owner.is_none_or(|owner| owner == seat)
            && !self.is_crawford
            && !self.suffices(terms, seat)
    }

    /// Whether any win of this game gives a seat the match.
    pub(crate) fn suffices(&self, terms: Terms, seat: Seat) -> bool {
        terms.length.is_some_and(|length| self.score[seat.index()] + u16::from(self.cube) >= length)
    }

    pub(crate) fn begin_turn(&mut self, terms: Terms) {
        self.phase =
            if self.may_double(terms, self.mover) { Phase::Deciding } else { Phase::Rolling };
    }

    /// The state after the mover's double is taken.
    pub(crate) fn taken(&self) -> State {
        State {
            cube: 2 * self.cube,
            owner: Some(other(self.mover)),
            phase: Phase::Rolling,
            ..*self
        }
    }

    /// Carries out one of its events.
    pub(crate) fn apply(&mut self, terms: Terms, event: Event) {
        match event {
            Event::Dice(dice) => {
                if self.phase == Phase::Opening {
                    self.mover = Seat((dice.1 > dice.0).into());
                }
                self.phase = Phase::Moving(dice.sorted());
            }
            Event::Play(play) => {
                self.board = self.board.after(play);
                if self.board.own.held == 0 {
                    return self.win(terms, Some(self.board.at_stake()));
                }
                (self.board, self.mover) = (self.board.turned(), other(self.mover));
                self.begin_turn(terms);
            }
            Event::Roll => self.phase = Phase::Rolling,
            Event::Double => self.phase = Phase::Offered,
            Event::Take => *self = self.taken(),
            Event::Drop => self.win(terms, None),
        }
    }

    /// The mover wins the game, and in a match the next one is set up.
    fn win(&mut self, terms: Terms, multiple: Option<u8>) {
        let (points, before) = (self.cube * multiple.unwrap_or(1), self.score);
        self.score[self.mover.index()] += u16::from(points);
        (self.phase, self.last) = (Phase::Over, Some(Win { winner: self.mover, multiple, points }));
        if terms.length.is_some_and(|length| self.score[self.mover.index()] < length) {
            let is_crawford =
                terms.is_at_match_point(self.score) && !terms.is_at_match_point(before);
            *self = State { score: self.score, last: self.last, is_crawford, ..State::START };
        }
    }
}

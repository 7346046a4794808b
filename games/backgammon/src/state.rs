//! The course of a game or a match.

use bluffkit_core::{Seat, Turn};

use crate::board::Board;
use crate::dice::Dice;
use crate::event::Event;
use crate::terms::Terms;

/// What is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A die from each side.
    Opening,
    /// Whether the mover doubles.
    Deciding,
    /// Whether the side that was doubled last takes.
    Offered,
    Rolling,
    Moving(Dice),
    Over,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) winner: Seat,
    pub(crate) reason: WinReason,
    pub(crate) points: u8,
}

/// How a game was won. A number is 1, 2 for a gammon or 3 for a backgammon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WinReason {
    BorneOff(u8),
    Conceded(u8),
    Dropped,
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
    /// How often the double that is on offer has been answered with another.
    pub(crate) beavers: u8,
    /// Each seat's points, up to the length of a match.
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
        beavers: 0,
        score: [0; 2],
        is_crawford: false,
        last: None,
    };

    pub(crate) fn turn(&self) -> Turn {
        match self.phase {
            Phase::Opening | Phase::Rolling => Turn::Chance,
            Phase::Deciding | Phase::Moving(_) => Turn::of(self.mover),
            Phase::Offered => Turn::of(self.doubled()),
            Phase::Over => Turn::Over,
        }
    }

    /// The seat that is to answer the double on offer.
    pub(crate) fn doubled(&self) -> Seat {
        if self.beavers.is_multiple_of(2) { other(self.mover) } else { self.mover }
    }

    /// What that seat loses if it drops.
    pub(crate) fn stake(&self) -> u8 {
        self.cube << self.beavers
    }

    pub(crate) fn may_beaver(&self, terms: Terms) -> bool {
        terms.beavers && 2 * self.stake() < terms.highest_cube
    }

    /// What a win of this kind counts for, before the cube.
    pub(crate) fn multiple(&self, terms: Terms, kind: u8) -> u8 {
        if terms.jacoby && self.cube == 1 { 1 } else { kind }
    }

    pub(crate) fn board_of(&self, seat: Seat) -> Board {
        if seat == self.mover { self.board } else { self.board.turned() }
    }

    pub(crate) fn for_each_event(&self, terms: Terms, mut each: impl FnMut(Event)) {
        // Either side may give up at any time, and no agent should. So a concession is no seat's
        // action, but an outcome of chance that has no weight.
        if terms.conceding && self.turn() == Turn::Chance {
            for loser in [Seat(0), Seat(1)] {
                (1..=3).for_each(|multiple| each(Event::Concede { loser, multiple }));
            }
        }
        match self.phase {
            Phase::Opening => Dice::openings().map(Event::Dice).for_each(each),
            Phase::Rolling => Dice::all().map(Event::Dice).for_each(each),
            Phase::Deciding => [Event::Roll, Event::Double].into_iter().for_each(each),
            Phase::Offered if self.may_beaver(terms) => {
                [Event::Take, Event::Drop, Event::Beaver].into_iter().for_each(each)
            }
            Phase::Offered => [Event::Take, Event::Drop].into_iter().for_each(each),
            Phase::Moving(dice) => {
                self.board.for_each_play(dice, &mut |play| each(Event::Play(play)))
            }
            Phase::Over => {}
        }
    }

    /// Whether a seat could double on its turn. As a rule, one that would win the match anyway is not asked.
    pub(crate) fn may_double(&self, terms: Terms, seat: Seat) -> bool {
        self.cube < terms.highest_cube
            && self.owner.is_none_or(|owner| owner == seat)
            && !self.is_crawford
            && (terms.dead_cube || !self.suffices(terms, seat))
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
            cube: 2 * self.stake(),
            beavers: 0,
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
                if self.board.ours.held == 0 {
                    let multiple = self.multiple(terms, self.board.at_stake());
                    return self.win(terms, self.mover, WinReason::BorneOff(multiple));
                }
                (self.board, self.mover) = (self.board.turned(), other(self.mover));
                self.begin_turn(terms);
            }
            Event::Roll => self.phase = Phase::Rolling,
            Event::Double => self.phase = Phase::Offered,
            Event::Take => *self = self.taken(),
            Event::Beaver => self.beavers += 1,
            Event::Drop => self.win(terms, other(self.doubled()), WinReason::Dropped),
            Event::Concede { loser, multiple } => {
                self.win(terms, other(loser), WinReason::Conceded(multiple))
            }
        }
    }

    /// Ends the game, and in a match sets up the next one.
    fn win(&mut self, terms: Terms, winner: Seat, reason: WinReason) {
        let points = match reason {
            WinReason::BorneOff(multiple) | WinReason::Conceded(multiple) => self.cube * multiple,
            WinReason::Dropped => self.stake(),
        };
        let before = self.score;
        let total = before[winner.index()] + u16::from(points);
        self.score[winner.index()] = total.min(terms.length.unwrap_or(total));
        (self.phase, self.last) = (Phase::Over, Some(Win { winner, reason, points }));
        if terms.length.is_some_and(|length| total < length) {
            let is_crawford = !terms.no_crawford
                && terms.is_at_match_point(self.score)
                && !terms.is_at_match_point(before);
            *self = State { score: self.score, last: self.last, is_crawford, ..State::START };
        }
    }
}

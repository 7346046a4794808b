//! A game in progress: the board, and what the draws depend on.

use arrayvec::ArrayVec;

use crate::Checkers;
use crate::board::{Board, Side};
use crate::moves::Move;

/// How many plies back a repetition is looked for.
const MEMORY: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won(Side),
    Repetition,
    Quiet,
}

impl Outcome {
    pub(crate) fn winner(self) -> Option<Side> {
        match self {
            Outcome::Won(side) => Some(side),
            _ => None,
        }
    }
}

/// A game of checkers. Nothing in it is hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) outcome: Option<Outcome>,
    /// The plies since a capture or a man's move.
    pub(crate) quiet: u32,
    /// Both sides' pieces before each of the latest of those.
    earlier: ArrayVec<[u32; 2], MEMORY>,
}

impl State {
    pub(crate) fn new(board: Board) -> State {
        State { board, outcome: None, quiet: 0, earlier: ArrayVec::new() }
    }

    #[inline]
    pub(crate) fn play(&mut self, game: &Checkers, play: Move) {
        let before = self.board;
        self.board = before.after(play);
        if play.jumps() == 0 && play.from().is_in(before.kings) {
            if self.earlier.is_full() {
                self.earlier.remove(0);
            }
            self.earlier.push([before.ours, before.enemy]);
            self.quiet += 1;
        } else {
            self.earlier.clear();
            self.quiet = 0;
        }
        self.outcome = if self.board.is_stuck() {
            Some(Outcome::Won(before.turn))
        } else if game.repetitions.is_some_and(|most| self.occurrences() >= most) {
            Some(Outcome::Repetition)
        } else {
            (self.quiet >= 2 * game.quiet_moves).then_some(Outcome::Quiet)
        };
    }

    /// How often this position has stood. No man has moved meanwhile, so the kings need no comparing.
    #[inline]
    fn occurrences(&self) -> u32 {
        let now = [self.board.ours, self.board.enemy];
        1 + self.earlier.rchunks_exact(2).filter(|pair| pair[0] == now).count() as u32
    }
}

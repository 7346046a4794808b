//! A move and its result, seen from the mover's side.

use bluffkit_core::Action;

use crate::View;
use crate::board::{Board, Side};
use crate::moves::Move;
use crate::square::Square;

/// The board is turned so that the mover is Black, and so one model serves both seats.
pub(super) struct Step {
    pub(super) before: Board,
    pub(super) play: Move,
    pub(super) to: Square,
    /// The position after it, with the enemy to move, and as if the enemy had then passed.
    pub(super) reply: Board,
    pub(super) after: Board,
}

impl Step {
    /// An action of the side to move.
    pub(super) fn of(view: &View, action: Action) -> Step {
        let (board, play) = (&view.state.board, Move(action.0 as u32));
        let play = if board.turn == Side::White { play.turned() } else { play };
        let before = board.upright();
        let reply = before.after(play);
        Step { before, play, to: Square::first(play.effect().0), reply, after: reply.passed() }
    }

    /// Whether the piece was a king already.
    pub(super) fn is_king(&self) -> bool {
        self.play.from().is_in(self.before.kings)
    }
}

//! What a position is worth to the side to move, in hundredths of a man.

use bluffkit_core::Seat;

use crate::board::{Board, Side};
use crate::square::{CENTRE, SIDES, squares};
use crate::{Checkers, State};

pub(super) const MAN: i32 = 100;
const KING: i32 = 135;
/// More than any position is worth while the game goes on.
const WIN: i32 = 40 * MAN;
/// The lead at which the expected payoff is three quarters.
const CLEAR_LEAD: f32 = 150.0;
/// Black's back row, and the two men of it that alone keep a lone enemy from being crowned.
pub(super) const BACK_ROW: u32 = 0xF;
const BRIDGE: u32 = 0b0101;
/// With no more pieces than this on the board, men should run for the far row.
const ENDING: i32 = 12;

/// A seat's expected payoff, once the captures that are pending have been made.
pub(super) fn estimate(game: &Checkers, state: &State, seat: Seat) -> f32 {
    let worth = foresee(&state.board, 0, worth) as f32;
    let lead = if state.board.turn == Side::of(seat) { worth } else { -worth };
    // A lead fades as the draw by quiet moves comes near, so the side that has it presses on.
    let lead = lead * (1.0 - state.quiet as f32 / (4 * game.quiet_moves) as f32);
    0.5 + 0.5 * lead / (lead.abs() + CLEAR_LEAD)
}

/// What `judge` makes of the best play for so many plies, of which captures take none.
pub(super) fn foresee(board: &Board, plies: u32, judge: impl Fn(&Board) -> i32 + Copy) -> i32 {
    negamax(board, plies, [-WIN, WIN], judge)
}

fn negamax(
    board: &Board,
    plies: u32,
    [mut low, high]: [i32; 2],
    judge: impl Fn(&Board) -> i32 + Copy,
) -> i32 {
    let is_quiet = board.jumpers() == 0;
    if is_quiet && plies == 0 {
        return if board.is_stuck() { -WIN } else { judge(board) };
    }
    let plies = plies - u32::from(is_quiet);
    board.for_each_move(&mut |play| {
        if low < high {
            low = low.max(-negamax(&board.after(play), plies, [-high, -low], judge));
        }
    });
    low
}

pub(super) fn count(set: u32) -> i32 {
    set.count_ones() as i32
}

/// The pieces alone.
pub(super) fn material(board: &Board) -> i32 {
    let side = |set| MAN * count(set & !board.kings) + KING * count(set & board.kings);
    side(board.ours) - side(board.enemy)
}

/// The pieces and where they stand.
pub(super) fn worth(board: &Board) -> i32 {
    let (lead, pieces) = (material(board), count(board.ours | board.enemy));
    // A lead counts for more among fewer pieces, so the side that has it trades.
    lead + lead * (24 - pieces).max(0) / 32 + placing(&board.upright(), lead, pieces)
        - placing(&board.passed().upright(), -lead, pieces)
}

/// The worth of where Black's pieces stand.
fn placing(board: &Board, lead: i32, pieces: i32) -> i32 {
    let (men, kings) = (board.ours & !board.kings, board.ours & board.kings);
    let mut worth = 4 * count(board.ours & CENTRE) - 2 * count(board.ours & SIDES);
    worth += 2 * board.steps() as i32;
    if board.enemy & !board.kings != 0 {
        worth += 5 * count(men & BACK_ROW) + 6 * count(men & BRIDGE);
    }
    if pieces <= ENDING {
        worth += 3 * advancement(men);
    }
    if lead > 0 {
        worth -= squares(kings).map(|king| 3 * king.distance(board.enemy) as i32).sum::<i32>();
    }
    worth
}

/// The rows that these men of Black's have come, in all.
pub(super) fn advancement(men: u32) -> i32 {
    count(men & 0xF0F0_F0F0) + 2 * count(men & 0xFF00_FF00) + 4 * count(men & 0xFFFF_0000)
}

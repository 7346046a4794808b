//! Who wins once the sides have passed each other.

use super::{WinChances, logistic};
use crate::board::{Board, Side};
use crate::point::OFF;

/// The pips, and those that will be wasted: on each checker's last move, on stacks on the low points,
/// and on crossing into home.
pub(crate) fn length(side: &Side) -> f32 {
    let waste = side.sum(|point, count| match point {
        1 => 2.6 * f32::from(count),
        2 => 1.8 * f32::from(count),
        3 => 1.1 * f32::from(count),
        _ => 0.6 * f32::from(count * point.div_ceil(6)),
    });
    f32::from(side.pips()) + waste
}

/// The log-odds that the side on roll wins. A roll is about 8 pips, and luck grows with the root of the
/// distance, as in Kleinman's formula.
pub(crate) fn odds(board: &Board) -> f32 {
    let [ours, enemy] = [&board.ours, &board.enemy].map(length);
    2.4 * (enemy - ours + 4.0) / (ours + enemy).sqrt()
}

pub(super) fn win_chances(board: &Board) -> WinChances {
    // In single dice: those to bear off every checker, against those to bear off one.
    let gammons = |winner: &Side, loser: &Side, start: f32| {
        let to_go = loser.sum(|point, count| f32::from(count * point.saturating_sub(6)));
        let crossings = loser.sum(|point, count| f32::from(count * ((point - 1) / 6)));
        let needed = 1.0 + 0.5 * crossings + to_go / 7.0;
        f32::from(loser.count(OFF) == 0) * logistic(needed + start - length(winner) / 3.7)
    };
    let Board { ours, enemy } = board;
    WinChances::of_odds(odds(board), [gammons(ours, enemy, 1.0), gammons(enemy, ours, -1.0)])
}

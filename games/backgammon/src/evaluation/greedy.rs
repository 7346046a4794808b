//! The second level's evaluation: home points, blots and their distance from the enemy, advancement
//! and overstacking.

use super::WinChances;
use crate::board::{Board, HOME, mirrored, points};

/// The merit that makes a win e times as likely.
const SCALE: f32 = 12.0;

pub(super) fn win_chances(board: &Board) -> WinChances {
    // The side on roll can still mend its blots.
    WinChances::usual(board, (merit(board, 0.3) - merit(&board.turned(), 1.0)) / SCALE)
}

fn merit(board: &Board, exposure: f32) -> f32 {
    let (ours, enemies) = (&board.ours, mirrored(board.enemy.held));
    let danger = |blot: u8| match points(enemies & ((1 << blot) - 1)).next().map(|at| blot - at) {
        Some(..=6) => 2.0,
        Some(..=12) => 0.7,
        _ => 0.2,
    };
    let quadrants_to_go = ours.sum(|point, count| f32::from(point.div_ceil(6) * count));
    let overstacked = ours.sum(|_, count| count.saturating_sub(5).into());
    3.0 * (ours.made & HOME).count_ones() as f32
        - exposure * points(ours.blots()).map(danger).sum::<f32>()
        - 1.5 * quadrants_to_go
        - overstacked
}

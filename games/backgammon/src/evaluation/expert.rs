//! The third level's evaluation, in pips. To the second's terms it adds where a hit happens, the chance
//! of being hit, and the race once contact is over.

use super::shots::{landings, prime};
use super::{WinChances, race};
use crate::board::{Board, HOME, mirrored, points};
use crate::point::BAR;

/// The lead that makes a win e times as likely.
const SCALE: f32 = 40.0;
/// What it is worth to have made each point. Only the best of those from 18 on counts.
const POINTS: [f32; 25] = [
    0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 10.0, 7.0, 5.0, 3.5, 2.5, 2.0, 1.0, 2.0, 1.0, 1.0, 1.5, 1.5,
    6.0, 6.0, 8.0, 7.0, 4.5, 3.0, 2.5,
];
const ANCHORS: u32 = !0 << 18;

pub(super) fn win_chances(board: &Board) -> WinChances {
    if board.is_race() {
        return race::win_chances(board).settled(board);
    }
    let turned = board.turned();
    // The side on roll can still mend its blots.
    let lead = merit(board) - merit(&turned) + threat(board) - 0.3 * threat(&turned);
    WinChances::usual(board, lead / SCALE)
}

/// What a checker on the bar costs, beside its pips.
fn delay(keeper: &Board) -> f32 {
    let closed = (keeper.ours.made & HOME).count_ones() as f32;
    3.0 + 0.8 * closed * closed
}

fn merit(board: &Board) -> f32 {
    let (ours, worth) = (&board.ours, |point: u8| POINTS[usize::from(point)]);
    let anchor = points(ours.made & ANCHORS).map(worth).fold(0.0, f32::max);
    let useful = ours.made & !ANCHORS & !0 << (BAR - board.enemy.rear());
    let waste = ours.sum(|point, count| match point {
        1 | 2 => f32::from(3 - point) * 1.5 * f32::from(count) + f32::from(count.saturating_sub(2)),
        19.. => 2.0 * f32::from(count),
        _ => f32::from(count.saturating_sub(4)),
    });
    let wall = f32::from(prime(board).saturating_sub(2));
    points(useful).map(worth).sum::<f32>() + anchor + 1.5 * wall * wall
        - waste
        - f32::from(ours.count(BAR)) * delay(&board.turned())
        - 3.0 * ours.sum(|_, count| count.into())
        - f32::from(ours.pips())
}

/// What the side on roll can expect to gain by hitting. A checker that is hit loses all that it has
/// travelled, which is the number of the point.
fn threat(board: &Board) -> f32 {
    let (blots, delay) = (mirrored(board.enemy.blots()), delay(board));
    let gain = |(ways, reached): (u8, u32)| {
        let best = points(reached & blots).next();
        best.map_or(0.0, |point| f32::from(ways) * (f32::from(point) + delay))
    };
    landings(board).map(gain).sum::<f32>() / 36.0
}

//! The last rolls of a race, where counting pips is not enough.
//!
//! For every home board of a few checkers, a table has the chance of needing each number of rolls, with
//! the plays that need the fewest on average.

use std::sync::LazyLock;

use crate::board::{Board, CHECKERS, Side, points};
use crate::dice::Dice;
use crate::point::OFF;

/// The most checkers in the table.
const FEW: u8 = 8;
/// The ways to put up to that many on six points.
const POSITIONS: usize = 3003;
/// The pips of an average roll.
const ROLL: f32 = 49.0 / 6.0;

/// The chance of needing no roll, one, and so on. More than these are too rare to count.
type Rolls = [f32; 14];

static TABLE: LazyLock<Vec<Rolls>> = LazyLock::new(|| {
    let mut all = vec![Side::EMPTY];
    for point in 1..=6 {
        let with_more = |side: Side| {
            std::iter::successors(Some(side), move |&(mut side)| {
                (checkers(&side) < FEW).then(|| side.shift(OFF, point)).map(|()| side)
            })
        };
        all = all.into_iter().flat_map(with_more).collect();
    }
    // A play always leads to a position with fewer pips.
    all.sort_by_key(Side::pips);
    let (mut table, mut means) = (vec![Rolls::default(); POSITIONS], vec![0.0f32; POSITIONS]);
    table[0][0] = 1.0;
    for ours in all.into_iter().skip(1) {
        let (board, at) = (Board { ours, enemy: Side::EMPTY }, index(&ours));
        for dice in Dice::all() {
            let mut best = None;
            board.for_each_play(dice, &mut |play| {
                let next = index(&board.after(play).ours);
                best = best.filter(|&best: &usize| means[best] <= means[next]).or(Some(next));
            });
            let (best, chance) = (best.unwrap_or(0), f32::from(dice.ways()) / 36.0);
            means[at] += chance * (1.0 + means[best]);
            let then = table[best];
            table[at][1..].iter_mut().zip(then).for_each(|(total, then)| *total += chance * then);
        }
    }
    table
});

fn checkers(side: &Side) -> u8 {
    CHECKERS - side.count(OFF)
}

/// A position's place in the table, by the combinatorial number system.
fn index(side: &Side) -> usize {
    let choose =
        |n: usize, k: usize| (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1));
    let add = |(sum, so_far): (usize, usize), point: u8| {
        let so_far = so_far + usize::from(side.count(point));
        (sum + choose(so_far + usize::from(point) - 1, point.into()), so_far)
    };
    (1..=6).fold((0, 0), add).0
}

/// The rearmost checkers of a side as if they were home, and about how many rolls the rest will take.
fn trimmed(side: &Side) -> (Side, f32) {
    let each = points(side.held).flat_map(|point| (0..side.count(point)).map(move |_| point));
    let (mut kept, mut delay) = (Side::EMPTY, 0.0);
    for (nth, point) in (0..).zip(each) {
        delay += f32::from(point.saturating_sub(6)) / ROLL;
        match nth < FEW {
            true => kept.shift(OFF, point.min(6)),
            false => delay += (f32::from(point.min(6)) / ROLL).max(0.43),
        }
    }
    (kept, delay)
}

/// The chance that the side on roll wins a race, if it is down to a few checkers in its home. Only that
/// side decides this, so that all the other's plays are judged alike.
pub(crate) fn chance(board: &Board) -> Option<f32> {
    if !board.is_race() || board.ours.rear() > 6 || checkers(&board.ours) > FEW {
        return None;
    }
    let (enemy, delay) = trimmed(&board.enemy);
    let [ours, enemy] = [&board.ours, &enemy].map(|side| &TABLE[index(side)]);
    let with_delay = |delay: usize| -> f32 {
        let lasts = |rolls: usize| enemy.iter().skip(rolls.saturating_sub(delay)).sum::<f32>();
        ours.iter().enumerate().map(|(rolls, chance)| chance * lasts(rolls)).sum()
    };
    let (whole, part) = (delay as usize, delay - (delay as usize) as f32);
    Some(((1.0 - part) * with_delay(whole) + part * with_delay(whole + 1)).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn race(ours: &[u8], enemy: &[u8]) -> f32 {
        let side = |all: &[u8]| {
            let mut side = Side::EMPTY;
            all.iter().for_each(|&point| side.shift(OFF, point));
            side
        };
        chance(&Board { ours: side(ours), enemy: side(enemy) }).unwrap()
    }

    #[test]
    fn it_gives_the_chances_in_the_books() {
        assert!(TABLE.iter().all(|rolls| (rolls.iter().sum::<f32>() - 1.0).abs() < 1e-4));
        let found =
            [race(&[4, 3], &[1]), race(&[6], &[1]), race(&[1; 6], &[1; 6]), race(&[1; 8], &[1; 8])];
        for (found, known) in found.into_iter().zip([17.0 / 36.0, 0.75, 0.788, 0.7455]) {
            assert!((found - known).abs() < 1e-3, "{found} for {known}");
        }
    }
}

//! What kind of game a tree is, from all of its payoffs.

use std::ops::RangeInclusive;

use bluffkit_core::Mover;
use bluffkit_core::game::Structure;

use crate::tree::Tree;

/// Payoffs are taken to be equal if they differ by no more than this part of their range, since
/// files round them.
const TOLERANCE: f64 = 1e-6;
/// A difference below this part of the range comes from adding up outcomes, and means nothing.
const NOISE: f64 = 1e-14;
/// A range narrower than this is too narrow for an `f32`.
const NARROWEST: f64 = 1e-30;

/// A tree's structure, and the range of the stakes in that.
pub(crate) fn structure(tree: &Tree) -> (Structure, RangeInclusive<f32>) {
    let (least, most) = extremes(tree.results().flatten().copied());
    let tolerance = (most - least) * TOLERANCE;

    let mut sides = Vec::<Vec<u8>>::new();
    for player in 0..tree.players.len() {
        let is_alike = |side: &&mut Vec<u8>| {
            tree.results().all(|row| (row[player] - row[usize::from(side[0])]).abs() <= tolerance)
        };
        match sides.iter_mut().find(is_alike) {
            Some(side) => side.push(player as u8),
            None => sides.push(vec![player as u8]),
        }
    }
    // As everywhere in the framework, a team counts once.
    let total = |row: &[f64]| sides.iter().map(|side| row[usize::from(side[0])]).sum();
    let (least_total, most_total) = extremes(tree.results().map(total));

    let mut structure = if sides.len() == 1 {
        Structure::cooperative()
    } else {
        let is_constant = most_total - least_total <= tolerance;
        let structure = if is_constant { Structure::zero_sum() } else { Structure::general() };
        structure.with_teams(sides.into_iter().filter(|side| side.len() > 1))
    };
    structure.has_chance = tree.sets.iter().any(|set| set.mover == Mover::Chance);
    let stakes = enclosing(least, most);
    (structure.with_stakes(stakes.clone(), "points"), stakes)
}

/// Why the payoffs cannot be held, if half of them lie too close together for the range of them all.
pub(crate) fn loss_of_precision(tree: &Tree) -> Option<String> {
    let (least, most) = extremes(tree.results().flatten().copied());
    let mut payoffs = Vec::from_iter(tree.results().flatten().copied());
    payoffs.sort_unstable_by(f64::total_cmp);
    payoffs.dedup_by(|next, kept| *next - *kept <= (most - least) * NOISE);
    let mut halves =
        payoffs.windows(payoffs.len() / 2 + 1).map(|half| (half[0], half[half.len() - 1]));
    let (low, high) =
        halves.find(|(low, high)| low < high && high - low < (most - least) * TOLERANCE)?;
    Some(format!(
        "its payoffs run from {least} to {most}, too far for those from {low} to {high} to be told \
         apart; make the largest smaller"
    ))
}

fn extremes(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::MAX, f64::MIN), |(least, most), next| (least.min(next), most.max(next)))
}

/// A range of `f32` that is not empty and holds these. Rounding an end inwards would cut off a payoff,
/// which matters if all of them are large and close together.
fn enclosing(least: f64, most: f64) -> RangeInclusive<f32> {
    let margin = if most - least < NARROWEST { most.abs().max(1.0) } else { 0.0 };
    let (least, most) = (least - margin, most + margin);
    let (low, high) = (least as f32, most as f32);
    let low = if f64::from(low) > least { low.next_down() } else { low };
    let high = if f64::from(high) < most { high.next_up() } else { high };
    low..=high
}

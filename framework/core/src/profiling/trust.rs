//! Turning a profiler's scores into calibrated probabilities, by its recent record.
//!
//! A belief gives a labelling the weight `exp(trust × score)`. Before a game is learnt, the
//! profile is tested on it at each level of trust, and keeps the mean surprise. The trust for the
//! next game is the median of a posterior over the levels, in which each older game counts less.
//! Misplaced confidence is very surprising, so trust is lost much faster than it is won.

use serde::{Deserialize, Serialize};

use super::{Belief, BeliefError, Evidence, Label, Reading};
use crate::Seed;

/// The levels run from 2⁻⁶ to 2⁶, with 1 in the middle.
const LEVELS: usize = 13;
/// The spread of the prior over levels, in doublings.
const PRIOR_SPREAD: f64 = 2.0;
/// The weight of a game relative to the next.
const FADE: f64 = 0.9;
/// How many independent guesses one game is worth.
const GAME_WEIGHT: f64 = 5.0;

/// The probability, at the start of a game, that the player will not be as they were.
pub(super) const DOUBT: f64 = 0.05;

/// The surprise at the truth, at each level of trust.
pub(super) type Surprises = [f32; LEVELS];

/// A profile's record over its latest games, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trust(Vec<Surprises>);

impl Trust {
    /// How many games are remembered.
    pub(super) const WINDOW: usize = 12;

    pub(super) fn add_game(&mut self, surprises: Surprises) {
        self.0.push(surprises);
        self.0.drain(..self.0.len().saturating_sub(Trust::WINDOW));
    }

    /// The factor for the profiler's scores.
    pub(super) fn level(&self) -> f64 {
        let cost = |level: usize| {
            let recent = self.0.iter().fold(0.0, |sum, game| sum * FADE + f64::from(game[level]));
            let distance = doublings(level as f64) / PRIOR_SPREAD;
            GAME_WEIGHT * recent + distance * distance / 2.0
        };
        let costs: [f64; LEVELS] = std::array::from_fn(cost);
        let least = costs.into_iter().fold(f64::MAX, f64::min);
        let weights = costs.map(|cost| libm::exp(least - cost));
        let mut left = weights.iter().sum::<f64>() / 2.0;
        for (level, weight) in weights.into_iter().enumerate() {
            if left <= weight {
                return factor(level as f64 - 0.5 + left / weight);
            }
            left -= weight;
        }
        1.0
    }
}

fn doublings(level: f64) -> f64 {
    level - (LEVELS / 2) as f64
}

/// The trust at a level.
fn factor(level: f64) -> f64 {
    libm::exp(doublings(level) * std::f64::consts::LN_2)
}

/// The mean surprise at the true labels of some objects, at each level of trust.
pub(super) fn surprises(
    evidence: &Evidence,
    reading: &Reading,
    truths: &[(usize, Label)],
) -> Result<Surprises, BeliefError> {
    let (mut all, ignorant) = ([0.0; LEVELS], Belief::uniform(evidence, &mut Seed(0).rng())?);
    for (level, mean) in all.iter_mut().enumerate() {
        let trust = factor(level as f64);
        let belief =
            Belief::new(evidence, reading, trust, &mut Seed(0).rng())?.mixed(&ignorant, DOUBT);
        let sum: f64 = truths.iter().map(|&(object, truth)| belief.surprise(object, truth)).sum();
        *mean = (sum / truths.len().max(1) as f64) as f32;
    }
    Ok(all)
}

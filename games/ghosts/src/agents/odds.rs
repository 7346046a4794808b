//! A probability for each of the opponent's 70 setups.

use bluffkit_core::Rng;
use bluffkit_core::profiling::Belief;

use crate::board::exits;
use crate::ghost::Ghost;
use crate::{Nature, Setup, View};

/// How often a good ghost stands on an exit and does not leave.
const DALLIES: f32 = 0.01;

#[derive(Clone)]
pub(super) struct Odds {
    /// In the order of [`Setup::ALL`]. They add up to 1.
    weights: [f32; 70],
    /// Each ghost's probability of being good.
    pub(super) good: [f32; 8],
}

impl Default for Odds {
    fn default() -> Odds {
        Odds { weights: [1.0 / 70.0; 70], good: [0.5; 8] }
    }
}

impl Odds {
    /// A profiler's belief. Nothing is left quite impossible, in case it is wrong.
    pub(super) fn of(belief: &Belief) -> Odds {
        let mut odds = Odds { weights: [1e-5; 70], good: [0.0; 8] };
        for (labels, probability) in belief.labellings() {
            let index = Setup::labelled(labels)
                .and_then(|setup| Setup::ALL.iter().position(|&s| s == setup));
            index.into_iter().for_each(|index| odds.weights[index] += probability as f32);
        }
        odds.weigh_setups(|_| 1.0);
        odds
    }

    /// What follows from a view alone. It has only each ghost's odds, and cannot be sampled.
    pub(super) fn ignorant(view: &View) -> Odds {
        let [good, bad] = [Nature::Good, Nature::Bad].map(|n| 4 - view.gone(view.enemy(), n));
        Odds { weights: [0.0; 70], good: [good as f32 / (good + bad) as f32; 8] }
    }

    /// Takes in something that has these likelihoods if a ghost is good, and if it is bad.
    pub(super) fn weigh(&mut self, ghost: Ghost, if_good: f32, if_bad: f32) {
        self.weigh_setups(
            |setup| if setup.nature(ghost) == Nature::Good { if_good } else { if_bad },
        );
    }

    /// Makes what these odds rest on count for only a `share`, and takes in other evidence, which by
    /// itself would give the `other` odds.
    pub(super) fn combine(&mut self, share: f32, other: &Odds) {
        for (weight, likelihood) in self.weights.iter_mut().zip(other.weights) {
            *weight = if *weight == 0.0 { 0.0 } else { libm::powf(*weight, share) * likelihood };
        }
        self.weigh_setups(|_| 1.0);
    }

    /// Takes in something that has this likelihood under each setup.
    #[inline]
    pub(super) fn weigh_setups(&mut self, mut likelihood: impl FnMut(Setup) -> f32) {
        let (mut total, mut good) = (0.0, [0.0; 8]);
        for (weight, setup) in self.weights.iter_mut().zip(Setup::ALL) {
            *weight = if *weight == 0.0 { 0.0 } else { weight.max(1e-12) * likelihood(setup) };
            total += *weight;
            for (sum, other) in good.iter_mut().zip(Ghost::all()) {
                *sum += if setup.nature(other) == Nature::Good { *weight } else { 0.0 };
            }
        }
        let scale = 1.0 / total.max(f32::MIN_POSITIVE);
        self.weights.iter_mut().for_each(|weight| *weight *= scale);
        self.good = good.map(|sum| sum * scale);
    }

    /// Takes in the natures that a view has seen, and the ghosts that have stayed on an exit.
    pub(super) fn settle(&mut self, view: &View, stayed: u8) {
        for ghost in Ghost::all() {
            match view.nature(view.enemy(), ghost) {
                Some(nature) => self.disclose(ghost, nature),
                None if stayed >> ghost.0 & 1 == 1 => self.weigh(ghost, DALLIES, 1.0),
                None => {}
            }
        }
    }

    pub(super) fn disclose(&mut self, ghost: Ghost, nature: Nature) {
        self.weigh(ghost, (nature == Nature::Good).into(), (nature == Nature::Bad).into());
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Setup {
        Setup::ALL[rng.weighted(self.weights.iter().map(|&weight| weight.into()))]
    }

    /// The setup with the fewest expected mistakes, among those that are possible. Ties go to the
    /// first of `order`.
    pub(super) fn likeliest(&self, order: &[usize; 70]) -> Setup {
        let wrong = |&&index: &&usize| {
            let bad = Ghost::all().filter(|&g| Setup::ALL[index].nature(g) == Nature::Bad);
            (1000.0 * bad.map(|ghost| self.good[ghost.index()]).sum::<f32>()).round() as i32
        };
        Setup::ALL
            [*order.iter().filter(|&&i| self.weights[i] > 0.0).min_by_key(wrong).unwrap_or(&0)]
    }
}

/// A bit for each enemy ghost on an exit. If the enemy is to move and does not leave, it is bad.
pub(super) fn on_exits(view: &View) -> u8 {
    let enemy = view.enemy();
    let is_there =
        |&g: &Ghost| view.square(enemy, g).is_some_and(|at| at.bit() & exits(enemy) != 0);
    Ghost::all().filter(is_there).map(|ghost| 1 << ghost.0).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evidence_multiplies_the_odds_that_are_left_to_the_agent() {
        let [mut inferred, mut profiled] = [Odds::default(), Odds::default()];
        inferred.weigh(Ghost(0), 4.0, 1.0);
        profiled.weigh(Ghost(0), 2.0, 1.0);
        for (share, odds) in [(1.0, 8.0), (0.5, 4.0), (0.0, 2.0)] {
            let mut both = inferred.clone();
            both.combine(share, &profiled);
            assert!((both.good[0] - odds / (odds + 1.0)).abs() < 1e-5, "{share}");
        }
    }
}

//! The setups that a player comes back to.
//!
//! As in a Chinese restaurant process, an old setup is used again in proportion to its count, and
//! a fresh one is drawn in proportion to a concentration, the player's liking for novelty. That is
//! unknown, so several values are kept, each weighted by how well it has predicted.

use bluffkit_core::profiling::Label;
use serde::{Deserialize, Serialize};

const CONCENTRATIONS: [f64; 6] = [0.01, 0.3, 2.0, 10.0, 100.0, 10_000.0];
/// How likely each concentration is for a stranger: few people repeat themselves exactly.
const CONCENTRATION_PRIOR: [f64; 6] = [0.02, 0.03, 0.1, 0.15, 0.2, 0.5];
const MOST_KEPT: usize = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Favourites {
    /// The commonest first.
    counts: Vec<(Vec<Label>, f32)>,
    /// Each concentration's faded log-likelihood, less the best one's.
    records: [f32; CONCENTRATIONS.len()],
}

impl Favourites {
    /// How much the probability of a fresh draw, and a setup's count, add to its probability.
    pub(crate) fn mixture(&self) -> (f64, f64) {
        let weight = |t: usize| CONCENTRATION_PRIOR[t] * libm::exp(self.records[t].into());
        let (sum, total): (f64, _) = ((0..CONCENTRATIONS.len()).map(weight).sum(), self.total());
        CONCENTRATIONS.iter().enumerate().fold((0.0, 0.0), |(fresh, again), (t, concentration)| {
            let share = weight(t) / sum / (concentration + total);
            (fresh + share * concentration, again + share)
        })
    }

    pub(crate) fn count(&self, setup: &[Label]) -> f64 {
        self.counts.iter().find(|(old, _)| old == setup).map_or(0.0, |&(_, count)| count.into())
    }

    /// Adds a setup that a fresh draw would have given with this probability.
    pub(crate) fn learn(&mut self, setup: &[Label], fresh: f64, fade: f32) {
        let (count, total) = (self.count(setup), self.total());
        for (record, concentration) in self.records.iter_mut().zip(CONCENTRATIONS) {
            *record = fade * *record
                + libm::log((count + concentration * fresh.max(1e-300)) / (total + concentration))
                    as f32;
        }
        let best = self.records.into_iter().fold(f32::MIN, f32::max);
        self.records.iter_mut().for_each(|record| *record -= best);

        self.counts.retain(|(old, _)| old != setup);
        self.counts.iter_mut().for_each(|(_, count)| *count *= fade);
        let count = 1.0 + fade * count as f32;
        let place = self.counts.partition_point(|&(_, other)| other > count);
        self.counts.insert(place, (setup.to_vec(), count));
        self.counts.truncate(MOST_KEPT);
    }

    fn total(&self) -> f64 {
        self.counts.iter().map(|&(_, count)| f64::from(count)).sum()
    }
}

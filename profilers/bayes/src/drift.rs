//! Noticing that a player has changed.

use serde::{Deserialize, Serialize};

/// How much the newest game counts in the short and the long average.
const RATES: [f32; 2] = [0.4, 0.05];
/// The short average may be this much worse than the long one by luck.
const SLACK: f32 = 0.2;
/// How fast old games are dropped beyond that.
const HASTE: f32 = 8.0;

/// A game with fewer objects than this says little about a change, and counts for less.
const ENOUGH: usize = 4;

/// Averages of where the truth ranked among the labellings, from 0 (first) to 1 (last). A rank
/// is used and not a likelihood, since one long game can make that arbitrarily bad.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Drift {
    games: u32,
    averages: [f32; 2],
}

impl Drift {
    pub(crate) fn games(&self) -> u32 {
        self.games
    }

    /// Adds a game's rank, and returns the share of the older games that is still to count.
    pub(crate) fn after(&mut self, rank: f32, objects: usize) -> f32 {
        let weight = objects.min(ENOUGH) as f32 / ENOUGH as f32;
        self.games = self.games.saturating_add(1);
        for (average, rate) in self.averages.iter_mut().zip(RATES) {
            *average += (rank - *average) * (weight * weight * rate).max(1.0 / self.games as f32);
        }
        let [short, long] = self.averages;
        libm::expf(-HASTE * (short - long - SLACK).max(0.0))
    }
}

//! How to solve, and when to stop.

use std::time::Duration;

use bluffkit_core::{Ruleset, Seed};

use crate::{Method, Resources, Tree, Units};

/// With no goal given, the target is this share of the range of the stakes. Sampling is far slower.
const USUAL_TARGET: f64 = 1e-5;
const USUAL_SAMPLED_TARGET: f64 = 2e-3;
/// One huge stake makes that target loose. So a tiny game goes on past it, to this share of it, while
/// its iterations times its histories stay below this.
const POLISHED: f64 = 1e-5;
const POLISHING_WORK: u64 = 2_000_000;

/// How to solve, and when to stop: at the first goal that is met.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The method.
    pub method: Method,
    /// The exploitability to reach, in the game's units. With neither this nor `iterations`, it is a
    /// hundred-thousandth of the range of the stakes, or for Monte Carlo CFR a five-hundredth.
    pub target: Option<f64>,
    /// The most iterations.
    pub iterations: Option<u64>,
    /// The most time for them.
    pub time: Option<Duration>,
    /// So many first iterations face seats that sometimes slip. An equilibrium need not punish a
    /// blunder, and after these it does.
    pub trembles: u64,
    /// What Monte Carlo CFR draws from.
    pub seed: Seed,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            method: Method::default(),
            target: None,
            iterations: None,
            time: None,
            trembles: 0,
            seed: Seed(0),
        }
    }
}

impl Settings {
    /// The exploitability at which it stops in a game, if there is one.
    pub fn target_for(&self, game: &Ruleset) -> Option<f64> {
        let share =
            if self.method == Method::MonteCarlo { USUAL_SAMPLED_TARGET } else { USUAL_TARGET };
        self.target.or(self.iterations.is_none().then(|| share * Units::of(game).range))
    }

    /// Its goal in a game, with the time counted from now.
    pub(crate) fn goal(&self, game: &Ruleset, tree: Option<&Tree>, resources: &Resources) -> Goal {
        let polished = tree.filter(|_| self.target.is_none());
        Goal {
            target: self.target_for(game),
            polish_until: polished.map_or(0, |tree| POLISHING_WORK / tree.histories().max(100)),
            iterations: self.iterations,
            deadline: self.time.map(|time| resources.host.now().saturating_add(time)),
        }
    }
}

/// When a run stops.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) target: Option<f64>,
    /// Before so many iterations, only a far lower exploitability will do.
    polish_until: u64,
    pub(crate) iterations: Option<u64>,
    pub(crate) deadline: Option<Duration>,
}

impl Goal {
    /// The exploitability that is enough after some iterations.
    pub(crate) fn enough(&self, iterations: u64) -> Option<f64> {
        self.target
            .map(|target| if iterations < self.polish_until { target * POLISHED } else { target })
    }
}

//! One method at work, and when it is measured.

use bluffkit_core::{Ruleset, Seed};
use serde::{Deserialize, Serialize};

use crate::cfr::{Cfr, Problem};
use crate::mccfr::Sampler;
use crate::slots::Slots;
use crate::walk::Halt;
use crate::{Method, Resources, Tree};

/// Between two measurements the iterations grow by a share in this range: the more, the further the
/// target is. A measurement costs about as much as two iterations.
const LEAST_GROWTH: f64 = 0.04;
const MOST_GROWTH: f64 = 0.25;
/// The first comes after so many iterations.
const FIRST_MEASUREMENT: u64 = 4;
/// Monte Carlo iterations between two looks at the clock.
const BATCH: u64 = 16;

#[derive(Serialize, Deserialize)]
pub(crate) enum Engine {
    Whole(Cfr),
    Sampled(Sampler),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Runner {
    pub(crate) method: Method,
    pub(crate) engine: Engine,
    pub(crate) trembles: u64,
    pub(crate) iterations: u64,
    /// The iteration of its next measurement, and what the last showed.
    due: u64,
    latest: Option<f64>,
}

impl Runner {
    pub(crate) fn new(method: Method, tree: Option<&Tree>, trembles: u64, seed: Seed) -> Runner {
        let engine = match tree.zip(method.variant()) {
            Some((tree, variant)) => Engine::Whole(Cfr::new(tree, variant, trembles)),
            None => Engine::Sampled(Sampler::new(seed)),
        };
        Runner { method, engine, trembles, iterations: 0, due: FIRST_MEASUREMENT, latest: None }
    }

    /// Does one iteration, or up to `most` where they are short.
    pub(crate) fn step(
        &mut self,
        game: &Ruleset,
        problem: Option<&Problem>,
        most: u64,
        resources: &Resources,
    ) -> Result<(), Halt> {
        match &mut self.engine {
            Engine::Whole(cfr) => {
                problem.into_iter().for_each(|problem| cfr.iterate(problem, resources));
                self.iterations += 1;
            }
            Engine::Sampled(sampler) => {
                let iterations = most.min(BATCH).min(self.due - self.iterations);
                sampler.iterate(game, iterations, resources)?;
                self.iterations += iterations;
            }
        }
        Ok(())
    }

    pub(crate) fn is_trembling(&self) -> bool {
        self.iterations <= self.trembles
    }

    pub(crate) fn is_due(&self) -> bool {
        self.iterations == self.due
    }

    /// The exploitability of its average plans, and those.
    pub(crate) fn measure(
        &mut self,
        problem: &Problem,
        resources: &Resources,
    ) -> (f64, Vec<Slots>) {
        let plans = match &self.engine {
            Engine::Whole(cfr) => cfr.plans(),
            Engine::Sampled(sampler) => sampler.strategy(problem.tree).plans(problem.tree),
        };
        let (gains, plans) = problem.gains(plans, resources);
        (*self.latest.insert(gains.iter().sum::<f64>() / gains.len() as f64), plans)
    }

    /// Sets the next measurement. Exploitability seldom falls faster than the cube of the iterations.
    pub(crate) fn schedule(&mut self, target: Option<f64>) {
        let needed =
            self.latest.zip(target).map(|(latest, target)| libm::cbrt(latest / target) - 1.0);
        let growth = needed.unwrap_or(MOST_GROWTH).clamp(LEAST_GROWTH, MOST_GROWTH);
        self.due += ((self.iterations as f64 * growth) as u64).max(2);
    }

    /// How far it is from any target, if exploitability goes on falling as 1 over the iterations.
    pub(crate) fn handicap(&self) -> f64 {
        self.latest.unwrap_or(0.0) * self.iterations as f64
    }
}

//! Iterating a method until a goal is met, keeping the best strategy so far.

use std::time::Duration;

use bluffkit_core::Ruleset;
use serde::{Deserialize, Serialize};

use crate::cfr::{Cfr, Problem};
use crate::mccfr::Sampler;
use crate::slots::Slots;
use crate::walk::Halt;
use crate::{Progress, Resources, Settings, Strategy, Tree};

/// Between two measurements the iterations grow by a share in this range: the more, the further the
/// target is. A measurement costs about as much as two iterations.
const GROWTH: [f64; 2] = [0.04, 0.5];
/// The first comes after so many iterations.
const FIRST_MEASUREMENT: u64 = 4;
/// Monte Carlo iterations between two looks at the clock.
const BATCH: u64 = 16;
/// Where a seat's own average play leads less often than this, that average says little.
const HARDLY_EVER: f64 = 1e-9;

/// Why a solver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It reached the target.
    Target,
    /// It did all its iterations.
    Iterations,
    /// Its time ran out.
    Time,
    /// Monte Carlo CFR filled its memory.
    Memory,
    /// The host asked it to.
    Interrupted,
    /// It got no nearer in most of its iterations, as can happen with more than two sides.
    Stalled,
}

/// The exploitability after some iterations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// How many.
    pub iterations: u64,
    /// That of the average strategy then.
    pub exploitability: f64,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Engine {
    Whole(Cfr),
    Sampled(Sampler),
}

/// All that a checkpoint holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) engine: Engine,
    pub(crate) iterations: u64,
    pub(crate) curve: Vec<Point>,
    /// The iteration of the next measurement.
    due: u64,
    /// The lowest point of the curve, and its plans.
    best: Option<(Point, Vec<Slots>)>,
}

impl Run {
    pub(crate) fn new(engine: Engine) -> Run {
        Run { engine, iterations: 0, curve: Vec::new(), due: FIRST_MEASUREMENT, best: None }
    }

    /// Iterates until the goal is met. Without a problem nothing can be measured.
    pub(crate) fn go_on(
        &mut self,
        game: &Ruleset,
        problem: Option<&Problem>,
        settings: &Settings,
        resources: &Resources,
    ) -> Result<Ending, Halt> {
        let deadline =
            settings.time.map_or(Duration::MAX, |time| resources.host.now().saturating_add(time));
        let (target, most) = (settings.target_for(game), settings.iterations.unwrap_or(u64::MAX));
        let ending = loop {
            let best = self.best.as_ref().map(|(point, _)| *point);
            (resources.progress)(Progress::Solving {
                iterations: self.iterations,
                exploitability: best.map(|best| best.exploitability),
            });
            if best.zip(target).is_some_and(|(best, target)| best.exploitability <= target) {
                return Ok(Ending::Target);
            } else if self.iterations >= most {
                break Ending::Iterations;
            } else if settings.iterations.is_none()
                && best.is_some_and(|best| self.has_stalled(best))
            {
                break Ending::Stalled;
            } else if resources.host.is_stopping() {
                break Ending::Interrupted;
            } else if settings.time.is_some() && resources.host.now() >= deadline {
                break Ending::Time;
            }
            match self.step(game, problem, self.due.min(most) - self.iterations, resources) {
                Err(Halt::Full) => break Ending::Memory,
                Err(Halt::Stopped) => break Ending::Interrupted,
                other => other?,
            }
            if self.iterations == self.due {
                let distance =
                    self.measure(problem, resources).zip(target).map(|(now, target)| now / target);
                // Exploitability seldom falls faster than the third power of the iterations.
                let growth =
                    distance.map_or(GROWTH[1] / 2.0, |distance| libm::cbrt(distance) - 1.0);
                let growth = if growth > GROWTH[0] { growth.min(GROWTH[1]) } else { GROWTH[0] };
                self.due += ((self.iterations as f64 * growth) as u64).max(2);
            }
        };
        if self.curve.last().is_none_or(|last| last.iterations != self.iterations) {
            self.measure(problem, resources);
        }
        let is_reached = self
            .best
            .as_ref()
            .zip(target)
            .is_some_and(|((best, _), target)| best.exploitability <= target);
        Ok(if is_reached { Ending::Target } else { ending })
    }

    fn has_stalled(&self, best: Point) -> bool {
        matches!(self.engine, Engine::Whole(_)) && self.iterations > 20 * best.iterations.max(1000)
    }

    /// Does one iteration, or up to `most` where they are short.
    fn step(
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
                sampler.iterate(game, most.min(BATCH), resources)?;
                self.iterations += most.min(BATCH);
            }
        }
        Ok(())
    }

    fn measure(&mut self, problem: Option<&Problem>, resources: &Resources) -> Option<f64> {
        let (problem, tree) = (problem?, problem?.tree);
        let plans = match &self.engine {
            Engine::Whole(cfr) if cfr.is_trembling() => return None,
            Engine::Whole(cfr) => cfr.plans(),
            Engine::Sampled(sampler) => sampler.strategy(tree).plans(tree),
        };
        let (gains, plans) = problem.gains(plans, resources);
        let point = Point {
            iterations: self.iterations,
            exploitability: gains.iter().sum::<f64>() / gains.len() as f64,
        };
        self.curve.push(point);
        if self.best.as_ref().is_none_or(|(best, _)| point.exploitability < best.exploitability) {
            self.best = Some((point, plans));
        }
        Some(point.exploitability)
    }

    /// The best strategy so far. Where a seat's own play does not lead, it does what its regrets say.
    pub(crate) fn strategy(&self, tree: &Tree) -> Strategy {
        let (plans, cfr) = match (&self.best, &self.engine) {
            (Some((_, plans)), Engine::Whole(cfr)) => (plans, cfr),
            (Some((_, plans)), _) => return Strategy::of_plans(tree, plans),
            (None, _) => return Strategy::uniform(tree),
        };
        let shares =
            tree.seats.iter().zip(plans).zip(cfr.latest_shares()).map(|((seat, plan), latest)| {
                let mut shares = seat.shares(plan);
                for set in seat.sets.iter().filter(|set| plan[set.parent] < HARDLY_EVER) {
                    set.slots().for_each(|slot| shares[slot] = latest[slot]);
                }
                shares
            });
        Strategy { shares: shares.collect() }
    }
}

//! Iterating a method until a goal is met, keeping the best strategy so far.

use bluffkit_core::{Ruleset, Seed};
use serde::{Deserialize, Serialize};

use crate::cfr::Problem;
use crate::runner::{Engine, Runner};
use crate::settings::Goal;
use crate::slots::Slots;
use crate::walk::Halt;
use crate::{Method, Progress, Resources, Settings, Strategy, Tree};

/// After so many iterations, a method has stalled if the later half of them has left more than this
/// share of its exploitability.
const STALL_AFTER: u64 = 500;
const STALL_SHARE: f64 = 0.7;
/// A method that is behind still gets one iteration for so many of the other's.
const LEAD: u64 = 4;
/// A run gives up when it has had so many times the iterations that found its best, or a thousand.
const PATIENCE: u64 = 20;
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
    /// That of the best strategy by then.
    pub exploitability: f64,
}

/// All that a checkpoint holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    runners: Vec<Runner>,
    /// Whether a second method is to join if the first stalls.
    may_race: bool,
    /// Whose turn it is, until its next measurement.
    current: usize,
    pub(crate) curve: Vec<Point>,
    best: Option<Best>,
}

#[derive(Serialize, Deserialize)]
struct Best {
    point: Point,
    runner: usize,
    plans: Vec<Slots>,
}

impl Run {
    pub(crate) fn new(tree: Option<&Tree>, settings: &Settings) -> Run {
        let first = if settings.method == Method::Auto {
            Method::PredictiveDiscounted
        } else {
            settings.method
        };
        Run {
            runners: vec![Runner::new(first, tree, settings.trembles, settings.seed)],
            may_race: settings.method == Method::Auto,
            current: 0,
            curve: Vec::new(),
            best: None,
        }
    }

    pub(crate) fn iterations(&self) -> u64 {
        self.runners.iter().map(|runner| runner.iterations).sum()
    }

    /// The runner that found the best strategy.
    pub(crate) fn winner(&self) -> &Runner {
        &self.runners[self.best.as_ref().map_or(0, |best| best.runner)]
    }

    fn least(&self) -> Option<f64> {
        self.best.as_ref().map(|best| best.point.exploitability)
    }

    /// Iterates until the goal is met. Without a problem nothing can be measured.
    pub(crate) fn go_on(
        &mut self,
        game: &Ruleset,
        problem: Option<&Problem>,
        goal: Goal,
        resources: &Resources,
    ) -> Result<Ending, Halt> {
        let (Goal { target, deadline, .. }, most) = (goal, goal.iterations.unwrap_or(u64::MAX));
        let is_within = |run: &Run, bound: Option<f64>| {
            run.least().zip(bound).is_some_and(|(least, bound)| least <= bound)
        };
        let ending = loop {
            let iterations = self.iterations();
            (resources.progress)(Progress::Solving { iterations, exploitability: self.least() });
            if is_within(self, goal.enough(iterations)) {
                break Ending::Target;
            } else if iterations >= most {
                break Ending::Iterations;
            } else if goal.iterations.is_none() && self.is_hopeless() {
                break Ending::Stalled;
            } else if resources.host.is_stopping() {
                break Ending::Interrupted;
            } else if deadline.is_some_and(|deadline| resources.host.now() >= deadline) {
                break Ending::Time;
            }
            match self.runners[self.current].step(game, problem, most - iterations, resources) {
                Err(Halt::Full) => break Ending::Memory,
                Err(Halt::Stopped) => break Ending::Interrupted,
                other => other?,
            }
            if self.runners[self.current].is_due() {
                if !self.runners[self.current].is_trembling() {
                    self.measure(problem, resources);
                }
                self.runners[self.current].schedule(goal.enough(iterations));
                self.choose_runner(problem.map(|problem| problem.tree));
            }
        };
        if self.curve.last().is_none_or(|last| last.iterations != self.iterations()) {
            self.measure(problem, resources);
        }
        Ok(if is_within(self, target) { Ending::Target } else { ending })
    }

    fn is_hopeless(&self) -> bool {
        let is_long_ago =
            |best: &Best| self.iterations() > PATIENCE * best.point.iterations.max(1000);
        self.winner().method != Method::MonteCarlo && self.best.as_ref().is_some_and(is_long_ago)
    }

    fn measure(&mut self, problem: Option<&Problem>, resources: &Resources) {
        let Some(problem) = problem else { return };
        let (exploitability, plans) = self.runners[self.current].measure(problem, resources);
        let iterations = self.iterations();
        if self.least().is_none_or(|least| exploitability < least) {
            self.best = Some(Best {
                point: Point { iterations, exploitability },
                runner: self.current,
                plans,
            });
        }
        self.curve.extend(self.least().map(|exploitability| Point { iterations, exploitability }));
    }

    fn choose_runner(&mut self, tree: Option<&Tree>) {
        if self.may_race && self.runners.len() == 1 && self.has_stalled() {
            self.runners.push(Runner::new(
                Method::Discounted,
                tree,
                self.runners[0].trembles,
                Seed(0),
            ));
        }
        if let [first, second] = &self.runners[..] {
            self.current = match (first.iterations, second.iterations) {
                (ahead, behind) if ahead > LEAD * behind => 1,
                (behind, ahead) if ahead > LEAD * behind => 0,
                _ => usize::from(second.handicap() < first.handicap()),
            };
        }
    }

    fn has_stalled(&self) -> bool {
        let iterations = self.iterations();
        let halfway = self.curve.iter().rfind(|point| 2 * point.iterations <= iterations);
        let is_slow = |(then, now): (&Point, f64)| now > STALL_SHARE * then.exploitability;
        iterations >= STALL_AFTER && halfway.zip(self.least()).is_some_and(is_slow)
    }

    /// The best strategy so far. Where a seat's own play does not lead, it does what its regrets say.
    pub(crate) fn strategy(&self, tree: &Tree) -> Strategy {
        let Some(Best { plans, .. }) = &self.best else { return Strategy::uniform(tree) };
        let mut strategy = Strategy::of_plans(tree, plans);
        if let Engine::Whole(cfr) = &self.winner().engine {
            for (seat, latest) in cfr.latest_shares().enumerate() {
                for set in
                    tree.seats[seat].sets.iter().filter(|set| plans[seat][set.parent] < HARDLY_EVER)
                {
                    set.slots().for_each(|slot| strategy.shares[seat][slot] = latest[slot]);
                }
            }
        }
        strategy
    }
}

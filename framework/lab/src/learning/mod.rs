//! Putting the general learner's weights to the test: against what a user has, and as a best response.

mod contest;
mod response;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::parts::{Monitor, Training};
use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::{PartError, Registry, Ruleset, Seed, Spec};
pub(crate) use contest::Contest;
pub use contest::Lead;
pub use response::LearnedResponse;
pub use trial::Trial;

/// The name of the general learner.
pub const LEARNED: &str = "learned";

/// How long a training takes.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// In CPU time.
    Time(Duration),
    /// In decisions, so that it repeats.
    Steps(u64),
}

impl Length {
    /// A trainer's spec with this length.
    pub fn given_to(self, trainer: Spec) -> Spec {
        match self {
            Length::Time(time) => {
                trainer.with("minutes", format!("{:?}", time.as_secs_f64() / 60.0))
            }
            Length::Steps(steps) => trainer.with("steps", steps),
        }
    }
}

/// What a report needs in order to train for itself.
#[derive(Clone)]
pub struct Workshop<'a> {
    /// The parts, with `learned` and its trainer.
    pub registry: &'a Registry,
    /// The threads and clocks.
    pub host: Arc<dyn Host>,
    /// Who is told how each training goes.
    pub monitor: Arc<dyn Monitor>,
    /// The source of all randomness.
    pub seed: Seed,
}

impl Workshop<'_> {
    pub(crate) fn training(&self) -> Training {
        let mut training = Training::new(self.seed, self.host.clone());
        training.monitor = self.monitor.clone();
        training
    }

    pub(crate) fn train(
        &self,
        game: &Ruleset,
        length: Length,
        training: Training,
    ) -> Result<Vec<u8>, PartError> {
        self.registry.train(game, &length.given_to(Spec::named(LEARNED)), training)
    }
}

/// `learned` with so many nodes, and the weights that a game has. It reads no one, as in its training.
pub(crate) fn learned(
    registry: &Registry,
    game: &Ruleset,
    nodes: u64,
) -> Result<AgentPlan, PartError> {
    registry.agent(game, &Spec::named(LEARNED).with("nodes", nodes).with("profiler", "none"))
}

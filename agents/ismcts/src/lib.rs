//! The agent `ismcts`: tree search over worlds drawn from the profiler's belief. A node of its
//! budget is one simulation.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_ismcts::register])?;
//! let game = registry.game(&"kuhn".parse()?)?;
//! let plan = registry.agent(&game, &"ismcts(nodes: 1000)".parse()?)?;
//! assert_eq!((plan.budget().nodes, plan.budget().time), (Some(1000), None));
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, PartError, Registry, Seat};
use bluffkit_search::{Ismcts, Settings};

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(
        AgentPart::new("ismcts", "Tree search over worlds drawn from the belief", make)
            .thinking()
            .option("exploration", "0.7", "UCB's constant")
            .option("jitter", "0.02", "noise in UCB, so that hidden choices do not fall into step")
            .option(
                "batch",
                "true",
                "whether a simulation ends in a batch of playouts, if the game has those",
            )
            .option("memory_mb", "256", "the most that each thread's tree may take"),
    )
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    let mut settings = Settings::default();
    settings.exploration = options.within("exploration", 0.0..=100.0)?;
    settings.jitter = options.within("jitter", 0.0..=1.0)?;
    settings.batches = options.get("batch")?;
    settings.memory = options.within::<usize>("memory_mb", 1..=2047)? << 20;
    Ok(Box::new(Searcher {
        search: Ismcts::new(&setup.game, setup.seat, settings, setup.seed),
        forced: None,
    }))
}

struct Searcher {
    search: Ismcts,
    /// Whether there is no choice to make, once that has been looked up for this move.
    forced: Option<bool>,
}

impl Agent for Searcher {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.forced = None;
        Ok(self.search.observe(percept)?)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.search.believe(subject, belief);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        if *self.forced.get_or_insert_with(|| self.search.legal().len() <= 1) {
            return Progress::Done;
        }
        self.search.simulate(nodes);
        Progress::More
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.search.best().ok_or(AgentError::NoAction)
    }

    fn is_blind(&self) -> bool {
        self.search.is_blind()
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.search.candidates()
    }
}

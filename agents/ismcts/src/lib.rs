//! The agent `ismcts`: tree search over worlds drawn from the profiler's belief. A node of its
//! budget is one simulation. Beside it are `rollouts` and `thumb`, for games with a rule of thumb.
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

use bluffkit_core::game::Capability;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::{Agent, PartError, Registry};
use bluffkit_search::{Ismcts, Rollouts, Searcher, Settings};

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

/// Adds `rollouts`, and `thumb`, which is the same agent with no time to think.
pub fn rollouts(registry: &mut Registry) -> Result<(), PartError> {
    let make = |options: &Options, setup: &AgentSetup| match setup.game.can(Capability::Policy) {
        true => Ok(Rollouts::new(&setup.game, setup.seat, setup.seed)),
        false => Err(options.unfit("the game has no rule of thumb; `ismcts` needs none")),
    };
    let about = "Tries each action in the same worlds, and plays on by the game's rule of thumb";
    let rollouts = AgentPart::new("rollouts", about, move |options, setup| {
        Ok(Box::new(make(options, setup)?) as _)
    });
    registry.add_agent(rollouts.following_rule().thinking())?;
    registry.add_agent(AgentPart::new(
        "thumb",
        "Follows the game's rule of thumb",
        move |options, setup| Ok(Box::new(make(options, setup)?.without_thought()) as _),
    ))
}

/// Adds `portfolio` and `uct`, for any game: the same search with MINI-Player's playouts.
pub fn portfolio(registry: &mut Registry) -> Result<(), PartError> {
    let mut parts = bluffkit_search::portfolio::parts(|portfolio, setup| {
        Ok(Box::new(Searcher::from(Ismcts::guided(&setup.game, setup.seat, portfolio, setup.seed))))
    })
    .into_iter();
    parts.try_for_each(|part| registry.add_agent(part))
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    let mut settings = Settings::default();
    settings.exploration = options.within("exploration", 0.0..=100.0)?;
    settings.jitter = options.within("jitter", 0.0..=1.0)?;
    settings.batches = options.get("batch")?;
    settings.memory = options.within::<usize>("memory_mb", 1..=2047)? << 20;
    Ok(Box::new(Searcher::from(Ismcts::new(&setup.game, setup.seat, settings, setup.seed))))
}

//! The agent `random`, which plays any legal action.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_random::register])?;
//! let game = registry.game(&"pennies".parse()?)?;
//! assert!(registry.agent(&game, &"random".parse()?)?.method().is_none(), "it reads no one");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentError, Policy};
use bluffkit_core::{Action, Agent, PartError, Registry, Rng};

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(AgentPart::new("random", "Plays any legal action", |_, setup| {
        let view = setup.game.view(setup.seat);
        Ok(Box::new(Random { view, rng: setup.seed.rng(), legal: Vec::new() }) as _)
    }))
}

struct Random {
    view: Box<dyn Perspective>,
    rng: Rng,
    legal: Vec<Action>,
}

impl Agent for Random {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        Ok(self.view.observe(percept)?)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.view.legal(&mut self.legal);
        self.rng.pick(&self.legal).ok_or(AgentError::NoAction)
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.view.legal(&mut self.legal);
        Policy::uniform(&self.legal).ok_or(AgentError::NoAction)
    }
}

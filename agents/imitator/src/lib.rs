//! The agent `imitator`, a network that learns to play like someone from their games, in any game
//! with an encoding.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_imitator::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Agent)[0].name, "imitator");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod agent;
mod backprop;
mod dataset;
mod evolution;
mod fitness;
mod genetic;
mod graph;
mod layered;
mod model;
mod neat;
mod network;
mod trainer;

use bluffkit_core::{PartError, Registry};

/// Adds the agent and its trainer.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(agent::part())?;
    registry.add_trainer(trainer::part())
}

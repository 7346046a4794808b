//! Ghosts (Geister), by Alex Randolph: bluffkit's reference game.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_ghosts::register])?.game(&"ghosts".parse()?)?;
//! let mut referee = Referee::new(&game, Seed(1));
//! let mut south = game.view(Seat(0));
//!
//! referee.play(Seat(0).into(), south.interpret("b1 c1 d2 e2")?, 0)?;
//! referee.play(Seat(1).into(), game.view(Seat(1)).interpret("b5 c5 d5 e5")?, 0)?;
//! for percept in referee.news(Seat(0)) {
//!     south.observe(percept)?;
//! }
//! assert!(south.interpret("b2-b3").is_ok());
//! assert_eq!(south.interpret("b1-b2").unwrap_err(), "Your own ghost is on b2.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agents;
mod art;
mod board;
mod features;
mod ghost;
mod lanes;
mod moves;
mod notation;
mod personas;
mod playout;
mod rules;
mod scene;
mod secrets;
pub mod server;
mod server_log;
mod solver;
mod state;
mod view;
mod words;

use bluffkit_core::{PartError, Registry};

pub use board::Square;
pub use ghost::{Nature, Setup};
pub use rules::Ghosts;
pub use solver::{Puzzle, Solution};
pub use state::State;
pub use view::{Percept, View};

/// Adds the game `ghosts` with its extractors, agents and simulated players.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    use parts::{baselines, extended, game, paper17, personas, seer, trainer};
    [game, seer, baselines, trainer, paper17, extended, personas]
        .iter()
        .try_for_each(|add| add(registry))
}

/// The same, piece by piece, for a build that leaves some out.
pub mod parts {
    pub use crate::agents::{baselines, seer, trainer};
    pub use crate::features::{extended, paper17};
    pub use crate::personas::personas;
    pub use crate::rules::game;
}

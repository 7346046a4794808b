//! A real-time maze chase for one: eat every pill, and keep clear of four chasers.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_maze::parts::game])?.game(&"maze".parse()?)?;
//! let (mut referee, mut view) = (Referee::new(&game, Seed(1)), game.view(Seat(0)));
//!
//! for typed in ["left", "on", "on"] {
//!     referee.play(Seat(0).into(), view.interpret(typed)?, 0)?;
//!     referee.roll();
//!     referee.news(Seat(0)).iter().try_for_each(|percept| view.observe(percept))?;
//! }
//! assert_eq!(view.scene(&[]).into_scene().unwrap().status, "Score 30");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agents;
mod chasers;
mod encoders;
mod interface;
mod layouts;
mod measures;
mod percept;
mod plan;
mod position;
mod rules;
mod state;
mod tile;
mod twin;
mod view;

pub use percept::Percept;
pub use rules::Maze;
pub use state::State;
pub use view::View;

/// Each function adds some of the parts, so that a device build can leave the others out.
pub mod parts {
    pub use crate::agents::{pilot, styles};
    pub use crate::rules::game;
}

/// Adds the game and all its agents.
pub fn register(registry: &mut bluffkit_core::Registry) -> Result<(), bluffkit_core::PartError> {
    [parts::game, parts::pilot, parts::styles].iter().try_for_each(|add| add(registry))
}

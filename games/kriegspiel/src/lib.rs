//! Kriegspiel: chess in which each side sees only its own men, and an umpire says what is legal.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_kriegspiel::register])?.game(&"kriegspiel".parse()?)?;
//! let mut referee = Referee::new(&game, Seed(1));
//! let mut views = [Seat(0), Seat(1)].map(|seat| game.view(seat));
//!
//! for (seat, text) in [(Seat(0), "e2-e4"), (Seat(1), "e7-e5"), (Seat(0), "e4-e5")] {
//!     let view = &mut views[seat.index()];
//!     referee.news(seat).iter().try_for_each(|percept| view.observe(percept))?;
//!     referee.play(seat.into(), view.interpret(text)?, 0)?;
//! }
//! assert!(referee.turn().awaits(Seat(0).into()), "the last try was refused");
//! assert_eq!(referee.news(Seat(1)).len(), 1, "and Black heard only of its own move");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod belief_map;
mod chess;
mod encoding;
mod extractor;
mod interface;
mod notation;
mod pgn;
mod prompt;
mod rules;
mod secrets;
mod state;
mod twin;
mod umpire;
mod view;

use bluffkit_core::{PartError, Registry};

pub use rules::Kriegspiel;
pub use state::State;
pub use umpire::Percept;
pub use view::View;

/// Adds the game `kriegspiel` with its extractor, agent and simulated players.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    [parts::game, parts::squares, parts::lantern, parts::habitual]
        .iter()
        .try_for_each(|add| add(registry))
}

/// The same, piece by piece, for a build that leaves some out.
pub mod parts {
    pub use crate::agent::{habitual, lantern};
    pub use crate::extractor::squares;
    pub use crate::rules::game;
}

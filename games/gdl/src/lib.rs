//! Any game that has a rulesheet in the Game Description Language, with or without hidden information.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Spec};
//!
//! let sheet = "(role me) (legal me (say 30)) (legal me (say 100))
//!     (<= (next (said ?n)) (does me (say ?n)))
//!     (<= terminal (true (said ?n)))
//!     (<= (goal me ?n) (true (said ?n)))";
//! let spec = Spec::named("gdl").with("text", format!("{sheet:?}"));
//! let game = Registry::with(&[bluffkit_gdl::register])?.game(&spec)?;
//!
//! let mut world = game.start();
//! world.advance(Seat(0).into(), game.view(Seat(0)).interpret("say 30")?);
//! assert_eq!(world.payoff(Seat(0)), 0.3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod audit;
mod facts;
mod graph;
mod infix;
mod interpreter;
mod kif;
mod logic;
mod machine;
mod moves;
mod net;
mod perft;
pub mod protocol;
mod quote;
mod reasoner;
mod rows;
mod rules;
mod scene;
mod sheet;
mod statics;
mod trail;
mod view;

use bluffkit_core::{PartError, Registry};

pub use rules::{Gdl, State};
pub use view::{Percept, View};

/// Adds the game `gdl`, with its own `portfolio` and `uct`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    parts::game(registry).and_then(|()| parts::portfolio(registry))
}

/// The same, piece by piece, for a build that leaves some out.
pub mod parts {
    pub use crate::agent::portfolio;
    pub use crate::rules::game;
}

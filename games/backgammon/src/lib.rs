//! Backgammon. A whole play is one action, and plays that reach the same position are one.
//!
//! ```
//! use bluffkit_core::{Registry, Seat};
//!
//! let registry = Registry::with(&[bluffkit_backgammon::register])?;
//! let game = registry.game(&r#"backgammon(position: "4HPwATDgc/ABMA", dice: (2, 5))"#.parse()?)?;
//! let (view, mut plays) = (game.view(Seat(0)), Vec::new());
//!
//! view.legal(&mut plays);
//! assert_eq!(plays.len(), 8);
//! assert_eq!(game.name(Seat(0).into(), view.interpret("13/8 8/6")?), "13/6");
//! assert_eq!(view.interpret("24/19 6/4").unwrap_err(), "24/19: Point 19 is blocked.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod dice;
mod draft;
mod encoding;
mod evaluation;
mod event;
mod files;
mod interface;
mod neural;
mod notation;
mod play;
mod plays;
mod point;
mod position_id;
mod rules;
mod state;
mod terms;
mod view;
mod xgid;

pub use rules::Backgammon;
pub use state::State;
pub use view::View;

/// Each function adds some of the parts, so that a device build can leave the others out.
pub mod parts {
    pub use crate::neural::{neural, trainer};
    pub use crate::rules::game;
}

/// Adds the game, its agent and that agent's trainer.
pub fn register(registry: &mut bluffkit_core::Registry) -> Result<(), bluffkit_core::PartError> {
    [parts::game, parts::neural, parts::trainer].iter().try_for_each(|add| add(registry))
}

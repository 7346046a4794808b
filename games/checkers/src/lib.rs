//! Checkers, or English draughts. A whole move, with all its jumps, is one action.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_checkers::register])?.game(&"checkers".parse()?)?;
//! let (mut referee, mut black) = (Referee::new(&game, Seed(1)), game.view(Seat(0)));
//! let mut white = game.view(Seat(1));
//!
//! referee.play(Seat(0).into(), black.interpret("11-15")?, 0)?;
//! white.observe(&referee.news(Seat(1))[0])?;
//! black.observe(&referee.news(Seat(0))[0])?;
//! referee.play(Seat(1).into(), white.interpret("22-18")?, 0)?;
//! black.observe(&referee.news(Seat(0))[0])?;
//! assert_eq!(black.interpret("9-13").unwrap_err(), "You must capture: 15x22.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod features;
mod fen;
mod interface;
mod moves;
mod notation;
mod pdn;
mod rules;
mod square;
mod state;
mod view;

pub use rules::{Checkers, register};
pub use state::State;
pub use view::View;

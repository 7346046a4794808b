//! The heart of bluffkit: its traits, and the plain data that passes between them.
//!
//! ```text
//! referee --percept--> view --FeatureExtractor--> evidence --Profiler--> belief --> agent
//!                       \--> scene --> terminal
//! ```
//!
//! Nothing here touches a file, a socket, a thread or a clock.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_toys::register])?;
//! let game = registry.game(&"pennies".parse()?)?;
//! let mut referee = Referee::new(&game, Seed(1));
//!
//! let heads = game.view(Seat(0)).interpret("heads")?;
//! referee.play(Seat(0).into(), heads, 0)?;
//! assert!(referee.news(Seat(1)).is_empty(), "the other seat has been told nothing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod broken;
pub mod cards;
pub mod game;
mod label;
pub mod parts;
pub mod playing;
pub mod profiling;
pub mod records;
mod rng;
pub mod scene;
mod seat;
pub mod simple;
pub mod text;
pub mod transport;
mod wire;

pub use broken::Broken;
pub use game::Game;
/// The version of `ndarray` that evidence and scores are in.
pub use ndarray;
pub use parts::{PartError, Registry, Ruleset, Spec};
pub use playing::{Agent, Match, Referee};
pub use profiling::{FeatureExtractor, Profiler};
pub use rng::{Rng, Seed};
pub use seat::{Action, Mover, Seat, Seats, Turn};
pub use simple::SimpleGame;
pub use transport::Transport;
pub use wire::{Wire, WireError};

//! The experiment bench: matches between agents, tests of profilers, and checks and timings of
//! games. Unlike the core, it uses threads and the clock.
//!
//! ```
//! use bluffkit_core::{Registry, Seed};
//!
//! let game = Registry::with(&[bluffkit_toys::register])?.game(&"kuhn".parse()?)?;
//! assert_eq!(bluffkit_lab::perft(&*game.start(), 2), 6, "there are six deals");
//! bluffkit_lab::conformance::check_game(&game, 100, Seed(1))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod arena;
pub mod bench;
pub mod conformance;
mod error;
pub mod evaluation;
mod host;
pub mod leaks;
mod perft;
mod play;
pub mod population;
pub mod report;
pub mod stats;

pub use error::LabError;
pub use host::{NativeHost, PoolHost};
pub use perft::perft;
pub use play::{Entrant, Seated, play};

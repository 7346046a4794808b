//! The experiment bench: matches between agents, tests of profilers, and counts and timings of
//! games. Unlike the core, it uses threads and the clock.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let game = Registry::with(&[bluffkit_toys::register])?.game(&"kuhn".parse()?)?;
//! assert_eq!(bluffkit_lab::perft(&*game.start(), 2), 6, "there are six deals");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
pub mod arena;
pub mod balance;
pub mod bench;
mod error;
pub mod evaluation;
mod host;
mod inputs;
pub mod learning;
pub mod likeness;
mod perft;
mod play;
pub mod population;
pub mod report;
pub mod shard;
pub mod solving;
pub mod stats;
mod workers;

pub use error::LabError;
pub use host::{NativeHost, PoolHost};
pub use inputs::Inputs;
pub use perft::{information_sets, joint_perft, perft};
pub use play::{Entrant, play};
pub use workers::Workers;

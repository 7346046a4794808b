//! Tests that every game, profiler and transport must pass. `bluffkit check` runs them, and so can
//! an author's own tests:
//!
//! ```
//! use bluffkit_check::GameCheck;
//! use bluffkit_core::{Registry, Seed};
//!
//! let registry = Registry::with(&[bluffkit_toys::register])?;
//! let report = GameCheck::new(&registry, &"kuhn".parse()?, Seed(1))?.run(100)?;
//! assert!(report.twins > 0, "leaks were looked for");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aids;
mod evidence;
mod failure;
mod game;
mod leaks;
mod possible;
mod profiler;
mod rules;
mod sampling;
mod scenes;
mod sealing;
mod shrink;
mod structure;
mod transport;

pub use failure::Failure;
pub use game::{GameCheck, GameReport};
pub use profiler::{ProfilerReport, profiler};
pub use sampling::Sampler;
pub use transport::transport;

/// The result of one test, with what went wrong in words.
type Checked<T = ()> = Result<T, String>;

fn ensure(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn words(error: impl ToString) -> String {
    error.to_string()
}

//! Equilibria and best responses for any game, through the erased interface.
//!
//! ```text
//! rules --walk--> Tree --CFR--> Strategy --> PolicyTable --> TablePlayer
//!                  \--ask an agent--> Strategy --best response--> Exploitation
//! ```
//!
//! ```
//! use bluffkit_core::Registry;
//! use bluffkit_solve::{Resources, Settings, solve};
//!
//! let game = Registry::with(&[bluffkit_classics::register])?.game(&"kuhn".parse()?)?;
//! let solution = solve(&game, &Settings::default(), None, &Resources::default())?;
//! let worth = solution.measured.unwrap().worth;
//! assert!((worth.values[0] + 1.0 / 18.0).abs() < 1e-4 && worth.exploitability() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod cfr;
mod error;
mod exploit;
mod mccfr;
mod method;
mod quick;
mod resources;
mod restricted;
mod run;
mod runner;
mod settings;
mod situations;
mod size;
mod slots;
mod solution;
mod strategy;
mod table;
mod tree;
mod units;
mod walk;
mod words;

pub use agent::TablePlayer;
pub use error::SolveError;
pub use exploit::{Exploitation, Mistake, exploit};
pub use method::Method;
pub use quick::QuickSolutions;
pub use resources::{Progress, Resources};
pub use restricted::{Response, Trade, restricted_responses};
pub use run::{Ending, Point};
pub use settings::Settings;
pub use situations::{Appraisal, Choice, Situation};
pub use size::Size;
pub use solution::{Measured, Solution, can_sample, solve};
pub use strategy::{Strategy, Worth};
pub use table::PolicyTable;
pub use tree::Tree;
pub use units::Units;

//! Learning that parts share. It is written here, and not taken from a library, because it must
//! give the same bits on every target: it uses `libm`, and sums in a fixed order.
//!
//! ```
//! use bluffkit_learn::choice::{Choices, Posterior, Prior};
//!
//! // Nine times in ten, the option with feature 0 is taken over one with no features.
//! let mut choices = Choices::default();
//! for round in 0..100 {
//!     choices.option([(0, 1.0)]);
//!     choices.option([]);
//!     choices.taken(usize::from(round % 10 == 0), 1.0);
//! }
//! let prior = Prior::independent(1, 100.0);
//! let mut posterior = Posterior::new(&prior);
//! posterior.learn(&prior, &choices, 1e-6);
//! assert!((posterior.mean()[0].exp() - 9.0).abs() < 0.05);
//! ```

pub mod batch;
pub mod choice;
pub mod coder;
mod dataset;
pub mod envelope;
pub mod general;
pub mod inputs;
mod linear;
pub mod network;
pub mod selfplay;
pub mod tree;
mod vectors;

pub use dataset::{Dataset, squash};
pub use linear::{dot, squared_distance};
pub use vectors::widest;

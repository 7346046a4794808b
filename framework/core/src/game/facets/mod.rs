//! The optional sides of an erased game, one to a file.
//!
//! [`Rules`](super::Rules), [`World`](super::World) and [`Perspective`](super::Perspective) have only
//! the rules. Each facet adds a small trait to those of the three that it concerns, and implements it
//! from a typed game's [`Capabilities`](super::Capabilities). `bluffkit-plugin` has a file of the
//! same name, which carries the facet over the C interface both ways.

pub mod formats;
pub mod learning;
pub mod presentation;
pub mod sealing;
pub mod secrets;

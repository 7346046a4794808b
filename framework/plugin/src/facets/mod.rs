//! The [facets](bluffkit_core::game::facets) of a game. Each file has both directions: the functions
//! that a Rust game puts in its table, and the traits that the host makes of another's table.
//! They rely on the contracts of [`export`](crate::export) and [`import`](crate::import).

pub(crate) mod formats;
pub(crate) mod learning;
pub(crate) mod presentation;
pub(crate) mod sealing;
pub(crate) mod secrets;

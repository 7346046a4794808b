//! Tests of the workspace as a whole.

mod frozen;
mod invariants;
mod mutations;

//! Tests of the workspace as a whole.

mod backups;
mod cards;
mod frozen;
mod invariants;
mod learning;
mod mutations;
mod policies;
mod tutorials;

//! Tests of the workspace as a whole.

mod backups;
mod cards;
mod frozen;
mod invariants;
mod mutations;
mod policies;
mod tutorials;

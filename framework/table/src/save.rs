//! What a table hands over for storing.

use bluffkit_core::records::{Record, Unfinished};

/// What the host should store.
pub enum Save {
    /// The game so far.
    Progress(Unfinished),
    /// The finished game.
    Finished(Record),
}

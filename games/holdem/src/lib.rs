//! Texas hold'em, with its hand histories.

use bluffkit_core::{PartError, Registry};

/// Adds the game.
pub fn register(_registry: &mut Registry) -> Result<(), PartError> {
    Ok(())
}

//! How a table fails.

use bluffkit_core::Broken;
use bluffkit_core::playing::MatchError;

/// Why a table cannot start or go on. What it last offered for storing is still good.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The match failed.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// A part broke in the middle of a call.
    #[error(transparent)]
    Broken(#[from] Broken),
}

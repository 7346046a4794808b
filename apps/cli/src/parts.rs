//! The parts that are built in.

use bluffkit_core::{PartError, Registry};

/// The game that is played when none is named.
pub(crate) const DEFAULT_GAME: &str = "ghosts";

pub(crate) fn built_in() -> Result<Registry, PartError> {
    Registry::with(&[
        bluffkit_ghosts::register,
        bluffkit_bayes::register,
        bluffkit_prototype::register,
        bluffkit_knn::register,
        bluffkit_ranking::register,
        bluffkit_svm::register,
        bluffkit_id3::register,
        bluffkit_uniform::register,
        bluffkit_ismcts::register,
        bluffkit_random::register,
        bluffkit_memory::register,
    ])
}

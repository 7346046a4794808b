//! The parts that are built in.

use bluffkit_core::{PartError, Registry};

use crate::files;

/// The game that is played when none is named.
pub(crate) const DEFAULT_GAME: &str = "ghosts";

/// The agent that a person meets when none is named.
pub(crate) const DEFAULT_OPPONENT: &str = "adaptive";

pub(crate) fn built_in() -> Result<Registry, PartError> {
    let mut registry = Registry::with(&[
        bluffkit_ghosts::register,
        bluffkit_bayes::register,
        bluffkit_prototype::register,
        bluffkit_knn::register,
        bluffkit_ranking::register,
        bluffkit_svm::register,
        bluffkit_id3::register,
        bluffkit_uniform::register,
        bluffkit_ismcts::register,
        bluffkit_levels::register,
        bluffkit_random::register,
        bluffkit_exec::register,
        bluffkit_memory::register,
    ])?;
    registry
        .read_files_with(|path| files::read(path.as_ref()).map_err(|error| format!("{error:#}")));
    Ok(registry)
}

//! Why a file could not be used.

use std::path::PathBuf;

use bluffkit_core::PartError;
use bluffkit_lab::LabError;
use bluffkit_store::StoreError;

/// Why a file could not be used, or what it asks for could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It cannot be read, or has a mistake.
    #[error("{}: {cause}", path.display())]
    Read {
        /// Which.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// It cannot be written. Whatever was there is unchanged.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// Which.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// It is no plugin that can be loaded.
    #[error("plugin {}: {cause}", path.display())]
    Plugin {
        /// Which.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// A folder holds a report, which was not to be replaced.
    #[error("{} holds a report or plots already", .0.display())]
    Occupied(PathBuf),
    /// What was asked for makes no sense.
    #[error("{0}")]
    Usage(String),
    /// Something that is needed is not there.
    #[error("{0}")]
    Missing(String),
    /// A part could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The work failed, or was stopped.
    #[error(transparent)]
    Lab(#[from] LabError),
}

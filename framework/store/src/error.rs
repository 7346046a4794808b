//! Why the store could not do something.

use std::path::{Path, PathBuf};

use bluffkit_core::profiling::BeliefError;
use bluffkit_core::records::{FORGOTTEN, NameError, RecordError};
use bluffkit_core::{PartError, WireError};

/// Why the store could not do something. Nothing was changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// A file or folder cannot be used.
    #[error("cannot use {}: {cause}", path.display())]
    Path {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: String,
    },
    /// The database failed, perhaps because the disk is full.
    #[error("the store failed: {0}")]
    Database(String),
    /// A stored game cannot be decoded.
    #[error("stored game {id} is damaged: {cause}")]
    Damaged {
        /// Its id.
        id: String,
        /// What is wrong.
        cause: WireError,
    },
    /// A game is on a damaged page of the file.
    #[error("{} cannot be read: {cause}", place.map_or("a game".into(), |place| format!("game {place}")))]
    Unreadable {
        /// Its place, unless that is lost too.
        place: Option<u64>,
        /// What is wrong.
        cause: String,
    },
    /// A record is not the stored game with its id.
    #[error("another stored game has the id {0}")]
    OtherSteps(String),
    /// The name of forgotten players' seats was given to someone.
    #[error("`{FORGOTTEN}` stands for anyone who was forgotten; choose another name")]
    ReservedName,
    /// No finished game has this number or id.
    #[error("there is no finished game `{0}`")]
    NoGame(String),
    /// No one has this name.
    #[error("there is no player `{name}`; {hint}")]
    NoPlayer {
        /// The name.
        name: String,
        /// The names near it.
        hint: String,
    },
    /// A new name is taken.
    #[error("there is already a player `{0}`; merge the two if they are the same")]
    NameTaken(String),
    /// A text cannot be a name.
    #[error(transparent)]
    Name(#[from] NameError),
    /// Another process is playing the game.
    #[error("that game is open in another window")]
    Busy,
    /// Another process finished the game, or forgot one of its players.
    #[error("that game is no longer in progress: it was finished, or its player was forgotten")]
    Gone,
    /// A stored game cannot be replayed by this program.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A profiler could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
    /// A profiler failed.
    #[error(transparent)]
    Profiler(#[from] BeliefError),
}

impl StoreError {
    /// Says which file a failure of the database was in.
    pub(crate) fn in_file(self, path: &Path) -> StoreError {
        match self {
            StoreError::Database(cause) => at(path)(cause),
            other => other,
        }
    }
}

#[doc(hidden)]
impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        // SQLite does not say that the disk is full when it cannot grow its log's index.
        let is_io = error.sqlite_error_code() == Some(rusqlite::ErrorCode::SystemIoFailure);
        StoreError::Database(format!("{error}{}", if is_io { "; is the disk full?" } else { "" }))
    }
}

pub(crate) fn at<E: ToString>(path: impl Into<PathBuf>) -> impl FnOnce(E) -> StoreError {
    move |cause| StoreError::Path { path: path.into(), cause: cause.to_string() }
}

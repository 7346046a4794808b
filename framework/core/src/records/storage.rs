//! Where a host keeps games.

use super::{Record, RecordId, Unfinished};
use crate::Registry;
use crate::profiling::{Method, Profile};

/// Keeps players' games and profiles: on a disk, or in a browser.
pub trait Storage: Send + Sync {
    /// The places of a player's finished games, of one kind or of all, oldest first.
    fn places(&self, player: &str, game: Option<&str>) -> Result<Vec<u64>, StorageError>;

    /// The finished game at a place.
    fn record(&self, place: u64) -> Result<Record, StorageError>;

    /// Keeps those of some finished games that are new, and returns how many that was.
    fn add(&self, records: &[Record]) -> Result<usize, StorageError>;

    /// Puts a fuller record in the place of the finished game with its id. Only storage that two
    /// devices' players share needs to, so by default the first record stays.
    fn replace(&self, _record: &Record) -> Result<(), StorageError> {
        Ok(())
    }

    /// What `method` has learnt from all of a player's games.
    fn profile(
        &self,
        registry: &Registry,
        method: &Method,
        player: &str,
    ) -> Result<Profile, StorageError>;

    /// A player's unfinished games, the newest first.
    fn unfinished(
        &self,
        player: &str,
    ) -> Result<Vec<Result<Unfinished, StorageError>>, StorageError>;

    /// The places of all the finished games and the unfinished games, oldest first, whoever played
    /// them. Only storage that is backed up through its app need list them.
    fn contents(&self) -> Result<(Vec<u64>, Vec<Unfinished>), StorageError> {
        Err(StorageError::Other("these games are backed up with `bluffkit export`".into()))
    }

    /// Gives a player, with all their games, a name that no one else has.
    fn rename(&self, _old: &str, _new: &str) -> Result<(), StorageError> {
        Err(StorageError::Other("names cannot be changed here".into()))
    }

    /// Keeps a new game.
    fn begin(&self, new: &Unfinished) -> Result<Box<dyn GameLock>, StorageError>;

    /// Takes over an unfinished game.
    fn resume(&self, id: &RecordId) -> Result<(Box<dyn GameLock>, Unfinished), StorageError>;
}

/// The sole right to play on in one game on a [`Storage`].
pub trait GameLock: Send {
    /// Replaces the game with a later state of it.
    fn save(&mut self, so_far: &Unfinished) -> Result<(), StorageError>;

    /// Turns the game into its record, and returns its place.
    fn finish(&mut self, record: &Record) -> Result<u64, StorageError>;

    /// Erases the game without a record.
    fn discard(self: Box<Self>) -> Result<(), StorageError>;
}

/// Why a [`Storage`] could not do something. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// Someone else holds the game.
    #[error("that game is open in another window")]
    Busy,
    /// The game is not unfinished any more.
    #[error("that game is no longer in progress: it was finished, or its player was forgotten")]
    Gone,
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

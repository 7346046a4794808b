//! Games in progress.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use bluffkit_core::Wire;
use bluffkit_core::records::{FORGOTTEN, Record, RecordId, Unfinished, player_name};
use rusqlite::{OptionalExtension, params};

use crate::error::at;
use crate::folder::{LOCKS, private_file};
use crate::records::{blank_names, fill_names, finish_game, insert_game};
use crate::{Store, StoreError};

/// The sole right to play on in one game. It is a lock on a file, so it also ends with a crash.
#[derive(Debug)]
pub struct Lease {
    id: RecordId,
    path: PathBuf,
    _lock: File,
}

impl Store {
    /// Stores a new game of `game_name`.
    pub fn begin(&self, game_name: &str, new: &Unfinished) -> Result<Lease, StoreError> {
        if new.players().iter().any(|player| player.name == FORGOTTEN) {
            return Err(StoreError::ReservedName);
        }
        let lease = self.lease(new.id())?;
        let transaction = self.write()?;
        self.check_visitor()?;
        insert_game(&self.db, new.id(), game_name, new.players())?;
        self.save(&lease, new)?;
        transaction.commit()?;
        Ok(lease)
    }

    /// A player's unfinished games, the newest first. To play one, [`Store::resume`] it.
    pub fn unfinished(
        &self,
        player: &str,
    ) -> Result<Vec<Result<Unfinished, StoreError>>, StoreError> {
        let mut query = self.db.prepare(
            "SELECT id FROM games WHERE place IS NULL AND key IN
             (SELECT game FROM seats JOIN players ON players.key = player WHERE name = ?1)
             ORDER BY key DESC",
        )?;
        let ids = query.query_map([player_name(player)?], |row| row.get::<_, String>(0))?;
        Ok(ids.map(|id| self.load(&id?)).collect())
    }

    /// Takes over an unfinished game, unless another process has it.
    pub fn resume(&self, id: &RecordId) -> Result<(Lease, Unfinished), StoreError> {
        // On Windows the lock of a finished game cannot be opened until its holder has let go.
        let lease = self.lease(id).or_else(|error| self.load(id.as_str()).and(Err(error)))?;
        Ok((lease, self.load(id.as_str())?))
    }

    /// Replaces the leased game with a later state of it.
    pub fn save(&self, lease: &Lease, so_far: &Unfinished) -> Result<(), StoreError> {
        let mut nameless = so_far.clone();
        blank_names(nameless.players_mut());
        let sql = "UPDATE games SET body = ?2 WHERE id = ?1 AND place IS NULL";
        match self.db.execute(sql, params![lease.id.as_str(), nameless.to_wire()])? {
            0 => Err(StoreError::Gone),
            _ => Ok(()),
        }
    }

    /// Turns the leased game into its record, and returns its place.
    pub fn finish(&self, lease: &Lease, record: &Record) -> Result<u64, StoreError> {
        if lease.id != record.header.id {
            return Err(StoreError::Gone);
        }
        let transaction = self.write()?;
        let place = finish_game(&self.db, record)?;
        transaction.commit()?;
        // Whoever locks a file of this name from now on finds the game finished.
        std::fs::remove_file(&lease.path).ok();
        Ok(place)
    }

    /// Erases the leased game without a record.
    pub fn discard(&self, lease: Lease) -> Result<(), StoreError> {
        let transaction = self.write()?;
        self.erase("id = ?1 AND place IS NULL", lease.id.as_str())?;
        transaction.commit()?;
        std::fs::remove_file(&lease.path).ok();
        Ok(())
    }

    fn lease(&self, id: &RecordId) -> Result<Lease, StoreError> {
        let path = self.folder.join(LOCKS).join(format!("{id}.game"));
        let file = private_file().open(&path).map_err(at(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Lease { id: id.clone(), path, _lock: file }),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy),
            Err(TryLockError::Error(error)) => Err(at(path)(error)),
        }
    }

    fn load(&self, id: &str) -> Result<Unfinished, StoreError> {
        let sql = "SELECT key, body FROM games WHERE id = ?1 AND place IS NULL";
        let row = self.db.query_row(sql, [id], |row| <(i64, Vec<u8>)>::try_from(row)).optional()?;
        let (key, body) = row.ok_or(StoreError::Gone)?;
        let damaged = |cause| StoreError::Damaged { id: id.into(), cause };
        let mut so_far = Unfinished::decode(&body).map_err(damaged)?;
        fill_names(&self.db, key, so_far.players_mut())?;
        Ok(so_far)
    }
}

//! Listing, renaming, merging and forgetting players.

use bluffkit_core::records::player_name;
use bluffkit_core::text::suggest;
use rusqlite::{OptionalExtension, params};

use crate::{Store, StoreError};

/// How much one player has played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// Their name.
    pub name: String,
    /// Their finished games.
    pub games: usize,
    /// Their games in progress.
    pub unfinished: usize,
}

impl Store {
    /// Every player, by name.
    pub fn players(&self) -> Result<Vec<PlayerSummary>, StoreError> {
        let mut query = self.db.prepare(
            "SELECT players.name, count(DISTINCT place), count(DISTINCT game) FROM players
             JOIN seats ON player = players.key JOIN games ON games.key = game
             GROUP BY players.key ORDER BY players.name",
        )?;
        let rows = query.query_map([], |row| {
            let (name, games, all): (String, usize, usize) = row.try_into()?;
            Ok(PlayerSummary { name, games, unfinished: all - games })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Everyone who has shared a game with a player, and how many.
    pub fn opponents(&self, name: &str) -> Result<Vec<(String, usize)>, StoreError> {
        let mut query = self.db.prepare(
            "SELECT name, count(DISTINCT game) FROM seats JOIN players ON key = player
             WHERE player != ?1 AND game IN (SELECT game FROM seats WHERE player = ?1) GROUP BY name",
        )?;
        Ok(query
            .query_map([self.player_key(name)?], |row| row.try_into())?
            .collect::<Result<_, _>>()?)
    }

    /// Gives a player a name that no one else has.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), StoreError> {
        let transaction = self.write()?;
        let (key, new) = (self.player_key(old)?, player_name(new)?);
        if self.find_player(&new)?.is_some_and(|holder| holder != key) {
            return Err(StoreError::NameTaken(new));
        }
        self.db.execute("UPDATE players SET name = ?2 WHERE key = ?1", params![key, new])?;
        Ok(transaction.commit()?)
    }

    /// Gives all of one player's games to another, and drops the first name.
    pub fn merge(&self, from: &str, into: &str) -> Result<(), StoreError> {
        let transaction = self.write()?;
        let (from, into) = (self.player_key(from)?, self.player_key(into)?);
        if from != into {
            self.db.execute("UPDATE seats SET player = ?2 WHERE player = ?1", [from, into])?;
            self.db.execute("DELETE FROM profiles WHERE player = ?1", [into])?;
            self.db.execute("DELETE FROM players WHERE key = ?1", [from])?;
        }
        Ok(transaction.commit()?)
    }

    /// Erases a player and every game that they took part in, from the file as well as from the
    /// tables, and returns how many games that was.
    pub fn forget(&self, name: &str) -> Result<usize, StoreError> {
        let transaction = self.write()?;
        let theirs = "key IN (SELECT game FROM seats WHERE player = ?1)";
        let games = self.erase(theirs, self.player_key(name)?)?;
        transaction.commit()?;
        self.db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
        Ok(games)
    }

    pub(crate) fn find_player(&self, name: &str) -> Result<Option<i64>, StoreError> {
        let mut query = self.db.prepare_cached("SELECT key FROM players WHERE name = ?1")?;
        Ok(query.query_row([player_name(name)?], |row| row.get(0)).optional()?)
    }

    pub(crate) fn player_key(&self, name: &str) -> Result<i64, StoreError> {
        if let Some(key) = self.find_player(name)? {
            return Ok(key);
        }
        let hint = suggest(name, self.players()?.iter().map(|player| player.name.as_str()));
        Err(StoreError::NoPlayer { name: name.into(), hint })
    }
}

//! Knowing a player again, whatever they are called now.
//!
//! `ids` has the random ids that were given out. A player has two after a merge.
//!
//! `used_names` has a hash of every name that anyone has had, with the first player who had it. A
//! hash whose player is gone stays, so that nothing that was given out under that name comes to mean
//! someone else.

use bluffkit_core::records::{RecordId, player_name};
use rusqlite::{Connection, OptionalExtension, params};

use crate::{Credential, Store, StoreError};

impl Store {
    /// A player's id, which follows them through renames and merges and is never anyone else's. A new
    /// player is added.
    pub fn id_of(&self, name: &str) -> Result<String, StoreError> {
        let transaction = self.write()?;
        let id = self.give_id(add_player(&self.db, &player_name(name)?)?)?;
        transaction.commit()?;
        Ok(id)
    }

    /// The present name of the player that a credential stands for, unless they were forgotten.
    pub fn holder(&self, credential: &Credential) -> Result<Option<String>, StoreError> {
        match credential {
            Credential::Id(id) => {
                let sql = "SELECT name FROM ids JOIN players ON key = player WHERE id = ?1";
                Ok(self.db.prepare_cached(sql)?.query_row([id], |row| row.get(0)).optional()?)
            }
            Credential::FirstName(name) => {
                let mut query = self.db.prepare_cached(
                    "SELECT name FROM used_names LEFT JOIN players ON key = player AND is_first
                     WHERE digest = ?1",
                )?;
                let found = query.query_row([digest(name)], |row| row.get(0)).optional()?;
                Ok(found.unwrap_or_else(|| Some(name.clone())))
            }
        }
    }

    /// Keeps a stored player from now on even when they have no game, as one with an id is kept.
    pub fn retain(&self, name: &str) -> Result<(), StoreError> {
        let sql = "SELECT key FROM players WHERE name = ?1
                   AND NOT EXISTS (SELECT 1 FROM ids WHERE player = key)";
        let found = self.db.prepare_cached(sql)?.query_row([name], |row| row.get(0)).optional()?;
        found.map_or(Ok(()), |key| self.give_id(key).map(drop))
    }

    /// Whether `other` is a player's name, or was before a rename or a merge.
    pub fn has_gone_by(&self, name: &str, other: &str) -> Result<bool, StoreError> {
        let mut query = self.db.prepare_cached(
            "SELECT 1 FROM used_names JOIN players ON key = player WHERE name = ?1 AND digest = ?2",
        )?;
        Ok(name == other || query.exists([name, &digest(other)])?)
    }

    /// Fails if the person that games are being stored for was forgotten or renamed meanwhile, since
    /// storing a game would bring their old name back.
    pub(crate) fn check_visitor(&self) -> Result<(), StoreError> {
        match &self.visitor {
            Some((credential, name)) if self.holder(credential)?.as_ref() != Some(name) => {
                Err(StoreError::Gone)
            }
            _ => Ok(()),
        }
    }

    /// Deletes the players who have neither a game nor an id.
    pub(crate) fn drop_idle_players(&self) -> Result<(), StoreError> {
        let mut query = self.db.prepare_cached(
            "SELECT key, name FROM players
             WHERE key NOT IN (SELECT player FROM seats) AND key NOT IN (SELECT player FROM ids)",
        )?;
        let idle: Vec<(i64, String)> =
            query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        for (key, name) in idle {
            // Someone who still has their first name may come back under it.
            let sql = "DELETE FROM used_names WHERE digest = ?1 AND player = ?2 AND is_first";
            self.db.execute(sql, params![digest(&name), key])?;
            self.db.execute("DELETE FROM players WHERE key = ?1", [key])?;
        }
        Ok(())
    }

    fn give_id(&self, player: i64) -> Result<String, StoreError> {
        self.db.execute(
            "INSERT INTO ids SELECT lower(hex(randomblob(12))), ?1
             WHERE NOT EXISTS (SELECT 1 FROM ids WHERE player = ?1)",
            [player],
        )?;
        let sql = "SELECT id FROM ids WHERE player = ?1 ORDER BY rowid";
        Ok(self.db.query_row(sql, [player], |row| row.get(0))?)
    }
}

/// The key of the player with this name, who is added if they are new.
pub(crate) fn add_player(db: &Connection, name: &str) -> Result<i64, StoreError> {
    let mut find = db.prepare_cached("SELECT key FROM players WHERE name = ?1")?;
    if let Some(key) = find.query_row([name], |row| row.get(0)).optional()? {
        return Ok(key);
    }
    let key = db.prepare_cached("INSERT INTO players (name) VALUES (?1)")?.insert([name])?;
    note_first_name(db, key, name)?;
    Ok(key)
}

pub(crate) fn note_first_name(db: &Connection, player: i64, name: &str) -> Result<(), StoreError> {
    note_name(db, player, name, true)
}

/// A link that was made for this name was not made for the player who now takes it.
pub(crate) fn note_later_name(db: &Connection, player: i64, name: &str) -> Result<(), StoreError> {
    note_name(db, player, name, false)
}

fn note_name(db: &Connection, player: i64, name: &str, is_first: bool) -> Result<(), StoreError> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO used_names VALUES (?1, ?2, ?3)")?;
    insert.execute(params![digest(name), player, is_first])?;
    Ok(())
}

fn digest(name: &str) -> String {
    RecordId::from_bytes(format!("player {name}").as_bytes()).to_string()
}

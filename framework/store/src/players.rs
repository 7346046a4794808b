//! Listing, renaming and merging players.

use bluffkit_core::records::{FORGOTTEN, friend_name, friend_number, player_name};
use bluffkit_core::text::suggest;
use rusqlite::{OptionalExtension, params};

use crate::identity::{add_player, note_later_name};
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
    /// Every player who has a game, by name.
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

    /// Whether there is a player of this name, even one with an id and no game.
    pub fn has_player(&self, name: &str) -> Result<bool, StoreError> {
        Ok(self.find_player(name)?.is_some())
    }

    /// Gives a player a name that no one else has.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), StoreError> {
        let transaction = self.write()?;
        let (key, new) = (self.player_key(old)?, player_name(new)?);
        if new == FORGOTTEN {
            return Err(StoreError::ReservedName);
        }
        if self.find_player(&new)?.is_some_and(|holder| holder != key) {
            return Err(StoreError::NameTaken(new));
        }
        self.db.execute("UPDATE players SET name = ?2 WHERE key = ?1", params![key, new])?;
        note_later_name(&self.db, key, &new)?;
        self.rename_friends(key, &new)?;
        self.drop_idle_players()?;
        Ok(transaction.commit()?)
    }

    /// Gives all of one player's games and ids to another, and drops the first name.
    pub fn merge(&self, from: &str, into: &str) -> Result<(), StoreError> {
        let transaction = self.write()?;
        let (name, from, into) =
            (player_name(into)?, self.player_key(from)?, self.player_key(into)?);
        if from != into {
            self.rename_friends(from, &name)?;
            for table in ["seats", "ids", "used_names"] {
                let sql = format!("UPDATE {table} SET player = ?2 WHERE player = ?1");
                self.db.execute(&sql, [from, into])?;
            }
            self.db.execute("DELETE FROM profiles WHERE player = ?1", [into])?;
            self.db.execute("DELETE FROM players WHERE key = ?1", [from])?;
            self.drop_idle_players()?;
        }
        Ok(transaction.commit()?)
    }

    /// Names the friends who shared a player's device after `host`. They are told by where they sat,
    /// since an older program left their names as they were.
    pub(crate) fn rename_friends(&self, player: i64, host: &str) -> Result<(), StoreError> {
        let mut query = self.db.prepare(
            "SELECT game, theirs.seat, friends.seat, key, name,
                 (SELECT max(seat) + 1 FROM seats WHERE game = theirs.game) FROM seats AS theirs
             JOIN seats AS friends USING (game) JOIN players ON key = friends.player
             WHERE theirs.player = ?1 AND key != ?1 AND name LIKE 'friend %'",
        )?;
        let seats: Vec<(i64, usize, usize, i64, String, usize)> =
            query.query_map([player], |row| row.try_into())?.collect::<Result<_, _>>()?;
        for (game, host_seat, seat, old, name, count) in seats {
            let Some(number) = friend_number(&name) else { continue };
            // Friends are numbered round the table from their host.
            if (host_seat + number) % count == seat {
                let new = add_player(&self.db, &player_name(&friend_name(number, host))?)?;
                let sql = "UPDATE seats SET player = ?3 WHERE game = ?1 AND seat = ?2";
                self.db.execute(sql, params![game, seat, new])?;
                self.db.execute("DELETE FROM profiles WHERE player IN (?1, ?2)", [old, new])?;
            }
        }
        Ok(())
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

//! Reading every game that can be read, even if a page of the file is damaged.
//!
//! An index repeats some of its table, so places, seats and names each have two sources.

use std::collections::{BTreeMap, BTreeSet};

use bluffkit_core::records::{FORGOTTEN, Record, player_name};
use bluffkit_core::text::suggest;
use rusqlite::{OptionalExtension, Row};

use crate::{Filter, Store, StoreError};

impl Store {
    /// The finished games, oldest first. Each error among them stands for one game that cannot be
    /// read, and the rest still follow. A lost game may not be one that the filter's `game` wants.
    pub fn readable_records<'a>(
        &'a self,
        filter: Filter<'a>,
    ) -> Result<impl Iterator<Item = Result<Record, StoreError>> + 'a, StoreError> {
        // The three lists are of one moment.
        let snapshot = self.db.unchecked_transaction()?;
        let games = self.finished_keys()?;
        let (seats, has_all_seats) = self.read_either::<(i64, usize, i64)>(
            "SELECT game, seat, player FROM seats",
            ["NOT INDEXED ORDER BY game", "INDEXED BY seats_by_player ORDER BY player"],
        );
        let (names, _) = self.read_either::<(i64, String)>(
            "SELECT key, name FROM players",
            ["NOT INDEXED", "INDEXED BY sqlite_autoindex_players_1 ORDER BY name"],
        );
        drop(snapshot);
        let names = BTreeMap::from_iter(names);
        let wanted = filter.player.map(|name| key_named(&names, name)).transpose()?;
        let mut seating = BTreeMap::<i64, BTreeMap<usize, i64>>::new();
        for (game, seat, player) in seats {
            seating.entry(game).or_default().insert(seat, player);
        }

        Ok(games.into_iter().filter_map(move |(place, key)| {
            let seats = seating.remove(&key).unwrap_or_default();
            if has_all_seats && wanted.is_some_and(|wanted| !seats.values().any(|&it| it == wanted))
            {
                return None;
            }
            let lost = |cause: &str| StoreError::Unreadable { place, cause: cause.into() };
            let mut record = match self.nameless_record("key", key) {
                Ok(found) => found?.1,
                Err(StoreError::Database(cause)) => return Some(Err(lost(&cause))),
                Err(error) => return Some(Err(error)),
            };
            if filter.game.is_some_and(|game| game != record.header.game_name()) {
                return None;
            }
            for (seat, player) in record.header.players.iter_mut().enumerate() {
                player.name = match seats.get(&seat).map(|key| names.get(key)) {
                    Some(Some(name)) => name.clone(),
                    None if has_all_seats => FORGOTTEN.into(),
                    _ => return Some(Err(lost("its players' names are lost"))),
                };
            }
            wanted.is_none_or(|wanted| seats.values().any(|&it| it == wanted)).then_some(Ok(record))
        }))
    }

    /// The place and key of each finished game. The place is `None` where it is lost.
    fn finished_keys(&self) -> Result<BTreeSet<(Option<u64>, i64)>, StoreError> {
        let (mut games, is_whole) = self.read_either::<(Option<u64>, i64)>(
            "SELECT place, key FROM games",
            ["WHERE place IS NOT NULL ORDER BY place", "NOT INDEXED WHERE place IS NOT NULL"],
        );
        if is_whole {
            return Ok(games);
        }
        // A scan stops at the first bad page, but a look-up passes only the pages above its row.
        let last = |sql| self.db.query_row(sql, [], |row| row.get::<_, i64>(0));
        let last = last("SELECT max(key) FROM games NOT INDEXED")
            .or_else(|_| last("SELECT seq FROM sqlite_sequence WHERE name = 'games'"))?;
        let known = BTreeSet::from_iter(games.iter().map(|&(_, key)| key));
        let mut query = self.db.prepare("SELECT place FROM games WHERE key = ?1")?;
        for key in (1..=last).filter(|key| !known.contains(key)) {
            match query.query_row([key], |row| row.get(0)).optional() {
                Ok(None | Some(None)) => {}
                found => _ = games.insert((found.ok().flatten().flatten(), key)),
            }
        }
        Ok(games)
    }

    /// The rows of a query by the first of two routes that gets to its end, and whether one did.
    /// Failing that, they are what both gave.
    fn read_either<T>(&self, select: &str, routes: [&str; 2]) -> (BTreeSet<T>, bool)
    where
        T: Ord + for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        let mut rows = BTreeSet::new();
        let mut read = |route: &str| -> rusqlite::Result<()> {
            let mut query = self.db.prepare(&format!("{select} {route}"))?;
            for row in query.query_map([], |row| T::try_from(row))? {
                rows.insert(row?);
            }
            Ok(())
        };
        let is_whole = routes.into_iter().any(|route| read(route).is_ok());
        (rows, is_whole)
    }
}

fn key_named(names: &BTreeMap<i64, String>, name: &str) -> Result<i64, StoreError> {
    let wanted = player_name(name)?;
    let found = names.iter().find(|(_, name)| **name == wanted).map(|(&key, _)| key);
    found.ok_or_else(|| StoreError::NoPlayer {
        name: name.into(),
        hint: suggest(name, names.values().map(String::as_str)),
    })
}

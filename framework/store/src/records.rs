//! Finished games.

use bluffkit_core::records::{
    Annotations, Ending, FORGOTTEN, Header, Player, Record, RecordId, Step, player_name,
};
use bluffkit_core::text::excerpt;
use bluffkit_core::{Seat, Wire};
use rusqlite::{Connection, OptionalExtension, ToSql, params};

use crate::identity::add_player;
use crate::{Store, StoreError};

/// A finished game's `body`, with its players' names left empty.
type Body = (Header, Vec<Step>, Ending, Vec<f32>, Vec<Seat>, Vec<String>);

/// What became of a record that was offered to the store.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Added {
    /// It was stored, at this place in order.
    New(u64),
    /// It was there already, under these names.
    Duplicate(Vec<String>),
    /// Another game has its id.
    Conflict,
}

/// Which finished games to take; by default, all.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Only those of the game with this name.
    pub game: Option<&'a str>,
    /// Only those in which this player took part.
    pub player: Option<&'a str>,
}

impl<'a> Filter<'a> {
    /// Those of a game and of a player, where either is given.
    pub fn new(game: Option<&'a str>, player: Option<&'a str>) -> Filter<'a> {
        Filter { game, player }
    }
}

impl Store {
    /// Stores records in the order given, all or none.
    pub fn add<'a>(
        &self,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Result<Vec<Added>, StoreError> {
        let transaction = self.write()?;
        self.check_visitor()?;
        let added =
            records.into_iter().map(|record| self.add_one(record)).collect::<Result<_, _>>()?;
        transaction.commit()?;
        Ok(added)
    }

    /// Puts a record in the stead of the finished game with its id, at the same place. A player who
    /// was forgotten there stays so.
    pub fn replace(&self, record: &Record) -> Result<(), StoreError> {
        let transaction = self.write()?;
        let (place, mut record) = (self.find(record.header.id.as_str())?, record.clone());
        for seat in self.record(place).iter().flat_map(|old| old.seats_of(FORGOTTEN)) {
            if let Some(player) = record.header.players.get_mut(seat.index()) {
                *player = Player::named(FORGOTTEN);
            }
            crate::erasure::drop_free_text(&mut record);
        }
        let (record, header) = (&record, &record.header);
        self.delete_games("id = ?1", header.id.as_str())?;
        insert_game(&self.db, &header.id, header.game_name(), &header.players)?;
        let last = finish_game(&self.db, record)?;
        self.db.execute("UPDATE games SET place = ?1 WHERE place = ?2", [place, last])?;
        self.drop_profiles("id = ?1", header.id.as_str())?;
        self.drop_idle_players()?;
        Ok(transaction.commit()?)
    }

    /// Gives the finished game with a record's id and steps that record's ending, scores and
    /// annotations, and returns whether anything changed. Its place, players and thinking times stay.
    /// So do the annotations of a game with a forgotten player, since new ones may name them.
    pub fn amend(&self, record: &Record) -> Result<bool, StoreError> {
        let transaction = self.write()?;
        let id = record.header.id.as_str();
        let old = self.record(self.find(id)?)?;
        if old.header.id != record.header.id || !has_same_steps(&old, record) {
            return Err(StoreError::OtherSteps(id.into()));
        }
        let mut new = old.clone();
        (new.ending, new.scores) = (record.ending, record.scores.clone());
        if old.seats_of(FORGOTTEN).next().is_none() {
            new.annotations = record.annotations.clone();
        }
        if new == old {
            return Ok(false);
        }
        let (body, annotations) = encode(&new);
        let sql = "UPDATE games SET body = ?2, annotations = ?3 WHERE id = ?1";
        self.db.execute(sql, params![id, body, annotations])?;
        if new.ending != old.ending {
            self.drop_profiles("id = ?1", id)?;
        }
        transaction.commit()?;
        Ok(true)
    }

    /// Erases the finished game at a place.
    pub fn remove(&self, place: u64) -> Result<(), StoreError> {
        let transaction = self.write()?;
        self.erase("place = ?1", place)?;
        Ok(transaction.commit()?)
    }

    /// The places of the finished games whose ids begin with `prefix`.
    pub fn with_id_prefix(&self, prefix: &str) -> Result<Vec<u64>, StoreError> {
        let sql = "SELECT place FROM games WHERE id >= ?1 AND id < ?1 || '~' AND place IS NOT NULL";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_map([prefix], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Deletes the games that meet a condition, and any player who is left with no game and no id.
    pub(crate) fn erase(
        &self,
        condition: &str,
        value: impl ToSql + Copy,
    ) -> Result<(), StoreError> {
        self.delete_games(condition, value)?;
        self.drop_idle_players()
    }

    fn delete_games(&self, condition: &str, value: impl ToSql + Copy) -> Result<(), StoreError> {
        self.drop_profiles(condition, value)?;
        self.db.execute(&format!("DELETE FROM games WHERE {condition}"), [value])?;
        Ok(())
    }

    /// Deletes the profiles that rest on the games that meet a condition.
    pub(crate) fn drop_profiles(
        &self,
        condition: &str,
        value: impl ToSql,
    ) -> Result<usize, StoreError> {
        let players = format!(
            "SELECT player FROM seats WHERE game IN (SELECT key FROM games WHERE {condition})"
        );
        Ok(self
            .db
            .execute(&format!("DELETE FROM profiles WHERE player IN ({players})"), [value])?)
    }

    /// The places of finished games, oldest first.
    pub fn places(&self, filter: Filter<'_>) -> Result<Vec<u64>, StoreError> {
        let player = filter.player.map(|name| self.player_key(name)).transpose()?;
        let mut query = self.db.prepare_cached(
            "SELECT place FROM games WHERE place IS NOT NULL AND (?1 IS NULL OR name = ?1)
             AND (?2 IS NULL OR key IN (SELECT game FROM seats WHERE player = ?2)) ORDER BY place",
        )?;
        Ok(query
            .query_map(params![filter.game, player], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// The finished game at a place.
    pub fn record(&self, place: u64) -> Result<Record, StoreError> {
        let found = self.nameless_record("place", place)?;
        let (key, mut record) = found.ok_or_else(|| StoreError::NoGame(place.to_string()))?;
        fill_names(&self.db, key, &mut record.header.players)?;
        Ok(record)
    }

    /// The key and the record of the finished game that has this value in a column.
    pub(crate) fn nameless_record(
        &self,
        column: &str,
        value: impl ToSql,
    ) -> Result<Option<(i64, Record)>, StoreError> {
        type Row = (i64, String, u64, Vec<u8>, Option<Vec<u8>>);
        let annotations = if self.format < 2 { "NULL" } else { "annotations" };
        let mut query = self.db.prepare_cached(&format!(
            "SELECT key, id, place, body, {annotations} FROM games
             WHERE {column} = ?1 AND place IS NOT NULL"
        ))?;
        let row = query.query_row([value], |row| Row::try_from(row)).optional()?;
        let Some((key, id, place, body, annotations)) = row else { return Ok(None) };
        let damaged = |cause| StoreError::Damaged { id: id.clone(), cause };
        let (header, steps, ending, scores, unopened, remarks) =
            Body::decode(&body).map_err(damaged)?;
        let mut record = Record::new(header, steps, ending, scores);
        (record.order, record.unopened, record.remarks) = (place, unopened, remarks);
        if let Some(bytes) = annotations {
            record.annotations = Annotations::decode(&bytes).map_err(damaged)?;
        }
        Ok(Some((key, record)))
    }

    /// The place of the finished game with this id, or else with this number.
    pub fn find(&self, number_or_id: &str) -> Result<u64, StoreError> {
        let number = number_or_id.parse::<i64>().ok();
        let sql = "SELECT place FROM games WHERE place IS NOT NULL AND (id = ?1 OR place = ?2)
                   ORDER BY id = ?1 DESC";
        let found = self.db.query_row(sql, params![number_or_id, number], |row| row.get(0));
        found.optional()?.ok_or_else(|| StoreError::NoGame(excerpt(number_or_id)))
    }

    fn add_one(&self, record: &Record) -> Result<Added, StoreError> {
        let Header { id, players, .. } = &record.header;
        let mut query = self.db.prepare_cached("SELECT place FROM games WHERE id = ?1")?;
        match query.query_row([id.as_str()], |row| row.get::<_, Option<u64>>(0)).optional()? {
            None => {
                insert_game(&self.db, id, record.header.game_name(), players)?;
                Ok(Added::New(finish_game(&self.db, record)?))
            }
            Some(None) => Ok(Added::Conflict),
            Some(Some(place)) => {
                let old = self.record(place)?;
                let same = has_same_steps(&old, record) && old.ending == record.ending;
                let names = old.header.players.into_iter().map(|player| player.name).collect();
                Ok(if same { Added::Duplicate(names) } else { Added::Conflict })
            }
        }
    }
}

fn has_same_steps(old: &Record, new: &Record) -> bool {
    let [old_steps, new_steps] =
        [old, new].map(|record| record.steps.iter().map(|step| (step.seat, &step.action)));
    old.header.game_name() == new.header.game_name() && old_steps.eq(new_steps)
}

/// A finished game's `body` and `annotations`.
pub(crate) fn encode(record: &Record) -> (Vec<u8>, Option<Vec<u8>>) {
    let Record { mut header, steps, ending, scores, unopened, remarks, annotations, .. } =
        record.clone();
    blank_names(&mut header.players);
    let body: Body = (header, steps, ending, scores, unopened, remarks);
    (body.to_wire(), (!annotations.is_empty()).then(|| annotations.to_wire()))
}

/// Adds an unfinished game with an empty body, and any of its players who are new.
pub(crate) fn insert_game(
    db: &Connection,
    id: &RecordId,
    game: &str,
    players: &[Player],
) -> Result<(), StoreError> {
    let mut insert =
        db.prepare_cached("INSERT INTO games (id, name, body) VALUES (?1, ?2, x'')")?;
    let key = insert.insert([id.as_str(), game])?;
    for (seat, player) in players.iter().enumerate() {
        let name = player_name(&player.name)?;
        if name != FORGOTTEN {
            db.prepare_cached("INSERT INTO seats VALUES (?1, ?2, ?3)")?.execute(params![
                key,
                seat,
                add_player(db, &name)?
            ])?;
        }
    }
    Ok(())
}

/// Gives an unfinished game its record and the next place.
pub(crate) fn finish_game(db: &Connection, record: &Record) -> Result<u64, StoreError> {
    let (body, annotations) = encode(record);
    let mut update = db.prepare_cached(
        "UPDATE games SET body = ?2, annotations = ?3,
             place = 1 + coalesce((SELECT max(place) FROM games), 0)
         WHERE id = ?1 AND place IS NULL RETURNING place",
    )?;
    let place =
        update.query_row(params![record.header.id.as_str(), body, annotations], |row| row.get(0));
    place.optional()?.ok_or(StoreError::Gone)
}

pub(crate) fn blank_names(players: &mut [Player]) {
    players.iter_mut().for_each(|player| player.name.clear());
}

pub(crate) fn fill_names(
    db: &Connection,
    game: i64,
    players: &mut [Player],
) -> Result<(), StoreError> {
    let mut query = db.prepare_cached(
        "SELECT seat, name FROM seats JOIN players ON players.key = player WHERE game = ?1",
    )?;
    players.iter_mut().for_each(|player| player.name = FORGOTTEN.into());
    for row in query.query_map([game], |row| <(usize, String)>::try_from(row))? {
        let (seat, name) = row?;
        if let Some(player) = players.get_mut(seat) {
            player.name = name;
        }
    }
    Ok(())
}

//! Forgetting a player.

use bluffkit_core::records::{Annotations, COMPUTER, FORGOTTEN, Player, Record, friend_name};
use rusqlite::params;

use crate::folder::SERVER_KEY;
use crate::records::encode;
use crate::{Store, StoreError};

/// The tags that say how a game was played, and nothing of who played it or where.
const TAGS_OF_PLAY: [&str; 7] =
    ["ECO", "GameType", "Opening", "Rules", "TimeControl", "Variant", "Variation"];

/// What forgetting a player does to their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forgotten {
    /// Those that are unfinished, or that no other person played in.
    pub erased: usize,
    /// Those that another person keeps, with no name in the player's seat.
    pub anonymised: usize,
}

impl Store {
    /// What [`Store::forget`] would do.
    pub fn forgetting(&self, name: &str) -> Result<Forgotten, StoreError> {
        let mut tally = Forgotten::default();
        self.sort_games(self.player_key(name)?, |_, kept| {
            *if kept.is_some() { &mut tally.anonymised } else { &mut tally.erased } += 1;
            Ok(())
        })?;
        Ok(tally)
    }

    /// Erases a player's name, ids and profiles, from the file as well as from the tables. Their
    /// games go too, but for finished ones against other people, in which their seat becomes
    /// [`FORGOTTEN`].
    pub fn forget(&self, name: &str) -> Result<Forgotten, StoreError> {
        let transaction = self.write()?;
        let (player, mut tally) = (self.player_key(name)?, Forgotten::default());
        self.drop_profiles("key IN (SELECT game FROM seats WHERE player = ?1)", player)?;
        self.rename_friends(player, &self.unused_host_name()?)?;
        self.sort_games(player, |game, kept| {
            if let Some(record) = kept {
                let (body, annotations) = encode(&record);
                let sql = "UPDATE games SET body = ?2, annotations = ?3 WHERE key = ?1";
                self.db.execute(sql, params![game, body, annotations])?;
                tally.anonymised += 1;
            } else {
                tally.erased += self.db.execute("DELETE FROM games WHERE key = ?1", [game])?;
            }
            Ok(())
        })?;
        self.db.execute("DELETE FROM seats WHERE player = ?1", [player])?;
        // With no key there is no link to keep dead, so not even a hash of the name need stay.
        if !self.folder.join(SERVER_KEY).exists() {
            self.db.execute("DELETE FROM used_names WHERE player = ?1", [player])?;
        }
        self.db.execute("DELETE FROM players WHERE key = ?1", [player])?;
        self.drop_idle_players()?;
        transaction.commit()?;
        self.db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
        Ok(tally)
    }

    /// What to call a forgotten player in their friends' names, so that no two hosts' friends become one.
    fn unused_host_name(&self) -> Result<String, StoreError> {
        let (mut host, mut number) = (FORGOTTEN.to_owned(), 1);
        while self.has_player(&friend_name(1, &host))? {
            number += 1;
            host = format!("{FORGOTTEN} {number}");
        }
        Ok(host)
    }

    /// Passes on the key of each of a player's games, with what is to be kept of it.
    fn sort_games(
        &self,
        player: i64,
        mut take: impl FnMut(i64, Option<Record>) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let sql = "SELECT name FROM players WHERE key = ?1";
        let name: String = self.db.query_row(sql, [player], |row| row.get(0))?;
        let mut query = self.db.prepare(
            "SELECT key, place FROM games WHERE key IN (SELECT game FROM seats WHERE player = ?1)",
        )?;
        let games: Vec<(i64, Option<u64>)> =
            query.query_map([player], |row| row.try_into())?.collect::<Result<_, _>>()?;
        for (game, place) in games {
            let record = match place.map(|place| self.record(place)) {
                // There is no telling what a damaged game says of them.
                None | Some(Err(StoreError::Damaged { .. })) => None,
                Some(record) => Some(record?),
            };
            take(game, record.and_then(|record| anonymise(record, &name)))?;
        }
        Ok(())
    }
}

/// A record without what it says about one player, if another person played in it.
fn anonymise(mut record: Record, name: &str) -> Option<Record> {
    let is_person = |player: &&Player| {
        player.agent.is_none() && ![name, FORGOTTEN, COMPUTER].contains(&&*player.name)
    };
    // PGN marks a program as `[BlackType "program"]`.
    let is_program = |(tag, value): &&(String, String)| {
        tag.ends_with("Type") && value.eq_ignore_ascii_case("program")
    };
    let people = record.header.players.iter().filter(is_person).count();
    if people <= record.annotations.tags.iter().filter(is_program).count() {
        return None;
    }
    for player in &mut record.header.players {
        // An agent's settings may name files.
        player.agent.take_if(|_| player.name == name);
    }
    drop_free_text(&mut record);
    Some(record)
}

/// Leaves only what cannot name anyone. A player may have had other names, and a comment may call
/// them anything, so no search for a name would do.
pub(crate) fn drop_free_text(record: &mut Record) {
    // A profile's hash stands for earlier games.
    record.header.players.iter_mut().for_each(|player| player.profile = None);
    record.remarks.clear();
    let Annotations { tags, comments, analysis, .. } = &mut record.annotations;
    tags.retain(|(tag, _)| TAGS_OF_PLAY.iter().any(|kept| kept.eq_ignore_ascii_case(tag)));
    // A clock reading, such as `[%clk 0:04:58]`, has no letters but those of its command.
    let is_reading = |word: &str| word.starts_with("[%") || !word.contains(char::is_alphabetic);
    comments.retain(|comment| comment.text.split_whitespace().all(is_reading));
    analysis.retain(|variation| !variation.text.contains(['{', ';']));
}

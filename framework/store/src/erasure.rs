//! Forgetting a player.

use bluffkit_core::records::{FORGOTTEN, Record, friend_number};
use rusqlite::params;

use crate::folder::SERVER_KEY;
use crate::records::encode;
use crate::{Store, StoreError};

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
        self.rename_friends(player, FORGOTTEN)?;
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
    let players = &mut record.header.players;
    players
        .iter()
        .find(|other| other.agent.is_none() && ![name, FORGOTTEN].contains(&&*other.name))?;
    for player in players {
        // An agent's settings may name files, and a profile's hash stands for earlier games.
        player.agent.take_if(|_| player.name == name);
        player.profile = None;
    }
    // A comment may call "Lee, Ann" by either name. A friend's name is not their own.
    let parts =
        words(name).filter(|part| part.chars().count() > 2 && friend_number(name).is_none());
    let parts = Vec::from_iter(parts);
    let whole = Vec::from_iter(words(name));
    // Scripts with no spaces between their words need a search for the name as it stands.
    let is_unspaced = !name.is_ascii() || whole.is_empty();
    let names_them = |text: &str| {
        let found = Vec::from_iter(words(text));
        is_unspaced && text.contains(name)
            || found.iter().any(|word| parts.contains(word))
            || found.windows(whole.len().max(1)).any(|run| run == whole)
    };
    // A federation's number or a web address leads straight back to the name.
    let leads_to_them = |tag: &str, value: &str| {
        ["Id", "ID", "NA"].iter().any(|end| tag.ends_with(end)) || value.contains("://")
    };
    let annotations = &mut record.annotations;
    annotations.tags.retain(|(tag, value)| !names_them(value) && !leads_to_them(tag, value));
    annotations.comments.retain(|comment| !names_them(&comment.text));
    annotations.analysis.retain(|comment| !names_them(&comment.text));
    record.remarks.retain(|remark| !names_them(remark));
    Some(record)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(|letter: char| !letter.is_alphanumeric());
    pieces.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

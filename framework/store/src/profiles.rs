//! Profiles, kept up to date with the records.

use std::ops::Deref;

use bluffkit_core::Registry;
use bluffkit_core::profiling::{Episode, Method, Profile};
use bluffkit_core::records::{Record, player_name};
use rusqlite::{OptionalExtension, params};

use crate::{Filter, Store, StoreError};

impl Store {
    /// The places of a player's finished games of one kind; none if the player is new.
    pub fn places_of(&self, player: &str, game: &str) -> Result<Vec<u64>, StoreError> {
        match self.find_player(player)? {
            Some(_) => self.places(Filter { game: Some(game), player: Some(player) }),
            None => Ok(Vec::new()),
        }
    }

    /// A player's games at these places, as `method` sees them, one for each seat that they had.
    /// A game that cannot be replayed is passed to `skipped`, with the reason.
    pub fn episodes<'a>(
        &'a self,
        registry: &'a Registry,
        method: &'a Method,
        player: &str,
        places: &'a [u64],
        mut skipped: impl FnMut(u64, StoreError) + 'a,
    ) -> impl Iterator<Item = Episode> + 'a {
        let player = player_name(player).unwrap_or_default();
        places.iter().flat_map(move |&place| {
            let episodes = self
                .record(place)
                .and_then(|record| episodes_in(&record, registry, method, &player));
            episodes.map_err(|error| skipped(place, error)).unwrap_or_default()
        })
    }

    /// What `method` has learnt from all of a player's games. The saved profile is used if it
    /// still fits the records and the method, and brought up to date; otherwise it is rebuilt.
    pub fn profile(
        &self,
        registry: &Registry,
        method: &Method,
        player: &str,
    ) -> Result<Profile, StoreError> {
        update_profile(|| self, registry, method, player)
    }
}

fn episodes_in(
    record: &Record,
    registry: &Registry,
    method: &Method,
    player: &str,
) -> Result<Vec<Episode>, StoreError> {
    let game = record.header.ruleset(registry)?;
    record.seats_of(player).map(|seat| Ok(method.episode(&game, record, seat)?)).collect()
}

/// As [`Store::profile`]. The store is taken for one query at a time and never while learning, so
/// that a long rebuild keeps no other thread from it.
pub(crate) fn update_profile<S: Deref<Target = Store>>(
    store: impl Fn() -> S,
    registry: &Registry,
    method: &Method,
    player: &str,
) -> Result<Profile, StoreError> {
    let (game, player) = (method.game(), &player_name(player)?);
    let places = store().places_of(player, game.id())?;
    let (key, version) = (store().find_player(player)?, game.info().rules_version);
    let (extractor, profiler) = (method.extractor_spec(), method.profiler_spec());
    let name = format!("{} {} {version} {extractor} {profiler}", Profile::FORMAT, game.id());

    let sql = "SELECT games, last_place, body FROM profiles WHERE player = ?1 AND method = ?2";
    let row = store().db.query_row(sql, params![key, name], |row| row.try_into()).optional()?;
    let saved = row.and_then(|(games, last_place, body): (usize, u64, Vec<u8>)| {
        let fits = places.get(games.checked_sub(1)?) == Some(&last_place);
        Some((Profile::load(method, &body).ok().filter(|_| fits)?, games))
    });
    let (mut profile, learnt) = match saved {
        Some(saved) => saved,
        None => (method.profile()?, 0),
    };
    let new = &places[learnt..];
    let Some(last_place) = new.last() else { return Ok(profile) };

    // A game that can never replay is left out. One that could not be read now is not.
    let mut failure = None;
    profile.learn_all(new.iter().flat_map(|&place| {
        let record = store().record(place);
        let episodes = record.and_then(|record| episodes_in(&record, registry, method, player));
        episodes.unwrap_or_else(|error| {
            if matches!(error, StoreError::Database(_)) {
                failure = Some(error);
            }
            Vec::new()
        })
    }))?;
    failure.map_or(Ok(()), Err)?;
    // If the player was renamed meanwhile, their later games were not found to be theirs.
    store().db.execute(
        "INSERT OR REPLACE INTO profiles SELECT key, ?2, ?3, ?4, ?5 FROM players
         WHERE key = ?1 AND name = ?6",
        params![key, name, places.len(), last_place, profile.save(), player],
    )?;
    Ok(profile)
}

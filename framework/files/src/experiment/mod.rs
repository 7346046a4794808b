//! An experiment: players crossed with extractors and profilers.

mod file;

use std::collections::BTreeMap;
use std::path::Path;

use bluffkit_core::parts::{Kind, Selection};
use bluffkit_core::records::{Record, player_name};
use bluffkit_core::{PartError, Registry, Ruleset, Seat, Seed, Spec};
use bluffkit_lab::evaluation::{Games, Matches, Study, Subject};
use bluffkit_store::{Filter, Store};
use serde::{Deserialize, Serialize};

use crate::{FileError, Note};

/// Stands for every profiler.
const ALL: &str = "all";
/// How many games a simulated player plays unless told: as many as the paper's player.
const PAPER_GAMES: usize = 81;

/// What to test, on whom. Whatever is left out is the registry's default, or [`Study::new`]'s.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Experiment {
    /// The report's title.
    pub title: Option<String>,
    /// The game.
    pub game: Option<Spec>,
    /// The seed; usually 0.
    pub seed: Option<u64>,
    /// Who is read.
    pub players: Vec<PlayerSource>,
    /// Whom simulated players meet.
    pub opponent: Option<Spec>,
    /// The extractors.
    pub extractors: Vec<Spec>,
    /// The profilers to cross them with. `all` stands for every one.
    pub profilers: Vec<Spec>,
    /// The numbers of training games to try.
    pub sizes: Option<Vec<usize>>,
    /// Whether also to test on each game in order.
    pub in_order: Option<bool>,
    /// Matches against the simulated players.
    pub matches: Option<Matches>,
}

/// A stored player, or a simulated one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerSource {
    /// Their name in the store, or what to call a simulated one.
    pub name: Option<String>,
    /// The agent that stands for them.
    pub simulate: Option<Spec>,
    /// How many games to simulate, or how many of the first stored ones to take.
    pub games: Option<usize>,
}

/// The games of an experiment's stored players, by name, each with the player's seat.
pub type Stored = BTreeMap<String, Vec<(Record, Seat)>>;

impl Experiment {
    fn game(&self, registry: &Registry) -> Result<Ruleset, PartError> {
        registry.game(&self.game.clone().unwrap_or_else(|| registry.first_game()))
    }

    /// Fetches its stored players' games. The store is opened only if it has such players.
    pub fn stored(
        &self,
        registry: &Registry,
        data_folder: &Path,
        note: Note<'_>,
    ) -> Result<Stored, FileError> {
        let (game, mut stored) = (self.game(registry)?, Stored::new());
        for who in self.players.iter().filter(|who| who.simulate.is_none()) {
            let (name, store) = (who.name()?, Store::open(data_folder)?);
            stored.insert(name.clone(), games_of(&store, registry, &game, &name, who.games, note)?);
        }
        Ok(stored)
    }

    /// The study that it describes, given what [`Experiment::stored`] fetched.
    pub fn study(self, registry: &Registry, mut stored: Stored) -> Result<Study, FileError> {
        let game = self.game(registry)?;
        let mut study = Study::new(&game, Seed(self.seed.unwrap_or(0)));
        let or_default = |specs: Vec<Spec>| match specs.is_empty() {
            true => vec![Spec::named("default")],
            false => specs,
        };
        let expand = |spec: Spec| match spec == Spec::named(ALL) {
            true => registry.list(Kind::Profiler).iter().map(|p| Spec::named(&p.name)).collect(),
            false => vec![spec],
        };
        let profilers = or_default(self.profilers.into_iter().flat_map(expand).collect());
        for extractor in or_default(self.extractors) {
            for profiler in &profilers {
                let method = registry.method(&game, &extractor, profiler)?;
                let name = method.profiler_spec().name();
                let name = if name == profiler.name() { profiler.to_string() } else { name.into() };
                study.methods.push((name, method));
            }
        }
        if let Some(opponent) = self.opponent {
            registry.agent(&game, &opponent)?;
            study.opponent = opponent;
        }
        for who in self.players {
            let name = who.name()?;
            if study.subjects.iter().any(|other| other.name == name) {
                return Err(FileError::Usage(format!("the player `{name}` is listed twice")));
            }
            let games = match (who.simulate, who.games.unwrap_or(PAPER_GAMES)) {
                (None, _) => Games::Recorded(stored.remove(&name).unwrap_or_default()),
                (Some(agent), games @ 2..=100_000) => {
                    Games::Simulated(Box::new(registry.agent(&game, &agent)?), games)
                }
                _ => {
                    return Err(FileError::Usage(
                        "a simulated player plays 2 to 100,000 games".into(),
                    ));
                }
            };
            study.subjects.push(Subject { name, games });
        }
        study.title = self.title.unwrap_or(study.title);
        study.sizes = self.sizes.unwrap_or(study.sizes);
        study.sizes.sort_unstable();
        study.sizes.dedup();
        study.in_order = self.in_order.unwrap_or(study.in_order);
        study.matches = self.matches;
        Ok(study)
    }
}

impl PlayerSource {
    fn name(&self) -> Result<String, FileError> {
        match (&self.name, &self.simulate) {
            (None, Some(agent)) => Ok(agent.to_string()),
            (name, _) => player_name(name.as_deref().unwrap_or_default())
                .map_err(|error| FileError::Usage(error.to_string())),
        }
    }
}

/// One who played both sides is read in the first only, so no game is tested on its other half.
fn games_of(
    store: &Store,
    registry: &Registry,
    game: &Ruleset,
    name: &str,
    limit: Option<usize>,
    note: Note<'_>,
) -> Result<Vec<(Record, Seat)>, FileError> {
    if store.players()?.is_empty() {
        return Err(FileError::Missing(format!(
            "there is no player `{name}`, and no games yet; play or import some, or simulate a player"
        )));
    }
    let (mut records, same_game) = (Vec::new(), Selection::same_game(registry, game));
    for place in store.places(Filter::new(Some(game.id()), Some(name)))? {
        if Some(records.len()) == limit {
            break;
        }
        let record = store.record(place);
        if record.as_ref().is_ok_and(|record| !same_game.includes(&record.header)) {
            continue;
        }
        match record.and_then(|record| Ok((record.header.ruleset(registry)?, record))) {
            Ok((_, record)) => {
                let seat = record.seats_of(name).next();
                records.extend(seat.map(|seat| (record, seat)));
            }
            Err(why) => note(&format!("Game {place} is left out: {why}")),
        }
    }
    Ok(records)
}

//! An experiment's RON file. Each part is made once as it is read, so that a mistake is shown with its line.

use std::path::Path;

use bluffkit_core::text::{Fault, Source};
use bluffkit_core::{PartError, Registry, Spec};
use bluffkit_lab::evaluation::Matches;
use ron::value::RawValue;
use serde::Deserialize;

use super::{ALL, Experiment, PlayerSource};
use crate::{FileError, read_text};

const FORMAT: u32 = 1;

/// An [`Experiment`] whose parts are still text.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Experiment")]
struct Fields<'a> {
    #[serde(rename = "format")]
    _format: Option<u32>,
    title: Option<String>,
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    seed: Option<u64>,
    players: Vec<PlayerFields<'a>>,
    opponent: Option<&'a RawValue>,
    extractors: Vec<&'a RawValue>,
    profilers: Vec<&'a RawValue>,
    sizes: Option<Vec<usize>>,
    in_order: Option<bool>,
    matches: Option<MatchFields<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Player")]
struct PlayerFields<'a> {
    name: Option<String>,
    #[serde(borrow)]
    simulate: Option<&'a RawValue>,
    games: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Matches")]
struct MatchFields<'a> {
    #[serde(borrow)]
    agent: Option<&'a RawValue>,
    history: Option<usize>,
    games: Option<usize>,
    repeats: Option<usize>,
}

impl Experiment {
    /// Reads a file. `usual` gives the game that is meant by the one that it names, or by none.
    pub fn read(
        path: &Path,
        registry: &Registry,
        usual: &dyn Fn(Option<&Spec>) -> Spec,
    ) -> Result<Experiment, FileError> {
        Experiment::parse(&read_text(path)?, registry, usual)
            .map_err(|fault| FileError::Read { path: path.into(), cause: fault.to_string() })
    }

    /// The same from a file's text.
    pub fn parse(
        text: &str,
        registry: &Registry,
        usual: &dyn Fn(Option<&Spec>) -> Spec,
    ) -> Result<Experiment, Fault> {
        let source = Source(text);
        source.check_format("Experiment", FORMAT)?;
        let fields: Fields = source.parse(text)?;
        let part = |raw: &RawValue, make: &dyn Fn(&Spec) -> Result<(), PartError>| {
            let piece = raw.trim().get_ron();
            let spec = Spec::from_ron(piece).and_then(|spec| make(&spec).map(|()| spec));
            spec.map_err(|error| source.fault(piece, error.to_string()))
        };

        let named = fields.game.map(|raw| part(raw, &|_| Ok(()))).transpose()?;
        let meant = usual(named.as_ref());
        let place = fields.game.map_or(text, |raw| raw.trim().get_ron());
        let game = registry.game(&meant).map_err(|error| source.fault(place, error.to_string()))?;

        let default = Spec::named("default");
        let agent = |raw: Option<&RawValue>| {
            raw.map(|raw| part(raw, &|spec| registry.agent(&game, spec).map(drop))).transpose()
        };
        let extractor = |raw| part(raw, &|spec| registry.method(&game, spec, &default).map(drop));
        let profiler = |raw| {
            part(raw, &|spec| match *spec == Spec::named(ALL) {
                true => Ok(()),
                false => registry.method(&game, &default, spec).map(drop),
            })
        };
        let player = |PlayerFields { name, simulate, games }| {
            Ok(PlayerSource { name, simulate: agent(simulate)?, games })
        };
        let matches = |given: MatchFields| {
            let mut matches = Matches::default();
            matches.agent = agent(given.agent)?.unwrap_or(matches.agent);
            matches.history = given.history.unwrap_or(matches.history);
            matches.games = given.games.unwrap_or(matches.games);
            matches.repeats = given.repeats.unwrap_or(matches.repeats);
            Ok(matches)
        };
        let experiment = Experiment {
            title: fields.title,
            game: Some(meant),
            seed: fields.seed,
            players: fields.players.into_iter().map(player).collect::<Result<_, _>>()?,
            opponent: agent(fields.opponent)?,
            extractors: fields.extractors.into_iter().map(extractor).collect::<Result<_, _>>()?,
            profilers: fields.profilers.into_iter().map(profiler).collect::<Result<_, _>>()?,
            sizes: fields.sizes,
            in_order: fields.in_order,
            matches: fields.matches.map(matches).transpose()?,
        };

        let is_nobody = |player: &PlayerSource| player.name.is_none() && player.simulate.is_none();
        if experiment.players.is_empty() || experiment.players.iter().any(is_nobody) {
            let cause = "`players` must list (name: \"a stored player\") or (simulate: AGENT)";
            return Err(source.fault(&text[text.find("players:").unwrap_or(0)..], cause));
        }
        Ok(experiment)
    }
}

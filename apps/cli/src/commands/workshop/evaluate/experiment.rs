//! An experiment: players crossed with extractors and profilers, from a RON file or from flags.

use anyhow::{Result, bail};
use bluffkit_core::parts::Kind;
use bluffkit_core::text::{Fault, Source};
use bluffkit_core::{PartError, Registry, Ruleset, Seed, Spec};
use bluffkit_lab::evaluation::{Games, Matches, Study, Subject};
use bluffkit_store::{Filter, Store};
use serde::Deserialize;

use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::note;

const FORMAT: u32 = 1;
/// Stands for every profiler.
const ALL: &str = "all";
/// How many games a simulated player plays unless told: as many as the paper's player.
pub(super) const PAPER_GAMES: usize = 81;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Experiment {
    pub(super) format: Option<u32>,
    pub(super) title: Option<String>,
    pub(super) game: Option<Spec>,
    pub(super) seed: Option<u64>,
    pub(super) players: Vec<Who>,
    pub(super) opponent: Option<Spec>,
    pub(super) extractors: Vec<Spec>,
    pub(super) profilers: Vec<Spec>,
    pub(super) sizes: Option<Vec<usize>>,
    pub(super) in_order: Option<bool>,
    pub(super) matches: Option<Matches>,
}

/// A stored player, or a simulated one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Player")]
pub(super) struct Who {
    pub(super) name: Option<String>,
    pub(super) simulate: Option<Spec>,
    /// How many games to simulate, or how many of the first stored ones to take.
    pub(super) games: Option<usize>,
}

impl Experiment {
    /// Reads a file, and makes each part once, so that any mistake is shown with its line.
    pub(super) fn read(text: &str, context: &Context) -> Result<Experiment, Fault> {
        let (source, registry) = (Source(text), &context.registry);
        source.check_format("Experiment", FORMAT)?;
        let file: Experiment = source.parse(text)?;
        let blame = |spec: &Spec, error: &dyn std::fmt::Display| {
            source.fault(locate(text, spec), error.to_string())
        };
        let named = file.game.clone().unwrap_or(Spec::named(""));
        let game = context.game(file.game.as_ref()).map_err(|error| blame(&named, &error))?;

        let default = Spec::named("default");
        let agents = file.players.iter().filter_map(|who| who.simulate.as_ref());
        let agents =
            agents.chain(&file.opponent).chain(file.matches.iter().map(|matches| &matches.agent));
        let check = |specs: Vec<&Spec>, make: &dyn Fn(&Spec) -> Result<(), PartError>| {
            specs.into_iter().try_for_each(|spec| make(spec).map_err(|error| blame(spec, &error)))
        };
        check(agents.collect(), &|agent| registry.agent(&game, agent).map(drop))?;
        check(file.extractors.iter().collect(), &|extractor| {
            registry.method(&game, extractor, &default).map(drop)
        })?;
        check(
            file.profilers.iter().filter(|&spec| *spec != Spec::named(ALL)).collect(),
            &|profiler| registry.method(&game, &default, profiler).map(drop),
        )?;
        if file.players.is_empty()
            || file.players.iter().any(|who| who.name.is_none() && who.simulate.is_none())
        {
            let cause = "`players` must list (name: \"a stored player\") or (simulate: AGENT)";
            return Err(source.fault(&text[text.find("players:").unwrap_or(0)..], cause));
        }
        Ok(file)
    }

    pub(super) fn study(self, context: &Context) -> Result<Study> {
        let game = context.game(self.game.as_ref())?;
        let mut study = Study::new(&game, context.seed.or(self.seed.map(Seed)).unwrap_or(Seed(0)));
        let or_default = |specs: &[Spec]| -> Vec<Option<Spec>> {
            if specs.is_empty() { vec![None] } else { specs.iter().cloned().map(Some).collect() }
        };
        let expand = |spec: Spec| match spec == Spec::named(ALL) {
            true => {
                context.registry.list(Kind::Profiler).iter().map(|p| Spec::named(&p.name)).collect()
            }
            false => vec![spec],
        };
        let profilers: Vec<Spec> = self.profilers.into_iter().flat_map(expand).collect();
        for extractor in or_default(&self.extractors) {
            for profiler in or_default(&profilers) {
                let method = context.method(
                    &game,
                    &Reading { profiler: profiler.clone(), extractor: extractor.clone() },
                )?;
                let named = profiler
                    .or(context.config.profiler.clone())
                    .filter(|p| p.name() == method.profiler_spec().name());
                let name = named
                    .map_or_else(|| method.profiler_spec().name().into(), |spec| spec.to_string());
                study.methods.push((name, method));
            }
        }
        if let Some(opponent) = self.opponent {
            context.registry.agent(&game, &opponent)?;
            study.opponent = opponent;
        }
        for who in self.players {
            let subject = who.subject(context, &game)?;
            if study.subjects.iter().any(|other| other.name == subject.name) {
                bail!(Usage(format!("the player `{}` is listed twice", subject.name)));
            }
            study.subjects.push(subject);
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

/// The first place outside a comment where a part is written as `spec` is.
fn locate<'a>(text: &'a str, spec: &Spec) -> &'a str {
    let in_code = |&(at, _): &(usize, &str)| {
        !text[..at].rsplit('\n').next().unwrap_or_default().contains("//")
    };
    let mut places = text.match_indices(spec.name()).filter(in_code).map(|(at, _)| &text[at..]);
    let is_it = |rest: &&str| {
        let ends = rest.match_indices([')', ',', ']', '"', '\n']).take(64);
        let whole =
            |(at, end): (usize, &str)| rest[..at + usize::from(end == ")")].parse::<Spec>().ok();
        ends.filter_map(whole).next().is_some_and(|found| found == *spec)
    };
    places.clone().find(is_it).or_else(|| places.next()).unwrap_or(text)
}

impl Who {
    fn subject(self, context: &Context, game: &Ruleset) -> Result<Subject> {
        let name = self.name.map(|name| context.player(Some(&name))).transpose()?;
        let Some(agent) = self.simulate else {
            let name = context.player(name.as_deref())?;
            let games = stored(&context.store()?, &context.registry, game, &name, self.games)?;
            return Ok(Subject { name, games });
        };
        let games = self.games.unwrap_or(PAPER_GAMES);
        if !(2..=100_000).contains(&games) {
            bail!(Usage("a simulated player plays 2 to 100,000 games".into()));
        }
        let games = Games::Simulated(Box::new(context.registry.agent(game, &agent)?), games);
        Ok(Subject { name: name.unwrap_or_else(|| agent.to_string()), games })
    }
}

/// One who played both sides is read in the first only, so no game is tested on its other half.
fn stored(
    store: &Store,
    registry: &Registry,
    game: &Ruleset,
    name: &str,
    limit: Option<usize>,
) -> Result<Games> {
    if store.players()?.is_empty() {
        bail!(
            "there is no player `{name}`, and no games yet; play or import some, or use --simulate"
        );
    }
    let mut records = Vec::new();
    for place in store
        .places(Filter { game: Some(game.id()), player: Some(name) })?
        .into_iter()
        .take(limit.unwrap_or(usize::MAX))
    {
        match store.record(place).and_then(|record| Ok((record.header.ruleset(registry)?, record)))
        {
            Ok((_, record)) => {
                let seat = record.seats_of(name).next();
                records.extend(seat.map(|seat| (record, seat)));
            }
            Err(why) => note(format_args!("Game {place} is left out: {why}")),
        }
    }
    Ok(Games::Recorded(records))
}

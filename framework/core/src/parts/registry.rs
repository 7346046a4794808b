//! The one place where parts are found by name.

use std::sync::Arc;

use super::lookup::{DEFAULT, Query, is_from_plugin};
use super::{
    AgentPart, AnyPart, Cache, ExtractorPart, FileReader, GamePart, Kind, Listing, Options, Part,
    PartError, ProfilerPart, ProfilerSetup, Ruleset, Spec, TrainerPart, Training, TransportPart,
    WeightStore,
};
use crate::game::Capability;
use crate::playing::AgentPlan;
use crate::profiling::{ExtractorPlan, Method, Schema};
use crate::text::excerpt;
use crate::{Profiler, Seat, Seed, Transport};

/// The agents that a game is given when it has none of its own.
const GENERAL_SEARCHES: [&str; 3] = ["ismcts", "rollouts", "portfolio"];

/// The function by which a crate adds its parts.
pub type Register = fn(&mut Registry) -> Result<(), PartError>;

/// The parts of a program. Each crate of parts has a `register` function that adds its own.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<GamePart>,
    extractors: Vec<ExtractorPart>,
    profilers: Vec<ProfilerPart>,
    agents: Vec<AgentPart>,
    transports: Vec<TransportPart>,
    trainers: Vec<TrainerPart>,
    reader: Option<FileReader>,
    cache: Option<Arc<dyn Cache>>,
    weight_stores: Vec<Arc<dyn WeightStore>>,
    priors: Vec<Prior>,
}

#[derive(Clone)]
struct Prior {
    /// Those of its game, extractor and profiler.
    names: [String; 3],
    bytes: Arc<[u8]>,
    is_plugin: bool,
}

impl Registry {
    /// A registry with the parts that these functions add.
    pub fn with(crates: &[Register]) -> Result<Self, PartError> {
        let mut registry = Registry::default();
        crates.iter().try_for_each(|register| register(&mut registry))?;
        Ok(registry)
    }

    /// Adds a game. It takes the place of one of its name that [signs its records](GamePart::signing_records).
    pub fn add_game(&mut self, part: GamePart) -> Result<(), PartError> {
        let Listing { name, files, copies, .. } = &part.listing;
        if files.len() != copies.len() {
            return Err(PartError::Other(format!(
                "the records of `{name}` would need a file; use `text_option`, not `file_option`"
            )));
        }
        // A program may have had a game of its own before one of that name was built in.
        let is_rival = |other: &GamePart| {
            (&other.listing.name, other.listing.is_plugin) == (name, part.listing.is_plugin)
                && other.listing.signs_records != part.listing.signs_records
        };
        match self.games.iter().position(is_rival) {
            Some(_) if part.listing.signs_records => return Ok(()),
            Some(built_in) => drop(self.games.remove(built_in)),
            None => {}
        }
        add(&mut self.games, Kind::Game, part)
    }

    /// Adds an extractor.
    pub fn add_extractor(&mut self, part: ExtractorPart) -> Result<(), PartError> {
        add(&mut self.extractors, Kind::Extractor, part)
    }

    /// Adds a profiler. The first one added is the default.
    pub fn add_profiler(&mut self, part: ProfilerPart) -> Result<(), PartError> {
        add(&mut self.profilers, Kind::Profiler, part)
    }

    /// Adds an agent.
    pub fn add_agent(&mut self, part: AgentPart) -> Result<(), PartError> {
        add(&mut self.agents, Kind::Agent, part)
    }

    /// Adds the trainer of the agent with the same name.
    pub fn add_trainer(&mut self, part: TrainerPart) -> Result<(), PartError> {
        add(&mut self.trainers, Kind::Agent, part)
    }

    /// Lets options name files, which are read by this function.
    pub fn read_files_with(&mut self, reader: FileReader) {
        self.reader = Some(reader);
    }

    /// Gives the games that it makes from now on a place to keep their solutions.
    pub fn use_cache(&mut self, cache: Arc<dyn Cache>) {
        self.cache = Some(cache);
    }

    /// Tells the games that it makes from now on where the user's trained weights are. A store that is
    /// given later is asked first.
    pub fn use_weights(&mut self, store: Arc<dyn WeightStore>) {
        self.weight_stores.push(store);
    }

    /// Adds a transport.
    pub fn add_transport(&mut self, part: TransportPart) -> Result<(), PartError> {
        add(&mut self.transports, Kind::Transport, part)
    }

    /// Adds what a profiler should expect of a stranger, given the names of a game, an extractor
    /// and that profiler. The bytes come from [`Profiler::pool`](crate::Profiler::pool).
    pub fn add_prior(&mut self, names: [&str; 3], prior: &[u8]) {
        self.priors.push(Prior {
            names: names.map(String::from),
            bytes: prior.into(),
            is_plugin: false,
        });
    }

    /// The same for a prior that came with a plugin.
    pub fn add_plugins_prior(&mut self, names: [&str; 3], prior: &[u8]) {
        self.priors.push(Prior {
            names: names.map(String::from),
            bytes: prior.into(),
            is_plugin: true,
        });
    }

    /// Adds a part of any kind.
    pub fn add(&mut self, part: AnyPart) -> Result<(), PartError> {
        match part {
            AnyPart::Game(part) => self.add_game(part),
            AnyPart::Extractor(part) => self.add_extractor(part),
            AnyPart::Profiler(part) => self.add_profiler(part),
            AnyPart::Agent(part) => self.add_agent(part),
            AnyPart::Transport(part) => self.add_transport(part),
        }
    }

    /// Adds the game of a crate under another name, with its other parts and its
    /// priors. A game can so be loaded as a plugin beside its built-in self.
    pub fn add_renamed(&mut self, register: Register, game: &str) -> Result<(), PartError> {
        let original = Registry::with(&[register])?;
        for mut part in original.parts() {
            match part.kind() {
                Kind::Game => part.listing_mut().name = game.into(),
                _ => part.listing_mut().game = Some(game.into()),
            }
            self.add(part)?;
        }
        for trainer in original.trainers() {
            self.add_trainer(trainer.clone().only_for(game))?;
        }
        for ([_, extractor, profiler], prior) in original.priors() {
            self.add_prior([game, extractor, profiler], prior);
        }
        Ok(())
    }

    /// Every part but the trainers, kind by kind.
    pub fn parts(&self) -> impl Iterator<Item = AnyPart> {
        (self.games.iter().cloned().map(AnyPart::Game))
            .chain(self.extractors.iter().cloned().map(AnyPart::Extractor))
            .chain(self.profilers.iter().cloned().map(AnyPart::Profiler))
            .chain(self.agents.iter().cloned().map(AnyPart::Agent))
            .chain(self.transports.iter().cloned().map(AnyPart::Transport))
    }

    /// Every prior, with the names of its game, extractor and profiler.
    pub fn priors(&self) -> impl Iterator<Item = (&[String; 3], &[u8])> {
        self.priors.iter().map(|prior| (&prior.names, &*prior.bytes))
    }

    /// The parts of one kind, in the order added.
    pub fn list(&self, kind: Kind) -> Vec<&Listing> {
        fn listings<In, Out>(parts: &[Part<In, Out>]) -> Vec<&Listing> {
            parts.iter().map(|part| &part.listing).collect()
        }
        match kind {
            Kind::Game => listings(&self.games),
            Kind::Extractor => listings(&self.extractors),
            Kind::Profiler => listings(&self.profilers),
            Kind::Agent => listings(&self.agents),
            Kind::Transport => listings(&self.transports),
        }
    }

    /// The trainers, each named after its agent.
    pub fn trainers(&self) -> &[TrainerPart] {
        &self.trainers
    }

    /// The listing of the part that a spec means, if it has the options given. The part is not made.
    pub fn listing(&self, kind: Kind, spec: &Spec) -> Result<Listing, PartError> {
        // Whichever game it is made for, its options are the same.
        let bare = |listing: &Listing| {
            Part::<(), ()>::listed(Listing { game: None, ..listing.clone() }, |_, ()| Ok(()))
        };
        let parts = Vec::from_iter(self.list(kind).into_iter().map(bare));
        Ok(self.query(kind, spec, None).find(&parts)?.0.listing)
    }

    /// The game that is meant when none is named: the first one added.
    pub fn first_game(&self) -> Spec {
        Spec::named(self.games.first().map_or("none", |game| &game.listing.name))
    }

    /// Makes a game.
    pub fn game(&self, spec: &Spec) -> Result<Ruleset, PartError> {
        self.make_game(&self.query(Kind::Game, spec, None))
    }

    /// Makes a game that a record or another device names, for which no file is read.
    pub fn named_game(&self, spec: &Spec) -> Result<Ruleset, PartError> {
        let reader: FileReader = |_| Err("only its text can be given here".into());
        self.make_game(&Query {
            reader: Some(reader),
            is_stored: true,
            ..self.query(Kind::Game, spec, None)
        })
    }

    /// Whether a record of this game would be read by a plugin's rules, if by any.
    pub(super) fn is_plugins_record(&self, spec: &Spec) -> Option<bool> {
        let query = Query { is_stored: true, ..self.query(Kind::Game, spec, None) };
        query.find(&self.games).ok().map(|(part, _)| part.listing.is_plugin)
    }

    fn make_game(&self, query: &Query<'_>) -> Result<Ruleset, PartError> {
        let (part, options) = query.find(&self.games)?;
        let rules = part.make(&options, &())?;
        if !(1..=Seat::LIMIT).contains(&rules.info().seats.len()) {
            return Err(options.unfit(format!("a game has 1 to {} seats", Seat::LIMIT)));
        }
        let info = rules.info();
        if let Some(flaw) =
            info.structure.as_ref().and_then(|declared| declared.flaw(info.seats.len()))
        {
            return Err(options.unfit(flaw));
        }
        let mut game = Ruleset::new(options, rules);
        (game.cache, game.weight_stores) = (self.cache.clone(), self.weight_stores.clone());
        game.shares_name =
            self.games.iter().filter(|other| other.listing.name == game.id()).count() > 1;
        Ok(game)
    }

    /// Configures an extractor for `game`. It may be `default`.
    pub fn extractor(&self, game: &Ruleset, spec: &Spec) -> Result<ExtractorPlan, PartError> {
        let spec = expand(spec, game.info().default_extractor.as_deref())?;
        if spec.name() == DEFAULT {
            return Err(game.options().unfit("it has no extractor, so its players cannot be read"));
        }
        let (part, options) = self.find(&self.extractors, Kind::Extractor, &spec, Some(game))?;
        Ok(ExtractorPlan { part, options })
    }

    /// Makes a bare profiler for evidence of any shape. For a game, use [`Registry::method`].
    pub fn profiler(&self, spec: &Spec, schema: Schema) -> Result<Box<dyn Profiler>, PartError> {
        let (part, options) = self.find(&self.profilers, Kind::Profiler, spec, None)?;
        part.make(&options, &ProfilerSetup::new(Arc::new(schema), None))
    }

    /// Pairs an extractor with a profiler, to read the players of `game`. Either may be `default`.
    pub fn method(
        &self,
        game: &Ruleset,
        extractor: &Spec,
        profiler: &Spec,
    ) -> Result<Method, PartError> {
        let profiler = expand(profiler, self.default_profiler())?;
        let profiler = self.find(&self.profilers, Kind::Profiler, &profiler, Some(game))?;
        let info = game.info();
        let preferred =
            info.decision_extractor.as_deref().filter(|_| profiler.0.listing.reads_decisions);
        let preferred = preferred.or(info.default_extractor.as_deref());
        let extractor = self.extractor(game, &expand(extractor, preferred)?)?;
        let names = [game.id(), extractor.spec().name(), &profiler.0.listing.name];
        // A prior that came with the program was fitted with the program's own parts.
        let has_plugins =
            [profiler.0.listing.is_plugin, extractor.part.listing.is_plugin].contains(&true);
        let fits = |prior: &&Prior| match prior.is_plugin {
            true => !game.shares_name || is_from_plugin(game) == Some(true),
            false => !has_plugins,
        };
        let prior = self.priors.iter().filter(fits).rfind(|prior| prior.names == names);
        let prior = prior.map(|prior| prior.bytes.clone());
        Method::new(game, extractor, profiler, prior)
    }

    /// Configures an agent for `game`. It may be `default`.
    pub fn agent(&self, game: &Ruleset, spec: &Spec) -> Result<AgentPlan, PartError> {
        let spec = expand(spec, Some(self.default_agent(game, spec)))?;
        let (part, options) = self.find(&self.agents, Kind::Agent, &spec, Some(game))?;
        let method = self.agents_method(game, &options)?;
        let inner =
            part.listing.wraps.then(|| {
                let inner = options.part("agent")?;
                // The host acts on these, and only for the outermost agent.
                let host_options = ["time_ms", "nodes", "threads", "profiler", "extractor"];
                match host_options
                    .into_iter()
                    .find(|name| inner.option(name).and(options.spec().option(name)).is_some())
                {
                    Some(name) => Err(options
                        .refuse("agent", format!("give `{name}` to `{}` itself", spec.name()))),
                    None => self.agent(game, &inner),
                }
            });
        // Such a game is sampled by its labels, so a search needs a belief even with no profiler.
        let needs_belief = game.can(Capability::Relabel)
            && !game.can(Capability::Sample)
            && game.info().default_extractor.is_some()
            && options.spec().option("profiler").is_some();
        let extractor = needs_belief.then(|| self.extractor(game, &Spec::named(DEFAULT)));
        AgentPlan::new(game, part, options, method, inner.transpose()?, extractor.transpose()?)
    }

    /// Trains an agent for `game`, and returns its weights. The options are its trainer's.
    pub fn train(
        &self,
        game: &Ruleset,
        spec: &Spec,
        training: Training,
    ) -> Result<Vec<u8>, PartError> {
        let spec = expand(spec, Some(&game.info().default_agent))?;
        let is_its = |part: &TrainerPart| {
            part.listing.name == spec.name()
                && part.listing.game.as_deref().is_none_or(|only| only == game.id())
        };
        if !self.trainers.iter().any(is_its) {
            let (_, agent) =
                self.find(&self.agents, Kind::Agent, &Spec::named(spec.name()), Some(game))?;
            return Err(agent.unfit("it has no trainer"));
        }
        let (part, options) = self.find(&self.trainers, Kind::Agent, &spec, Some(game))?;
        part.make(&options, &(game.clone(), training))
    }

    /// Makes a transport.
    pub fn transport(&self, spec: &Spec, seed: Seed) -> Result<Box<dyn Transport>, PartError> {
        let (part, options) = self.find(&self.transports, Kind::Transport, spec, None)?;
        part.make(&options, &seed)
    }

    fn find<In, Out>(
        &self,
        parts: &[Part<In, Out>],
        kind: Kind,
        spec: &Spec,
        game: Option<&Ruleset>,
    ) -> Result<(Part<In, Out>, Options), PartError> {
        self.query(kind, spec, game).find(parts)
    }

    fn query<'a>(&self, kind: Kind, spec: &'a Spec, game: Option<&'a Ruleset>) -> Query<'a> {
        Query { kind, spec, game, reader: self.reader, is_stored: false }
    }

    /// What `default` would stand for with the options of `asked`. An option that only the game's
    /// search has, or a profiler given by name, asks for that search.
    fn default_agent<'a>(&'a self, game: &'a Ruleset, asked: &Spec) -> &'a str {
        let own = &game.info().default_agent;
        let names_reader =
            |option| asked.option(option).is_some_and(|part| ![DEFAULT, "none"].contains(&part));
        if asked.name() != DEFAULT
            || !GENERAL_SEARCHES.contains(&own.as_str())
            || ["profiler", "extractor"].into_iter().any(names_reader)
        {
            return own;
        }
        let stands_in = |part: &&AgentPart| {
            let has = |(name, _)| part.listing.options.iter().any(|option| option.name == name);
            asked.options().all(has) && part.beats_search_in(game)
        };
        self.agents.iter().find(stands_in).map_or(own, |part| &part.listing.name)
    }

    fn default_profiler(&self) -> Option<&str> {
        self.profilers.first().map(|part| part.listing.name.as_str())
    }

    /// How an agent reads its opponents. One that asks for nothing in particular goes without
    /// when the game or the program has nothing to offer.
    fn agents_method(&self, game: &Ruleset, agent: &Options) -> Result<Option<Method>, PartError> {
        if agent.spec().option("profiler").is_none() {
            return Ok(None);
        }
        let (extractor, profiler) = (agent.part("extractor")?, agent.part("profiler")?);
        let on_offer = game.info().default_extractor.is_some() && !self.profilers.is_empty();
        let particular = extractor.name() != DEFAULT || profiler.name() != DEFAULT;
        if profiler.is_none() || !(particular || on_offer) {
            return Ok(None);
        }
        self.method(game, &extractor, &profiler).map(Some)
    }
}

fn add<In, Out>(
    parts: &mut Vec<Part<In, Out>>,
    kind: Kind,
    part: Part<In, Out>,
) -> Result<(), PartError> {
    let new = &part.listing;
    if new.name.parse() != Ok(Spec::named(&new.name)) || [DEFAULT, "none"].contains(&&*new.name) {
        return Err(PartError::Other(format!("no {kind} can be named `{}`", excerpt(&new.name))));
    }
    let is_twin = |old: &Listing| {
        (&old.name, &old.game, old.is_plugin) == (&new.name, &new.game, new.is_plugin)
    };
    if parts.iter().any(|old| is_twin(&old.listing)) {
        return Err(PartError::Duplicate { kind, name: new.name.clone() });
    }
    parts.push(part);
    Ok(())
}

/// Replaces `default` with what it stands for, keeping the options given.
fn expand(spec: &Spec, default: Option<&str>) -> Result<Spec, PartError> {
    match default {
        Some(default) if spec.name() == DEFAULT => {
            let base: Spec = default.parse()?;
            Ok(spec.options().fold(base, |base, (name, value)| base.with(name, value)))
        }
        _ => Ok(spec.clone()),
    }
}

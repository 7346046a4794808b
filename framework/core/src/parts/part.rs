//! A named, configurable maker of games, extractors, profilers, agents or transports.

use std::sync::Arc;

use super::{
    AgentSetup, ExtractorSetup, Listing, OptionInfo, Options, PartError, ProfilerSetup, Ruleset,
    Sources, Training,
};
use crate::game::{Rules, erase};
use crate::{Agent, FeatureExtractor, Game, Profiler, Seed, Transport};

type Factory<In, Out> = dyn Fn(&Options, &In) -> Result<Out, PartError> + Send + Sync;

type SourceReader = dyn Fn(&Options) -> Sources + Send + Sync;

type GameTest = dyn Fn(&Ruleset) -> bool + Send + Sync;

/// A listing, and the function that makes the part from its options and an `In`.
pub struct Part<In, Out> {
    pub(crate) listing: Listing,
    make: Arc<Factory<In, Out>>,
    sources: Option<Arc<SourceReader>>,
    beats_search: Option<Arc<GameTest>>,
    pub(crate) least_nodes: u64,
}

/// A maker of games.
pub type GamePart = Part<(), Arc<dyn Rules>>;
/// A maker of feature extractors.
pub type ExtractorPart = Part<ExtractorSetup, Box<dyn FeatureExtractor>>;
/// A maker of profilers.
pub type ProfilerPart = Part<ProfilerSetup, Box<dyn Profiler>>;
/// A maker of agents.
pub type AgentPart = Part<AgentSetup, Box<dyn Agent>>;
/// A maker of weights, as bytes, for the agent with the same name.
pub type TrainerPart = Part<(Ruleset, Training), Vec<u8>>;
/// A maker of transports.
pub type TransportPart = Part<Seed, Box<dyn Transport>>;

impl<In, Out> Clone for Part<In, Out> {
    fn clone(&self) -> Self {
        Part {
            listing: self.listing.clone(),
            make: self.make.clone(),
            sources: self.sources.clone(),
            beats_search: self.beats_search.clone(),
            least_nodes: self.least_nodes,
        }
    }
}

impl<In, Out> Part<In, Out> {
    /// A part with no options, for every game.
    pub fn new(
        name: &str,
        about: &str,
        make: impl Fn(&Options, &In) -> Result<Out, PartError> + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing {
            name: name.into(),
            about: about.into(),
            game: None,
            options: Vec::new(),
            reads_decisions: false,
            files: Vec::new(),
            copies: Vec::new(),
            implicit: Vec::new(),
            wraps: false,
            adapts: false,
            runs_programs: false,
            takes_every_belief: false,
            keeps_state: None,
            follows_rule: false,
            settings: Vec::new(),
            is_plugin: false,
            signs_records: false,
            opens_unsigned: false,
            library: None,
        };
        Part::listed(listing, make)
    }

    /// A part that says this about itself.
    pub fn listed(
        listing: Listing,
        make: impl Fn(&Options, &In) -> Result<Out, PartError> + Send + Sync + 'static,
    ) -> Self {
        Part { listing, make: Arc::new(make), sources: None, beats_search: None, least_nodes: 1 }
    }

    /// Declares an option, with its default as RON text.
    pub fn option(mut self, name: &str, default: &str, about: &str) -> Self {
        let option = OptionInfo { name: name.into(), default: default.into(), about: about.into() };
        self.listing.options.push(option);
        self
    }

    /// Declares a switch that is off unless it is given, and is then left out of the part's spec.
    /// A released game can so gain an option, and still share records and games with older programs.
    /// [`Options::switch`] reads it.
    pub fn switch(mut self, name: &str, about: &str) -> Self {
        self.listing.implicit.push(name.into());
        self.option(name, "false", about)
    }

    /// Declares an option that may name a file. The host reads it, and [`Options::file`] has it.
    /// A game uses [`Part::text_option`] instead.
    pub fn file_option(mut self, name: &str, about: &str) -> Self {
        self.listing.files.push(name.into());
        self.option(name, "None", about)
    }

    /// Declares an option `path` that names a text file, and an option `text` that the host copies
    /// the file to. Records and other devices then need no file: with `text`, `path` is only a name.
    pub fn text_option(mut self, path: &str, text: &str, about: &str) -> Self {
        self.listing.copies.push([path.into(), text.into()]);
        let instead = format!("the text itself, in place of `{path}`");
        self.file_option(path, about).option(text, "None", &instead)
    }

    /// Offers the part for one game only. For that game it takes the place of a part for all games
    /// that has the same name.
    pub fn only_for(mut self, game: &str) -> Self {
        self.listing.game = Some(game.into());
        self
    }

    /// What it says about itself.
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// Makes the part.
    pub fn make(&self, options: &Options, input: &In) -> Result<Out, PartError> {
        (self.make)(options, input)
    }
}

impl GamePart {
    /// Has its records say `provider: builtin`. A built-in game that the first release lacked needs
    /// this, since a record of its name that says nothing is of someone's plugin.
    pub fn signing_records(mut self) -> GamePart {
        self.listing.signs_records = true;
        self
    }

    /// The same for a game that the first release had as an example plugin. It opens that plugin's
    /// records too, unless a plugin of its name is loaded.
    pub fn succeeding_plugin(mut self) -> GamePart {
        self.listing.opens_unsigned = true;
        self.signing_records()
    }

    /// The part for a typed game.
    pub fn game<G: Game>(
        name: &str,
        about: &str,
        make: impl Fn(&Options) -> Result<G, PartError> + Send + Sync + 'static,
    ) -> GamePart {
        Part::new(name, about, move |options, ()| make(options).map(erase))
    }
}

impl ProfilerPart {
    /// Asks for the game's extractor of decisions, where no extractor is named.
    pub fn reading_decisions(mut self) -> ProfilerPart {
        self.listing.reads_decisions = true;
        self
    }
}

impl AgentPart {
    /// Declares the options of an agent that thinks. The host acts on them, not the agent.
    pub fn thinking(self) -> AgentPart {
        self.option("time_ms", "None", "thinking time a move; 500 if `nodes` is not set either")
            .option("nodes", "None", "nodes a move, for games that repeat exactly")
            .option("threads", "1", "search threads")
            .reading()
    }

    /// Declares the options of an agent that is to be told what its profiler believes.
    pub fn reading(self) -> AgentPart {
        self.option("profiler", "default", "how it reads its opponents; `none` turns that off")
            .option("extractor", "default", "the evidence that the profiler reads")
    }

    /// Has it told even the beliefs of a profiler with no opinion, which follow from the rules alone.
    pub fn taking_every_belief(mut self) -> AgentPart {
        self.listing.takes_every_belief = true;
        self
    }

    /// Says whether it may remember one game in the next. If so, no two of an arena's games have
    /// the same deal. A plugin's agent is taken to, unless it says otherwise.
    pub fn keeping_state(mut self, keeps_state: bool) -> AgentPart {
        self.listing.keeps_state = Some(keeps_state);
        self
    }

    /// Says that with no time to think it follows the game's rule of thumb. Levels then weaken it by
    /// thinking less, and not by noise.
    pub fn following_rule(mut self) -> AgentPart {
        self.listing.follows_rule = true;
        self
    }

    /// Says that it plays well with no search at all, and so may be given `nodes: 0`.
    pub fn needing_no_nodes(mut self) -> AgentPart {
        self.least_nodes = 0;
        self
    }

    /// Declares the option `agent`, and has that agent put in [`AgentSetup::inner`].
    pub fn wrapping(mut self) -> AgentPart {
        self.listing.wraps = true;
        self.option("agent", "default", "the agent that it plays through")
    }

    /// Says that its options name a program to run, which it must not start before it has to act.
    /// A host then takes those options only from its user, and never from a stored game.
    pub fn running_programs(mut self) -> AgentPart {
        self.listing.runs_programs = true;
        self
    }

    /// Says how to find, from its options, what else its play rests on.
    pub fn with_sources(
        mut self,
        read: impl Fn(&Options) -> Sources + Send + Sync + 'static,
    ) -> AgentPart {
        self.sources = Some(Arc::new(read));
        self
    }

    /// What its play rests on with these options.
    pub fn sources(&self, options: &Options) -> Sources {
        self.sources.as_ref().map(|read| read(options)).unwrap_or_default()
    }

    /// Makes it `default` in each game that passes a test, and has no agent of its own.
    pub fn default_where(
        mut self,
        test: impl Fn(&Ruleset) -> bool + Send + Sync + 'static,
    ) -> AgentPart {
        self.beats_search = Some(Arc::new(test));
        self
    }

    pub(super) fn beats_search_in(&self, game: &Ruleset) -> bool {
        self.beats_search.as_ref().is_some_and(|test| test(game))
    }

    /// Says that it reads [`AgentSetup::results`], so that its games must be played in order.
    pub fn adapting(mut self) -> AgentPart {
        self.listing.adapts = true;
        self
    }
}

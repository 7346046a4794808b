//! A named, configurable maker of games, extractors, profilers, agents or transports.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{OptionInfo, Options, PartError, Ruleset};
use crate::game::{Rules, erase};
use crate::playing::{AgentPlan, Host};
use crate::profiling::Schema;
use crate::{Agent, FeatureExtractor, Game, Profiler, Seat, Seed, Transport};

/// The five kinds of part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its trait")]
pub enum Kind {
    Game,
    Extractor,
    Profiler,
    Agent,
    Transport,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 5] =
        [Kind::Game, Kind::Extractor, Kind::Profiler, Kind::Agent, Kind::Transport];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What a part says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The name that selects it.
    pub name: String,
    /// What it is, in a line.
    pub about: String,
    /// The one game that it is made for, if it is not for all.
    pub game: Option<String>,
    /// Its options.
    pub options: Vec<OptionInfo>,
    #[serde(skip)]
    pub(super) reads_decisions: bool,
    /// The options that name files.
    #[serde(skip)]
    pub(super) files: Vec<String>,
    /// Whether the option `agent` names an agent that it plays through.
    #[serde(skip)]
    pub(super) wraps: bool,
    #[serde(skip)]
    pub(crate) adapts: bool,
}

type Factory<In, Out> = dyn Fn(&Options, &In) -> Result<Out, PartError> + Send + Sync;

/// A listing, and the function that makes the part from its options and an `In`.
pub struct Part<In, Out> {
    pub(crate) listing: Listing,
    make: Arc<Factory<In, Out>>,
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
        Part { listing: self.listing.clone(), make: self.make.clone() }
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
            wraps: false,
            adapts: false,
        };
        Part { listing, make: Arc::new(make) }
    }

    /// Declares an option, with its default as RON text.
    pub fn option(mut self, name: &str, default: &str, about: &str) -> Self {
        let option = OptionInfo { name: name.into(), default: default.into(), about: about.into() };
        self.listing.options.push(option);
        self
    }

    /// Declares an option that may name a file. The host reads it, and [`Options::file`] has it.
    pub fn file_option(mut self, name: &str, about: &str) -> Self {
        self.listing.files.push(name.into());
        self.option(name, "None", about)
    }

    /// Offers the part for one game only.
    pub fn only_for(mut self, game: &str) -> Self {
        self.listing.game = Some(game.into());
        self
    }

    pub(crate) fn make(&self, options: &Options, input: &In) -> Result<Out, PartError> {
        (self.make)(options, input)
    }
}

impl GamePart {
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

    /// Declares the option `agent`, and has that agent put in [`AgentSetup::inner`].
    pub fn wrapping(mut self) -> AgentPart {
        self.listing.wraps = true;
        self.option("agent", "default", "the agent that it plays through")
    }

    /// Says that it reads [`AgentSetup::results`], so that its games must be played in order.
    pub fn adapting(mut self) -> AgentPart {
        self.listing.adapts = true;
        self
    }
}

/// What an extractor is made from.
#[non_exhaustive]
pub struct ExtractorSetup {
    /// The game.
    pub game: Ruleset,
    /// The seat whose percepts it will be fed.
    pub observer: Seat,
    /// The seat whose hidden objects it describes.
    pub subject: Seat,
}

/// What a profiler is made from.
#[non_exhaustive]
pub struct ProfilerSetup {
    /// The shape of the evidence that it will read.
    pub schema: Arc<Schema>,
    /// What its [`pool`](Profiler::pool) made of this game's players, if the game ships that.
    pub prior: Option<Arc<[u8]>>,
}

/// What an agent is made from. There is no way from here to the referee.
#[non_exhaustive]
pub struct AgentSetup {
    /// The game.
    pub game: Ruleset,
    /// The seat that it plays.
    pub seat: Seat,
    /// The source of all its randomness.
    pub seed: Seed,
    /// How many games it has played against these opponents before.
    pub met: u64,
    /// Its payoff in those of them that are known, oldest first.
    pub results: Arc<[f32]>,
    /// The agent that it plays through, if it is [wrapping](AgentPart::wrapping) one.
    pub inner: Option<Arc<AgentPlan>>,
}

/// What a trainer is lent, and how long it is to work.
#[derive(Clone)]
#[non_exhaustive]
pub struct Training {
    /// The source of all its randomness.
    pub seed: Seed,
    /// How many decisions to learn from.
    pub decisions: u64,
    /// Its threads.
    pub host: Arc<dyn Host>,
    /// Told now and then how many are done.
    pub progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Training {
    /// A training that tells no one of its progress.
    pub fn new(seed: Seed, decisions: u64, host: Arc<dyn Host>) -> Training {
        Training { seed, decisions, host, progress: Arc::new(drop) }
    }
}

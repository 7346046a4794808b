//! What an [`App`](crate::App) offers.

use bluffkit_core::parts::Setting;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::Method;
use bluffkit_core::{Ruleset, Spec};
use serde::{Deserialize, Serialize};

use crate::{Limits, Result, Services};

/// The games and opponents on offer. A browser chooses among them by number, and can name no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edition {
    /// The games.
    pub games: Vec<Offer>,
    /// Whether a person may ask for a hint.
    pub hints: bool,
    /// Whether they are shown how they were read.
    pub tells: bool,
    /// Whether the storage is theirs alone, so that they may import games and go by any name.
    pub is_private: bool,
    /// Whether they are kept from knowing which agent they play, as in a study.
    #[serde(default)]
    pub is_blind: bool,
    /// For games that repeat: each one's seed comes from this, the player's name and their number of games.
    pub seed: Option<u64>,
}

/// One game, and the parts to go with it, each written as on the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// The game.
    pub game: String,
    /// The first is the usual one, and the last gives hints.
    pub opponents: Vec<String>,
    /// The one for a guided first game, as an index.
    pub gentlest: usize,
    /// The extractor and the profiler that read a player whose opponent did not.
    pub reading: [String; 2],
    /// The game's options that a player may choose.
    #[serde(default)]
    pub settings: Vec<Setting>,
    /// What the opponents are held to when those are not the usual ones.
    #[serde(default)]
    pub limits: Option<Limits>,
}

/// One participant's part in a study.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enrolment {
    /// What they must agree to first.
    pub consent: String,
    /// Whether they have.
    pub has_consented: bool,
    /// For each of their games in turn, the condition's name and its opponent, as an index.
    pub schedule: Vec<(String, usize)>,
}

impl Enrolment {
    /// A part with this text of consent, given or not, and these games.
    pub fn new(consent: String, has_consented: bool, schedule: Vec<(String, usize)>) -> Enrolment {
        Enrolment { consent, has_consented, schedule }
    }
}

impl Edition {
    /// An edition with hints and tells, with storage that others share.
    pub fn new(games: Vec<Offer>) -> Edition {
        Edition { games, hints: true, tells: true, is_private: false, is_blind: false, seed: None }
    }

    pub(crate) fn offer(&self, index: usize) -> Result<&Offer> {
        Ok(self.games.get(index).ok_or("there is no such game")?)
    }

    pub(crate) fn offer_of(&self, game: &Ruleset) -> Option<&Offer> {
        self.games.iter().find(|offer| offer.is_of(game))
    }
}

impl Offer {
    /// An offer with the default extractor and profiler.
    pub fn new(game: &str, opponents: Vec<String>) -> Offer {
        Offer {
            game: game.into(),
            opponents,
            gentlest: 0,
            reading: ["default"; 2].map(String::from),
            settings: Vec::new(),
            limits: None,
        }
    }

    /// The game with a value for each of the first settings, as an index.
    pub fn ruleset(&self, services: &Services, values: &[usize]) -> Result<Ruleset> {
        let mut spec: Spec = self.game.parse()?;
        for (setting, &value) in self.settings.iter().zip(values) {
            let value = setting.values.get(value).ok_or("there is no such setting")?;
            spec = spec.with(&setting.option, &value.ron);
        }
        Ok(services.registry.game(&spec)?)
    }

    /// One of the opponents, for the game with any settings.
    pub(crate) fn opponent(
        &self,
        services: &Services,
        game: &Ruleset,
        index: usize,
    ) -> Result<AgentPlan> {
        let spec: Spec = self.opponents.get(index).ok_or("there is no such opponent")?.parse()?;
        // With other settings, `default` may stand for an agent that needs more.
        let limits = self.limits.filter(|_| game.spec().to_string() != self.game);
        let fitted =
            limits.map(|limits| limits.fit(&services.registry, game, &spec)).transpose()?;
        Ok(services.registry.agent(game, &fitted.unwrap_or(spec))?)
    }

    pub(crate) fn method(&self, services: &Services, game: &Ruleset) -> Option<Method> {
        let [extractor, profiler] = &self.reading;
        services.registry.method(game, &extractor.parse().ok()?, &profiler.parse().ok()?).ok()
    }

    fn is_of(&self, game: &Ruleset) -> bool {
        self.game.split('(').next() == Some(game.id())
    }
}

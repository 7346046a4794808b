//! What an [`App`](crate::App) offers.

use bluffkit_core::Ruleset;
use bluffkit_core::profiling::Method;
use serde::{Deserialize, Serialize};

use crate::Services;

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
        Edition { games, hints: true, tells: true, is_private: false, seed: None }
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
        }
    }

    pub(crate) fn method(&self, services: &Services, game: &Ruleset) -> Option<Method> {
        let [extractor, profiler] = &self.reading;
        services.registry.method(game, &extractor.parse().ok()?, &profiler.parse().ok()?).ok()
    }

    pub(crate) fn is_of(&self, game: &Ruleset) -> bool {
        self.game.split('(').next() == Some(game.id())
    }
}

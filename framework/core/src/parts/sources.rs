//! What an agent's play rests on, beyond its options and their files.

use serde::{Deserialize, Serialize};

use super::Training;
use crate::records::SeenGames;

/// What only an agent's own crate can read from its options.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sources {
    /// The words of the command that it runs, so that a host can notice when a file among them changes.
    pub command: Vec<String>,
    /// Which games its weights learnt from, so that it is never tested on those.
    pub provenance: Option<Provenance>,
}

impl Sources {
    /// Those of an agent that runs a command.
    pub fn command(words: Vec<String>) -> Sources {
        Sources { command: words, provenance: None }
    }

    /// Those of an agent that has learnt from stored games.
    pub fn weights(provenance: Provenance) -> Sources {
        Sources { command: Vec::new(), provenance: Some(provenance) }
    }
}

/// Which stored games some weights have learnt from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// Those that are known.
    pub games: SeenGames,
    /// Whether there may be others, as with weights from before games were noted.
    pub is_partial: bool,
}

impl Provenance {
    /// That of weights which do not say.
    pub fn unknown() -> Provenance {
        Provenance { games: SeenGames::default(), is_partial: true }
    }

    /// The same weights' after a further training.
    pub fn after(mut self, training: &Training) -> Provenance {
        self.games.extend(&training.seen);
        self.is_partial |= !training.examples.is_empty() && training.seen == SeenGames::default();
        self
    }
}

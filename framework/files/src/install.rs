//! Making new weights a game's own, if they beat what the user had.

use std::path::PathBuf;
use std::time::Duration;

use bluffkit_core::{Registry, Ruleset, Seed};
use bluffkit_lab::PoolHost;
use bluffkit_lab::learning::{LEARNED, Trial};
use serde::Serialize;

use crate::{FileError, WeightFolder, write_whole};

/// The trial may take this share of the training's CPU time, or else this long.
const SHARE: f64 = 0.2;
const LEAST: Duration = Duration::from_secs(15);

/// What became of new weights.
#[derive(Serialize)]
pub struct Installation {
    installed: bool,
    /// Where the weights are now.
    weights: PathBuf,
    trial: Trial,
}

impl Installation {
    /// Keeps weights that took so much CPU time to train, and installs them if they pass their trial.
    pub fn try_out(
        (weights, trained_for): (&[u8], Duration),
        (registry, game): (&Registry, &Ruleset),
        folder: &WeightFolder,
        seed: Seed,
    ) -> Result<Installation, FileError> {
        write_whole(&folder.prepare(game)?, |out| out.write_all(weights))?;
        let time = trained_for.mul_f64(SHARE).max(LEAST);
        let trial = Trial::of(weights, (registry, game), time, seed, &PoolHost::default())?;
        let weights = if trial.passed {
            folder.install_latest(game)?
        } else {
            folder.set_latest_aside(game, weights)?
        };
        Ok(Installation { installed: trial.passed, weights, trial })
    }

    /// The trial and its outcome, in a few paragraphs.
    pub fn in_words(&self, game: &Ruleset) -> Vec<String> {
        let (id, default, path) = (game.id(), &self.trial.default, &self.weights);
        let verdict = match self.installed {
            true if default == LEARNED => format!(
                "They are installed: `default`, its levels and its hints now play `{id}` by them.\nThey are in {}",
                path.display()
            ),
            true => format!(
                "They are installed, and the agent `learned` plays by them. `default` stays `{default}`, which is this game's own or exact.\nThey are in {}",
                path.display()
            ),
            false => format!(
                "They have not shown themselves stronger, so nothing has changed. Train for longer, or go on from them with --from (`start` in Python).\nThey are in {}",
                path.display()
            ),
        };
        self.trial.summary.iter().cloned().chain([verdict]).collect()
    }
}

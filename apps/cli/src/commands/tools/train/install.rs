//! Making new weights a game's own, if they beat what the user had.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use bluffkit_core::playing::Host;
use bluffkit_core::{Ruleset, Seed};
use bluffkit_files::WeightFolder;
use bluffkit_lab::PoolHost;
use bluffkit_lab::learning::{LEARNED, Trial};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::context::Context;

/// The trial may take this share of the CPU time that the program has taken so far, or else this long.
const SHARE: f64 = 0.2;
const LEAST: Duration = Duration::from_secs(15);

#[derive(Serialize)]
pub(super) struct Installation {
    installed: bool,
    /// Where the weights are now.
    weights: PathBuf,
    trial: Trial,
}

impl Installation {
    /// Tries the weights that a training has left at `latest`.
    pub(super) fn try_out(
        context: &Context,
        game: &Ruleset,
        (weights, latest): (&[u8], &Path),
        seed: Seed,
    ) -> Result<Installation> {
        let (host, line) = (PoolHost::default(), ProgressBar::new_spinner());
        line.set_message("Trying the new weights against what you had");
        line.enable_steady_tick(Duration::from_millis(200));
        let time = host.cpu_time().mul_f64(SHARE).max(LEAST);
        let trial = Trial::of(weights, (&context.registry, game), time, seed, &host);
        line.finish_and_clear();
        let trial = trial?;
        let weights = match trial.passed {
            true => WeightFolder::new(&context.data_dir()?).install_latest(game)?,
            false => latest.into(),
        };
        Ok(Installation { installed: trial.passed, weights, trial })
    }

    pub(super) fn in_words(&self, game: &Ruleset) -> Vec<String> {
        let (id, default, path) = (game.id(), &self.trial.default, &self.weights);
        let verdict = match self.installed {
            true if default == LEARNED => format!(
                "They are installed: `default`, its levels and its hints now play `{id}` by them.\nThey are in {}",
                path.display()
            ),
            true => format!(
                "They are installed, and `--agent learned` plays by them. `default` stays `{default}`, which is this game's own or exact.\nThey are in {}",
                path.display()
            ),
            false => format!(
                "They have not shown themselves stronger, so nothing has changed. Train for longer, or go on from them with --from.\nThey are in {}",
                path.display()
            ),
        };
        self.trial.summary.iter().cloned().chain([verdict]).collect()
    }
}

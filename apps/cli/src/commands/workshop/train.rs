//! `bluffkit train`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use bluffkit_core::parts::Training;
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_lab::PoolHost;
use bluffkit_lab::population::fit_prior;
use clap::value_parser;
use serde_json::json;

use super::Threads;
use crate::context::{Context, Reading};
use crate::files;
use crate::output::{self, say};

#[derive(clap::Args)]
pub(crate) struct Train {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The agent to train, with its trainer's options
    #[arg(long, default_value = "default")]
    agent: Spec,
    /// Fit this profiler's population prior instead
    #[arg(long, value_name = "PROFILER", conflicts_with = "agent")]
    prior: Option<Spec>,
    /// The extractor that the prior is for [default: the profiler's own]
    #[arg(long, requires = "prior")]
    extractor: Option<Spec>,
    /// How many simulated players the prior learns from
    #[arg(long, value_name = "N", requires = "prior", default_value_t = 100, value_parser = value_parser!(u16).range(2..))]
    players: u16,
    /// How many games each of them plays
    #[arg(long, value_name = "N", requires = "prior", default_value_t = 40, value_parser = value_parser!(u16).range(1..))]
    games: u16,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace it if it is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Train {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, seed) = (context.game(self.game.as_ref())?, context.seed.unwrap_or(Seed(0)));
        if self.out.is_dir() {
            bail!("{} is a folder; name a file", self.out.display());
        } else if self.out.exists() && !self.force {
            bail!("{} is there already; use --force to replace it", self.out.display());
        }
        self.threads.apply()?;
        // The file is opened first, so that a path that cannot be written wastes no training.
        let (mut bytes, mut failure) = (0, None);
        let written = files::write_whole(&self.out, |out| match self.fit(context, &game, seed) {
            Ok(fitted) => {
                bytes = fitted.len();
                Ok(out.write_all(&fitted)?)
            }
            Err(error) => bail!("{}", failure.insert(error)),
        });
        failure.map_or(written, Err)?;
        match context.json {
            true => say!("{}", json!({"bytes": bytes, "seed": seed}))?,
            false => say!("Wrote {bytes} bytes to {}.", self.out.display())?,
        }
        Ok(())
    }

    fn fit(&self, context: &Context, game: &Ruleset, seed: Seed) -> Result<Vec<u8>> {
        if self.prior.is_some() {
            let reading =
                Reading { profiler: self.prior.clone(), extractor: self.extractor.clone() };
            let (method, players) = (context.method(game, &reading)?, self.players.into());
            let (bar, games) = (output::progress("players", players), self.games.into());
            return Ok(fit_prior(&context.registry, &method, players, games, seed, &|| {
                bar.inc(1)
            })?);
        }
        let training = Training::new(seed, Arc::new(PoolHost::default()));
        Ok(context.registry.train(game, &self.agent, training)?)
    }
}

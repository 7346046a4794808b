//! `bluffkit train`

use std::path::PathBuf;

use anyhow::Result;
use bluffkit_core::{Seed, Spec};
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
    /// The profiler whose population prior to fit
    #[arg(long, value_name = "PROFILER")]
    prior: Spec,
    /// The extractor that it is for [default: the profiler's own]
    #[arg(long)]
    extractor: Option<Spec>,
    /// How many simulated players to learn from
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(2..))]
    players: u16,
    /// How many games each plays
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u16).range(1..))]
    games: u16,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl Train {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        let method = context
            .method(&game, &Reading { profiler: Some(self.prior), extractor: self.extractor })?;
        self.threads.apply()?;
        let (players, games, seed) =
            (self.players.into(), self.games.into(), context.seed.unwrap_or(Seed(0)));
        let bar = output::progress("players", players);
        let prior = fit_prior(&context.registry, &method, players, games, seed, &|| bar.inc(1))?;
        drop(bar);
        files::write_whole(&self.out, |out| Ok(out.write_all(&prior)?))?;
        match context.json {
            true => say!(
                "{}",
                json!({"bytes": prior.len(), "players": players, "games": games, "seed": seed})
            )?,
            false => say!("Wrote {} bytes to {}.", prior.len(), self.out.display())?,
        }
        Ok(())
    }
}

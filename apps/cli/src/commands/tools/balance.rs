//! `bluffkit balance`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_lab::PoolHost;
use bluffkit_lab::balance::{BalanceReport, Variant};
use bluffkit_lab::learning::Workshop;
use clap::value_parser;

use super::reports::Folder;
use super::train::{LengthFlags, ProgressMonitor};
use super::{Threads, solving};
use crate::context::Context;
use crate::output::{self, say};

#[derive(clap::Args)]
pub(crate) struct Balance {
    /// The game. Unless it has weights already, it is trained for a minute
    game: Spec,
    /// One of the game's options, and the values to compare, each with a training of its own
    #[arg(long, num_args = 2.., value_names = ["OPTION", "VALUE"])]
    vary: Vec<String>,
    #[command(flatten)]
    length: LengthFlags,
    /// How many games to play for each figure
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(2..=1_000_000))]
    games: u32,
    /// Write the report here too, as HTML and JSON
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Replace a report that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Balance {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let variants = self.variants(context)?;
        let folder = Folder::prepare(self.report.as_deref(), &BalanceReport::FILES, self.force)?;
        self.threads.apply()?;
        let (bar, seed) = (output::progress("", 0), context.seed.unwrap_or(Seed(0)));
        let workshop = Workshop {
            registry: &context.registry,
            host: Arc::new(PoolHost::default()),
            monitor: Arc::new(ProgressMonitor(bar.clone())),
            seed,
        };
        let studied = variants.into_iter().map(|(label, game)| {
            bar.set_message(format!("(training for {label})"));
            Variant::study(&game, label, self.length.length(), self.games as usize, &workshop)
        });
        let studied: Result<_, _> = studied.collect();
        bar.finish_and_clear();
        let report = BalanceReport::new(studied?, seed);
        match context.json {
            true => say!("{}", serde_json::to_string(&report)?)?,
            false => solving::print(&report.summary(), &report.tables())?,
        }
        folder.write(|| report.files())
    }

    /// Each game with its label. All are made first, so that a wrong value wastes no training.
    fn variants(&self, context: &Context) -> Result<Vec<(String, Ruleset)>> {
        let Some((option, values)) = self.vary.split_first() else {
            return Ok(vec![(self.game.name().into(), context.game(Some(&self.game))?)]);
        };
        let variant = |value: &String| {
            let label = format!("{option}: {value}");
            let given: Spec = format!("{}({label})", self.game.name()).parse()?;
            let spec = given
                .options()
                .fold(self.game.clone(), |spec, (name, value)| spec.with(name, value));
            Ok((label, context.game(Some(&spec))?))
        };
        values.iter().map(variant).collect()
    }
}

//! `bluffkit evaluate`

use std::path::PathBuf;

use anyhow::Result;
use bluffkit_core::Spec;
use bluffkit_files::experiment::{Experiment, PlayerSource};
use bluffkit_lab::evaluation::Matches;
use bluffkit_lab::report::Report;
use bluffkit_lab::shard::Shard;

use super::Threads;
use super::reports::{self, Folder};
use crate::context::Context;
use crate::output::{self, note, say};

#[derive(clap::Args)]
pub(crate) struct Evaluate {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The players whose stored games are read [default: you]
    #[arg(long, value_name = "NAME", num_args = 1..)]
    player: Vec<String>,
    /// Agents whose games are simulated and read
    #[arg(long, value_name = "AGENT", num_args = 1..)]
    simulate: Vec<Spec>,
    /// The profilers to test, or `all` [default: the default one]
    #[arg(long, num_args = 1..)]
    profiler: Vec<Spec>,
    /// The extractors to cross them with [default: each profiler's own]
    #[arg(long, num_args = 1..)]
    extractor: Vec<Spec>,
    /// How many games each simulated player plays [default: 81], and the most of a stored one's
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The numbers of training games to try [default: 5,10,25,50,80]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    sizes: Option<Vec<usize>>,
    /// Only leave one out: no training sizes and no in-order test
    #[arg(long, conflicts_with = "sizes")]
    quick: bool,
    /// Also play N matches against each simulated player, to see what each profiler wins
    #[arg(long, value_name = "N", requires = "simulate")]
    matches: Option<usize>,
    /// Run the experiment in a RON file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "player", "simulate", "profiler", "extractor", "games", "sizes", "quick", "matches"])]
    experiment: Option<PathBuf>,
    /// Write the report here, as HTML, JSON, CSV and SVG plots
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a report that is there
    #[arg(long, requires = "out")]
    force: bool,
    /// Do only this share of the work, and print it for `merge`
    #[arg(long, value_name = "I/N", conflicts_with = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
}

impl Evaluate {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (mut experiment, config) = (self.experiment(context)?, &context.config);
        experiment.seed = context.seed.map(|seed| seed.0).or(experiment.seed);
        if experiment.extractors.is_empty() {
            experiment.extractors.extend(config.extractor.clone());
        }
        if experiment.profilers.is_empty() {
            experiment
                .profilers
                .extend(config.profiler.clone().filter(|profiler| !profiler.is_none()));
        }
        let stored =
            experiment.stored(&context.registry, &context.data_dir()?, &|warning| note(warning))?;
        let study = experiment.study(&context.registry, stored)?;
        self.threads.apply()?;
        let folder = Folder::prepare(self.out.as_deref(), &Report::FILES, self.force)?;
        let bar = output::progress("steps", study.steps(self.shard.unwrap_or(Shard::WHOLE)));
        bar.enable_steady_tick(std::time::Duration::from_secs(1));
        if let Some(shard) = self.shard {
            let piece = study.run_shard(shard, &context.registry, &|| bar.inc(1))?;
            drop(bar);
            return Ok(say!("{}", serde_json::to_string(&piece)?)?);
        }
        let report = study.run(&context.registry, &|| bar.inc(1))?;
        drop(bar);
        show(context, &report, folder)
    }

    fn experiment(&self, context: &Context) -> Result<Experiment> {
        if let Some(path) = &self.experiment {
            return Ok(Experiment::read(path, &context.registry, &|named| {
                context.game_spec(named)
            })?);
        }
        let who = |name, simulate| {
            let mut who = PlayerSource::default();
            (who.name, who.simulate, who.games) = (name, simulate, self.games);
            who
        };
        let stored = self.player.iter().map(|name| who(Some(name.clone()), None));
        let simulated = self.simulate.iter().map(|agent| who(None, Some(agent.clone())));
        let mut experiment = Experiment::default();
        experiment.players = stored.chain(simulated).collect();
        if experiment.players.is_empty() {
            experiment.players.push(who(Some(context.player(None)?), None));
        }
        experiment.matches = self.matches.map(|repeats| {
            let mut matches = Matches::default();
            matches.repeats = repeats;
            matches
        });
        experiment.game = Some(context.game_spec(self.game.as_ref()));
        (experiment.extractors, experiment.profilers) =
            (self.extractor.clone(), self.profiler.clone());
        experiment.sizes = if self.quick { Some(Vec::new()) } else { self.sizes.clone() };
        experiment.in_order = Some(!self.quick);
        Ok(experiment)
    }
}

pub(super) fn show(context: &Context, report: &Report, folder: Folder) -> Result<()> {
    // The files come first, since standard output may be closed early.
    let written = folder.write(|| report.files());
    if !context.json {
        say!("{}", textwrap::fill(&report.preamble(), 100))?;
    }
    reports::show(context, report, &report.tables()).and(written)
}

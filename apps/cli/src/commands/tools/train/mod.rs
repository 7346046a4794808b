//! `bluffkit train`

mod monitor;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::parts::Training;
use bluffkit_core::{Ruleset, Seed, Spec, Wire};
use bluffkit_lab::likeness::{Comparison, Likeness, Teacher};
use bluffkit_lab::population::fit_prior;
use bluffkit_lab::report::LearningReport;
use bluffkit_lab::{Inputs, PoolHost};
use clap::value_parser;
use serde_json::json;

use super::Threads;
use super::likeness::{compare, teacher};
use super::reports::{self, Folder};
use crate::context::{Context, Reading};
use crate::output::{self, note, say};
use crate::{Usage, files};
use monitor::TrainingMonitor;

#[derive(clap::Args)]
pub(crate) struct Train {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The agent to train, with its trainer's options [default: `imitator` with --player, or else the game's own]
    #[arg(long)]
    agent: Option<Spec>,
    /// Learn from this player's stored games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Keep every Nth of those games out of the training, to test it on; 0 keeps none out
    #[arg(long, value_name = "N", requires = "player", default_value_t = 5)]
    hold_out: u16,
    /// The opponent, for a trainer that plays games
    #[arg(long, value_name = "AGENT")]
    against: Option<Spec>,
    /// Go on from these weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start again, even if this training was interrupted
    #[arg(long)]
    restart: bool,
    /// Write the learning curves and the test here, as HTML, JSON and SVG
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Fit this profiler's population prior instead
    #[arg(long, value_name = "PROFILER", conflicts_with_all = ["agent", "player", "against", "from", "report"])]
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
    /// Replace it, and a report, if they are there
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
        // A path that cannot be written wastes no training.
        files::check_writable(&self.out)?;
        self.threads.apply()?;
        if self.prior.is_none() {
            return self.train(context, &game, seed);
        }
        let reading = Reading { profiler: self.prior.clone(), extractor: self.extractor.clone() };
        let (method, players) = (context.method(&game, &reading)?, self.players.into());
        let (bar, games) = (output::progress("players", players), self.games.into());
        let prior = fit_prior(&context.registry, &method, players, games, seed, &|| bar.inc(1))?;
        drop(bar);
        self.write(context, &prior)?;
        if context.json {
            say!("{}", json!({"bytes": prior.len(), "seed": seed}))?;
        }
        Ok(())
    }

    fn write(&self, context: &Context, bytes: &[u8]) -> Result<()> {
        files::write_whole(&self.out, |out| out.write_all(bytes))?;
        if !context.json {
            say!("Wrote {} bytes to {}.", bytes.len(), self.out.display())?;
        }
        Ok(())
    }

    fn train(&self, context: &Context, game: &Ruleset, seed: Seed) -> Result<()> {
        let usual = Spec::named(if self.player.is_some() { "imitator" } else { "default" });
        let agent = self.agent.as_ref().unwrap_or(&usual);
        let default_agent = &game.info().default_agent;
        if self.agent.is_none()
            && self.player.is_none()
            && context.registry.trainers().iter().all(|part| part.listing().name != *default_agent)
        {
            bail!(Usage(format!(
                "`{default_agent}`, the game's own agent, learns nothing; give --player NAME or an --agent such as `id3`"
            )));
        }
        let teacher = self.player.as_ref().map(|name| teacher(context, game, name, self.hold_out));
        let teacher = teacher.transpose()?;
        let mut training = Training::new(seed, Arc::new(PoolHost::default()));
        training.examples = teacher.iter().flat_map(|teacher| teacher.seen.clone()).collect();
        training.seen = teacher.as_ref().map(Teacher::seen_games).unwrap_or_default();
        if teacher.is_some() && training.examples.is_empty() {
            bail!("no game is left to learn from; give another --hold-out");
        }
        if let Some(path) = &self.from {
            training.start =
                Some(files::read(path).with_context(|| path.display().to_string())?.into());
        }
        if let Some(spec) = &self.against {
            training.opponent = Some(context.agent(game, Some(spec), &Reading::default())?);
        }
        let folder = Folder::prepare(self.report.as_deref(), &LearningReport::FILES, self.force)?;

        let (monitor, state) =
            TrainingMonitor::open(&self.out, &settings(game, agent, &training), self.restart)?;
        let monitor = Arc::new(monitor);
        (training.resumed, training.monitor) = (state.map(Into::into), monitor.clone());
        let weights = context.registry.train(game, agent, training);
        monitor.stop();
        let weights = weights?;
        self.write(context, &weights)?;

        let of =
            teacher.as_ref().map(|teacher| format!(" on {}", teacher.name)).unwrap_or_default();
        let mut report =
            LearningReport::new(format!("Training {agent}{of}"), game.spec().clone(), seed);
        report.course = monitor.close();
        if let Some(teacher) = teacher {
            report.likeness = self.test(context, game, agent, teacher, seed)?;
        }
        let mut object = json!(report);
        object["bytes"] = weights.len().into();
        let written = folder.write(|| report.files());
        reports::show(context, &object, &report.tables()).and(written)
    }

    /// Tests the weights that were written on the games that were held out.
    fn test(
        &self,
        context: &Context,
        game: &Ruleset,
        agent: &Spec,
        teacher: Teacher,
        seed: Seed,
    ) -> Result<Option<Likeness>> {
        let trained =
            Spec::named(agent.name()).with("weights", format!("{:?}", self.out.to_string_lossy()));
        let agents = vec![(agent.name().into(), context.registry.agent(game, &trained)?)];
        let comparison = Comparison::new(game, vec![teacher], agents, seed);
        if comparison.teachers[0].tested() == 0 {
            note("No game was held out, so it is not tested.");
            return Ok(None);
        }
        compare(context, &comparison).map(Some)
    }
}

/// All that decides a training's result.
fn settings(game: &Ruleset, agent: &Spec, training: &Training) -> Vec<u8> {
    let opponent = training.opponent.as_ref().map(|plan| plan.spec().to_string());
    let mut words = format!("{} {agent} {opponent:?}", game.spec());
    let inputs = Inputs::of(game, &training.opponent, []);
    if training.opponent.is_some() && !inputs.is_empty() {
        words += &json!(inputs).to_string();
    }
    let games = training
        .examples
        .iter()
        .map(|example| (example.game.spec().to_string(), example.history.clone(), example.seat));
    (words, training.seed, Vec::from_iter(games), training.start.as_deref().map(<[u8]>::to_vec))
        .to_wire()
}

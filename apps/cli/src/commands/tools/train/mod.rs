//! `bluffkit train`

mod length;
mod monitor;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::game::fingerprint::of_random_games;
use bluffkit_core::parts::Training;
use bluffkit_core::playing::Host;
use bluffkit_core::{Ruleset, Seed, Spec, Wire};
use bluffkit_files::{Installation, WeightFolder};
use bluffkit_lab::learning::{LEARNED, Length};
use bluffkit_lab::likeness::{Comparison, Likeness, Teacher};
use bluffkit_lab::population::fit_prior;
use bluffkit_lab::report::LearningReport;
use bluffkit_lab::{Inputs, PoolHost};
use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::likeness::{compare, teacher};
use super::reports::{self, Folder};
use super::{Threads, solving};
use crate::context::{Context, Reading};
use crate::output::{self, note, say};
use crate::{Usage, files};
pub(super) use length::LengthFlags;
pub(super) use monitor::ProgressMonitor;
use monitor::TrainingMonitor;

#[derive(clap::Args)]
pub(crate) struct Train {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The agent to train, with its trainer's options [default: `imitator` with --player, or else the game's own if that learns, or else `learned`]
    #[arg(long)]
    agent: Option<Spec>,
    #[command(flatten)]
    length: LengthFlags,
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
    #[arg(long, value_name = "PROFILER", conflicts_with_all = ["agent", "player", "against", "from", "report", "minutes", "steps"])]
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
    /// The file to write. Without one, `learned` becomes the game's `default` if it proves stronger
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace it, and a report, if they are there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Train {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, seed) = (context.game(self.game.as_ref())?, context.seed.unwrap_or(Seed(0)));
        let agent = self.agent(context, &game)?;
        let out = match &self.out {
            Some(out) => self.checked(out)?,
            None if agent.name() == LEARNED && self.prior.is_none() && self.against.is_none() => {
                WeightFolder::new(&context.data_dir()?).prepare(&game)?
            }
            None => bail!(Usage("name the file to write, with --out FILE".into())),
        };
        self.threads.apply()?;
        if self.prior.is_none() {
            return self.train(context, &game, &agent, &out, seed);
        }
        let reading = Reading { profiler: self.prior.clone(), extractor: self.extractor.clone() };
        let (method, players) = (context.method(&game, &reading)?, self.players.into());
        let (bar, games) = (output::progress("players", players), self.games.into());
        let prior = fit_prior(&context.registry, &method, players, games, seed, &|| bar.inc(1))?;
        drop(bar);
        self.write(context, &out, &prior)?;
        if context.json {
            say!("{}", json!({"bytes": prior.len(), "seed": seed}))?;
        }
        Ok(())
    }

    /// The trainer, with its options.
    fn agent(&self, context: &Context, game: &Ruleset) -> Result<Spec> {
        let own = game.info().default_agent.split('(').next();
        let own_learns =
            context.registry.trainers().iter().any(|part| Some(&*part.listing().name) == own);
        let (length, usual) = match (self.length.length(), &self.player) {
            (length, Some(_)) => (length, "imitator"),
            (None, None) if own_learns => (None, "default"),
            (length, None) => (length, LEARNED),
        };
        let agent = self.agent.clone().unwrap_or(Spec::named(usual));
        let Some(length) = length else { return Ok(agent) };
        if agent.name() != LEARNED {
            bail!(Usage(format!(
                "--minutes and --steps are for `{LEARNED}`; `{}` has options of its own",
                agent.name()
            )));
        } else if ["minutes", "steps"].into_iter().any(|option| agent.option(option).is_some()) {
            bail!(Usage("give the training's length once: by a flag, or as an option".into()));
        }
        Ok(length.given_to(agent))
    }

    /// A path that cannot be written wastes no training.
    fn checked(&self, out: &Path) -> Result<PathBuf> {
        if out.is_dir() {
            bail!("{} is a folder; name a file", out.display());
        } else if out.exists() && !self.force {
            bail!("{} is there already; use --force to replace it", out.display());
        }
        files::check_writable(out)?;
        Ok(out.into())
    }

    fn write(&self, context: &Context, path: &Path, bytes: &[u8]) -> Result<()> {
        files::write_whole(path, |out| out.write_all(bytes))?;
        if !context.json && self.out.is_some() {
            say!("Wrote {} bytes to {}.", bytes.len(), path.display())?;
        }
        Ok(())
    }

    fn train(
        &self,
        context: &Context,
        game: &Ruleset,
        agent: &Spec,
        out: &Path,
        seed: Seed,
    ) -> Result<()> {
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
            TrainingMonitor::open(out, &settings(game, agent, &training), self.restart)?;
        let monitor = Arc::new(monitor);
        (training.resumed, training.monitor) = (state.map(Into::into), monitor.clone());
        let weights = context.registry.train(game, agent, training);
        monitor.stop();
        let weights = weights?;
        self.write(context, out, &weights)?;

        let of =
            teacher.as_ref().map(|teacher| format!(" on {}", teacher.name)).unwrap_or_default();
        let mut report =
            LearningReport::new(format!("Training {agent}{of}"), game.spec().clone(), seed);
        report.course = monitor.course();
        self.out.iter().for_each(|_| monitor.close());
        if let Some(teacher) = teacher {
            report.likeness = test(context, game, (agent, out), teacher, seed)?;
        }
        let mut object = json!(report);
        object["bytes"] = weights.len().into();
        let written = folder.write(|| report.files());
        if self.out.is_some() {
            return reports::show(context, &object, &report.tables()).and(written);
        }
        let installation = self.install(context, game, &weights, seed)?;
        monitor.close();
        if let (Some(all), Value::Object(more)) = (object.as_object_mut(), json!(installation)) {
            all.extend(more);
        }
        reports::show(context, &object, &report.tables())?;
        if !context.json {
            say!()?;
            solving::print(&installation.in_words(game), &[])?;
        }
        written
    }

    fn install(
        &self,
        context: &Context,
        game: &Ruleset,
        weights: &[u8],
        seed: Seed,
    ) -> Result<Installation> {
        let (folder, line) = (WeightFolder::new(&context.data_dir()?), ProgressBar::new_spinner());
        line.set_message("Trying the new weights against what you had");
        line.enable_steady_tick(Duration::from_millis(200));
        // After a resume, this process has had only part of the time.
        let time = match self.length.length() {
            Some(Length::Time(time)) => time,
            _ => PoolHost::default().cpu_time(),
        };
        let installation =
            Installation::try_out((weights, time), (&context.registry, game), &folder, seed);
        line.finish_and_clear();
        Ok(installation?)
    }
}

/// Tests the weights that were written on the games that were held out.
fn test(
    context: &Context,
    game: &Ruleset,
    (agent, weights): (&Spec, &Path),
    teacher: Teacher,
    seed: Seed,
) -> Result<Option<Likeness>> {
    let trained =
        Spec::named(agent.name()).with("weights", format!("{:?}", weights.to_string_lossy()));
    let agents = vec![(agent.name().into(), context.registry.agent(game, &trained)?)];
    let comparison = Comparison::new(game, vec![teacher], agents, seed);
    if comparison.teachers[0].tested() == 0 {
        note("No game was held out, so it is not tested.");
        return Ok(None);
    }
    compare(context, &comparison).map(Some)
}

/// All that decides a training's result.
fn settings(game: &Ruleset, agent: &Spec, training: &Training) -> Vec<u8> {
    let opponent = training.opponent.as_ref().map(|plan| plan.spec().to_string());
    let mut words = format!("{} {agent} {opponent:?}", game.spec());
    let inputs = Inputs::of(game, &training.opponent, []);
    if agent.name() == LEARNED {
        words += &of_random_games(game).to_string();
    }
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

//! `bluffkit solve`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use bluffkit_core::records::RecordId;
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_files::FolderCache;
use bluffkit_lab::solving::{Opponent, Solved};
use bluffkit_solve::{Ending, Method, Settings, SolveError, can_sample};

use super::reports::Folder;
use super::solving::{self, Limits};
use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::{note, say};

/// The terminal shows so many situations.
const SHOWN: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// The game
    game: Spec,
    /// Stop at this exploitability, in the game's stakes [default: a hundred-thousandth of their range]
    #[arg(long, value_name = "E", value_parser = target)]
    target: Option<f64>,
    /// Stop after so many iterations
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    iterations: Option<u64>,
    /// Stop after so many minutes
    #[arg(long, value_name = "M", value_parser = solving::minutes)]
    minutes: Option<Duration>,
    /// `auto`, `pdcfr`, `cfr+`, `dcfr`, `pcfr+`, or `mccfr` for a game whose tree does not fit
    #[arg(long, default_value = Method::default().name())]
    method: Method,
    /// Begin with so many iterations against opponents who slip, so that the policy punishes blunders
    #[arg(long, value_name = "N", default_value_t = 0)]
    trembles: u64,
    /// Lean towards beating this agent, at some cost in exploitability
    #[arg(long, value_name = "AGENT")]
    against: Option<Spec>,
    /// How far: from 0, which is an equilibrium, to 1, which is a best response
    #[arg(long, value_name = "P", default_value_t = 0.5, requires = "against", value_parser = trust)]
    trust: f64,
    /// Write the policy, which the agent `solution(file: "FILE")` plays
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a page with plots and what to do in each situation, and the same as CSV
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Replace the policy and the report if they exist
    #[arg(long)]
    force: bool,
    /// Start again, though this command was interrupted before
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    limits: Limits,
    /// For `ghosts`: puzzles, one a line, like: notrv,1111,wall,---,07,R..u.......uB.......................
    #[arg(conflicts_with_all = ["target", "iterations", "minutes", "method", "trembles", "against", "out", "report"])]
    file: Option<PathBuf>,
    /// The longest win to look for in a puzzle, counting both sides' moves and the escape
    #[arg(long, value_name = "N", default_value_t = 17, requires = "file", value_parser = clap::value_parser!(u8).range(1..=99))]
    plies: u8,
}

fn target(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&target: &f64| target > 0.0 && target.is_finite())
        .ok_or("give a number above 0, such as 0.001")
}

fn trust(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|trust| (0.0..=1.0).contains(trust)).ok_or("give a number from 0 to 1")
}

impl Solve {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match &self.file {
            Some(file) if self.game == Spec::named("ghosts") => {
                self.limits.threads.apply()?;
                super::puzzles::solve(context, file, self.plies)
            }
            Some(_) => {
                Err(Usage("only `ghosts` has puzzles; to write a policy, give --out FILE".into())
                    .into())
            }
            None => self.solve(context, &context.game(Some(&self.game))?),
        }
    }

    fn settings(&self, context: &Context) -> Settings {
        let mut settings = Settings::default();
        settings.method = self.method;
        settings.target = self.target;
        settings.iterations = self.iterations;
        settings.time = self.minutes;
        settings.trembles = self.trembles;
        settings.seed = context.seed.unwrap_or(Seed(0));
        settings
    }

    fn solve(&self, context: &Context, game: &Ruleset) -> Result<()> {
        let (settings, checkpoint) = (self.settings(context), self.checkpoint(context, game)?);
        let (written, earlier) = checkpoint.read().filter(|_| self.against.is_none()).unzip();
        // What an interrupted run wrote is this run's to replace.
        let in_place = self.out.as_ref().and_then(|path| std::fs::read(path).ok());
        let is_ours = in_place.is_some_and(|file| written == Some(Checkpoint::mark(&file)));
        solving::check_out(self.out.as_deref(), self.force || is_ours)?;
        let folder = Folder::prepare(
            self.report.as_deref(),
            &Solved::FILES,
            self.force || earlier.is_some(),
        )?;
        let earlier = earlier.filter(|_| !self.restart);
        let model = self
            .against
            .as_ref()
            .map(|agent| context.agent(game, Some(agent), &Reading::default()));
        let model = model.transpose()?;
        if earlier.is_some() {
            note("Going on from where this command stopped before; --restart starts again.");
        }
        let solved = self.limits.run(|resources| match &model {
            Some(agent) => {
                let opponent =
                    Opponent { agent, trust: self.trust, plots_trade: self.report.is_some() };
                Solved::response(game, &opponent, &settings, resources)
            }
            None => Solved::equilibrium(game, &settings, earlier.as_deref(), resources),
        })?;
        let solved = solved.map_err(|error| self.advise(error))?;

        let is_unfinished = matches!(solved.report.ending, Ending::Interrupted | Ending::Time);
        let policy = self.out.as_ref().map(|_| solved.table().to_file()).unwrap_or_default();
        let state = is_unfinished.then(|| solved.checkpoint()).flatten();
        let kept = state.map(|state| checkpoint.write(&policy, &state));
        if let Some(path) = &self.out {
            solving::write_policy(path, "The policy", &policy)?;
        }
        folder.write(|| solved.files())?;
        if !is_unfinished && model.is_none() {
            checkpoint.remove();
        }
        match context.json {
            true => say!("{}", serde_json::to_string(&solved.report)?)?,
            false => solving::print(&solved.summary(), solved.advice(SHOWN).as_slice())?,
        }
        if kept.transpose()?.is_some() {
            note(format_args!(
                "Run the same command to go on, or delete {}.",
                checkpoint.path.display()
            ));
        }
        if solved.report.ending == Ending::Interrupted {
            Err(solving::interrupted())
        } else {
            Ok(())
        }
    }

    /// The place for the state of this very command, whatever its time and threads.
    fn checkpoint(&self, context: &Context, game: &Ruleset) -> Result<Checkpoint> {
        let mut settings = self.settings(context);
        settings.time = None;
        let outputs = [&self.out, &self.report].map(|path| path.as_ref().map(std::path::absolute));
        let command = RecordId::from_bytes(format!("{settings:?} {outputs:?}").as_bytes());
        let cache = FolderCache::new(&context.data_dir()?);
        Ok(Checkpoint { path: cache.path(game, &format!("{command}.checkpoint")), cache })
    }

    fn advise(&self, error: SolveError) -> anyhow::Error {
        let advice = match &error {
            SolveError::TooLarge { size, limit } if size.bytes() < 1e11 && !size.is_cut_short => {
                format!(
                    "Allow about {} MB with --memory-mb, or sample it with --method mccfr --minutes M",
                    (1.5 * size.bytes().max(*limit as f64)) as u64 >> 20
                )
            }
            SolveError::TooLarge { size, limit } if can_sample(size, *limit) => {
                "Sample it with --method mccfr --minutes M, or solve a smaller version of it".into()
            }
            SolveError::TooLarge { .. } | SolveError::Endless => {
                let puzzles = if self.game.name() == "ghosts" {
                    " `solve ghosts FILE` finds forced wins in puzzles."
                } else {
                    ""
                };
                return anyhow!(
                    "{error}.\nSolve a smaller version of it. The agent `default` plays this one without a solution, and `bluffkit arena` compares agents.{puzzles}"
                );
            }
            SolveError::Checkpoint(_) => {
                return anyhow!(
                    "cannot go on from the checkpoint, as {error}; --restart starts again"
                );
            }
            SolveError::Part(part) => return part.clone().into(),
            _ => return error.into(),
        };
        anyhow!("{error}.\n{advice}.")
    }
}

struct Checkpoint {
    cache: FolderCache,
    path: PathBuf,
}

impl Checkpoint {
    /// Its first line, which identifies the policy that was written with it.
    fn mark(policy: &[u8]) -> Vec<u8> {
        format!("{}\n", RecordId::from_bytes(policy)).into_bytes()
    }

    /// That line, and the solver's state.
    fn read(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        let mut file = std::fs::read(&self.path).ok()?;
        let state = file.split_off(Checkpoint::mark(&[]).len().min(file.len()));
        Some((file, state))
    }

    fn write(&self, policy: &[u8], state: &[u8]) -> Result<()> {
        self.cache
            .write(&self.path, &[&Checkpoint::mark(policy), state])
            .with_context(|| format!("cannot write the checkpoint {}", self.path.display()))
    }

    fn remove(&self) {
        std::fs::remove_file(&self.path).ok();
    }
}

//! What `solve` and `exploit` share: their limits, their progress, Ctrl-C, and their output.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail};
use bluffkit_core::playing::{Host, Job};
use bluffkit_lab::PoolHost;
use bluffkit_lab::report::Table;
use bluffkit_solve::{Progress, Resources, SolveError};
use indicatif::ProgressBar;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Threads;
use crate::output::{note, say};
use crate::{Signalled, files};

/// The line of progress is drawn again after so many milliseconds.
const REDRAW_MS: u64 = 100;
/// Text is wrapped at this many columns.
const WIDTH: usize = 100;

#[derive(clap::Args)]
pub(super) struct Limits {
    /// The most memory to use
    #[arg(long, value_name = "MB", default_value_t = Resources::USUAL_MB as u32, value_parser = clap::value_parser!(u32).range(1..=1 << 18))]
    memory_mb: u32,
    #[command(flatten)]
    pub(super) threads: Threads,
}

/// The thread pool, which stops at Ctrl-C.
struct Interruptible {
    pool: PoolHost,
    is_stopping: Arc<AtomicBool>,
}

impl Host for Interruptible {
    fn now(&self) -> Duration {
        self.pool.now()
    }

    fn cpu_time(&self) -> Duration {
        self.pool.cpu_time()
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        self.pool.run_all(jobs);
    }

    fn is_stopping(&self) -> bool {
        self.is_stopping.load(Relaxed)
    }
}

impl Limits {
    /// Does some work within these limits, and shows how it goes. A second Ctrl-C ends the program.
    pub(super) fn run<T: Send>(
        &self,
        work: impl FnOnce(&Resources) -> Result<T, SolveError> + Send,
    ) -> Result<Result<T, SolveError>> {
        self.threads.apply()?;
        let host = Interruptible { pool: PoolHost::default(), is_stopping: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, host.is_stopping.clone())?;
            signal_hook::flag::register(signal, host.is_stopping.clone())?;
        }
        let (line, due) = (ProgressBar::new_spinner(), AtomicU64::new(REDRAW_MS));
        let show = |progress| {
            let now = host.now().as_millis() as u64;
            if now >= due.load(Relaxed) {
                due.store(now + REDRAW_MS, Relaxed);
                line.set_message(format!("{} s: {}", now / 1000, in_words(progress)));
                line.tick();
            }
        };
        let mut resources = Resources::new(&host, rayon::current_num_threads());
        resources.memory = (self.memory_mb as usize).saturating_mul(1 << 20);
        resources.progress = &show;
        // From within the pool, handing a job to another thread takes no system call.
        let outcome = rayon::scope(|_| work(&resources));
        line.finish_and_clear();
        match outcome {
            Err(SolveError::Stopped) => Err(interrupted()),
            other => Ok(other),
        }
    }
}

pub(super) fn interrupted() -> anyhow::Error {
    Signalled(SIGINT as u8).into()
}

fn in_words(progress: Progress) -> String {
    match progress {
        Progress::Exploring(share) => format!("exploring the game, {:.0}%", 100.0 * share),
        Progress::Weighing(share) => format!("weighing every history, {:.0}%", 100.0 * share),
        Progress::Asking { samples, share } => {
            format!(
                "asking the agent about every situation, sample {}, {:.0}%",
                samples + 1,
                100.0 * share
            )
        }
        Progress::Solving { iterations, exploitability: None } => {
            format!("{iterations} iterations")
        }
        Progress::Solving { iterations, exploitability: Some(least) } => {
            format!(
                "{iterations} iterations, exploitability {least:.2e}; Ctrl-C keeps the best so far"
            )
        }
    }
}

pub(super) fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.parse().ok().and_then(|minutes: f64| Duration::try_from_secs_f64(60.0 * minutes).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of minutes above 0")
}

/// Finds out, before the work, whether a policy could be written.
pub(super) fn check_out(path: Option<&Path>, may_replace: bool) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    files::check_writable(path)?;
    if path.exists() && !may_replace {
        bail!("{} is there already; use --force to replace it", path.display());
    }
    Ok(())
}

pub(super) fn write_policy(path: &Path, what: &str, file: &[u8]) -> Result<()> {
    files::write_whole(path, |out| out.write_all(file))?;
    note(format_args!(
        "{what} is in {}. The agent 'solution(file: {path:?})' plays it.",
        path.display()
    ));
    Ok(())
}

/// Prints some paragraphs, and then some tables, whose long cells are wrapped.
pub(super) fn print(paragraphs: &[String], tables: &[Table]) -> Result<()> {
    const CELL: usize = 44;
    say!("{}", textwrap::fill(&paragraphs.join("\n\n"), WIDTH))?;
    for table in tables {
        let lines_of = |row: &Vec<String>| {
            let cells = Vec::from_iter(row.iter().map(|cell| textwrap::wrap(cell, CELL)));
            let line = |index| {
                Vec::from_iter(cells.iter().map(|cell: &Vec<_>| {
                    cell.get(index).map_or(String::new(), ToString::to_string)
                }))
            };
            Vec::from_iter((0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line))
        };
        say!("\n{}", table.title)?;
        crate::output::table(&Vec::from_iter(table.rows.iter().flat_map(lines_of)))?;
    }
    Ok(())
}

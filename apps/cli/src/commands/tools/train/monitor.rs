//! Following a training: its progress bar, its curves, and the checkpoint beside its output.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use bluffkit_core::parts::Monitor;
use bluffkit_core::records::RecordId;
use bluffkit_lab::report::TrainingLog;
use bluffkit_learn::envelope::Envelope;
use indicatif::ProgressBar;

use crate::files;
use crate::output::{self, note};

const FILE: Envelope = Envelope { magic: *b"BKCP", format: 1, what: "a checkpoint" };
/// Checkpoints are at least this far apart, and take at most a twentieth of the time.
const INTERVAL: Duration = Duration::from_secs(2);

/// A hash of the training's settings, how it has gone, and its trainer's state.
type Checkpoint = (RecordId, TrainingLog, Vec<u8>);

/// Shows a training's progress, and keeps nothing.
pub(in crate::commands::tools) struct ProgressMonitor(pub(in crate::commands::tools) ProgressBar);

impl Monitor for ProgressMonitor {
    fn progress(&self, done: u64, total: u64, unit: &str) {
        show(&self.0, done, total, unit);
    }
}

/// Moves a bar on, and says whether this is a new count.
fn show(bar: &ProgressBar, done: u64, total: u64, unit: &str) -> bool {
    let is_first = bar.length() != Some(total);
    bar.set_position(done);
    if is_first {
        bar.set_length(total);
        bar.set_prefix(unit.to_owned());
        bar.reset_eta();
    }
    is_first
}

pub(super) struct TrainingMonitor {
    path: PathBuf,
    settings: RecordId,
    bar: ProgressBar,
    log: Mutex<TrainingLog>,
    /// When the next checkpoint is due, unless one could not be written.
    due: Mutex<Option<Instant>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn entry<'a, T: Default>(all: &'a mut Vec<(String, T)>, name: &str) -> &'a mut T {
    let at = all.iter().take_while(|(known, _)| known != name).count();
    all.extend((at == all.len()).then(|| (name.into(), T::default())));
    &mut all[at].1
}

/// A curve in a few characters, from its lowest point to its highest.
fn sparkline(points: &[(u64, f64)]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const WIDTH: usize = 11;
    let shares = points.iter().step_by(points.len().div_ceil(WIDTH).max(1)).map(|point| point.1);
    let (low, high) = (shares.clone().fold(1.0, f64::min), shares.clone().fold(0.0, f64::max));
    shares.map(|share| BARS[(7.0 * (share - low) / (high - low)).round() as usize]).collect()
}

impl TrainingMonitor {
    /// The monitor of the training that writes `out`, and the state that an interrupted run of it left.
    pub(super) fn open(
        out: &Path,
        settings: &[u8],
        restart: bool,
    ) -> Result<(TrainingMonitor, Option<Vec<u8>>)> {
        let (path, settings) =
            (out.with_added_extension("checkpoint"), RecordId::from_bytes(settings));
        let read = || {
            let (saved_settings, log, state): Checkpoint =
                FILE.open(&files::read(&path)?).map_err(|cause| anyhow!(cause))?;
            if saved_settings != settings {
                bail!(
                    "it is of a training with other options, games or seed, or another opponent's files"
                );
            }
            note(format_args!("Resuming from {}; --restart starts again.", path.display()));
            Ok((log, state))
        };
        let earlier = (!restart && path.exists()).then(read).transpose();
        let advice = || format!("cannot resume from {} (--restart starts again)", path.display());
        let (log, state) = earlier.with_context(advice)?.unzip();
        let (log, due) = (Mutex::new(log.unwrap_or_default()), Mutex::new(Some(Instant::now())));
        Ok((TrainingMonitor { path, settings, bar: output::progress("", 0), log, due }, state))
    }

    /// Clears the progress bar.
    pub(super) fn stop(&self) {
        self.bar.finish_and_clear();
    }

    /// How the training went.
    pub(super) fn course(&self) -> TrainingLog {
        lock(&self.log).clone()
    }

    /// Removes the checkpoint, once the weights are where they will stay.
    pub(super) fn close(&self) {
        std::fs::remove_file(&self.path).ok();
    }
}

impl Monitor for TrainingMonitor {
    fn progress(&self, done: u64, total: u64, unit: &str) {
        if show(&self.bar, done, total, unit) {
            lock(&self.log).unit = unit.into();
        }
    }

    fn point(&self, curve: &str, done: u64, share: f64) {
        let curves = &mut lock(&self.log).curves;
        entry(curves, curve).push((done, share));
        if curves[0].0 == curve {
            let course = sparkline(&curves[0].1);
            self.bar.set_message(format!("({curve} {course} {:.1}%)", 100.0 * share));
        }
    }

    fn fact(&self, name: &str, value: u64) {
        *entry(&mut lock(&self.log).facts, name) = value;
    }

    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        let (mut due, began) = (lock(&self.due), Instant::now());
        if due.is_none_or(|due| began < due) {
            return;
        }
        let checkpoint: Checkpoint = (self.settings.clone(), lock(&self.log).clone(), state());
        *due = match files::write_whole(&self.path, |out| out.write_all(&FILE.seal(&checkpoint))) {
            Ok(()) => Some(began + INTERVAL.max(20 * began.elapsed())),
            Err(error) => {
                self.bar
                    .suspend(|| note(format_args!("There will be no more checkpoints: {error:#}")));
                None
            }
        };
    }
}

//! A training, which the host lends to a plugin's trainer.

use std::ffi::c_void;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bluffkit_core::game::History;
use bluffkit_core::parts::{Example, Monitor, Options, Training, Verdict};
use bluffkit_core::playing::{Host, Job};
use bluffkit_core::records::SeenGames;
use bluffkit_core::{Broken, Ruleset, Seat, Seed, Spec};
use serde::{Deserialize, Serialize};

use super::agents;
use crate::abi::{BK_OK, BkBytes, BkObject, BkSink, BkTraining};
use crate::export::{self, Stop, base, calls, object};
use crate::import::{self, Foreign, must, sink, table};

table!(BkTraining: material, game, opponent, start, resumed, now, is_stopping, run_all, progress, point, fact, checkpoint);

/// The plain data of a [`Training`].
#[derive(Serialize, Deserialize)]
struct TrainingData {
    seed: Seed,
    games: Vec<Spec>,
    examples: Vec<FlatExample>,
    seen: SeenGames,
    verdicts: Vec<Verdict>,
}

#[derive(Serialize, Deserialize)]
struct FlatExample {
    game: usize,
    history: History,
    seat: Seat,
}

struct Lent {
    training: Training,
    /// The distinct games of its examples.
    games: Vec<Ruleset>,
    material: TrainingData,
}

/// Puts a training behind its table.
pub(crate) fn lend(training: &Training) -> BkObject {
    static TABLE: BkTraining = BkTraining {
        base: base::<BkTraining, Lent>(),
        material: Some(material),
        game: Some(game),
        opponent: Some(opponent),
        start: Some(start),
        resumed: Some(resumed),
        now: Some(now),
        is_stopping: Some(is_stopping),
        run_all: Some(run_all),
        progress: Some(progress),
        point: Some(point),
        fact: Some(fact),
        checkpoint: Some(checkpoint),
    };
    let mut games = Vec::<Ruleset>::new();
    let flatten = |example: &Example| {
        let known = games.iter().position(|game| game.spec() == example.game.spec());
        let game = known.unwrap_or(games.len());
        games.extend(known.is_none().then(|| example.game.clone()));
        FlatExample { game, history: example.history.clone(), seat: example.seat }
    };
    let material = TrainingData {
        examples: training.examples.iter().map(flatten).collect(),
        games: games.iter().map(|game| game.spec().clone()).collect(),
        seed: training.seed,
        seen: training.seen.clone(),
        verdicts: training.verdicts.to_vec(),
    };
    object(Lent { training: training.clone(), games, material }, &TABLE)
}

/// # Safety
/// The pointer must be the object of [`lend`].
unsafe fn training<'a>(lent: *const c_void) -> &'a Training {
    // SAFETY: the caller's promise.
    unsafe { &(*lent.cast::<Lent>()).training }
}

calls! {
    fn material(lent: *const c_void, json: BkSink) {
        json.put_json(&(*lent.cast::<Lent>()).material)?;
    }

    fn game(lent: *const c_void, index: usize, out: *mut BkObject) {
        let Lent { games, .. } = &*lent.cast();
        *out = export::game::export(games.get(index).ok_or("there is no such game")?.rules());
    }

    fn opponent(lent: *const c_void, out: *mut BkObject) {
        let Training { opponent, host, .. } = training(lent);
        *out = agents::lend_opponent(opponent.as_ref().ok_or(Stop::Nothing)?, host.clone());
    }

    fn start(lent: *const c_void, out: BkSink) {
        out.put(training(lent).start.as_deref().ok_or(Stop::Nothing)?);
    }

    fn resumed(lent: *const c_void, out: BkSink) {
        out.put(training(lent).resumed.as_deref().ok_or(Stop::Nothing)?);
    }

    fn now(lent: *const c_void, ns: *mut u64) {
        *ns = training(lent).host.now().as_nanos().try_into()?;
    }

    fn is_stopping(lent: *const c_void, out: *mut u8) {
        *out = training(lent).host.is_stopping().into();
    }

    fn run_all(
        lent: *const c_void, job: unsafe extern "C" fn(*const c_void, usize), jobs: *const c_void,
        count: usize,
    ) {
        // As a number, the pointer can go to the threads on which the contract lets it be used.
        let jobs = jobs.expose_provenance();
        let run = |index| job(std::ptr::with_exposed_provenance(jobs), index);
        let each = (0..count).map(|index| Box::new(move || run(index)) as Job);
        training(lent).host.run_all(each.collect());
    }

    fn progress(lent: *const c_void, done: u64, total: u64, unit: BkBytes) {
        training(lent).monitor.progress(done, total, &unit.text());
    }

    fn point(lent: *const c_void, curve: BkBytes, done: u64, share: f64) {
        training(lent).monitor.point(&curve.text(), done, share);
    }

    fn fact(lent: *const c_void, name: BkBytes, value: u64) {
        training(lent).monitor.fact(&name.text(), value);
    }

    fn checkpoint(
        lent: *const c_void, write: unsafe extern "C" fn(*const c_void, BkSink) -> i32,
        trainer: *const c_void,
    ) {
        training(lent).monitor.checkpoint(&|| {
            let mut state = Vec::new();
            // Half a state must not replace the last whole one.
            if write(trainer, sink(&mut state)) != BK_OK {
                let cause = "it could not write a checkpoint".into();
                Broken { part: "trainer".into(), cause }.raise();
            }
            state
        });
    }

    fn write_state(state: *const c_void, out: BkSink) {
        out.put(&(*state.cast::<&dyn Fn() -> Vec<u8>>())());
    }
}

/// The training for `game` that the host has lent.
///
/// # Safety
/// The object must have a training's table, and outlive the result.
pub(crate) unsafe fn borrow(game: &Ruleset, given: BkObject) -> Result<Training, String> {
    // SAFETY: the caller's promise.
    let lent = Arc::new(unsafe { Foreign::<BkTraining>::new("host", given, false) }?);
    let (mut json, mut start, mut resumed) = (Vec::new(), Vec::new(), Vec::new());
    must!(lent, material(lent.object, sink(&mut json)));
    let TrainingData { seed, games: specs, examples, seen, verdicts } =
        lent.parse("training", &json);

    let mut games = Vec::new();
    for (index, spec) in specs.into_iter().enumerate() {
        let mut made = BkObject::NONE;
        must!(lent, game(lent.object, index, &raw mut made));
        // SAFETY: `game` gives a game.
        let rules = import::game::import(unsafe { Foreign::new(spec.name(), made, true) }?);
        games.push(Ruleset::new(Options::resolved(spec, Vec::new()), rules));
    }
    let example = |flat: FlatExample| Example {
        game: games[flat.game].clone(),
        history: flat.history,
        seat: flat.seat,
    };

    let mut training = Training::new(seed, lent.clone());
    training.examples = examples.into_iter().map(example).collect();
    training.seen = seen;
    training.verdicts = verdicts.into();
    training.start = must!(lent, start(lent.object, sink(&mut start))).then(|| start.into());
    training.resumed =
        must!(lent, resumed(lent.object, sink(&mut resumed))).then(|| resumed.into());
    let mut maker = BkObject::NONE;
    if must!(lent, opponent(lent.object, &raw mut maker)) {
        // SAFETY: `opponent` gives a maker.
        let maker = unsafe { Foreign::new("opponent", maker, true) }?;
        training.opponent = Some(agents::borrow(game, maker).map_err(|error| error.to_string())?);
    }
    training.monitor = lent;
    Ok(training)
}

/// Jobs for the host's threads. A panic must not unwind into those, so the first is kept for later.
struct Jobs<'a> {
    waiting: Vec<Mutex<Option<Job<'a>>>>,
    failure: OnceLock<String>,
}

unsafe extern "C" fn run_job(jobs: *const c_void, index: usize) {
    // SAFETY: `run_all` passed these, and has not returned.
    let jobs = unsafe { &*jobs.cast::<Jobs>() };
    let job = jobs.waiting.get(index).and_then(|slot| slot.lock().ok()?.take());
    if let Some(Err(cause)) = job.map(Broken::catch_all) {
        jobs.failure.get_or_init(|| cause);
    }
}

impl Host for Foreign<BkTraining> {
    fn now(&self) -> Duration {
        let mut ns = 0;
        must!(self, now(self.object, &raw mut ns));
        Duration::from_nanos(ns)
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        let waiting = Vec::from_iter(jobs.into_iter().map(|job| Mutex::new(Some(job))));
        let (count, jobs) = (waiting.len(), Jobs { waiting, failure: OnceLock::new() });
        must!(self, run_all(self.object, run_job, (&raw const jobs).cast(), count));
        if let Some(cause) = jobs.failure.into_inner() {
            Broken { part: "trainer".into(), cause }.raise();
        }
    }

    fn is_stopping(&self) -> bool {
        let mut is_stopping = 0;
        must!(self, is_stopping(self.object, &raw mut is_stopping));
        is_stopping != 0
    }
}

impl Monitor for Foreign<BkTraining> {
    fn progress(&self, done: u64, total: u64, unit: &str) {
        must!(self, progress(self.object, done, total, BkBytes::of(unit.as_bytes())));
    }

    fn point(&self, curve: &str, done: u64, share: f64) {
        must!(self, point(self.object, BkBytes::of(curve.as_bytes()), done, share));
    }

    fn fact(&self, name: &str, value: u64) {
        must!(self, fact(self.object, BkBytes::of(name.as_bytes()), value));
    }

    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        must!(self, checkpoint(self.object, write_state, (&raw const state).cast()));
    }
}

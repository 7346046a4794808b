//! Training the general learner, here or as one of several workers, and keeping its weights.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bluffkit_core::Seed;
use bluffkit_core::parts::{Monitor, Training};
use bluffkit_files::{Installation, WeightFolder};
use bluffkit_lab::PoolHost;
use bluffkit_lab::learning::{LearnedResponse, Workshop};
use bluffkit_learn::general::{self, Model};
use bluffkit_learn::selfplay::Recipe;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::json;

use crate::errors::{Result, data, guard, usage};
use crate::game::Game;
use crate::parts::Parts;
use crate::running::{self, Pace, Status};
use crate::solving::duration;

/// The minutes, or else the steps.
type Length = (Option<f64>, Option<u64>);
/// The width of a new network, any earlier weights, and the seed.
type Start = (usize, Option<Vec<u8>>, u64);
/// A file of weights, and how many decisions they have learnt from.
type Weights = (Vec<u8>, u64);

fn recipe((minutes, steps): Length) -> Result<Recipe> {
    let mut recipe = general::recipe();
    (recipe.cpu_time, recipe.decisions) = (duration(minutes)?, steps.unwrap_or(u64::MAX));
    Ok(recipe)
}

fn training(seed: Seed, start: Option<Vec<u8>>) -> Training {
    let mut training = Training::new(seed, Arc::new(PoolHost::default()));
    training.start = start.map(Into::into);
    training
}

impl Monitor for Status {
    fn progress(&self, done: u64, total: u64, _: &str) {
        self.total.store(total as usize, Relaxed);
        self.done.store(done.min(total) as usize, Relaxed);
    }
}

#[pyfunction]
pub(crate) fn train(
    py: Python<'_>,
    game: &Game,
    length: Length,
    start: Start,
    pace: Pace,
) -> Result<Weights> {
    let (width, start, seed) = start;
    let (game, recipe) = (game.rules.clone(), recipe(length)?);
    running::run(py, pace, move |status| {
        let mut training = training(Seed(seed), start);
        training.monitor = status.clone();
        let model = general::train(&game, width, &recipe, &training).map_err(data)?;
        Ok((model.save(&game), model.decisions))
    })
}

/// The weights that every worker of a shared training starts from.
#[pyfunction]
pub(crate) fn first_weights(py: Python<'_>, game: &Game, start: Start) -> Result<Vec<u8>> {
    let (width, start, seed) = start;
    let model = || general::first_model(&game.rules, width, &training(Seed(seed), start));
    py.detach(|| guard(|| Ok(model().map_err(data)?.save(&game.rules))))
}

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct SharedTraining {
    game: Game,
    shared: Arc<general::SharedTraining>,
}

#[pymethods]
impl SharedTraining {
    #[new]
    fn new(game: &Game, first: &[u8], length: Length, workers: u32) -> Result<SharedTraining> {
        guard(|| {
            let start = Model::open(first, &game.rules).map_err(data)?;
            let shared =
                general::SharedTraining::new(&game.rules, start, &recipe(length)?, workers);
            Ok(SharedTraining { game: game.clone(), shared: shared.into() })
        })
    }

    /// The seeds are the training's, and a number that no other leg of any worker has.
    fn run_leg(
        &self,
        py: Python<'_>,
        checkpoint: Option<&[u8]>,
        seeds: (u64, u64),
        until: f32,
        threads: usize,
    ) -> Result<Vec<u8>> {
        let (seed, number) = seeds;
        let (shared, resumed) = (self.shared.clone(), checkpoint.map(Arc::from));
        running::run(py, (Some(threads), None), move |_| {
            let mut training = training(Seed(seed).derive("leg", number), None);
            training.resumed = resumed;
            shared.run_leg(&training, until).map_err(data)
        })
    }

    fn merge(&self, py: Python<'_>, checkpoints: Vec<PyBackedBytes>) -> Result<(Vec<u8>, Weights)> {
        py.detach(|| {
            guard(|| {
                let checkpoints = Vec::from_iter(checkpoints.iter().map(|bytes| bytes.to_vec()));
                let (checkpoint, model) = self.shared.merge(&checkpoints).map_err(data)?;
                Ok((checkpoint, (model.save(&self.game.rules), model.decisions)))
            })
        })
    }
}

#[pyfunction]
pub(crate) fn save_weights(path: PathBuf, weights: &[u8]) -> Result<()> {
    Ok(bluffkit_files::write_whole(&path, |out| out.write_all(weights))?)
}

#[pyfunction]
pub(crate) fn install(
    py: Python<'_>,
    parts: &Parts,
    game: &Game,
    trained: (Vec<u8>, f64),
    threads: Option<usize>,
) -> Result<String> {
    let (weights, minutes) = trained;
    let folder = bluffkit_files::data_folder()
        .ok_or_else(|| usage("there is no data folder; set BLUFFKIT_DATA_DIR"))?;
    let (registry, game, time) =
        (parts.registry.clone(), game.rules.clone(), duration(Some(minutes))?);
    running::run(py, (threads, None), move |_| {
        let (trained, folder) = ((&*weights, time.unwrap_or_default()), WeightFolder::new(&folder));
        let installation = Installation::try_out(trained, (&registry, &game), &folder, Seed(0))?;
        Ok(json!({"text": installation.in_words(&game).join("\n\n"), "data": installation})
            .to_string())
    })
}

/// Trains a response to an agent, and returns the report as JSON and the response's weights.
#[pyfunction]
pub(crate) fn train_response(
    py: Python<'_>,
    parts: &Parts,
    game: &Game,
    agent: String,
    sampling: (Option<f64>, u64),
    threads: Option<usize>,
) -> Result<(String, Vec<u8>)> {
    let (minutes, seed) = sampling;
    let (registry, game) = (parts.registry.clone(), game.rules.clone());
    let time = duration(minutes)?.unwrap_or(LearnedResponse::USUAL_TIME);
    running::run(py, (threads, None), move |_| {
        let (host, monitor) = (Arc::new(PoolHost::default()), Arc::new(()));
        let workshop = Workshop { registry: &registry, host, monitor, seed: Seed(seed) };
        let agent = registry.agent(&game, &agent.parse()?)?;
        let found = LearnedResponse::to(&agent, &game, time, &workshop)?;
        Ok((json!({"text": found.summary.join("\n\n"), "data": found}).to_string(), found.weights))
    })
}

//! A store's players, imports into it, and its games as arrays.

use std::path::PathBuf;

use bluffkit_core::profiling::Moment;
use bluffkit_core::records::SeenGames;
use bluffkit_files::import::Import;
use bluffkit_lab::Workers;
use bluffkit_store::{Filter, Store};
use ndarray::Array2;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::{DataError, Result, failed};
use crate::parts::Parts;
use crate::running::{Pace, run};

#[pyfunction]
pub(crate) fn data_folder() -> Option<PathBuf> {
    bluffkit_files::data_folder()
}

#[pyfunction]
pub(crate) fn players(py: Python<'_>, store: PathBuf) -> Result<Vec<(String, usize)>> {
    py.detach(|| {
        Ok(Store::open(&store)?
            .players()?
            .into_iter()
            .map(|player| (player.name, player.games))
            .collect())
    })
}

#[pyfunction]
pub(crate) fn import_files(
    py: Python<'_>,
    parts: Py<Parts>,
    store: PathBuf,
    game: &str,
    paths: Vec<PathBuf>,
    players: Vec<String>,
    flags: (bool, bool),
) -> Result<String> {
    let mut job = Import::new(game.parse()?, paths);
    (job.players, (job.replace, job.keep_copies)) = (players, flags);
    run(py, Pace::default(), move |status| {
        let tally =
            job.run(&parts.get().registry, &store, &|warning| status.note(warning), &|_, _| {})?;
        Ok(serde_json::to_string(&tally)?)
    })
}

/// The rows, and for each its label, game, step and object; then the names of the features and labels.
#[pyfunction]
pub(crate) fn features<'py>(
    py: Python<'py>,
    parts: Py<Parts>,
    store: PathBuf,
    game: &str,
    player: String,
    extractor: &str,
    each_move: bool,
) -> Result<Bound<'py, PyTuple>> {
    let (game, extractor) = (game.parse()?, extractor.parse()?);
    let (rows, facts, schema) = run(py, Pace::default(), move |status| {
        let (registry, store) = (&parts.get().registry, Store::open(&store)?);
        let game = registry.game(&game)?;
        let method = registry.method(&game, &extractor, &"uniform".parse()?)?;
        let (mut values, mut facts) = (Vec::new(), Vec::new());
        let places = store.places(Filter::new(Some(game.id()), Some(&player)))?;
        if places.is_empty() {
            return Err(DataError::new_err(format!(
                "{player} has finished no game of `{}`",
                game.id()
            ))
            .into());
        }
        let mut seen = SeenGames::default();
        for place in places {
            Workers::go_on()?;
            let skipped = |place, why| status.note(&format!("game {place} is left out: {why}"));
            for episode in store.episodes(registry, &method, &player, &[place], skipped) {
                if episode.end().is_some() && !episode.is_new(&mut seen) {
                    status.note(&format!("game {place} is left out: it repeats an earlier one"));
                    continue;
                }
                let moves = episode.moments.iter().filter(|moment| moment.moved && each_move);
                for Moment { evidence, truth, step, .. } in
                    moves.chain(episode.end().filter(|_| !each_move))
                {
                    for object in
                        (0..truth.len()).filter(|&object| evidence.live[object] || !each_move)
                    {
                        values.extend(evidence.rows.row(object));
                        facts.push([
                            truth[object].0.into(),
                            place as i64,
                            *step as i64,
                            object as i64,
                        ]);
                    }
                }
            }
        }
        let shape = (facts.len(), method.schema().features.len());
        let rows = Array2::<f32>::from_shape_vec(shape, values);
        let rows = rows.map_err(|_| failed("the extractor's rows do not fit its schema"))?;
        Ok((rows, Array2::from(facts), method.schema().clone()))
    })?;
    let names = Vec::from_iter(schema.features.into_iter().map(|feature| feature.name));
    Ok((rows.into_pyarray(py), facts.into_pyarray(py), names, schema.labels).into_pyobject(py)?)
}

//! Arenas and experiments. Their settings and results cross as JSON, which also travels to a cluster.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use bluffkit_core::records::{COMPUTER, archive, player_name};
use bluffkit_core::text::aligned;
use bluffkit_core::{Registry, Seed, Spec};
use bluffkit_files::ReportFolder;
use bluffkit_files::experiment::Experiment;
use bluffkit_lab::arena::{Design, Learning, Outcome, Sprt, Tournament};
use bluffkit_lab::report::Report;
use bluffkit_lab::shard::{self, Merged, Piece, Shard};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::errors::{DataError, Result, guard, usage};
use crate::parts::Parts;
use crate::running::{Pace, run};

#[derive(Deserialize)]
struct Arena {
    game: Spec,
    agents: Vec<(String, Spec)>,
    games: usize,
    seed: Seed,
    learn: bool,
    match_length: usize,
    history: usize,
    sprt: Option<[f64; 2]>,
    record: bool,
}

impl Arena {
    fn tournament(self, registry: &Registry) -> Result<Tournament> {
        let (game, mut agents) = (registry.game(&self.game)?, Vec::new());
        for (name, spec) in self.agents {
            let name = match self.record {
                true => {
                    player_name(&name).map_err(|error| usage(format!("{error}; use `names`")))?
                }
                false => name,
            };
            if self.record && name == COMPUTER {
                return Err(usage(format!(
                    "`{COMPUTER}` is everyone's opponent; use other `names`"
                )));
            }
            agents.push((name, registry.agent(&game, &spec)?));
        }
        let learns = self.learn || agents.iter().any(|(_, plan)| plan.adapts());
        let mut tournament = Tournament::new(&game, agents, self.games, self.seed);
        tournament.learning = learns.then_some(Learning::new(self.match_length, self.history));
        tournament.sprt = self.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1 });
        tournament.keeps_records = self.record;
        tournament.check()?;
        Ok(tournament)
    }
}

fn shard(given: Option<&str>) -> Result<Option<Shard>> {
    given
        .map(|text| text.parse().map_err(|why| usage(format!("there is no shard {text}: {why}"))))
        .transpose()
}

fn of_arena(design: &Design, outcome: Outcome) -> Value {
    let (data, text) = (outcome.to_json(design), outcome.to_text(design));
    let records = Vec::from_iter(outcome.records.into_iter().map(|entry| entry.0));
    json!({"data": data, "text": text, "records": design.keeps_records.then(|| archive::write(&records))})
}

fn of_study(report: &Report) -> Result<Value> {
    let tables = report
        .tables()
        .into_iter()
        .map(|table| format!("\n{}\n{}", table.title, aligned(&table.rows)));
    let text = report.preamble() + "\n" + &String::from_iter(tables);
    Ok(json!({"data": report, "text": text, "files": report.files()?}))
}

#[pyfunction]
pub(crate) fn check_arena(parts: &Parts, settings: &str) -> Result<()> {
    guard(|| serde_json::from_str::<Arena>(settings)?.tournament(&parts.registry).map(drop))
}

#[pyfunction]
pub(crate) fn run_arena(
    py: Python<'_>,
    parts: Py<Parts>,
    settings: &str,
    shard: Option<&str>,
    pace: Pace,
) -> Result<String> {
    let (arena, shard): (Arena, _) = (serde_json::from_str(settings)?, self::shard(shard)?);
    run(py, pace, move |status| {
        let tournament = arena.tournament(&parts.get().registry)?;
        let design = tournament.design();
        status.total.store(design.games_of(shard.unwrap_or(Shard::WHOLE)), Relaxed);
        let watch = |_: &_| {
            status.done.fetch_add(1, Relaxed);
            Ok(())
        };
        Ok(match shard {
            Some(shard) => {
                serde_json::to_string(&tournament.run_shard(shard, Vec::new(), &watch)?)?
            }
            None => of_arena(&design, tournament.run(Vec::new(), &watch)?).to_string(),
        })
    })
}

#[pyfunction]
pub(crate) fn read_experiment(parts: &Parts, path: PathBuf) -> Result<String> {
    let usual =
        |named: Option<&Spec>| named.cloned().unwrap_or_else(|| parts.registry.first_game());
    guard(|| Ok(serde_json::to_string(&Experiment::read(&path, &parts.registry, &usual)?)?))
}

#[pyfunction]
pub(crate) fn stored_games(
    py: Python<'_>,
    parts: Py<Parts>,
    settings: &str,
    store: PathBuf,
) -> Result<String> {
    let experiment: Experiment = serde_json::from_str(settings)?;
    run(py, Pace::default(), move |status| {
        let registry = &parts.get().registry;
        let stored = experiment.stored(registry, &store, &|warning| status.note(warning))?;
        let text = serde_json::to_string(&stored)?;
        // A mistake is better found here than on a cluster.
        experiment.study(registry, stored)?;
        Ok(text)
    })
}

#[pyfunction]
pub(crate) fn run_experiment(
    py: Python<'_>,
    parts: Py<Parts>,
    settings: &str,
    stored: String,
    shard: Option<&str>,
    pace: Pace,
) -> Result<String> {
    let (experiment, shard): (Experiment, _) =
        (serde_json::from_str(settings)?, self::shard(shard)?);
    run(py, pace, move |status| {
        let registry = &parts.get().registry;
        let study = experiment.study(registry, serde_json::from_str(&stored)?)?;
        status.total.store(study.steps(shard.unwrap_or(Shard::WHOLE)), Relaxed);
        let tick = || _ = status.done.fetch_add(1, Relaxed);
        Ok(match shard {
            Some(shard) => serde_json::to_string(&study.run_shard(shard, registry, &tick)?)?,
            None => of_study(&study.run(registry, &tick)?)?.to_string(),
        })
    })
}

#[derive(FromPyObject)]
pub(crate) enum Given {
    Text(String),
    File(PathBuf),
}

#[pyfunction]
pub(crate) fn merge(py: Python<'_>, pieces: Vec<Given>) -> Result<String> {
    let read = |(number, given): (usize, Given)| {
        let (name, text) = match given {
            Given::Text(text) => (format!("piece {number}"), text),
            Given::File(path) => (path.display().to_string(), bluffkit_files::read_text(&path)?),
        };
        let piece =
            Piece::read(&text).map_err(|error| DataError::new_err(format!("{name}: {error}")))?;
        Ok((name, piece))
    };
    run(py, Pace::default(), move |_| {
        let merged = match shard::merge((1..).zip(pieces).map(read).collect::<Result<_>>()?)? {
            Merged::Arena(design, outcome) => of_arena(&design, outcome),
            Merged::Study(report) => of_study(&report)?,
            _ => Err(DataError::new_err("these shards are of no arena and no experiment"))?,
        };
        Ok(merged.to_string())
    })
}

#[pyfunction]
pub(crate) fn write_report(
    folder: PathBuf,
    files: Vec<(String, String)>,
    replace: bool,
) -> Result<PathBuf> {
    Ok(ReportFolder::prepare(&folder, &Report::FILES, replace)?.write(&files)?)
}

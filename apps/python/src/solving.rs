//! Solving games, and measuring agents.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bluffkit_core::Seed;
use bluffkit_core::text::aligned;
use bluffkit_lab::PoolHost;
use bluffkit_lab::report::Table;
use bluffkit_lab::solving::{self, ExploitReport, Opponent};
use bluffkit_solve::{Exploitation, PolicyTable, Resources, Settings, Tree};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;

use crate::errors::{Result, guard, usage};
use crate::game::Game;
use crate::parts::Parts;
use crate::running;

/// The threads, if they are limited, and the memory in MB.
type Limits = (Option<usize>, usize);

fn run<T: Send + 'static>(
    py: Python<'_>,
    (threads, memory_mb): Limits,
    work: impl FnOnce(&Resources) -> Result<T> + Send + 'static,
) -> Result<T> {
    running::run(py, (threads, None), move |_| {
        let host = PoolHost::default();
        let mut resources = Resources::new(&host, rayon::current_num_threads());
        resources.memory = memory_mb.saturating_mul(1 << 20);
        work(&resources)
    })
}

fn text(paragraphs: &[String], tables: &[Table]) -> String {
    let tables =
        tables.iter().map(|table| format!("{}\n{}", table.title, aligned(&table.rows).trim_end()));
    Vec::from_iter(paragraphs.iter().cloned().chain(tables)).join("\n\n")
}

fn save(path: &Path, table: &PolicyTable) -> Result<()> {
    Ok(bluffkit_files::write_whole(path, |out| out.write_all(&table.to_file()))?)
}

pub(crate) fn duration(minutes: Option<f64>) -> Result<Option<Duration>> {
    minutes.map(|minutes| Duration::try_from_secs_f64(60.0 * minutes).map_err(usage)).transpose()
}

#[derive(Deserialize)]
struct Request {
    method: String,
    target: Option<f64>,
    iterations: Option<u64>,
    minutes: Option<f64>,
    trembles: u64,
    seed: Seed,
    against: Option<String>,
    trust: f64,
}

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    parts: &Parts,
    game: &Game,
    request: &str,
    limits: Limits,
) -> Result<Solved> {
    let game = game.rules.clone();
    let (request, registry) = (serde_json::from_str::<Request>(request)?, parts.registry.clone());
    let mut settings = Settings::default();
    settings.method = request.method.parse().map_err(usage)?;
    settings.target = request.target;
    settings.iterations = request.iterations;
    settings.time = duration(request.minutes)?;
    settings.trembles = request.trembles;
    settings.seed = request.seed;
    run(py, limits, move |resources| {
        let solved = match request.against {
            Some(agent) => {
                let agent = &registry.agent(&game, &agent.parse()?)?;
                let opponent = Opponent { agent, trust: request.trust, plots_trade: true };
                solving::Solved::response(&game, &opponent, &settings, resources)
            }
            None => solving::Solved::equilibrium(&game, &settings, None, resources),
        };
        Ok(Solved(solved?))
    })
}

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct Solved(solving::Solved);

#[pymethods]
impl Solved {
    fn report(&self) -> String {
        json!({"data": self.0.report, "text": text(&self.0.summary(), &[])}).to_string()
    }

    fn strategy(&self) -> Option<Strategy> {
        let measured = self.0.measured()?;
        Some(Strategy {
            tree: measured.tree.clone(),
            strategy: Arc::new(measured.strategy.clone()),
        })
    }

    fn files(&self, py: Python<'_>) -> Result<Vec<(String, String)>> {
        py.detach(|| guard(|| Ok(self.0.files()?)))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        py.detach(|| guard(|| save(&path, &self.0.table())))
    }
}

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct Strategy {
    tree: Arc<Tree>,
    strategy: Arc<bluffkit_solve::Strategy>,
}

/// A report as JSON, the agent's strategy, and the best response.
type Exploited = (String, Strategy, Strategy);

fn exploited(tree: Arc<Tree>, agent: &bluffkit_core::Spec, found: Exploitation) -> Exploited {
    let report = ExploitReport::new(&tree, agent, &found);
    let [own, response] = [found.strategy, found.response]
        .map(|strategy| Strategy { tree: tree.clone(), strategy: strategy.into() });
    (
        json!({"text": text(&report.summary, &report.tables), "data": report}).to_string(),
        own,
        response,
    )
}

#[pymethods]
impl Strategy {
    fn game(&self) -> String {
        self.tree.game().spec().to_string()
    }

    fn situations(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| {
            guard(|| {
                let appraisal = self.strategy.appraise(&self.tree);
                let appraisal = appraisal
                    .ok_or_else(|| usage("the game is too large for its policy to be arrays"))?;
                Ok(serde_json::to_string(&appraisal.situations(usize::MAX))?)
            })
        })
    }

    /// The strategy with these weights, by each situation's key and each action's name.
    fn reweighted(&self, weights: HashMap<u64, HashMap<String, f64>>) -> Result<Strategy> {
        guard(|| {
            let strategy = bluffkit_solve::Strategy::from_fn(&self.tree, |seat, key, actions| {
                let weight = |&action| {
                    weights.get(&key.0)?.get(&self.tree.game().name(seat.into(), action)).copied()
                };
                actions.iter().map(|action| weight(action).unwrap_or(0.0)).collect()
            });
            Ok(Strategy { tree: self.tree.clone(), strategy: strategy.into() })
        })
    }

    fn exploit(&self, py: Python<'_>, limits: Limits) -> Result<Exploited> {
        let (tree, strategy) = (self.tree.clone(), self.strategy.clone());
        run(py, limits, move |resources| {
            let found = Exploitation::of(&tree, &strategy, resources)?;
            Ok(exploited(tree, &bluffkit_core::Spec::named("solution"), found))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        py.detach(|| guard(|| save(&path, &PolicyTable::new(&self.tree, &self.strategy))))
    }
}

#[pyfunction]
pub(crate) fn uniform(py: Python<'_>, game: &Game, limits: Limits) -> Result<Strategy> {
    let game = game.rules.clone();
    run(py, limits, move |resources| {
        let tree = Tree::compile(&game, resources)?;
        Ok(Strategy {
            strategy: bluffkit_solve::Strategy::uniform(&tree).into(),
            tree: tree.into(),
        })
    })
}

#[pyfunction]
pub(crate) fn can_measure(py: Python<'_>, game: &Game) -> Result<bool> {
    py.detach(|| guard(|| Ok(Tree::can_measure(&game.rules))))
}

#[pyfunction]
pub(crate) fn exploit(
    py: Python<'_>,
    parts: &Parts,
    game: &Game,
    agent: String,
    sampling: (Option<f64>, u64),
    limits: Limits,
) -> Result<Exploited> {
    let game = game.rules.clone();
    let (registry, time, seed) = (parts.registry.clone(), duration(sampling.0)?, Seed(sampling.1));
    run(py, limits, move |resources| {
        let agent = registry.agent(&game, &agent.parse()?)?;
        let tree = Tree::for_measuring(&game, resources)?;
        let found = bluffkit_solve::exploit(&tree, &agent, time, seed, resources)?;
        Ok(exploited(tree.into(), &agent.spec(), found))
    })
}

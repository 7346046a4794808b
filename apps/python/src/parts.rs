//! The parts that Python can name: the built-in ones, plugins' and its own.

use std::path::PathBuf;

use bluffkit_core::Registry;
use bluffkit_core::parts::{Kind, Part};
use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::errors::{Result, guard};
use crate::game::Game;
use crate::running::Status;
use crate::{agent, classifier};

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct Parts {
    pub(crate) registry: Registry,
}

/// A Python part's name, its maker, and a hash of its settings.
type PythonPart = (String, Py<PyAny>, String);

/// As an option the hash goes into records and shards, so that a merge notices another.
fn signed<In, Out>(part: Part<In, Out>, digest: &str) -> Part<In, Out> {
    part.option("digest", &json!(digest).to_string(), "a hash of its settings in Python")
}

#[pymethods]
impl Parts {
    #[new]
    fn new(
        py: Python<'_>,
        plugins: Vec<PathBuf>,
        agents: Vec<PythonPart>,
        profilers: Vec<PythonPart>,
    ) -> Result<Parts> {
        guard(|| {
            let (mut registry, status) =
                (bluffkit_files::registry(&bluffkit_parts::all())?, Status::default());
            bluffkit_files::plugins::load_all(&mut registry, &plugins, &|warning| {
                status.note(warning)
            })?;
            status.warn(py)?;
            if let Some(folder) = bluffkit_files::data_folder() {
                bluffkit_files::use_data_folder(&mut registry, &folder);
            }
            for (name, make, digest) in agents {
                registry.add_agent(signed(agent::part(&name, make), &digest))?;
            }
            for (name, fit, digest) in profilers {
                registry.add_profiler(signed(classifier::part(&name, fit), &digest))?;
            }
            Ok(Parts { registry })
        })
    }

    fn game(&self, py: Python<'_>, spec: &str) -> Result<Game> {
        py.detach(|| guard(|| Ok(Game::new(self.registry.game(&spec.parse()?)?))))
    }

    fn listing(&self) -> String {
        let kinds = Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Transport);
        let each = kinds.map(|kind| (format!("{kind}s"), json!(self.registry.list(kind))));
        json!(Map::from_iter(each)).to_string()
    }
}

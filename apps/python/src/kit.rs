//! The parts that Python can name: the built-in ones, plugins' and its own.

use std::path::PathBuf;

use bluffkit_core::Registry;
use bluffkit_core::parts::Kind;
use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::errors::{Result, guard};
use crate::game::Game;
use crate::running::Status;
use crate::{agent, classifier};

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct Kit {
    pub(crate) registry: Registry,
}

#[pymethods]
impl Kit {
    #[new]
    fn new(
        py: Python<'_>,
        plugins: Vec<PathBuf>,
        agents: Vec<(String, Py<PyAny>)>,
        profilers: Vec<(String, Py<PyAny>)>,
    ) -> Result<Kit> {
        guard(|| {
            let (mut registry, status) =
                (bluffkit_files::registry(&bluffkit_parts::all())?, Status::default());
            bluffkit_files::plugins::load_all(&mut registry, &plugins, &|own| status.note(own))?;
            status.warn(py)?;
            for (name, make) in agents {
                registry.add_agent(agent::part(&name, make))?;
            }
            for (name, fit) in profilers {
                registry.add_profiler(classifier::part(&name, fit))?;
            }
            Ok(Kit { registry })
        })
    }

    fn game(&self, py: Python<'_>, spec: &str) -> Result<Game> {
        py.detach(|| guard(|| Ok(Game::new(self.registry.game(&spec.parse()?)?))))
    }

    fn listing(&self) -> String {
        let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Transport);
        let each = kinds.map(|kind| (format!("{kind}s"), json!(self.registry.list(kind))));
        json!(Map::from_iter(each)).to_string()
    }
}

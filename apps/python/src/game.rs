//! A game with its options chosen.

use std::sync::{Arc, OnceLock};

use bluffkit_core::game::{Aids, Layout};
use bluffkit_core::text::suggest;
use bluffkit_core::{Ruleset, Seat, Seed};
use pyo3::prelude::*;

use crate::errors::{Result, guard, usage};
use crate::referee::Match;

#[pyclass(frozen, module = "bluffkit")]
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) rules: Ruleset,
    aids: Arc<OnceLock<Aids>>,
}

/// The names of some blocks of an encoding, or `None` for the usual ones.
pub(crate) type Blocks = Option<Vec<String>>;

impl Game {
    pub(crate) fn new(rules: Ruleset) -> Game {
        Game { rules, aids: Arc::default() }
    }

    pub(crate) fn aids(&self) -> &Aids {
        self.aids.get_or_init(|| self.rules.aids())
    }

    pub(crate) fn seat(&self, number: i64) -> Result<Seat> {
        let (id, seats) = (self.rules.id(), self.rules.seats());
        let seat = u8::try_from(number).ok().map(Seat).filter(|seat| seat.index() < seats);
        seat.ok_or_else(|| usage(format!("`{id}` has seats 0 to {}, not {number}", seats - 1)))
    }

    /// Each block's index and layout.
    pub(crate) fn layouts(&self, blocks: &Blocks) -> Result<Vec<(usize, &Layout)>> {
        let (id, all) = (self.rules.id(), &self.aids().layouts);
        if all.is_empty() {
            return Err(usage(format!("`{id}` has no encoding for learners")));
        }
        let named = |name: &String| {
            all.iter().enumerate().find(|(_, layout)| layout.name == *name).ok_or_else(|| {
                let hint = suggest(name, all.iter().map(|layout| layout.name.as_str()));
                usage(format!("`{id}` has no block `{name}`; {hint}"))
            })
        };
        match blocks {
            Some(names) if names.is_empty() => Err(usage("`blocks` names no block")),
            Some(names) => names.iter().map(named).collect(),
            None => Ok(all.iter().enumerate().filter(|(_, layout)| layout.usual).collect()),
        }
    }

    fn columns(&self, blocks: &Blocks, of: fn(&Layout) -> &Vec<String>) -> Result<Vec<String>> {
        guard(|| {
            Ok(self.layouts(blocks)?.into_iter().flat_map(|block| of(block.1).clone()).collect())
        })
    }
}

/// A seed from Python, or else a fresh one.
pub(crate) fn seed(py: Python<'_>, given: Option<Bound<'_, PyAny>>) -> Result<Seed> {
    let given = match given {
        Some(given) => given,
        None => py.import("secrets")?.call_method1("randbits", (64,))?,
    };
    Ok(Seed(py.import("bluffkit._checks")?.call_method1("seed_of", (given,))?.extract()?))
}

#[pymethods]
impl Game {
    #[getter]
    fn name(&self) -> &str {
        self.rules.id()
    }

    #[getter]
    fn spec(&self) -> String {
        self.rules.spec().to_string()
    }

    #[getter]
    fn title(&self) -> &str {
        &self.rules.info().title
    }

    #[getter]
    fn rules(&self) -> &str {
        &self.rules.info().rules_text
    }

    #[getter]
    fn seats(&self) -> Vec<String> {
        self.rules.info().seats.clone()
    }

    #[getter]
    fn blocks(&self) -> Result<Vec<String>> {
        guard(|| Ok(self.aids().layouts.iter().map(|layout| layout.name.clone()).collect()))
    }

    #[getter]
    fn action_count(&self) -> Result<Option<u32>> {
        guard(|| Ok(self.aids().numbers))
    }

    #[pyo3(signature = (blocks = None))]
    fn observation_names(&self, blocks: Blocks) -> Result<Vec<String>> {
        self.columns(&blocks, |layout| &layout.inputs)
    }

    #[pyo3(signature = (blocks = None))]
    fn action_feature_names(&self, blocks: Blocks) -> Result<Vec<String>> {
        self.columns(&blocks, |layout| &layout.keys)
    }

    #[pyo3(signature = (seed = None))]
    fn start(&self, py: Python<'_>, seed: Option<Bound<'_, PyAny>>) -> Result<Match> {
        guard(|| Match::new(py, self, self::seed(py, seed)?))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.rules.spec() == other.rules.spec()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.spec().into_pyobject(py)?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("bluffkit._pickling")?.call_method1("of_game", (self.spec(),))
    }

    fn __repr__(&self) -> String {
        format!("<Game {}>", self.rules.spec().brief())
    }
}

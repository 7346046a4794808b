//! A Python classifier as a profiler.

use std::sync::Arc;

use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::Schema;
use bluffkit_learn::Dataset;
use bluffkit_learn::batch::{self, Classifier, Learner};
use ndarray::{Array2, ArrayView1, Axis};
use numpy::{IntoPyArray, PyReadonlyArray2, ToPyArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::call_back;

/// `fit` takes rows, their labels and the number of labels, and returns a function from rows to scores.
pub(crate) fn part(name: &str, fit: Py<PyAny>) -> ProfilerPart {
    let fit = Callback { part: format!("profiler `{name}`").into(), function: Arc::new(fit) };
    batch::part(
        name,
        "A classifier that is written in Python",
        "standard",
        move |_| Ok(fit.clone()),
    )
}

#[derive(Clone)]
struct Callback {
    part: Arc<str>,
    function: Arc<Py<PyAny>>,
}

impl Learner for Callback {
    fn fit(&self, data: Dataset) -> Box<dyn Classifier> {
        let shape = (data.truth().len(), data.features());
        let rows = Array2::from_shape_fn(shape, |(row, column)| data.row(row)[column]);
        let truth = Vec::from_iter(data.truth().iter().map(|label| i64::from(label.0)));
        let fitted = call_back(&self.part, |py| {
            self.function.call1(py, (rows.into_pyarray(py), truth.into_pyarray(py), data.labels()))
        });
        Box::new(Callback { part: self.part.clone(), function: Arc::new(fitted) })
    }
}

impl Classifier for Callback {
    fn score(&self, row: &[f32], scores: &mut [f32]) {
        let mut all = Array2::zeros((1, scores.len()));
        self.score_all(&ArrayView1::from(row).insert_axis(Axis(0)).to_owned(), &mut all);
        scores.iter_mut().zip(all).for_each(|(score, value)| *score = value);
    }

    fn score_all(&self, rows: &Array2<f32>, scores: &mut Array2<f32>) {
        call_back(&self.part, |py| {
            let found = self.function.bind(py).call1((rows.to_pyarray(py),))?;
            let found: PyReadonlyArray2<'_, f32> = found.extract()?;
            if found.as_array().dim() != scores.dim() {
                return Err(PyValueError::new_err("it gave no score for each row and label"));
            }
            scores.assign(&found.as_array());
            Ok(())
        })
    }

    fn describe(&self, _: &Schema) -> String {
        "It is written in Python.".into()
    }
}

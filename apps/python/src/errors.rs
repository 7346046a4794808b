//! From Rust's errors and panics to Python's exceptions, and from a callback's exception back out.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bluffkit_core::records::RecordError;
use bluffkit_core::{Broken, PartError, WireError};
use bluffkit_files::FileError;
use bluffkit_lab::shard::MergeError;
use bluffkit_lab::{LabError, Workers};
use bluffkit_solve::SolveError;
use bluffkit_store::StoreError;
use pyo3::exceptions::PyException;
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::running;

import_exception!(bluffkit.errors, DataError);
import_exception!(bluffkit.errors, IllegalAction);
import_exception!(bluffkit.errors, PartFailed);
import_exception!(bluffkit.errors, Stopped);
import_exception!(bluffkit.errors, UsageError);

/// An exception, which any of our errors turns into.
pub(crate) struct Exception(PyErr);

pub(crate) type Result<T, E = Exception> = std::result::Result<T, E>;

pub(crate) fn usage(cause: impl Display) -> Exception {
    Exception(UsageError::new_err(cause.to_string()))
}

pub(crate) fn illegal(cause: impl Display) -> Exception {
    Exception(IllegalAction::new_err(cause.to_string()))
}

pub(crate) fn failed(cause: impl Display) -> Exception {
    Exception(PartFailed::new_err(cause.to_string()))
}

pub(crate) fn data(cause: impl Display) -> Exception {
    Exception(DataError::new_err(cause.to_string()))
}

macro_rules! into_exception {
    ($($kind:ty => $make:expr),* $(,)?) => {
        $(impl From<$kind> for Exception {
            fn from(error: $kind) -> Exception {
                $make(error)
            }
        })*
    };
}

into_exception! {
    PyErr => Exception,
    PartError => usage,
    serde_json::Error => |error: serde_json::Error| {
        let text = error.to_string();
        usage(text.rsplit_once(" at line ").map_or(&*text, |halves| halves.0))
    },
    WireError => failed,
    MergeError => data,
    RecordError => data,
    StoreError => data,
    LabError => |error| match error {
        LabError::Stopped => Exception(Stopped::new_err("the run was stopped")),
        LabError::Part(_) | LabError::Design(_) => usage(error),
        LabError::Record(_) => data(error),
        _ => failed(error),
    },
    SolveError => |error| match error {
        SolveError::Stopped => LabError::Stopped.into(),
        SolveError::Agent { .. } | SolveError::Rules(_) => failed(error),
        _ => usage(error),
    },
    FileError => |error| match error {
        FileError::Lab(error) => error.into(),
        FileError::Part(_) | FileError::Usage(_) => usage(error),
        FileError::Occupied(_) => data(format!("{error}; `replace=True` replaces them")),
        _ => data(error),
    },
}

impl From<Exception> for PyErr {
    fn from(Exception(error): Exception) -> PyErr {
        error
    }
}

/// Does work that calls parts. One that breaks or panics gives an exception.
pub(crate) fn guard<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| match cause.downcast() {
        Ok(exception) => Err(*exception),
        Err(other) => Broken::catch_all(|| resume_unwind(other)).map_err(failed),
    })
}

/// Calls a part that is written in Python. Its exception stops the run, and unwinds to [`guard`].
pub(crate) fn call_back<T>(part: &str, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    let wrap = |py: Python<'_>, cause: PyErr| {
        if !cause.is_instance_of::<PyException>(py) {
            return cause;
        }
        let error = PartFailed::new_err(format!("{part} failed: {cause}"));
        error.set_cause(py, Some(cause));
        error
    };
    let called = Workers::go_on().map_err(Exception::from).and_then(|()| {
        Python::attach(|py| {
            call(py).map_err(|cause| {
                let error = wrap(py, cause);
                running::fail(error.clone_ref(py));
                Exception(error)
            })
        })
    });
    called.unwrap_or_else(|exception| resume_unwind(Box::new(exception)))
}

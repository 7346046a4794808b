//! Long work on other threads, while the caller's waits without the GIL and minds Ctrl-C.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use bluffkit_lab::Workers;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::errors::{Result, guard, usage};

const POLL: Duration = Duration::from_millis(50);
/// How long stopped work is waited for. Only a callback that is blocked in C takes longer.
const GRACE: Duration = Duration::from_secs(3);

thread_local! {
    /// On a worker, where a callback's exception goes.
    static FAILURES: OnceCell<Sender<PyErr>> = const { OnceCell::new() };
}

/// Ends the run that this thread works for, if any, with an exception.
pub(crate) fn fail(error: PyErr) {
    FAILURES.with(|own| own.get().map(|failures| failures.send(error).is_ok()));
}

/// What the work tells its caller meanwhile.
#[derive(Default)]
pub(crate) struct Status {
    pub(crate) done: AtomicUsize,
    pub(crate) total: AtomicUsize,
    notes: Mutex<Vec<String>>,
    /// Python's names for the workers.
    threads: OnceLock<Vec<u64>>,
}

impl Status {
    /// Has the caller give a warning.
    pub(crate) fn note(&self, message: &str) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(message.into());
    }

    pub(crate) fn warn(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *self.notes.lock().unwrap_or_else(PoisonError::into_inner));
        notes
            .iter()
            .try_for_each(|own| py.import("warnings")?.call_method1("warn", (own,)).map(drop))
    }

    /// Raises an exception in every callback that is running.
    fn interrupt(&self, py: Python<'_>) -> PyResult<()> {
        let ctypes = py.import("ctypes")?;
        let kind = ctypes.call_method1("py_object", (py.get_type::<PyKeyboardInterrupt>(),))?;
        for thread in self.threads.get().into_iter().flatten() {
            let arguments = (ctypes.call_method1("c_ulong", (thread,))?, &kind);
            ctypes.getattr("pythonapi")?.call_method1("PyThreadState_SetAsyncExc", arguments)?;
        }
        Ok(())
    }
}

/// How many threads to use, and what to tell of progress.
#[derive(Default, FromPyObject)]
pub(crate) struct Pace(Option<usize>, Option<Py<PyAny>>);

pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    Pace(threads, progress): Pace,
    work: impl FnOnce(&Status) -> Result<T> + Send + 'static,
) -> Result<T> {
    if threads.is_some_and(|count| !(1..=1024).contains(&count)) {
        return Err(usage("`threads` must be from 1 to 1024"));
    }
    let (workers, status) = (Workers::new(threads)?, Arc::new(Status::default()));
    let ((ended, mut end), (failed, failures), shared) = (channel(), channel(), status.clone());
    workers.start(move || {
        let enlist = |_: rayon::BroadcastContext<'_>| {
            FAILURES.with(|own| own.set(failed.clone()).is_ok());
            Python::attach(|py| py.import("threading")?.call_method0("get_ident")?.extract())
        };
        shared.threads.set(rayon::broadcast(enlist).into_iter().flatten().collect()).ok();
        ended.send(guard(|| work(&shared))).ok();
    });
    let mut told = 0;
    let mut watch = || loop {
        let result = wait(py, &mut end);
        // The first failure is the cause of any other.
        failures.try_recv().map_or(Ok(()), Err)?;
        status.warn(py)?;
        let done = status.done.load(Relaxed);
        if let Some(progress) =
            progress.as_ref().filter(|_| std::mem::replace(&mut told, done) != done)
        {
            progress.call1(py, (done, status.total.load(Relaxed)))?;
        }
        if let Some(result) = result {
            return result;
        }
        py.check_signals()?;
        Workers::go_on()?;
    };
    let result = watch();
    if result.is_err() {
        workers.stop();
        let began = Instant::now();
        while Arc::strong_count(&status) > 1 && began.elapsed() < GRACE {
            status.interrupt(py)?;
            py.detach(|| std::thread::sleep(POLL / 10));
        }
    }
    result
}

fn wait<T: Send>(py: Python<'_>, end: &mut Receiver<T>) -> Option<T> {
    py.detach(move || end.recv_timeout(POLL).ok())
}

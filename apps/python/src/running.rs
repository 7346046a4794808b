//! Long work on other threads, while the caller's waits without the GIL and minds Ctrl-C.

use std::cell::OnceCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

use bluffkit_lab::{LabError, Workers};
use pyo3::exceptions::{PyKeyboardInterrupt, PySystemExit};
use pyo3::prelude::*;

use crate::errors::{Result, guard};

const POLL: Duration = Duration::from_millis(50);
/// How long stopped work is waited for. Only a callback that is blocked in C takes longer.
const GRACE: Duration = Duration::from_secs(3);

thread_local! {
    /// On a worker, where a callback's exception goes.
    static FAILURES: OnceCell<Sender<PyErr>> = const { OnceCell::new() };
}

/// Ends the run that this thread works for, if any, with an exception.
pub(crate) fn fail(error: PyErr) {
    FAILURES.with(|cell| cell.get().map(|failures| failures.send(error).is_ok()));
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
        notes.iter().try_for_each(|warning| {
            py.import("warnings")?.call_method1("warn", (warning,)).map(drop)
        })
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
pub(crate) type Pace = (Option<usize>, Option<Py<PyAny>>);

struct Run {
    workers: Workers,
    /// The work shares it until it has ended.
    status: Arc<Status>,
    is_stopped: AtomicBool,
}

static RUNS: Mutex<Vec<Weak<Run>>> = Mutex::new(Vec::new());
static IS_EXITING: AtomicBool = AtomicBool::new(false);

impl Run {
    fn stop(&self, py: Python<'_>) -> PyResult<()> {
        self.is_stopped.store(true, Relaxed);
        self.workers.stop();
        let began = Instant::now();
        while Arc::strong_count(&self.status) > 1 && began.elapsed() < GRACE {
            self.status.interrupt(py)?;
            py.detach(|| std::thread::sleep(POLL / 10));
        }
        Ok(())
    }

    fn go_on(&self) -> Result<()> {
        match (IS_EXITING.load(Relaxed), self.is_stopped.load(Relaxed)) {
            (true, _) => Err(PySystemExit::new_err(()).into()),
            (_, true) => Err(LabError::Stopped.into()),
            _ => Ok(Workers::go_on()?),
        }
    }
}

/// Stops every run. It must be called at exit, since Python would then end a worker that is in a
/// callback in a way that aborts the process.
#[pyfunction]
pub(crate) fn stop(py: Python<'_>, exiting: bool) -> PyResult<()> {
    IS_EXITING.fetch_or(exiting, Relaxed);
    let runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    runs.iter().filter_map(Weak::upgrade).try_for_each(|run| run.stop(py))
}

pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    (threads, progress): Pace,
    work: impl FnOnce(&Arc<Status>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (status, is_stopped) = Default::default();
    let run = Arc::new(Run { workers: Workers::new(threads)?, status, is_stopped });
    run.go_on()?;
    let mut runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    runs.retain(|run| run.strong_count() > 0);
    runs.push(Arc::downgrade(&run));
    drop(runs);

    let ((ended, mut end), (failed, failures), shared) = (channel(), channel(), run.status.clone());
    run.workers.start(move || {
        let enlist = |_: rayon::BroadcastContext<'_>| {
            FAILURES.with(|cell| cell.set(failed.clone()).is_ok());
            Python::attach(|py| py.import("threading")?.call_method0("get_ident")?.extract())
        };
        shared.threads.set(rayon::broadcast(enlist).into_iter().flatten().collect()).ok();
        ended.send(guard(|| work(&shared))).ok();
    });
    let mut told = 0;
    let mut watch = || loop {
        let result = wait(py, &mut end);
        run.go_on()?;
        // The first failure is the cause of any other.
        failures.try_recv().map_or(Ok(()), Err)?;
        run.status.warn(py)?;
        let done = run.status.done.load(Relaxed);
        if let Some(progress) =
            progress.as_ref().filter(|_| std::mem::replace(&mut told, done) != done)
        {
            progress.call1(py, (done, run.status.total.load(Relaxed)))?;
        }
        if let Some(result) = result {
            return result;
        }
        py.check_signals()?;
    };
    watch().or_else(|error| run.stop(py).map_err(Into::into).and(Err(error)))
}

fn wait<T: Send>(py: Python<'_>, end: &mut Receiver<T>) -> Option<T> {
    py.detach(move || end.recv_timeout(POLL).ok())
}

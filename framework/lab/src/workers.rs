//! A pool of threads whose work can be stopped.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::LabError;

thread_local! {
    /// Set on the threads of [`Workers`].
    static STOPPING: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Threads for arenas and studies, which end with [`LabError::Stopped`] soon after they are told to.
pub struct Workers {
    pool: rayon::ThreadPool,
    stopping: Arc<AtomicBool>,
}

impl Workers {
    /// So many threads, or with `None` one for each core.
    pub fn new(threads: Option<usize>) -> Result<Workers, LabError> {
        let stopping = Arc::new(AtomicBool::new(false));
        let shared = stopping.clone();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .stack_size(8 << 20)
            .start_handler(move |_| STOPPING.with(|cell| drop(cell.set(shared.clone()))))
            .build();
        let pool = pool.map_err(|error| LabError::Design(format!("no threads: {error}")))?;
        Ok(Workers { pool, stopping })
    }

    /// Starts some work on them, and returns at once. It must not panic.
    pub fn start(&self, work: impl FnOnce() + Send + 'static) {
        self.pool.spawn(work);
    }

    /// Stops all their work, for good.
    pub fn stop(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    /// Fails if this thread is one of some workers that were stopped. Long work calls it often.
    pub fn go_on() -> Result<(), LabError> {
        match STOPPING.with(|cell| cell.get().is_some_and(|flag| flag.load(Ordering::Relaxed))) {
            true => Err(LabError::Stopped),
            false => Ok(()),
        }
    }
}

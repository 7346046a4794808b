//! The clock and threads that the core borrows.

use std::time::Duration;

/// A piece of work that may run on another thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// What the program around the core lends it, since the core has no clock and starts no thread.
pub trait Host: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// The time that all the program's threads have worked, since any fixed moment.
    fn cpu_time(&self) -> Duration {
        self.now()
    }

    /// Runs the jobs, side by side if it can, and returns when all are done.
    fn run_all(&self, jobs: Vec<Job<'_>>) {
        jobs.into_iter().for_each(|job| job());
    }

    /// How much of its time for a move an agent may take. A busy host gives less.
    fn allow(&self, wanted: Duration) -> Duration {
        wanted
    }

    /// Whether the user has asked for the work to stop.
    fn is_stopping(&self) -> bool {
        false
    }
}

/// A [`Host`] whose time stands still. It suits only agents with a budget of nodes.
pub struct NoClock;

impl Host for NoClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

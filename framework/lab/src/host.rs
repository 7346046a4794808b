//! The operating system's clock and threads.

use std::time::{Duration, Instant};

use bluffkit_core::playing::{Host, Job};

use crate::Workers;

/// A [`Host`] with a real clock, which gives each job a thread.
#[derive(Clone, Copy, Debug)]
pub struct NativeHost(Instant);

impl Default for NativeHost {
    fn default() -> NativeHost {
        NativeHost(Instant::now())
    }
}

impl Host for NativeHost {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn is_stopping(&self) -> bool {
        Workers::go_on().is_err()
    }

    fn run_all(&self, mut jobs: Vec<Job<'_>>) {
        std::thread::scope(|scope| {
            let for_this_thread = jobs.pop();
            let others: Vec<_> = jobs.into_iter().map(|job| scope.spawn(job)).collect();
            for_this_thread.into_iter().for_each(|job| job());
            // Joining by hand passes on why a part broke, where the scope would only say that one did.
            for other in others {
                other.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
            }
        });
    }
}

/// A [`Host`] whose jobs share the current thread pool, for work that has no deadline.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolHost(NativeHost);

impl Host for PoolHost {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn cpu_time(&self) -> Duration {
        cpu_time::ProcessTime::now().as_duration()
    }

    fn is_stopping(&self) -> bool {
        self.0.is_stopping()
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        rayon::scope(|scope| jobs.into_iter().for_each(|job| scope.spawn(|_| job())));
    }
}

//! Sharing the machine's cores between many games.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use bluffkit_core::playing::{Host, Job};
use bluffkit_lab::NativeHost;

/// A host that cuts thinking short when requests outnumber cores. If each search kept its whole
/// time, more would only pile up: none would get more work done, and every answer would wait.
pub(super) struct SharedHost {
    machine: NativeHost,
    cores: u32,
    requests: AtomicU32,
}

/// Counts as one request until it is dropped.
pub(super) struct RequestGuard<'a>(&'a SharedHost);

impl SharedHost {
    pub(super) fn new() -> SharedHost {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get) as u32;
        SharedHost { machine: NativeHost::default(), cores, requests: AtomicU32::new(0) }
    }

    pub(super) fn begin_request(&self) -> RequestGuard<'_> {
        self.requests.fetch_add(1, Relaxed);
        RequestGuard(self)
    }
}

impl Drop for RequestGuard<'_> {
    fn drop(&mut self) {
        self.0.requests.fetch_sub(1, Relaxed);
    }
}

impl Host for SharedHost {
    fn now(&self) -> Duration {
        self.machine.now()
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        self.machine.run_all(jobs);
    }

    fn allow(&self, wanted: Duration) -> Duration {
        wanted / self.requests.load(Relaxed).div_ceil(self.cores).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_cut_only_while_requests_outnumber_cores() {
        let host = SharedHost { cores: 2, ..SharedHost::new() };
        let allowed = || host.allow(Duration::from_millis(600)).as_millis();
        let mut guards = Vec::from_iter((0..6).map(|_| host.begin_request()));
        assert_eq!(allowed(), 200);
        guards.truncate(2);
        assert_eq!(allowed(), 600);
    }
}

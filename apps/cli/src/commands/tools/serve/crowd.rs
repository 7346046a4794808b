//! Sharing the machine's cores between many games.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use bluffkit_core::playing::{Host, Job};
use bluffkit_lab::NativeHost;

/// A host that cuts thinking short when requests outnumber cores. If each search kept its whole
/// time, more would only pile up: none would get more work done, and every answer would wait.
pub(super) struct Crowd {
    machine: NativeHost,
    cores: u32,
    requests: AtomicU32,
}

/// Counts as one request until it is dropped.
pub(super) struct Ticket<'a>(&'a Crowd);

impl Crowd {
    pub(super) fn new() -> Crowd {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get) as u32;
        Crowd { machine: NativeHost::default(), cores, requests: AtomicU32::new(0) }
    }

    pub(super) fn join(&self) -> Ticket<'_> {
        self.requests.fetch_add(1, Relaxed);
        Ticket(self)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.0.requests.fetch_sub(1, Relaxed);
    }
}

impl Host for Crowd {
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
        let crowd = Crowd { cores: 2, ..Crowd::new() };
        let allowed = || crowd.allow(Duration::from_millis(600)).as_millis();
        let mut tickets = Vec::from_iter((0..6).map(|_| crowd.join()));
        assert_eq!(allowed(), 200);
        tickets.truncate(2);
        assert_eq!(allowed(), 600);
    }
}

//! The time, for a program that runs its own matches.

use std::time::{Duration, Instant};

use bluffkit_core::playing::Host;

/// Lends a match the system's clock. Agents think on the caller's thread; `lab::NativeHost` lends
/// them more.
#[derive(Clone, Copy, Debug)]
pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> SystemClock {
        SystemClock(Instant::now())
    }
}

impl Host for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

//! The deadlines of a request.

use std::time::{Duration, Instant};

/// The times that one request allows.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) began: Instant,
    /// When the agent is to stop thinking, and when it is no longer waited for.
    pub(super) deadline: Instant,
    pub(super) cutoff: Instant,
    /// When to stop thinking ahead, if no other request has come.
    pub(super) expiry: Instant,
}

pub(super) fn until(moment: Instant) -> Duration {
    moment.saturating_duration_since(Instant::now())
}

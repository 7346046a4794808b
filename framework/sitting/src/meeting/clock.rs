//! A clock that runs on while the device sleeps.

use std::time::Duration;

use crate::Venue;

/// The date is in whole seconds and gets small corrections, so it may gain this much without a sleep.
const SLACK: Duration = Duration::from_secs(2);

/// A system's steady clock stops when the device is suspended. The date does not, so what that
/// gains between two readings is added.
#[derive(Default)]
pub(super) struct Clock {
    /// The steady clock and the date, when they were last read.
    last: Option<(Duration, i64)>,
    slept: Duration,
}

impl Clock {
    pub(super) fn now(&mut self, venue: &Venue) -> Duration {
        let (steady, date) = (venue.host.now(), (venue.date)());
        if let Some((earlier, earlier_date)) = self.last.replace((steady, date)) {
            let by_date = Duration::from_secs(date.saturating_sub(earlier_date).max(0) as u64);
            let gained = by_date.saturating_sub(steady.saturating_sub(earlier));
            if gained > SLACK {
                self.slept += gained;
            }
        }
        steady + self.slept
    }
}

//! This device's own absences: a restart, or a sleep.
//!
//! The other device may have claimed the game meanwhile, and may never be heard from again. So until
//! the two have been in touch this one cannot claim, and when they are it accepts that claim.

use std::time::Duration;

use crate::connection::SILENCE;

/// How long a link must stay up for all that was said in an absence to have come. A connection that
/// died during a sleep seems to be up for [`SILENCE`].
const CATCHING_UP: Duration = SILENCE.saturating_mul(2);

/// What is left of this device's last absence, towards one other device.
#[derive(Clone, Copy, Default)]
pub(crate) struct Absence {
    /// Whether the two have not been in touch since.
    pub(crate) bars_claim: bool,
    /// Until it has caught up, how long the link has been up for.
    linked: Option<Duration>,
}

impl Absence {
    pub(crate) const JUST_ENDED: Absence =
        Absence { bars_claim: true, linked: Some(Duration::ZERO) };

    /// Whether what was sent during it may still be on its way.
    pub(crate) fn is_catching_up(&self) -> bool {
        self.linked.is_some()
    }

    pub(crate) fn pass(&mut self, elapsed: Duration, is_linked: bool) {
        self.linked =
            self.linked.map(|so_far| if is_linked { so_far + elapsed } else { Duration::ZERO });
        if self.linked.is_some_and(|so_far| so_far > CATCHING_UP) {
            *self = Absence::default();
        }
    }
}

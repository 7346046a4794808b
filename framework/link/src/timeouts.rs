//! How long another device may keep this one waiting.

use std::time::Duration;

use bluffkit_core::records::Ending;

use crate::absence::Absence;
use crate::journal::{Entry, Loss};
use crate::series::Mailbox;
use crate::{Link, LinkError};

/// A device that is in reach has this long to open a label, or to end a game.
const OVERDUE: Duration = Duration::from_secs(30);
/// A player may think for this many times as long as they may be away.
const THINKING: u32 = 10;

#[derive(Default)]
pub(crate) struct Timeouts {
    limit: Duration,
    /// By tie, since when it has had no connection.
    pub(crate) lost: Vec<Option<Duration>>,
    /// The length of the journal when the game last moved.
    entries: usize,
    /// The time since then, and how much of it the link has been up for without a break.
    waited: Duration,
    waited_linked: Duration,
}

impl Timeouts {
    pub(crate) fn new(limit: Duration) -> Timeouts {
        Timeouts { limit, ..Timeouts::default() }
    }
}

impl Link {
    pub(crate) fn keep_time(&mut self, elapsed: Duration) {
        let is_paused = self.is_paused();
        let (Some(series), timeouts) = (&mut self.shared.series, &mut self.timeouts) else {
            return;
        };
        timeouts.lost.resize(series.mailboxes.len(), None);
        if std::mem::replace(&mut timeouts.entries, series.journal.entries.len())
            != timeouts.entries
        {
            (timeouts.waited, timeouts.waited_linked) = Default::default();
        }
        // A long gap is this device's own sleep.
        let elapsed = elapsed.min(Duration::from_secs(1));
        timeouts.waited = if is_paused { Duration::ZERO } else { timeouts.waited + elapsed };
        self.shared.absences.resize(series.mailboxes.len(), Absence::default());
        for (absence, lost) in self.shared.absences.iter_mut().zip(&timeouts.lost) {
            absence.pass(elapsed, lost.is_none());
        }
        // The other device began to count a little earlier, when it sent its move.
        let has_turn = series.running().is_some_and(|game| game.round.has_turn());
        self.shared.is_stalling = has_turn && timeouts.waited >= (THINKING - 1) * timeouts.limit;
        timeouts.waited_linked =
            timeouts.lost[0].map_or(timeouts.waited_linked + elapsed, |_| Duration::ZERO);
        if timeouts.waited_linked > OVERDUE
            && series.running().is_some_and(|game| game.round.is_owed())
        {
            series.enter(Entry::Lost(0, Loss::Overdue));
        }
        let is_away =
            timeouts.lost[0].is_some_and(|since| self.now.saturating_sub(since) > timeouts.limit);
        if is_away && series.current.is_none() {
            self.shared.failure.get_or_insert(LinkError::Gone);
        }
    }

    /// The tie that has kept the game waiting for too long, and how.
    fn culprit(&self) -> Option<(usize, Loss)> {
        let series = self.shared.series.as_ref().filter(|_| !self.is_paused())?;
        let game = series.current.as_ref().filter(|game| game.output.record.is_none())?;
        let Timeouts { limit, waited, ref lost, .. } = self.timeouts;
        let is_away = |(lost, mailbox): (&Option<Duration>, &Mailbox)| {
            !mailbox.is_gone && lost.is_some_and(|at| self.now.saturating_sub(at) >= limit)
        };
        match lost.iter().zip(&series.mailboxes).position(is_away) {
            Some(tie) => Some((tie, Loss::Absent)),
            // Dropping the link again and again does not put an opening off.
            None if game.round.is_owed() && waited >= limit => Some((0, Loss::Absent)),
            None => game
                .round
                .awaited()
                .filter(|_| waited >= THINKING * limit)
                .map(|tie| (tie, Loss::Stalled)),
        }
    }

    /// Whether this device was itself away, and has not reached that tie since. A claim after its
    /// own resignation is still allowed, since that records its loss.
    fn is_barred(&self, tie: usize) -> bool {
        self.shared.absences.get(tie).is_some_and(|absence| absence.bars_claim)
            && self.seated().is_some_and(|seated| !seated.has_resigned)
    }

    pub(crate) fn claimable(&self) -> Option<(usize, Loss)> {
        self.culprit().filter(|&(tie, _)| !self.is_barred(tie))
    }

    /// Whether another device has been away for longer than this one's patience, or has thought about
    /// one action for ten times as long. A device that has slept or been restarted cannot claim until
    /// it has reached the other again.
    pub fn may_claim(&self) -> bool {
        self.claimable().is_some()
    }

    /// How a claim would end the game, if one may be made.
    pub fn claimed_ending(&self) -> Option<Ending> {
        let (tie, _) = self.claimable()?;
        let game = self.shared.series.as_ref()?.current.as_ref()?;
        Some(match game.seat.filter(|_| game.has_resigned) {
            Some(own) => Ending::Resigned(own),
            None => game.round.seat_of(tie).map_or(Ending::Adjourned, Ending::Abandoned),
        })
    }

    /// Whether its patience has run out, but it cannot claim because it was away itself.
    pub fn is_stranded(&self) -> bool {
        self.culprit().is_some() && !self.may_claim()
    }

    /// Ends the game against that device, if it [may](Link::may_claim). A resignation that the other
    /// has not heard of stands.
    pub fn claim(&mut self) {
        if let Some((tie, loss)) = self.claimable() {
            self.enter(Entry::Lost(tie as u8, loss));
            self.shared.news = None;
        }
    }
}

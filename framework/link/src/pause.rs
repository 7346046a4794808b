//! A pause that everyone has agreed to. While it lasts, the game cannot be claimed from anyone.

use bluffkit_core::Wire;

use crate::Link;
use crate::journal::Entry;
use crate::message::PAUSE;

/// After a day the usual patience holds again, so that a game cannot be put off for ever.
const LONGEST_SECONDS: i64 = 24 * 60 * 60;

/// Who has asked for a pause. The host decides when all have.
#[derive(Default)]
pub(crate) struct Wishes {
    pub(crate) own: bool,
    /// On a host, the guests' ties.
    pub(crate) guests: Vec<usize>,
    /// On a host, whether someone has just asked to play on.
    is_withdrawn: bool,
}

impl Wishes {
    pub(crate) fn hear(&mut self, tie: usize, content: &[u8]) {
        match bool::decode(content) {
            Ok(true) if !self.guests.contains(&tie) => self.guests.push(tie),
            Ok(false) => self.is_withdrawn = true,
            _ => {}
        }
    }
}

impl Link {
    /// Asks for a pause, or agrees to one. It begins when every person at the table has.
    pub fn pause(&mut self) {
        self.wish(true);
    }

    /// Refuses a pause, or ends one. That needs everyone to be in reach.
    pub fn play_on(&mut self) {
        self.wish(false);
    }

    /// Whether the game in progress is paused.
    pub fn is_paused(&self) -> bool {
        self.paused_until().is_some()
    }

    fn paused_until(&self) -> Option<i64> {
        let current = self.shared.series.as_ref()?.current.as_ref()?;
        current.paused_until.filter(|_| current.output.record.is_none())
    }

    fn wish(&mut self, wants_pause: bool) {
        self.shared.wishes.own = wants_pause;
        if self.is_host() {
            self.shared.wishes.is_withdrawn = !wants_pause;
            return;
        }
        let tied = self.pool.connections.iter_mut().filter(|its| its.tie().is_some());
        for connection in tied.filter(|its| its.is_live()) {
            connection.channel.send(&[&[PAUSE], &wants_pause.to_wire()[..]].concat());
        }
    }

    pub(crate) fn end_pause_if_due(&mut self) {
        if self.paused_until().is_some_and(|until| self.date() >= until) {
            self.enter(Entry::Pause(None));
        }
    }

    /// Begins or ends a pause, by the wishes on a host and by the host's word on a guest.
    pub(crate) fn settle_pause(&mut self) {
        self.shared.follow_roster();
        let is_running = self.seated().is_some_and(|seated| seated.record.is_none());
        let is_paused = self.is_paused();
        let is_agreed = match self.is_host() {
            _ if !is_running => false,
            true => self.is_pause_agreed(),
            // The host cannot pause the game without this device's word.
            false => self.roster().map_or(is_paused, |roster| {
                roster.is_paused && (is_paused || self.shared.wishes.own)
            }),
        };
        if is_agreed != is_paused {
            self.enter(Entry::Pause(is_agreed.then(|| self.date() + LONGEST_SECONDS)));
        }
        if is_agreed || !is_running || self.shared.wishes.is_withdrawn {
            self.shared.wishes = Wishes::default();
        }
    }

    fn is_pause_agreed(&self) -> bool {
        let (wishes, others) = (&self.shared.wishes, self.others());
        let mut present = others.iter().enumerate().filter(|(_, other)| !other.is_gone);
        let has_no_seat = self.seated().is_some_and(|seated| seated.seat.is_none());
        match self.is_paused() {
            true => !wishes.is_withdrawn || present.any(|(_, other)| other.reach.is_err()),
            false if wishes.is_withdrawn => false,
            false => {
                (wishes.own || has_no_seat && !wishes.guests.is_empty())
                    && present.all(|(tie, _)| wishes.guests.contains(&tie))
            }
        }
    }
}

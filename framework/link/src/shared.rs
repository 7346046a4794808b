//! The state that a host and a guest have in common.

use bluffkit_core::Wire;
use bluffkit_core::records::{Ending, Player};

use crate::LinkError;
use crate::absence::Absence;
use crate::journal::Entry;
use crate::message::Message;
use crate::pause::Wishes;
use crate::roster::HeardRoster;
use crate::secrets::Keys;
use crate::series::Series;

/// What both sides keep.
pub(crate) struct Shared {
    pub(crate) player: Player,
    pub(crate) keys: Keys,
    pub(crate) series: Option<Series>,
    pub(crate) news: Option<String>,
    pub(crate) failure: Option<LinkError>,
    /// Whether its journal has been found to be behind the other device's.
    pub(crate) is_stale: bool,
    /// By tie.
    pub(crate) absences: Vec<Absence>,
    /// Whether this device's seat has thought for so long that the game could be claimed from it.
    pub(crate) is_stalling: bool,
    /// The agent that a host gives a seat that is left.
    pub(crate) substitute: Option<Player>,
    /// The host's latest word to a guest on who is at the table.
    pub(crate) roster: Option<HeardRoster>,
    pub(crate) wishes: Wishes,
}

impl Shared {
    /// Gives the game up if this message claims it, and this device has given cause. That is written
    /// before the message, since a journal has no clock to judge by when it is read again.
    pub(crate) fn yield_to_claim(&mut self, tie: usize, message: &[u8]) {
        let was_away = self.absences.get(tie).is_some_and(Absence::is_catching_up);
        let Some(series) = self.series.as_mut().filter(|_| was_away || self.is_stalling) else {
            return;
        };
        let Some(game) = series.running().filter(|game| game.paused_until.is_none()) else {
            return;
        };
        let seat = game.seat;
        match Message::decode(message) {
            Ok(Message::Claim) => series.enter(Entry::Quit),
            Ok(Message::Finished(_, Ending::Abandoned(loser), _)) if Some(loser) == seat => {
                series.enter(Entry::Return)
            }
            _ => None,
        };
    }
}

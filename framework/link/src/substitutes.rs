//! Agents that the host runs: in seats that were theirs from the start, and in seats that were left.

use bluffkit_core::records::{Player, Record, RecordId};
use bluffkit_core::{Action, Seat};

use crate::journal::{Entry, Loss};
use crate::message::{Message, introduced};
use crate::seating::Place;
use crate::series::{CurrentGame, Series};
use crate::{Link, Trust};

/// A seat for which the host's program is to run an agent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComputerSeat<'a> {
    /// Which.
    pub seat: Seat,
    /// The agent.
    pub player: &'a Player,
    /// All that the seat has been told.
    pub percepts: &'a [Vec<u8>],
    /// Whether the game waits for it.
    pub has_turn: bool,
}

impl Series {
    /// Between two rivals, the one who stays has simply won.
    fn allows_substitutes(&self) -> bool {
        self.journal.offer.trust != Trust::Sealed
            && (self.game.seats() > 2 || self.game.is_cooperative())
    }

    pub(crate) fn substitute(&mut self, tie: usize, loss: Loss, agent: &Player) -> Option<()> {
        let seat = self.seat_of_tie(tie).filter(|_| self.allows_substitutes())?;
        let is_silent = matches!(loss, Loss::Absent | Loss::Stalled);
        let current = self.running()?;
        current.round.umpire_mut()?.release(tie);
        current.seat_agent(seat, introduced(agent));
        current.output.outbox.extend(is_silent.then_some((tie, Message::Claim)));
        (self.mailboxes[tie].is_gone, self.mailboxes[tie].is_uninformed) = (true, is_silent);
        let place = self.places.iter_mut().find(|place| **place == Place::Guest(tie as u8))?;
        *place = Place::Computer(agent.clone());
        Some(())
    }

    pub(crate) fn note_substitute(&mut self, seat: Seat, agent: &Player) -> Option<()> {
        let is_possible = self.allows_substitutes() && seat.index() < self.game.seats();
        let current = self.running().filter(|current| {
            is_possible && current.seat != Some(seat) && !current.substitutes.contains(&seat)
        })?;
        current.seat_agent(seat, agent.clone());
        Some(())
    }
}

impl CurrentGame {
    fn seat_agent(&mut self, seat: Seat, agent: Player) {
        self.header.players[seat.index()] = agent;
        self.substitutes.push(seat);
    }
}

/// Puts a game's substitutes in its record. Whoever left has a record of their own under the game's
/// id, perhaps in the same store, so this one gets another.
pub(crate) fn credit(
    record: &mut Record,
    players: &[Player],
    substitutes: &[Seat],
    names: &[String],
) {
    if substitutes.is_empty() {
        return;
    }
    record.header.id = RecordId::from_bytes(format!("{} went on", record.header.id).as_bytes());
    record.header.players = players.into();
    let remark = |seat: &Seat| format!("{} left, and the computer took over.", names[seat.index()]);
    record.remarks.extend(substitutes.iter().map(remark));
}

impl Link {
    /// The seats that agents have at a host's table, while a game is in progress.
    pub fn computer_seats(&self) -> Vec<ComputerSeat<'_>> {
        let Some(series) = &self.shared.series else { return Vec::new() };
        let running = series.current.as_ref().filter(|game| game.output.record.is_none());
        let Some(umpire) = running.and_then(|game| game.round.umpire()) else { return Vec::new() };
        let computer = |seat| {
            let Place::Computer(player) = series.place_at(seat) else { return None };
            let has_turn = umpire.awaits(seat) && !self.is_paused();
            Some(ComputerSeat { seat, player, percepts: umpire.told(seat), has_turn })
        };
        series.game.info().all_seats().filter_map(computer).collect()
    }

    /// Whether this is a host that runs an agent in a seat of the latest game.
    pub fn is_computer(&self, seat: Seat) -> bool {
        let hosted = self.shared.series.as_ref().filter(|series| series.journal.is_host);
        hosted.is_some_and(|series| matches!(series.place_at(seat), Place::Computer(_)))
    }

    /// Takes the action of the agent in such a seat, after `think_ms` of thought. It returns whether
    /// the action was legal.
    pub fn play_for(&mut self, seat: Seat, action: Action, think_ms: u32) -> bool {
        self.shared.series.as_mut().is_some_and(|series| {
            let name = series.game.name(seat.into(), action);
            series.enter(Entry::PlayFor(seat, name, think_ms)).is_some()
        })
    }

    /// The seat that the host may give to an agent, since it could claim the game from that guest.
    pub fn substitutable(&self) -> Option<Seat> {
        let series = self.shared.series.as_ref().filter(|series| series.allows_substitutes())?;
        self.shared.substitute.as_ref().and(series.seat_of_tie(self.claimable()?.0))
    }

    /// Gives that seat to [the device's agent](crate::Device::substitute). The guest has then
    /// abandoned the game, and the others play on. One who leaves for good is replaced unasked.
    pub fn substitute(&mut self) {
        if let Some(((tie, loss), agent)) = self.claimable().zip(self.shared.substitute.clone()) {
            self.enter(Entry::Substitute(tie as u8, loss, agent));
            self.shared.news = None;
        }
    }
}

//! Letting guests in.

use std::time::Duration;

use bluffkit_core::{Ruleset, Wire};

use crate::channel::{ChannelError, ticket};
use crate::code::{candidate, promise};
use crate::connection::{Candidate, Connection, Phase};
use crate::journal::{Entry, Journal, Tie};
use crate::message::{Call, CloseReason, Offer, Reply, Signal};
use crate::seating::{Chair, Place, candidate_of, show_in, usual_places};
use crate::series::Series;
use crate::shared::Shared;
use crate::{LinkError, Occupant, Route, Trust};

pub(crate) struct Host {
    pub(crate) game: Ruleset,
    pub(crate) offer: Offer,
    pub(crate) routes: Vec<Route>,
    /// The seats of the first game, until it begins.
    pub(crate) chairs: Vec<Chair>,
    /// Whether that game waits for the person here to start it, and whether they just have.
    pub(crate) is_waiting: bool,
    pub(crate) is_started: bool,
}

impl Host {
    pub(crate) fn new(game: &Ruleset, offer: Offer, routes: Vec<Route>) -> Host {
        let plays = offer.trust != Trust::Referee;
        let usual = |seat| if seat == 0 && plays { Occupant::Host } else { Occupant::Guest };
        let chairs = (0..game.seats()).map(usual).map(Chair::new).collect();
        Host { game: game.clone(), offer, routes, chairs, is_waiting: false, is_started: false }
    }

    fn guests_chairs(&self) -> impl Iterator<Item = &Chair> {
        self.chairs.iter().filter(|chair| chair.occupant == Occupant::Guest)
    }

    /// How many more guests are wanted, besides those whose codes are on the screen.
    pub(crate) fn room(&self, shared: &Shared, connections: &[Connection]) -> usize {
        let wanted = if shared.series.is_some() { 0 } else { self.guests_chairs().count() };
        wanted.saturating_sub(connections.iter().filter_map(candidate_of).count())
    }

    /// Takes a message from a connection that carries no tie yet.
    pub(crate) fn receive(
        &self,
        shared: &mut Shared,
        connection: &mut Connection,
        (bytes, has_room): (&[u8], bool),
        now: Duration,
    ) -> Result<(), ChannelError> {
        if matches!(connection.phase, Phase::Opened) {
            return self.answer(shared, connection, (bytes, has_room), now);
        }
        match (Signal::decode(bytes).map_err(|_| ChannelError::Garbage)?, &mut connection.phase) {
            (Signal::Hello(..), Phase::Greeted(_)) if !has_room => {
                connection.close(CloseReason::Full, now)
            }
            (Signal::Hello(player, theirs), &mut Phase::Greeted(nonce)) => {
                connection.send(&Signal::Reveal(nonce));
                let candidate = candidate(&player, &connection.channel.binding, &nonce, &theirs);
                connection.enter(Phase::Confirming(candidate), now);
            }
            (Signal::Resume(..), Phase::Confirming(candidate)) => candidate.there = true,
            (Signal::Resume(receipt, _), &mut Phase::Proving(tie)) => {
                connection.enter(Phase::Tied { tie, next: None }, now);
                shared.resumed(connection, receipt)?;
                shared.resume(connection, tie, &self.routes);
            }
            (Signal::Bye(reason), phase) => {
                shared.news = match (reason, phase) {
                    (CloseReason::OtherRules, _) => Some(
                        "A guest does not have this game, or has another version of its rules."
                            .into(),
                    ),
                    (_, Phase::Confirming(Candidate { there: true, .. })) => None,
                    (_, Phase::Confirming(candidate)) => {
                        Some(format!("{} declined.", candidate.tie.player.name))
                    }
                    _ => None,
                };
                connection.enter(Phase::Closing, now);
            }
            _ => return Err(ChannelError::Garbage),
        }
        Ok(())
    }

    fn answer(
        &self,
        shared: &mut Shared,
        connection: &mut Connection,
        (bytes, has_room): (&[u8], bool),
        now: Duration,
    ) -> Result<(), ChannelError> {
        let call = Call::decode(bytes).map_err(|_| ChannelError::Garbage)?;
        let ties = shared
            .series
            .iter()
            .flat_map(|series| series.journal.ties.iter().zip(&series.mailboxes));
        let mut ties =
            ties.enumerate().filter(|(_, (_, mailbox))| !mailbox.is_gone || mailbox.is_uninformed);
        match ties.find(|(_, (tie, _))| call.ticket == Some(ticket(&tie.key))) {
            Some((index, (tie, _))) => {
                connection.channel.answer(&call.noise, Some(&tie.key), &mut shared.keys)?;
                connection.enter(Phase::Proving(index), now);
            }
            None if call.ticket.is_none() && has_room => {
                connection.channel.answer(&call.noise, None, &mut shared.keys)?;
                let nonce = shared.keys.draw();
                connection.send(&Signal::Greeting(
                    self.offer.clone(),
                    shared.player.clone(),
                    promise(&nonce),
                ));
                connection.enter(Phase::Greeted(nonce), now);
            }
            None => {
                connection
                    .channel
                    .send(&call.ticket.map_or(Reply::Full, |_| Reply::Unknown).to_wire());
                connection.enter(Phase::Closing, now);
            }
        }
        Ok(())
    }

    /// What to tell the person of a connection that broke the protocol, if it concerns them.
    pub(crate) fn explain(error: ChannelError) -> Option<String> {
        let ChannelError::Version(version) = error else { return None };
        Some(format!("A guest was turned away: {}.", LinkError::Version(version)))
    }

    /// The guests in the order of their seats, once all have come and every code is confirmed at both ends.
    pub(crate) fn ready_ties(&self, connections: &[Connection]) -> Option<Vec<Tie>> {
        let confirmed = |chair: &Chair| {
            let Candidate { tie, here, there, .. } = chair.guest(connections)?;
            (*here && *there).then(|| tie.clone())
        };
        self.guests_chairs().map(confirmed).collect()
    }

    /// Gives guests their chairs, and ties them once the first game can begin.
    pub(crate) fn seat(
        &mut self,
        shared: &mut Shared,
        connections: &mut [Connection],
        now: Duration,
    ) {
        show_in(&mut self.chairs, connections);
        let is_due = std::mem::take(&mut self.is_started) || !self.is_waiting;
        let Some(ties) = self.ready_ties(connections).filter(|_| is_due) else { return };
        let mut guests = 0..;
        let places = Vec::from_iter(self.chairs.iter().map(|chair| match &chair.occupant {
            Occupant::Host => Place::Host,
            Occupant::Guest => Place::Guest(guests.next().unwrap_or_default()),
            Occupant::Computer(player) => Place::Computer(player.clone()),
        }));
        let is_usual = places == usual_places(self.offer.trust, ties.len());
        let journal = Journal {
            secret: shared.keys.draw(),
            is_host: true,
            player: shared.player.clone(),
            offer: self.offer.clone(),
            ties,
            routes: Vec::new(),
            listing: None,
            is_spent: false,
            entries: Vec::from_iter((!is_usual).then_some(Entry::Seating(places))),
        };
        (shared.series, shared.news) = (Some(Series::new(self.game.clone(), journal)), None);
        for (tie, chair) in self.guests_chairs().enumerate() {
            if let Some(connection) = connections.iter_mut().find(|its| chair.is_for(its)) {
                connection.enter(Phase::Tied { tie, next: Some(0) }, now);
                shared.resume(connection, tie, &self.routes);
            }
        }
    }
}

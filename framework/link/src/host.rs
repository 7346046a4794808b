//! Letting guests in.

use std::time::Duration;

use bluffkit_core::{Ruleset, Wire};

use crate::channel::{ChannelError, ticket};
use crate::code::{candidate, promise};
use crate::connection::{Candidate, Connection, Phase};
use crate::journal::Journal;
use crate::message::{Call, CloseReason, Offer, Reply, Signal};
use crate::series::Series;
use crate::shared::Shared;
use crate::{LinkError, Route, Trust};

pub(crate) struct Host {
    pub(crate) game: Ruleset,
    pub(crate) offer: Offer,
    pub(crate) routes: Vec<Route>,
}

impl Host {
    fn guests(&self) -> usize {
        self.game.seats() - usize::from(self.offer.trust != Trust::Referee)
    }

    /// How many more guests are wanted, besides those whose codes are on the screen.
    pub(crate) fn room(&self, shared: &Shared, connections: &[Connection]) -> usize {
        let is_in = |connection: &&Connection| {
            connection.is_live() && matches!(connection.phase, Phase::Confirming(_))
        };
        if shared.series.is_some() {
            0
        } else {
            self.guests() - connections.iter().filter(is_in).count()
        }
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

    /// Ties the guests once every seat is filled, and every code is confirmed at both ends.
    pub(crate) fn seat(&self, shared: &mut Shared, connections: &mut [Connection], now: Duration) {
        let confirmed = |connection: &Connection| match &connection.phase {
            Phase::Confirming(Candidate { tie, here: true, there: true, .. })
                if connection.is_live() =>
            {
                Some(tie.clone())
            }
            _ => None,
        };
        let ties = Vec::from_iter(connections.iter().filter_map(confirmed));
        if ties.len() < self.guests() {
            return;
        }
        let journal = Journal {
            secret: shared.keys.draw(),
            is_host: true,
            player: shared.player.clone(),
            offer: self.offer.clone(),
            ties,
            routes: Vec::new(),
            listing: None,
            is_spent: false,
            entries: Vec::new(),
        };
        (shared.series, shared.news) = (Some(Series::new(self.game.clone(), journal)), None);
        for (tie, connection) in
            connections.iter_mut().filter(|connection| confirmed(connection).is_some()).enumerate()
        {
            connection.enter(Phase::Tied { tie, next: Some(0) }, now);
            shared.resume(connection, tie, &self.routes);
        }
    }
}

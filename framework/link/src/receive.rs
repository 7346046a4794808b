//! What comes over each connection, and what follows from it.

use std::time::Duration;

use bluffkit_core::Wire;

use crate::channel::ChannelError;
use crate::connection::{Connection, Phase};
use crate::guest::Guest;
use crate::host::Host;
use crate::journal::{Entry, Loss};
use crate::link::Side;
use crate::message::{CloseReason, EXTENSIONS, PAUSE, ROSTER, Receipt, Signal};
use crate::shared::Shared;
use crate::{Link, LinkError, Route};

/// The longest message from a stranger, and from a device that is playing.
pub(crate) const LONGEST_STRANGE: usize = 2000;
const LONGEST_IN_PLAY: usize = 1 << 20;
/// The longest that a game may be with its options, which can hold its rules. A greeting has that too.
pub(crate) const LONGEST_GAME: usize = 256 << 10;
const STALE: &str = "The other device has a later state of this game than the one saved here.";

impl Shared {
    /// Says how many messages this device has. It is not sent until they are stored.
    pub(crate) fn resume(&self, connection: &mut Connection, tie: usize, routes: &[Route]) {
        let receipt = self
            .series
            .as_ref()
            .map_or_else(Receipt::default, |series| series.mailboxes[tie].receipt);
        connection.send(&Signal::Resume(receipt, routes.into()));
    }

    /// Takes the other device's word for the same.
    pub(crate) fn resumed(
        &mut self,
        connection: &mut Connection,
        receipt: Receipt,
    ) -> Result<(), ChannelError> {
        let (Phase::Tied { tie, next: next @ None }, Some(series)) =
            (&mut connection.phase, &self.series)
        else {
            return Err(ChannelError::Garbage);
        };
        let sent = series.mailboxes[*tie].sent.iter().take(receipt.count as usize);
        if sent.fold(Receipt::default(), |so_far, message| so_far.and(message)) != receipt {
            return Err(ChannelError::Stale);
        }
        *next = Some(receipt.count as usize);
        self.news = None;
        self.absences.get_mut(*tie).into_iter().for_each(|absence| absence.bars_claim = false);
        Ok(())
    }
}

impl Link {
    /// Handles all that one connection has brought.
    pub(crate) fn receive_from(&mut self, index: usize) {
        let outcome = self.receive_all(index);
        let (connection, shared) = (&mut self.pool.connections[index], &mut self.shared);
        if !connection.is_live() {
            connection.channel.line.received.clear();
        }
        let Err(error) = outcome else { return };
        match (connection.tie(), &mut shared.series, &self.side) {
            // This may be an old copy of the journal, so no one is blamed.
            _ if error == ChannelError::Stale => {
                (shared.news, shared.is_stale) = (Some(STALE.into()), true)
            }
            (Some(tie), Some(series), _) if error == ChannelError::Forged => {
                _ = series.enter(Entry::Forgery(tie as u8))
            }
            (Some(tie), Some(series), _) => {
                _ = series.enter(Entry::Lost(tie as u8, Loss::Malformed))
            }
            (_, _, Side::Host(_)) => shared.news = Host::explain(error).or(shared.news.take()),
            (_, series, Side::Guest(_)) => match (error, series) {
                (ChannelError::Version(version), None) => {
                    shared.failure = Some(LinkError::Version(version))
                }
                (ChannelError::Version(version), _) => {
                    shared.news = Some(LinkError::Version(version).to_string())
                }
                (_, None) => shared.failure = Some(LinkError::Garbage),
                _ => {}
            },
        }
        // Our preface still goes out, so that another version can say what is wrong.
        match error {
            ChannelError::Version(_) => connection.enter(Phase::Closing, self.now),
            _ => connection.cut("the link was tampered with"),
        }
    }

    fn receive_all(&mut self, index: usize) -> Result<(), ChannelError> {
        let (shared, connections, now) = (&mut self.shared, &mut self.pool.connections, self.now);
        loop {
            let is_up = connections
                .iter()
                .any(|connection| connection.is_live() && connection.tie().is_some());
            let has_room =
                matches!(&self.side, Side::Host(host) if host.room(shared, connections) > 0);
            let connection = &mut connections[index];
            let tie = connection.tie();
            match (&connection.phase, &self.side) {
                (Phase::Closing, _) => return Ok(()),
                (Phase::Opened, Side::Guest(_)) => Guest::call(shared, connection, now)?,
                // Last words count even though their connection has gone, but nothing can begin on it.
                (Phase::Opened | Phase::Proving(_), Side::Host(_)) if connection.end.is_some() => {
                    return Ok(());
                }
                _ => {}
            }
            let longest = match connection.phase {
                Phase::Tied { .. } => LONGEST_IN_PLAY,
                Phase::Ungreeted => LONGEST_GAME + LONGEST_STRANGE,
                _ => LONGEST_STRANGE,
            };
            let Some(bytes) = connection.channel.receive(longest)? else { return Ok(()) };
            if let [kind, content @ ..] = &bytes[..]
                && connection.channel.is_secure()
                && EXTENSIONS.contains(kind)
            {
                match (*kind, &self.side, tie) {
                    (ROSTER, Side::Guest(_), _) => shared.hear_roster(content, now),
                    (PAUSE, Side::Host(_), Some(tie)) => shared.wishes.hear(tie, content),
                    _ => {}
                }
                continue;
            }
            match (tie, &mut self.side) {
                (Some(tie), side) => receive_tied(shared, side, connection, tie, &bytes, now)?,
                (None, Side::Host(host)) => {
                    host.receive(shared, connection, (&bytes, has_room), now)?
                }
                (None, Side::Guest(guest)) => {
                    guest.receive(shared, connection, (&bytes, is_up), now)?
                }
            }
            // A tie has one connection: the newest.
            if let Some(new) = connection.tie().filter(|_| tie.is_none() && connection.is_live()) {
                let is_guest = matches!(self.side, Side::Guest(_));
                for (other, old) in connections.iter_mut().enumerate() {
                    if other != index && (is_guest || old.tie() == Some(new)) {
                        old.enter(Phase::Closing, now);
                        old.cut("another connection has taken over");
                    }
                }
            }
        }
    }
}

fn receive_tied(
    shared: &mut Shared,
    side: &mut Side,
    connection: &mut Connection,
    tie: usize,
    bytes: &[u8],
    now: Duration,
) -> Result<(), ChannelError> {
    let Some(series) = &mut shared.series else { return Ok(()) };
    match (Signal::decode(bytes).map_err(|_| ChannelError::Garbage)?, side) {
        (Signal::Numbered(number, message), _) if number == series.mailboxes[tie].receipt.count => {
            shared.follow_roster();
            shared.yield_to_claim(tie, &message);
            shared
                .series
                .as_mut()
                .and_then(|series| series.enter(Entry::Heard(tie as u8, message)));
        }
        // These crossed our `Resume` on the connection before.
        (Signal::Numbered(number, _), _) if number < series.mailboxes[tie].receipt.count => {}
        (Signal::Numbered(..), _) if series.mailboxes[tie].is_gone => {}
        (Signal::Resume(receipt, routes), Side::Guest(guest)) => {
            shared.resumed(connection, receipt)?;
            guest.settle(routes, connection.route.clone());
        }
        (Signal::Bye(reason), _) => {
            series.mailboxes[tie].is_uninformed = false;
            let name = &series.journal.ties[tie].player.name;
            match reason {
                _ if series.current.is_none() => shared.failure = Some(Guest::dismissal(reason)),
                CloseReason::Paused => {
                    shared.news = Some(format!("{name} has saved the game and quit."))
                }
                _ => {
                    let agent = shared.substitute.clone();
                    agent
                        .and_then(|agent| {
                            series.enter(Entry::Substitute(tie as u8, Loss::Left, agent))
                        })
                        .or_else(|| series.enter(Entry::Lost(tie as u8, Loss::Left)));
                }
            }
            connection.enter(Phase::Closing, now);
        }
        _ => return Err(ChannelError::Garbage),
    }
    Ok(())
}

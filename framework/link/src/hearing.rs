//! What comes over each connection, and what follows from it.

use std::time::Duration;

use bluffkit_core::Wire;

use crate::channel::Breach;
use crate::guest::Guest;
use crate::host::Host;
use crate::journal::{Entry, Loss};
use crate::link::{Shared, Side};
use crate::message::{EXTENSIONS, Farewell, Heard, Signal};
use crate::switchboard::{Connection, Phase};
use crate::{Link, LinkError, Route};

/// The longest message from a stranger, and from a device that is playing.
const LONGEST_STRANGE: usize = 2000;
const LONGEST_IN_PLAY: usize = 1 << 20;
/// The longest that a game may be with its options, which can hold its rules. A greeting has that too.
pub(crate) const LONGEST_GAME: usize = 256 << 10;
const STALE: &str = "The other device has a later state of this game than the one saved here.";

impl Shared {
    /// Says how many messages this device has. It is not sent until they are stored.
    pub(crate) fn resume(&self, own: &mut Connection, tie: usize, routes: &[Route]) {
        let heard =
            self.course.as_ref().map_or_else(Heard::default, |course| course.mail[tie].heard);
        own.send(&Signal::Resume(heard, routes.into()));
    }

    /// Takes the other device's word for the same.
    pub(crate) fn resumed(&mut self, own: &mut Connection, heard: Heard) -> Result<(), Breach> {
        let (Phase::Tied { tie, next: next @ None }, Some(course)) = (&mut own.phase, &self.course)
        else {
            return Err(Breach::Garbage);
        };
        let sent = course.mail[*tie].sent.iter().take(heard.count as usize);
        if sent.fold(Heard::default(), |so_far, message| so_far.and(message)) != heard {
            return Err(Breach::Stale);
        }
        *next = Some(heard.count as usize);
        self.news = None;
        self.absences.get_mut(*tie).into_iter().for_each(|absence| absence.bars_claim = false);
        Ok(())
    }
}

impl Link {
    /// Hears all that one connection has brought.
    pub(crate) fn listen(&mut self, index: usize) {
        let heard = self.hear_all(index);
        let (own, shared) = (&mut self.board.connections[index], &mut self.shared);
        if !own.is_live() {
            own.channel.line.received.clear();
        }
        let Err(breach) = heard else { return };
        match (own.tie(), &mut shared.course, &self.side) {
            // This may be an old copy of the journal, so no one is blamed.
            _ if breach == Breach::Stale => {
                (shared.news, shared.is_stale) = (Some(STALE.into()), true)
            }
            (Some(tie), Some(course), _) if breach == Breach::Forged => {
                _ = course.enter(Entry::Forgery(tie as u8))
            }
            (Some(tie), Some(course), _) => {
                _ = course.enter(Entry::Lost(tie as u8, Loss::Malformed))
            }
            (_, _, Side::Host(_)) => shared.news = Host::explain(breach).or(shared.news.take()),
            (_, course, Side::Guest(_)) => match (breach, course) {
                (Breach::Version(version), None) => {
                    shared.failure = Some(LinkError::Version(version))
                }
                (Breach::Version(version), _) => {
                    shared.news = Some(LinkError::Version(version).to_string())
                }
                (_, None) => shared.failure = Some(LinkError::Garbage),
                _ => {}
            },
        }
        // Our preface still goes out, so that another version can say what is wrong.
        match breach {
            Breach::Version(_) => own.enter(Phase::Closing, self.now),
            _ => own.cut("the link was tampered with"),
        }
    }

    fn hear_all(&mut self, index: usize) -> Result<(), Breach> {
        let (shared, connections, now) = (&mut self.shared, &mut self.board.connections, self.now);
        loop {
            let is_up = connections.iter().any(|own| own.is_live() && own.tie().is_some());
            let has_room =
                matches!(&self.side, Side::Host(host) if host.room(shared, connections) > 0);
            let own = &mut connections[index];
            let tie = own.tie();
            match (&own.phase, &self.side) {
                (Phase::Closing, _) => return Ok(()),
                (Phase::Opened, Side::Guest(_)) => Guest::call(shared, own, now)?,
                // Last words count even though their connection has gone, but nothing can begin on it.
                (Phase::Opened | Phase::Proving(_), Side::Host(_)) if own.end.is_some() => {
                    return Ok(());
                }
                _ => {}
            }
            let longest = match own.phase {
                Phase::Tied { .. } => LONGEST_IN_PLAY,
                Phase::Ungreeted => LONGEST_GAME + LONGEST_STRANGE,
                _ => LONGEST_STRANGE,
            };
            let Some(bytes) = own.channel.receive(longest)? else { return Ok(()) };
            if own.channel.is_secure() && bytes.first().is_some_and(|own| EXTENSIONS.contains(own))
            {
                continue;
            }
            match (tie, &mut self.side) {
                (Some(tie), side) => hear_tied(shared, side, own, tie, &bytes, now)?,
                (None, Side::Host(host)) => host.hear(shared, own, (&bytes, has_room), now)?,
                (None, Side::Guest(guest)) => guest.hear(shared, own, (&bytes, is_up), now)?,
            }
            // A tie has one connection: the newest.
            if let Some(new) = own.tie().filter(|_| tie.is_none() && own.is_live()) {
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

fn hear_tied(
    shared: &mut Shared,
    side: &mut Side,
    own: &mut Connection,
    tie: usize,
    bytes: &[u8],
    now: Duration,
) -> Result<(), Breach> {
    let Some(course) = &mut shared.course else { return Ok(()) };
    match (Signal::decode(bytes).map_err(|_| Breach::Garbage)?, side) {
        (Signal::Numbered(number, message), _) if number == course.mail[tie].heard.count => {
            shared.yield_to_claim(tie, &message);
            shared
                .course
                .as_mut()
                .and_then(|course| course.enter(Entry::Heard(tie as u8, message)));
        }
        // These crossed our `Resume` on the connection before.
        (Signal::Numbered(number, _), _) if number < course.mail[tie].heard.count => {}
        (Signal::Numbered(..), _) if course.mail[tie].is_gone => {}
        (Signal::Resume(heard, routes), Side::Guest(guest)) => {
            shared.resumed(own, heard)?;
            guest.settle(routes, own.route.clone());
        }
        (Signal::Bye(farewell), _) => {
            course.mail[tie].is_uninformed = false;
            let name = &course.journal.ties[tie].player.name;
            match farewell {
                _ if course.current.is_none() => shared.failure = Some(Guest::dismissal(farewell)),
                Farewell::Paused => {
                    shared.news = Some(format!("{name} has saved the game and quit."))
                }
                _ => _ = course.enter(Entry::Lost(tie as u8, Loss::Left)),
            }
            own.enter(Phase::Closing, now);
        }
        _ => return Err(Breach::Garbage),
    }
    Ok(())
}

//! Runs a network session, from confirming the code to leaving.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bluffkit_link::{LinkError, Stage};
use bluffkit_session::{NetworkSession, Session, SessionError};
use serde_json::json;

use super::{Flags, PACE, Transports, by_lines};
use crate::context::Context;
use crate::keyboard::LineRead;
use crate::language::translated;
use crate::lines::Order;
use crate::output::{note, say};
use crate::terminal::{self, After, Playable, Screen};

/// An agent thinks for this long between polls.
pub(super) const SLICE: Duration = Duration::from_millis(20);
/// How long a person who quits waits for the other side to have the end of the game.
const LINGER: Duration = Duration::from_secs(3);

/// A network session, with the transports that it is polled on.
pub(super) struct RemotePlay {
    pub(super) network: NetworkSession,
    pub(super) transports: Transports,
    /// The last status that was printed.
    last_status: String,
}

impl Playable for RemotePlay {
    fn tick(&mut self, slice: Duration) -> Result<()> {
        Ok(self.network.tick(&mut self.transports.all, slice)?)
    }

    fn session(&mut self) -> Result<&mut Session> {
        self.network.session.as_mut().ok_or_else(|| anyhow::anyhow!("this device has no seat"))
    }

    fn obey(&mut self, order: Order) {
        let link = &mut self.network.link;
        match order {
            Order::Claim => link.claim(),
            Order::Substitute => link.substitute(),
            Order::Pause => link.pause(),
            Order::PlayOn => link.play_on(),
        }
    }
}

impl Flags {
    pub(crate) fn run_session(
        &self,
        context: &Context,
        network: NetworkSession,
        transports: Transports,
    ) -> Result<()> {
        let mut remote = RemotePlay { network, transports, last_status: String::new() };
        let played = self.play(context, &mut remote);
        let is_broken = |error: &anyhow::Error| match error.downcast_ref() {
            Some(SessionError::Link(error)) => !matches!(error, LinkError::Storage(_)),
            _ => false,
        };
        if remote.is_over() && played.is_ok() {
            let patience = Duration::from_secs(self.patience.into());
            remote.poll_until(
                if self.agent.is_some() { patience } else { LINGER },
                NetworkSession::is_settled,
            );
        }
        // An agent's next run is for a new game.
        let is_given_up = played.as_ref().err().map_or(self.agent.is_some(), is_broken);
        let is_saved = remote.network.leave(is_given_up);
        remote.poll_until(LINGER, |network| network.link.is_quiet());
        if is_saved && !remote.is_over() {
            note("The game is saved. Run the same command, without --new, to go on.");
        } else if is_saved {
            note("The other side may not have seen the end. Run the same command to tell it.");
        }
        remote.network.close()?;
        played
    }

    fn play(&self, context: &Context, remote: &mut RemotePlay) -> Result<()> {
        self.greet(remote)?;
        if self.agent.is_some() || remote.network.session.is_none() {
            return unattended(context, remote);
        } else if self.lines || context.json || !terminal::is_available() {
            return by_lines::play(context, remote);
        }
        let mut screen = Screen::open(context.keys()?)?;
        while let Some(review) = terminal::play(context, &mut screen, remote)? {
            let number = remote.network.link.seated().map(|seated| seated.number);
            let mut watch = |wants_rematch| {
                if wants_rematch {
                    remote.network.link.rematch();
                }
                remote.tick(Duration::ZERO)?;
                let is_same = remote.network.link.seated().map(|seated| seated.number) == number;
                Ok(is_same.then(|| remote.network.presence().status))
            };
            if terminal::review(&mut screen, &review, true, Some(&mut watch))? == After::Quit {
                drop(screen);
                let number = review.record.order;
                note(format_args!(
                    "{} See it again with `bluffkit replay {number}`.",
                    review.account()
                ));
                break;
            }
        }
        Ok(())
    }

    /// Waits for a game to begin, and has the person confirm each code.
    fn greet(&self, remote: &mut RemotePlay) -> Result<()> {
        let mut asked = String::new();
        loop {
            remote.tick(Duration::ZERO)?;
            let link = &mut remote.network.link;
            let (name, code) = match link.stage() {
                Stage::Seated(_) => return Ok(()),
                Stage::Confirming { name, code } => (name.to_owned(), code),
                _ => {
                    remote.report();
                    std::thread::sleep(PACE);
                    continue;
                }
            };
            if asked != code {
                let game =
                    link.terms().map_or(String::new(), |(game, _)| game.spec().brief().to_string());
                let question = if self.yes { "" } else { " Is it the same on their screen? (y/n)" };
                let trust = remote.network.presence().trust;
                note(format_args!(
                    "Found {name}, to play {game}.\n{trust}\nThe code is {code}.{question}"
                ));
                asked.clone_from(&code);
            }
            let answer = if self.yes {
                LineRead::Line("y".into())
            } else {
                remote.transports.keyboard.line(PACE)?
            };
            let link = &mut remote.network.link;
            match answer {
                LineRead::Nothing => {}
                LineRead::End => bail!("the code was not confirmed; --yes skips it"),
                LineRead::Line(line) => match &*line.to_lowercase() {
                    "y" | "yes" => link.confirm(&code, true),
                    "n" | "no" if link.is_host() => link.confirm(&code, false),
                    "n" | "no" => {
                        bail!("you declined; if the two codes differed, someone may be in between")
                    }
                    _ => note("Type y if the two screens show the same code, and n if not."),
                },
            }
        }
    }
}

impl RemotePlay {
    fn is_over(&self) -> bool {
        self.network.link.seated().is_some_and(|seated| seated.record.is_some())
    }

    /// Prints the status if it has changed.
    pub(super) fn report(&mut self) {
        let presence = self.network.presence();
        let sentences = [&*presence.status].into_iter().chain(Order::advice(&presence));
        let status = translated(&Vec::from_iter(sentences).join(" "));
        if status != self.last_status && !status.is_empty() {
            note(&status);
        }
        self.last_status = status;
    }

    fn poll_until(&mut self, longest: Duration, is_done: impl Fn(&NetworkSession) -> bool) {
        let began = Instant::now();
        while began.elapsed() < longest {
            // A link that has failed still says its goodbyes.
            self.network.poll(&mut self.transports.all).ok();
            if is_done(&self.network) {
                return;
            }
            std::thread::sleep(PACE);
        }
    }
}

/// An agent plays one game. A referee sees games through for as long as its guests want them.
fn unattended(context: &Context, remote: &mut RemotePlay) -> Result<()> {
    let mut printed = 0;
    loop {
        remote.tick(SLICE)?;
        remote.network.link.claim();
        if remote.network.link.is_stranded() {
            if remote.network.session.is_none() {
                bail!("the players have not come back since this device was away");
            }
            note("This device was away, and the other has not come back. The game is given up.");
            remote.network.leave(true);
            remote.tick(Duration::ZERO)?;
        }
        let link = &remote.network.link;
        if let Some((seated, (game, _))) = link.seated().zip(link.terms())
            && let Some(record) = seated.record
        {
            if std::mem::replace(&mut printed, seated.number) != seated.number {
                let score = seated.seat.map(|seat| record.scores[seat.index()]);
                let result = json!({
                    "id": record.header.id, "game": record.header.game, "players": record.header.players,
                    "seat": seated.seat, "plies": record.steps.len(), "score": score, "scores": record.scores,
                    "ending": record.ending, "remarks": record.remarks, "bytes_sent": link.bytes_sent(),
                });
                let scores = record.header.players.iter().zip(&record.scores);
                let scores = Vec::from_iter(
                    scores.map(|(player, score)| format!("{} {score}", player.name)),
                );
                let blame = record
                    .ending
                    .blame()
                    .map(|(seat, deed)| format!("{} {deed}.", game.info().seat_name(seat)));
                let words = format!("After {} steps: {}.", record.steps.len(), scores.join(", "));
                let words =
                    [vec![words], Vec::from_iter(blame), record.remarks.clone()].concat().join(" ");
                if context.json { say!("{result}") } else { say!("{words}") }?;
            }
            let is_away = |other: &bluffkit_link::Other<'_>| {
                other.is_gone || other.reach.is_err_and(|since| since > 20 * LINGER)
            };
            if seated.seat.is_some() || link.others().iter().any(is_away) {
                return Ok(());
            }
        } else {
            remote.report();
        }
        if !remote.network.is_busy() {
            std::thread::sleep(PACE / 5);
        }
    }
}

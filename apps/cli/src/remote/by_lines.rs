//! A person's games with another device, by plain lines.

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::Result;
use bluffkit_table::Input;

use super::PACE;
use super::driver::{RemotePlay, SLICE};
use crate::context::{Context, Reading};
use crate::keyboard::LineRead;
use crate::lines::{self, Typed};
use crate::output::note;
use crate::terminal::Playable;

/// How long a script that has asked for a rematch waits for a device that is out of reach.
const AWAY: Duration = Duration::from_secs(10);

fn is_scripted() -> bool {
    !std::io::stdin().is_terminal()
}

/// Plays until the person quits, or the input ends.
pub(super) fn play(context: &Context, remote: &mut RemotePlay) -> Result<()> {
    while play_one(context, remote)? {
        let number = remote.network.link.seated().map(|seated| seated.number);
        note("Type `rematch`, or `quit`.");
        while remote.network.link.seated().map(|seated| seated.number) == number {
            remote.report();
            let link = &mut remote.network.link;
            // A script's next lines are for the next game.
            if link.seated().is_some_and(|seated| seated.wants_rematch) && is_scripted() {
                if link
                    .others()
                    .iter()
                    .any(|other| other.is_gone || other.reach.is_err_and(|t| t > AWAY))
                {
                    return Ok(());
                }
                std::thread::sleep(PACE);
            } else {
                match remote.transports.keyboard.line(PACE)? {
                    LineRead::Line(line) if line.eq_ignore_ascii_case("rematch") => link.rematch(),
                    LineRead::Line(line) if !Typed::quits(&line) => {}
                    LineRead::Line(_) | LineRead::End => return Ok(()),
                    LineRead::Nothing => {}
                }
            }
            remote.tick(Duration::ZERO)?;
        }
    }
    Ok(())
}

/// Returns whether the game was played to its end.
fn play_one(context: &Context, remote: &mut RemotePlay) -> Result<bool> {
    lines::introduce(context, remote.session()?)?;
    // A script's move that comes early waits for its turn, and so does the end of the input.
    let (mut logged, mut shown, mut waiting) = (0, None, None);
    loop {
        remote.tick(SLICE)?;
        remote.report();
        let session = remote.session()?;
        let frame = session.frame()?;
        let (has_turn, state) = (frame.has_turn, (frame.log.len(), frame.has_turn));
        if shown.replace(state) != Some(state) {
            lines::show(context, session, &mut logged)?;
        }
        if let Some(review) =
            session.review(|game| context.method(game, &Reading::default()).ok())?
        {
            return lines::review(&review, context.json).map(|()| true);
        }
        let polled = match waiting.take() {
            Some(early) => early,
            None => remote.transports.keyboard.line(PACE)?,
        };
        let typed = match &polled {
            LineRead::Line(line) if !line.is_empty() => {
                Some(Typed::read(line, remote.session()?.game.info()))
            }
            LineRead::End => None,
            _ => continue,
        };
        // Nothing is held back for a turn that may never come.
        let link = &remote.network.link;
        let is_due = has_turn || !is_scripted() || link.may_claim() || link.is_stranded();
        match typed {
            Some(Typed::Input(note @ Input::Note(_))) => {
                remote.session()?.send(note);
                remote.tick(Duration::ZERO)?;
                lines::show_markers(context, remote.session()?)?;
                shown = None;
            }
            Some(Typed::Input(input)) if is_due || input == Input::Resign => {
                remote.session()?.send(input);
                shown = None;
            }
            Some(Typed::Input(_)) | None if !is_due => {
                waiting = Some(polled);
                std::thread::sleep(PACE);
            }
            Some(Typed::Quit) | None => return Ok(false),
            Some(Typed::Order(order)) => remote.obey(order),
            Some(other) => lines::advise(context, remote.session()?, &other)?,
        }
    }
}

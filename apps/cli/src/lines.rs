//! Play and review by plain lines, for pipes, scripts and screen readers.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use bluffkit_core::game::Info;
use bluffkit_core::scene::{Button, Marker, Scene};
use bluffkit_session::{Pause, Presence, Review, Session, shown_name, steered};
use bluffkit_table::Input;
use serde_json::json;

use crate::context::{Context, Reading};
use crate::keyboard::read_line;
use crate::language::translated;
use crate::output::{self, say};

/// What a typed line asks for, in either interface.
pub(crate) enum Typed {
    Input(Input),
    Help,
    Hint,
    Quit,
    Order(Order),
}

/// What can be asked of a table with other devices.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// Ends the game against another device that has been out of reach for too long.
    Claim,
    /// Gives that device's seat to the computer.
    Substitute,
    Pause,
    PlayOn,
}

impl Order {
    /// What can be typed now, in sentences.
    pub(crate) fn advice(presence: &Presence) -> Vec<&'static str> {
        let claim = match presence.claim_wins {
            true => "Type `claim win` to end the game.",
            false => "Type `end game` to stop waiting.",
        };
        let pause = match presence.pause {
            Pause::Offered => Some("Type `pause game` to agree, or `resume game` to refuse."),
            Pause::Agreed if !presence.is_lost => Some("Type `resume game` to go on."),
            _ => None,
        };
        let substitute = "Type `replace player` to have the computer play for them.";
        let substitute = presence.replaceable.as_ref().map(|_| substitute);
        [substitute, presence.may_claim.then_some(claim), pause].into_iter().flatten().collect()
    }
}

impl Typed {
    /// The words that are not moves.
    pub(crate) const HELP: &str = "Type a move, or `random` for any legal one, `hint`, `resign`, `rules`, or `quit` to go on later.";

    /// The same for a game that has markers.
    pub(crate) const MARKING: &str = "Type `mark KIND PLACE` to note a guess, and `unmark PLACE` or `unmark all` to take it away; `mark` lists the kinds.";

    /// The same for a game with other devices.
    pub(crate) const PAUSING: &str = "Type `pause game` to ask the others for a break.";

    fn help(session: &Session) -> String {
        let marking = (!session.game.info().markers.is_empty()).then_some(Typed::MARKING);
        let steering = session.beat.map(|beat| {
            let idle = session.game.name(session.seat.into(), beat.idle);
            format!("Here the game waits for you. `{idle}` lets a step go by, and a number after a move repeats it, until something happens: `{idle} 5`.")
        });
        let pausing = session.presence.as_ref().map(|_| Typed::PAUSING);
        let lines = [Some(Typed::HELP), marking, pausing, steering.as_deref()];
        Vec::from_iter(lines.into_iter().flatten().map(translated)).join("\n")
    }

    pub(crate) fn quits(line: &str) -> bool {
        ["q", "quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(line.trim()))
    }

    pub(crate) fn read(line: &str, info: &Info) -> Typed {
        match line.trim().to_lowercase().as_str() {
            "?" | "help" | "rules" => Typed::Help,
            "!" | "hint" => Typed::Hint,
            word if Typed::quits(word) => Typed::Quit,
            "claim win" | "end game" => Typed::Order(Order::Claim),
            "replace player" => Typed::Order(Order::Substitute),
            "pause game" => Typed::Order(Order::Pause),
            "resume game" => Typed::Order(Order::PlayOn),
            "resign" => Typed::Input(Input::Resign),
            "random" => Typed::Input(Input::Random),
            note if !info.markers.is_empty()
                && matches!(note.split_whitespace().next(), Some("mark" | "unmark")) =>
            {
                Typed::Input(Input::Note(note.into()))
            }
            _ => Typed::Input(Input::Text(line.trim().into())),
        }
    }
}

/// Plays until the game or the input ends, and returns whether it was the game.
pub(crate) fn play(context: &Context, mut session: Session) -> Result<bool> {
    introduce(context, &session)?;
    let mut logged = vec![0; session.game.seats()];
    loop {
        session.tick(Duration::ZERO)?;
        while session.is_busy() {
            session.tick(Duration::from_millis(100))?;
        }
        if let Some(next) = session.awaited().filter(|&next| next != session.seat) {
            session.seat = next;
            output::note(handover(&session));
        }
        show(context, &session, &mut logged[session.seat.index()])?;
        if let Some(finished) =
            session.review(|game| context.method(game, &Reading::default()).ok())?
        {
            return review(&finished, context.json).map(|()| true);
        }
        let input = loop {
            match read_line()?.as_deref().map(|line| Typed::read(line, session.game.info())) {
                None | Some(Typed::Quit) => return Ok(false),
                Some(Typed::Input(Input::Text(text))) if text.is_empty() => {}
                Some(Typed::Input(input)) => break input,
                Some(other) => advise(context, &session, &other)?,
            }
        };
        match input {
            Input::Text(text) if session.beat.is_some() => repeat(&mut session, &text)?,
            other => session.send(other),
        }
    }
}

/// Says whose turn it is, among people who share a device.
pub(crate) fn handover(session: &Session) -> String {
    let (name, seat) = (&session.players[session.seat.index()].name, session.seat);
    translated(&format!("Pass to {} ({}).", shown_name(name), session.game.info().seat_name(seat)))
}

/// Plays a move as often as a number after it says, or until there is something to tell.
fn repeat(session: &mut Session, text: &str) -> Result<()> {
    let counted =
        text.rsplit_once(' ').and_then(|(action, count)| Some((action, count.parse().ok()?)));
    let ((text, count), logged) = (counted.unwrap_or((text, 1u16)), session.frame()?.log.len());
    for _ in 0..count {
        session.send(Input::Text(text.into()));
        session.tick(Duration::ZERO)?;
        let frame = session.frame()?;
        if frame.log.len() > logged || frame.notice.is_some() || !frame.has_turn {
            break;
        }
    }
    Ok(())
}

pub(crate) fn introduce(context: &Context, session: &Session) -> io::Result<()> {
    if context.json {
        return Ok(());
    }
    let (info, resumed) =
        (session.game.info(), if session.is_resumed { " Resuming your game." } else { "" });
    let [title, acquaintance] = [&info.title, &session.acquaintance()].map(|text| translated(text));
    let heading = format!("{title}: {}. {acquaintance}", players(session));
    say!("{}{}", heading.trim_end(), translated(resumed))?;
    say!("{}", Typed::help(session))
}

/// Prints the log beyond what has been `logged`, and then the board or why the input was refused.
pub(crate) fn show(context: &Context, session: &Session, logged: &mut usize) -> Result<()> {
    let frame = session.frame()?;
    let news = &frame.log[std::mem::replace(logged, frame.log.len())..];
    if context.json {
        return Ok(say!(
            "{}",
            json!({"log": news, "refused": frame.notice, "scene": frame.scene, "markers": frame.markers})
        )?);
    }
    let is_prompted = frame.has_turn && frame.notice.is_none();
    let news = if is_prompted { without_status(news, frame.scene) } else { news };
    news.iter().try_for_each(|line| say!("{}", translated(line)))?;
    match frame.notice {
        Some(why) => say!("{}", translated(why))?,
        None if frame.has_turn => prompt(session.game.info(), frame.scene, frame.markers)?,
        None => {}
    }
    Ok(())
}

/// A log without its last line, if the scene's status says the same.
pub(crate) fn without_status<'a>(log: &'a [String], scene: &Scene) -> &'a [String] {
    log.strip_suffix(std::slice::from_ref(&scene.status)).unwrap_or(log)
}

/// Prints the board with the markers, which [`show`] does only on the person's turn.
pub(crate) fn show_markers(context: &Context, session: &Session) -> Result<()> {
    let frame = session.frame()?;
    if !context.json && !frame.has_turn && frame.notice.is_none() {
        board(session.game.info(), frame.scene, frame.markers)?;
    }
    Ok(())
}

/// Answers a request for a hint, or else gives help.
pub(crate) fn advise(context: &Context, session: &Session, asked: &Typed) -> Result<()> {
    let rules = &session.game.info().rules_text;
    match asked {
        Typed::Hint => {
            let hint = session.hint(&context.adviser(&session.game)?)?;
            if context.json {
                say!("{}", json!({"hint": hint}))
            } else {
                say!("{}", translated(&hint))
            }
        }
        _ if context.json => say!("{}", json!({"rules": rules})),
        _ => say!("{}\n{}", textwrap::fill(&translated(rules), 80), Typed::help(session)),
    }?;
    Ok(())
}

pub(crate) fn prompt(info: &Info, scene: &Scene, markers: &[Marker]) -> io::Result<()> {
    board(info, scene, markers)?;
    if !scene.reminder.is_empty() {
        say!("{}", translated(&scene.reminder))?;
    }
    let choices = Vec::from_iter(scene.buttons.iter().map(choice)).join(", ");
    let advice = match scene.typing.as_str() {
        "" => format!("Type one of: {choices}"),
        example => {
            let asides =
                scene.buttons.iter().filter(|button| button.aside || button.amounts.is_some());
            let asides = String::from_iter(asides.map(|button| format!(", or {}", choice(button))));
            format!("For example: {example}{asides}")
        }
    };
    let gap = if scene.walled && scene.typing.is_empty() { "\n" } else { " " };
    say!("{}{gap}{}", translated(&scene.status), translated(&advice))
}

/// What a button offers, in words.
fn choice(button: &Button) -> String {
    let Some(amounts) = button.amounts else { return button.label.clone() };
    let most = amounts.nth(amounts.count.saturating_sub(1));
    let steps =
        if amounts.step == 1 { String::new() } else { format!(" in steps of {}", amounts.step) };
    format!("{} any amount from {} to {most}{steps}", button.label.to_lowercase(), amounts.least)
}

pub(crate) fn board(info: &Info, scene: &Scene, markers: &[Marker]) -> io::Result<()> {
    io::stdout().write_all(scene.to_text(info, markers).as_bytes())
}

/// Prints a finished game: every step with the beliefs after it, the end, and the tells.
pub(crate) fn review(review: &Review, json: bool) -> Result<()> {
    let (record, insight) = (&review.record, review.insight.as_ref());
    let beliefs = |step| review.suspects(step).into_iter().map(|suspect| suspect.probability);
    if json {
        let steps = record.steps.iter().zip(1..).map(|(step, taken)| {
            let within = review.steps_within(taken);
            let belief = insight.map(|insight| insight.badges(within)).unwrap_or_default();
            json!({"seat": step.seat, "action": step.action, "ms": step.ms, "belief": belief})
        });
        let object = json!({
            "number": record.order, "id": record.header.id, "game": record.header.game,
            "players": record.header.players, "seat": review.seat, "ending": record.ending,
            "scores": record.result(), "score": record.result().map(|all| all[review.seat.index()]),
            "unopened": record.unopened, "annotations": record.annotations,
            "plies": record.steps.len(), "verdict": review.verdict(), "remarks": record.remarks,
            "steps": steps.collect::<Vec<_>>(),
            "tells": insight.map(|insight| &insight.habits.tells),
        });
        return Ok(say!("{object}")?);
    }

    say!("\n{}: {}", review.game.info().title, review.players())?;
    let mut rows = Vec::new();
    if let Some((insight, (first, _))) = insight.and_then(|i| Some((i, i.moments.first()?))) {
        say!("{}\n{}", translated(insight.title), translated(&insight.legend()))?;
        let suspects = review.suspects(first.step);
        let places = suspects.iter().map(|s| s.home.clone());
        let truths = suspects.iter().map(|s| insight.labels[s.truth.index()].clone());
        if suspects.iter().any(|suspect| !suspect.home.is_empty()) {
            rows.push(std::iter::once("started on".into()).chain(places).collect());
        }
        rows.push(std::iter::once("really".into()).chain(truths).collect());
    }
    let is_steered = steered(&review.game).is_some();
    for (words, step) in review.full_narration().into_iter().zip(1..) {
        if is_steered {
            rows.extend((!words.is_empty()).then(|| vec![format!("step {step}"), words]));
            continue;
        }
        let shares = beliefs(step).map(|share| format!("{:3.0}%", 100.0 * share));
        rows.push(std::iter::once(translated(&words)).chain(shares).collect());
    }
    output::table(&rows)?;
    board(review.game.info(), &review.scene(review.steps()), &[])?;
    say!("\n{}", translated(&review.account()))?;
    if let Some(insight) = insight {
        say!("\n{}:", translated("Your tells"))?;
        insight
            .habits
            .sentences()
            .iter()
            .try_for_each(|sentence| say!("  {}", translated(sentence)))?;
    }
    Ok(())
}

/// Who is playing, for a heading.
pub(crate) fn players(session: &Session) -> String {
    let (name, seat) = (&session.players[session.seat.index()].name, session.seat);
    let player =
        format!("{} ({})", shown_name(name), translated(&session.game.info().seat_name(seat)));
    let others = translated(&session.others());
    match session.game.seats() {
        1 => player,
        2 if !session.game.is_cooperative() => format!("{player} v. {others}"),
        _ => format!("{player} with {others}"),
    }
}

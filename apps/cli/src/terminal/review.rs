//! The screen for a finished game.

use std::time::{Duration, Instant};

use anyhow::Result;
use bluffkit_core::scene::Token;
use bluffkit_session::{Habits, Insight, Review, Suspect, steered};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::board::{self, Board};
use super::layout::{Areas, keys, latest, wrapped};
use super::page::Page;
use super::zones::Zones;
use super::{Screen, walls};
use crate::language::translated;

/// What the person wants after a review.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum After {
    NewGame,
    Quit,
}

/// Keeps a link alive, and is told when the person asks for a rematch. It gives the link's status, or
/// nothing once the next game has begun.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(bool) -> Result<Option<String>>;

/// Lets the person step through a game: from its end if it was just played, else from its start.
pub(crate) fn review(
    screen: &mut Screen,
    review: &Review,
    just_played: bool,
    mut watch: Option<Watch<'_>>,
) -> Result<After> {
    let last = review.steps();
    let first = review.insight.as_ref().and_then(|i| i.moments.first()).map_or(0, |(m, _)| m.step);
    let mut step = if just_played { last } else { first };
    let (mut page, mut asks): (Option<Page>, _) = (None, false);
    let mut status = watch.as_ref().map(|_| String::new());
    let tick = steered(&review.game).map(|beat| Duration::from_millis(beat.tick_ms.into()));
    // While a steered game plays itself, when its next step is due.
    let mut due: Option<Instant> = None;
    loop {
        screen.draw(|frame| match &mut page {
            Some(page) => page.draw(frame),
            None => draw(frame, review, step, just_played, status.as_deref(), tick.is_some()),
        })?;
        let event = loop {
            match watch.as_mut().map(|watch| watch(asks)).transpose()? {
                Some(None) => return Ok(After::NewGame),
                Some(new) if new != status => {
                    status = new;
                    break Event::FocusGained;
                }
                _ => {}
            }
            let left = due.map(|due| due.saturating_duration_since(Instant::now()));
            if left == Some(Duration::ZERO) {
                step = last.min(step + 1);
                due = tick.filter(|_| step < last).map(|tick| Instant::now() + tick);
                break Event::FocusGained;
            } else if let Some(event) = screen.event(left.unwrap_or(Duration::from_millis(50)))? {
                break event;
            }
        };
        let event = screen.keys.translate(event);
        if let Some(open) = page.take() {
            page = open.handle(&event);
            continue;
        }
        let key = match event.as_mouse_event().map(|mouse| mouse.kind) {
            Some(MouseEventKind::ScrollUp) => Some(KeyCode::Left),
            Some(MouseEventKind::ScrollDown) => Some(KeyCode::Right),
            _ => event.as_key_event().map(|key| key.code),
        };
        let was_playing = key.and_then(|_| due.take()).is_some();
        match key {
            Some(KeyCode::Enter) if tick.is_some() && !was_playing => {
                step = if step == last { first } else { step };
                due = Some(Instant::now());
            }
            Some(KeyCode::Left | KeyCode::Backspace) => step = step.saturating_sub(1).max(first),
            Some(KeyCode::Right | KeyCode::Char(' ')) => step = last.min(step + 1),
            Some(KeyCode::Up | KeyCode::PageUp) => step = step.saturating_sub(10).max(first),
            Some(KeyCode::Down | KeyCode::PageDown) => step = last.min(step + 10),
            Some(KeyCode::Home) => step = first,
            Some(KeyCode::End) => step = last,
            Some(KeyCode::Char('t')) => {
                page = review.insight.as_ref().map(|insight| {
                    Page::new(
                        "Your tells",
                        [vec![Habits::MEANING.into()], insight.habits.sentences()].concat(),
                    )
                });
            }
            Some(KeyCode::Char('?')) => {
                let info = review.game.info();
                page = Some(Page::new(
                    &info.title,
                    info.rules_text.lines().map(String::from).collect(),
                ));
            }
            Some(KeyCode::Char('n')) if watch.is_some() => asks = true,
            Some(KeyCode::Char('n')) if just_played => return Ok(After::NewGame),
            Some(KeyCode::Char('q') | KeyCode::Esc) => return Ok(After::Quit),
            _ => {}
        }
    }
}

fn draw(
    frame: &mut Frame<'_>,
    review: &Review,
    step: usize,
    just_played: bool,
    status: Option<&str>,
    is_steered: bool,
) {
    let (info, scene, suspects) = (review.game.info(), review.scene(step), review.suspects(step));
    let Some(Areas { title, grid, seating, board, side, foot }) =
        Areas::lay_out(frame, &scene, is_steered)
    else {
        return;
    };
    let players = format!("  {}", review.players());
    frame.render_widget(Line::from(vec![translated(&info.title).bold(), players.into()]), title);

    let badges = review.insight.as_ref().map(|insight| insight.badges(step)).unwrap_or_default();
    let badge = |token: &Token| {
        let (_, object) = token.object.filter(|&(owner, _)| owner == review.seat)?;
        Some(format!("{:.0}%", 100.0 * badges.get(usize::from(object))?))
    };
    if is_steered {
        walls::draw(frame.buffer_mut(), board, &scene, info);
    } else {
        Zones { scene: &scene, info, seating: &seating, cursor: None }.draw(frame.buffer_mut());
        Board { scene: &scene, info, markers: &[], grid, cursor: None, slides: &[], badge: &badge }
            .draw(frame.buffer_mut());
    }

    let remarks = review.record.remarks.iter().map(String::as_str).chain(status);
    let remarks = remarks.chain(is_steered.then_some(&*scene.status)).chain([&*scene.reminder]);
    let remarks = remarks.filter(|text| !text.is_empty());
    let mut panel =
        Vec::from_iter(remarks.flat_map(|text| wrapped(text, side.width, Style::new().bold())));
    if let Some(insight) = &review.insight {
        panel.extend(wrapped(insight.title, side.width, Style::new().bold()));
        panel.extend(wrapped(&insight.legend(), side.width, Style::new().dim()));
        let room = usize::from(side.height / 2).max(8);
        panel.extend(suspects.iter().take(room).map(|s| trace(insight, s, step, side.width)));
        panel.push(Line::default());
    }
    // A few rows of beliefs leave room for the moves, and the tells have a page of their own.
    if let Some(insight) = review.insight.as_ref().filter(|insight| !insight.is_by_label) {
        panel.push(Line::from(translated("Your tells").bold()));
        for sentence in insight.habits.sentences() {
            let lines = wrapped(&sentence, side.width, Style::new());
            if panel.len() + lines.len() >= side.height.into() {
                panel.push(Line::from("Press t for more.".dim()));
                break;
            }
            panel.extend(lines);
        }
    } else {
        let room = usize::from(side.height).saturating_sub(panel.len() + 1);
        panel.extend(latest(&review.narration[..step], side.width, room));
    }
    frame.render_widget(Paragraph::new(panel), side);

    frame.render_widget(translated(&review.verdict()).bold(), foot[0]);
    let happened = step.checked_sub(1).map_or("", |index| &review.narration[index]);
    let happened = translated(happened);
    let progress = match is_steered {
        true => format!("Step {step} of {}.  {happened}", review.steps()),
        false => format!("{happened}   ({} more)", review.steps() - step),
    };
    frame.render_widget(progress, foot[1]);
    let trays = board::trays(&scene, &info.art).into_iter();
    frame.render_widget(
        Line::from_iter(trays.flat_map(|t| t.spans.into_iter().chain(["   ".into()]))),
        foot[2],
    );
    let mut help = vec![("←→", "step"), ("↑↓", "ten"), ("Home End", "ends")];
    help.extend(is_steered.then_some(("Enter", "watch")));
    help.extend(review.insight.as_ref().map(|_| ("t", "tells")));
    help.extend(
        just_played.then_some(("n", if status.is_some() { "rematch" } else { "new game" })),
    );
    help.push(("q", "quit"));
    frame.render_widget(keys(&help), foot[3]);
}

/// One object's line: where and what it is, how the belief went so far, and where it stands.
fn trace(insight: &Insight, suspect: &Suspect, step: usize, width: u16) -> Line<'static> {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (length, shown) = (usize::from(width.saturating_sub(17)), insight.until(step).len());
    let bar = |column: usize| {
        let moment = (column * insight.moments.len()).div_ceil(length) - 1;
        let share = insight.share(suspect.row, &insight.moments[moment]);
        if moment < shown { BARS[((share * 8.0) as usize).min(7)] } else { ' ' }
    };
    let bars: String = (1..=length).map(bar).collect();
    let place = if insight.is_by_label { String::new() } else { format!("{:4} ", suspect.home) };
    let (percent, truth) = (100.0 * suspect.probability, &insight.labels[suspect.truth.index()]);
    let line = Line::from(format!("{place}{truth:6.6} {bars} {percent:3.0}%"));
    if suspect.is_live { line } else { line.dim().crossed_out() }
}

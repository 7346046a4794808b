//! The screen for a game that a person steers in real time. It keeps the beat.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use bluffkit_core::game::RealTime;
use bluffkit_core::scene::{Pick, Scene};
use bluffkit_session::{Review, Session};
use bluffkit_table::{Frame as Seen, Input};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::layout::{self, latest, wrapped};
use super::page::Page;
use super::{Screen, board, walls};
use crate::context::{Context, Reading};

/// How often a game that stands still looks for signals.
const IDLE: Duration = Duration::from_millis(50);
/// After a sudden stop, keys are ignored for this long, since they were meant for the game that was.
const SHOCK: Duration = Duration::from_millis(700);
/// A beat as late as this pauses the game, since the program must have been suspended.
const ABSENCE: Duration = Duration::from_secs(1);
/// The game is stored once in this many beats, in the lull after one has been drawn.
const STORING: u32 = 8;
/// The most turns that are kept for the coming beats.
const QUEUE: usize = 2;
const SIDE: [u16; 2] = [23, 32];
const CONTROLS: &str = "Steer with the arrow keys. Enter, Space or Esc pauses.";

/// Plays until the game ends, and returns its review; or until the person leaves.
pub(super) fn play(
    context: &Context,
    screen: &mut Screen,
    session: &mut Session,
    beat: RealTime,
) -> Result<Option<Review>> {
    let mut live = Live {
        due: None,
        deaf_until: Instant::now(),
        turns: VecDeque::new(),
        beats: 0,
        help: screen.keys.steering_help(),
        page: None,
        hint: None,
    };
    let outcome = live.run(context, screen, session, beat);
    // However it ended, the last few beats are still to be stored.
    let stored = session.tick(Duration::ZERO);
    let review = outcome?;
    stored?;
    Ok(review)
}

struct Live {
    /// When the next beat falls, unless the game stands still.
    due: Option<Instant>,
    deaf_until: Instant,
    /// The buttons to press, one a beat.
    turns: VecDeque<u16>,
    beats: u32,
    help: Vec<(String, &'static str)>,
    page: Option<Page>,
    hint: Option<String>,
}

impl Live {
    fn run(
        &mut self,
        context: &Context,
        screen: &mut Screen,
        session: &mut Session,
        beat: RealTime,
    ) -> Result<Option<Review>> {
        loop {
            let has_beaten = self.keep_time(session, beat)?;
            let seen = session.frame()?;
            screen.draw(|frame| self.draw(frame, session, &seen))?;
            if self.due.is_none() || has_beaten && self.beats.is_multiple_of(STORING) {
                session.tick(Duration::ZERO)?;
            }
            if let Some(review) =
                session.review(|game| context.method(game, &Reading::default()).ok())?
            {
                while let Some(left) = self.deaf_until.checked_duration_since(Instant::now()) {
                    screen.event(left)?;
                }
                return Ok(Some(review));
            }

            let wait = self.due.map_or(IDLE, |due| due.saturating_duration_since(Instant::now()));
            let Some(event) = screen.event(wait)? else { continue };
            let event = screen.keys.translate(event);
            if let Some(page) = self.page.take() {
                self.page = page.handle(&event);
                continue;
            }
            match event.as_key_event().map(|key| key.code) {
                Some(KeyCode::Char('q')) => return Ok(None),
                Some(KeyCode::Char('?')) => {
                    let info = session.game.info();
                    let paragraphs = info.rules_text.lines().filter(|line| !line.is_empty());
                    let paragraphs = paragraphs.chain([CONTROLS]).map(String::from).collect();
                    (self.page, self.due) = (Some(Page::new(&info.title, paragraphs)), None);
                }
                Some(KeyCode::Char('!')) => {
                    let hint = session.hint(&context.adviser(&session.game)?)?;
                    (self.hint, self.due) = (Some(hint), None);
                }
                Some(key) if Instant::now() >= self.deaf_until => {
                    self.press(key, session.frame()?.scene)
                }
                _ => {}
            }
        }
    }

    /// Plays a beat if one is due, and returns whether it did.
    fn keep_time(&mut self, session: &mut Session, beat: RealTime) -> Result<bool> {
        let now = Instant::now();
        self.due = self.due.filter(|&due| now < due + ABSENCE);
        let Some(due) = self.due.filter(|&due| due <= now) else { return Ok(false) };
        session.send(match self.turns.pop_front() {
            Some(button) => Input::Pick(Pick::Button(button)),
            None => Input::Text(session.game.name(session.seat.into(), beat.idle)),
        });
        session.tick(Duration::ZERO)?;
        (self.beats, self.hint) = (self.beats + 1, None);

        // A late beat does not put off the next, so long as that leaves time to see it.
        let tick = Duration::from_millis(beat.tick_ms.into());
        self.due = Some((due + tick).max(now + tick / 2));
        let seen = session.frame()?;
        if seen.scene.waits || !seen.has_turn {
            (self.due, self.deaf_until) = (None, now + SHOCK);
        }
        Ok(true)
    }

    fn press(&mut self, key: KeyCode, scene: &Scene) {
        if self.due.is_none() {
            self.turns.clear();
        }
        let name = match key {
            KeyCode::Up => "up",
            KeyCode::Down => "down",
            KeyCode::Left => "left",
            KeyCode::Right => "right",
            KeyCode::Enter | KeyCode::Char(' ') if self.due.is_none() => {
                return self.due = Some(Instant::now());
            }
            KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Esc => return self.due = None,
            _ => return,
        };
        let Some(button) = scene.buttons.iter().find(|button| button.key == name) else { return };
        if self.turns.back() != Some(&button.id) {
            self.turns.truncate(QUEUE - 1);
            self.turns.push_back(button.id);
        }
        self.due.get_or_insert_with(Instant::now);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, session: &Session, seen: &Seen<'_>) {
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        } else if layout::refuses(frame) {
            return (self.due, self.deaf_until) = (None, Instant::now() + 2 * IDLE);
        }
        let (window, info, scene) = (frame.area(), session.game.info(), seen.scene);
        let size = walls::fit(scene, Size::new(window.width - SIDE[0] - 2, window.height));
        let [width, height] = [size.width + 2 + SIDE[1], size.height].map(Constraint::Length);
        let [board, side] =
            Layout::horizontal([Constraint::Length(size.width), Constraint::Fill(1)])
                .spacing(2)
                .areas(window.centered(width, height));
        walls::draw(frame.buffer_mut(), board, scene, info);

        let text = |text: &str, style| wrapped(text, side.width, style);
        let title = vec![info.title.as_str().bold(), format!("  {}", session.player).into()];
        let mut panel = vec![Line::from(title), Line::default()];
        panel.extend(text(&scene.status, Style::new().bold()));
        panel.extend(board::trays(scene, &info.art));
        panel.extend(text(&scene.reminder, Style::new()));
        panel.push(Line::default());
        let state = match self.due {
            _ if !seen.has_turn => " Game over ",
            Some(_) => "",
            None if self.beats == 0 && !session.is_resumed => " Steer to start ",
            None if self.beats == 0 || scene.waits => " Steer to go on ",
            None => " Paused ",
        };
        panel.extend([Line::from(state.bold().reversed()), Line::default()]);

        let foot = Constraint::Length(self.help.len() as u16);
        let [above, below] = Layout::vertical([Constraint::Fill(1), foot]).areas(side);
        let room = usize::from(above.height).saturating_sub(panel.len() + 1);
        match self.hint.as_deref().or(seen.notice) {
            Some(note) => panel.extend(text(note, Style::new().bold())),
            None if seen.log.is_empty() => panel.extend(board::legend(scene, &info.art)),
            None => panel.extend(latest(seen.log, side.width, room)),
        }
        frame.render_widget(Paragraph::new(panel), above);
        let keys = self.help.iter().map(|pair| layout::keys(std::slice::from_ref(pair)));
        frame.render_widget(Paragraph::new(Vec::from_iter(keys)), below);
    }
}

//! The screen for a game in progress.

use std::time::{Duration, Instant};

use anyhow::Result;
use bluffkit_core::game::Info;
use bluffkit_core::scene::{Pick, Scene};
use bluffkit_device::Command;
use bluffkit_session::{Review, Session};
use bluffkit_table::{Frame as Seen, Input};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use super::Screen;
use super::board::{self, Board, SLIDE};
use super::keys::Keys;
use super::layout::{Areas, keys, latest, wrapped};
use super::page::Page;
use super::palette::Palette;
use crate::context::{Context, Reading};
use crate::lines::Typed;

/// The computer thinks for this long between looks at the keyboard.
const SLICE: Duration = Duration::from_millis(15);
const IDLE: Duration = Duration::from_millis(50);
const TYPING_PAUSE: Duration = Duration::from_millis(600);
const WARNING: Color = Color::Indexed(208);
const LONGEST_TYPED: usize = 60;
const CONTROLS: &str = "Move the cursor with the arrow keys and pick with Enter or Space; Esc takes \
    a pick back, and Tab goes to the buttons. You can also click or drag with the mouse.";
const MARKING: &str = "To note a guess, press + or click the right button on an empty place, and \
    choose a marker. You can do so at any time, and no one else sees it.";

/// A session, and whatever moves it on.
pub(crate) trait Playable {
    fn tick(&mut self, slice: Duration) -> Result<()>;
    fn session(&mut self) -> Result<&mut Session>;
    /// Ends the game against another device, if it has been out of reach for too long.
    fn claim(&mut self) {}
}

impl Playable for Session {
    fn tick(&mut self, slice: Duration) -> Result<()> {
        Ok(Session::tick(self, slice)?)
    }

    fn session(&mut self) -> Result<&mut Session> {
        Ok(self)
    }
}

/// Plays until the game ends, and returns its review; or until the person leaves.
pub(crate) fn play(
    context: &Context,
    screen: &mut Screen,
    session: &mut dyn Playable,
) -> Result<Option<Review>> {
    if let Some(beat) = session.session()?.beat {
        return super::live::play(context, screen, session.session()?, beat);
    }
    let mut ui = Ui { help: screen.keys.help(session.session()?.game.info()), ..Ui::default() };
    if session.session()?.presence.is_some() {
        ui.help.retain(|&(_, does)| does != "hint");
    }
    let (began, resumed_at) = (Instant::now(), session.session()?.frame()?.log.len());
    loop {
        session.tick(SLICE)?;
        let session = session.session()?;
        if let Some(review) =
            session.review(|game| context.method(game, &Reading::default()).ok())?
        {
            // The rest of a move that was being typed must not be taken for the review's keys.
            while !ui.typed.is_empty() && screen.event(TYPING_PAUSE)?.is_some() {}
            return Ok(Some(review));
        }
        let (seen, info) = (session.frame()?, session.game.info());
        ui.follow(seen.scene);
        let greets = session.is_resumed && seen.log.len() == resumed_at;
        screen.draw(|frame| ui.draw(frame, session, &seen, greets, began.elapsed()))?;

        let mut wait = match seen.slides.iter().any(|slide| slide.age < SLIDE) {
            _ if session.is_busy() => Duration::ZERO,
            true => SLICE,
            false => IDLE,
        };
        // Stop at anything that the table must answer before the next event makes sense.
        let mut typed = None;
        while typed.is_none()
            && let Some(event) = screen.event(std::mem::take(&mut wait))?
        {
            typed = ui.handle(event, &screen.keys, info, &seen);
        }
        match typed {
            Some(Typed::Input(input)) => session.send(input),
            Some(Typed::Help) => {
                let paragraphs = info.rules_text.lines().chain([CONTROLS, Typed::HELP]);
                let markers = [MARKING, Typed::MARKING].into_iter();
                let paragraphs = paragraphs.chain(markers.filter(|_| !info.markers.is_empty()));
                ui.page = Some(Page::new(&info.title, paragraphs.map(String::from).collect()));
            }
            Some(Typed::Hint) => {
                ui.hint = Some((seen.log.len(), session.hint(&context.adviser(&session.game)?)?))
            }
            Some(Typed::Claim) => session.claim(),
            Some(Typed::Quit) => return Ok(None),
            None => {}
        }
    }
}

#[derive(Default)]
struct Ui {
    /// The place under the cursor.
    cursor: Option<usize>,
    /// The button that Enter presses, if the cursor has left the board.
    button: Option<usize>,
    buttons_before: usize,
    typed: String,
    /// The keys, and what they do.
    help: Vec<(String, &'static str)>,
    page: Option<Page>,
    palette: Option<Palette>,
    /// The last hint, which is shown until the log grows beyond this length.
    hint: Option<(usize, String)>,
    /// What was where on the screen, for the mouse.
    targets: Vec<(Rect, Pick)>,
    /// Where the mouse button went down.
    pressed: Option<Pick>,
}

/// Where the cursor starts when nothing is open to it.
fn middle(scene: &Scene) -> Option<usize> {
    let (x, y) = (scene.columns.len() as u16 / 2, scene.rows.len() as u16 / 2);
    let places = scene.places.iter().enumerate().filter(|(_, place)| !place.blank);
    places
        .min_by_key(|(_, place)| place.x.abs_diff(x) + place.y.abs_diff(y))
        .map(|(index, _)| index)
}

impl Ui {
    /// Keeps the cursor on something, and takes it to a button that has just appeared, unless that is an aside.
    fn follow(&mut self, scene: &Scene) {
        let first_open = || scene.places.iter().position(|place| place.open);
        self.cursor = self.cursor.filter(|&place| place < scene.places.len()).or_else(first_open);
        if std::mem::replace(&mut self.buttons_before, scene.buttons.len()) != scene.buttons.len() {
            self.button = scene.buttons.iter().position(|button| !button.aside);
        }
    }

    fn handle(&mut self, event: Event, keys: &Keys, info: &Info, seen: &Seen<'_>) -> Option<Typed> {
        if let Some(page) = self.page.take() {
            self.page = page.handle(&keys.translate(event));
            return None;
        } else if let Some(palette) = self.palette.take() {
            let event = if palette.has_key(&event) { event } else { keys.translate(event) };
            let (palette, input) = palette.handle(&event);
            self.palette = palette;
            return input.map(Typed::Input);
        }
        let key = event.as_key_event().map(|key| key.code);
        match key {
            Some(KeyCode::Char(letter))
                if self.typed.is_empty() && keys.is_initial(info, letter) =>
            {
                self.typed.push(letter);
                return None;
            }
            Some(KeyCode::Enter) if keys.0.command(&self.typed) == Some(Command::Menu) => {
                return Some(Typed::Quit);
            }
            _ => {}
        }
        match if self.typed.is_empty() { keys.translate(event) } else { event } {
            Event::Key(key) => self.key(key.code, info, seen),
            Event::Mouse(mouse) => {
                self.mouse(mouse, info).map(|pick| Typed::Input(Input::Pick(pick)))
            }
            _ => None,
        }
    }

    fn key(&mut self, key: KeyCode, info: &Info, seen: &Seen<'_>) -> Option<Typed> {
        let (scene, is_typing) = (seen.scene, !self.typed.is_empty());
        match key {
            KeyCode::Char('?') if !is_typing => return Some(Typed::Help),
            KeyCode::Char('!') if !is_typing => return Some(Typed::Hint),
            KeyCode::Char('+') if !is_typing && !info.markers.is_empty() => {
                let place = self.cursor.or(middle(scene))?;
                (self.cursor, self.button) = (Some(place), None);
                self.palette = Palette::new(info, place as u16);
            }
            KeyCode::Char('q') if !is_typing => return Some(Typed::Quit),
            KeyCode::Enter | KeyCode::Char(' ') if !is_typing => {
                let button = self.button.and_then(|index| scene.buttons.get(index));
                let place = self.cursor.map(|place| Pick::Place(place as u16));
                let pick = button.map(|button| Pick::Button(button.id)).or(place)?;
                return Some(Typed::Input(Input::Pick(pick)));
            }
            KeyCode::Enter => {
                let typed = Typed::read(&self.typed, info);
                // A move typed too early is kept for when it can be played.
                if seen.has_turn || !matches!(typed, Typed::Input(Input::Text(_))) {
                    self.typed.clear();
                }
                return Some(typed);
            }
            KeyCode::Esc | KeyCode::Backspace if !is_typing => {
                return Some(Typed::Input(Input::Cancel));
            }
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Char(letter) if self.typed.width() < LONGEST_TYPED => self.typed.push(letter),
            KeyCode::Tab => {
                let next = self.button.map_or(0, |index| index + 1);
                self.button = (next < scene.buttons.len()).then_some(next);
            }
            KeyCode::Left => self.step(scene, -1, 0),
            KeyCode::Right => self.step(scene, 1, 0),
            KeyCode::Up => self.step(scene, 0, -1),
            KeyCode::Down => self.step(scene, 0, 1),
            _ => {}
        }
        None
    }

    /// Moves the cursor to the nearest place in a direction, or along the buttons if there is no
    /// board, or if they are all that can be picked.
    fn step(&mut self, scene: &Scene, right: i32, down: i32) {
        self.cursor = self.cursor.or(middle(scene).filter(|_| scene.buttons.is_empty()));
        let must_press = self.button.is_some() && !scene.places.iter().any(|place| place.open);
        let from = self.cursor.filter(|_| !must_press).and_then(|place| scene.places.get(place));
        let Some(from) = from else {
            let next = self.button.unwrap_or(0) as i32 + right + down;
            self.button = next.checked_rem_euclid(scene.buttons.len() as i32).map(|i| i as usize);
            return;
        };
        let ahead = scene.places.iter().enumerate().filter_map(|(index, to)| {
            let (x, y) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
            let (along, across) = (x * right + y * down, (x * down + y * right).abs());
            (along > 0 && !to.blank).then_some((along + 2 * across, index))
        });
        self.cursor = ahead.min().map(|(_, index)| index).or(self.cursor);
        self.button = None;
    }

    fn mouse(&mut self, mouse: MouseEvent, info: &Info) -> Option<Pick> {
        let at = Position::new(mouse.column, mouse.row);
        let under = self.targets.iter().find(|(area, _)| area.contains(at)).map(|&(_, pick)| pick);
        let pick = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.pressed = under;
                under
            }
            MouseEventKind::Down(MouseButton::Right) => {
                if let Some(Pick::Place(place)) = under {
                    (self.cursor, self.button) = (Some(place.into()), None);
                    self.palette = Palette::new(info, place);
                }
                None
            }
            MouseEventKind::Up(_) => {
                self.pressed.take().and_then(|from| under.filter(|&to| to != from))
            }
            _ => None,
        };
        if let Some(Pick::Place(place)) = pick {
            (self.cursor, self.button) = (Some(place.into()), None);
        }
        pick
    }

    fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        session: &Session,
        seen: &Seen<'_>,
        greets: bool,
        age: Duration,
    ) {
        self.targets.clear();
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        }
        let (info, scene) = (session.game.info(), seen.scene);
        let Some(Areas { title, grid, side, foot, .. }) = Areas::lay_out(frame, scene, false)
        else {
            return;
        };
        let who = format!("  {}", crate::lines::players(session));
        frame.render_widget(Line::from(vec![info.title.as_str().bold(), who.into()]), title);

        let cursor = self.cursor.filter(|_| self.button.is_none());
        Board {
            scene,
            info,
            markers: seen.markers,
            grid,
            cursor,
            slides: &seen.slides,
            badge: &|_| None,
        }
        .draw(frame.buffer_mut());
        let places = (0..).zip(&scene.places).filter(|(_, place)| !place.blank);
        self.targets.extend(places.map(|(index, place)| (grid.cell(place), Pick::Place(index))));

        let spinner = ["|", "/", "-", "\\"][age.as_millis() as usize / 120 % 4];
        let thinking = match session.presence {
            Some(_) => format!("Waiting for {} {spinner}", session.opponent),
            None => format!("The computer is thinking {spinner}"),
        };
        let status = if seen.has_turn { scene.status.as_str() } else { &thinking };
        frame.render_widget(status.bold(), foot[0]);
        let rest = self.draw_buttons(frame, scene, foot[1]);
        let notice = seen.notice.map(|why| format!("! {why}").fg(WARNING));
        // What its own line cuts short is said in full beside the board.
        let lines = [(Some(status.bold()), foot[0]), (notice.clone(), rest)].into_iter();
        let cut =
            lines.filter_map(|(text, line)| text.filter(|span| span.width() > line.width.into()));
        match &mut self.palette {
            Some(palette) => {
                let place = scene.places.get(usize::from(palette.place));
                palette.draw(frame, place.map_or("", |place| &place.name), side);
            }
            None => frame.render_widget(self.panel(session, seen, cut.collect(), side), side),
        }
        match notice {
            Some(why) => frame.render_widget(why, rest),
            None if greets => {
                frame.render_widget("Welcome back: this is the game you left.".dim(), rest)
            }
            None => {}
        }
        let hint = match (self.typed.is_empty(), seen.has_turn) {
            (true, true) if !scene.typing.is_empty() => {
                format!("or type it: {}, random, resign", scene.typing)
            }
            (false, true) => "   Enter plays it".into(),
            _ => String::new(),
        };
        frame.render_widget(
            Line::from(vec!["> ".into(), self.typed.as_str().into(), hint.dim()]),
            foot[2],
        );
        if !self.typed.is_empty() {
            frame.set_cursor_position((foot[2].x + 2 + self.typed.width() as u16, foot[2].y));
        }
        frame.render_widget(keys(&self.help), foot[3]);
    }

    fn panel(
        &self,
        session: &Session,
        seen: &Seen<'_>,
        cut: Vec<Span<'_>>,
        side: Rect,
    ) -> Paragraph<'static> {
        let (art, scene) = (&session.game.info().art, seen.scene);
        let mut panel = wrapped(&session.acquaintance(), side.width, Style::new().dim());
        if let Some(presence) = &session.presence {
            let style =
                if presence.is_lost { Style::new().fg(WARNING) } else { Style::new().dim() };
            panel.extend(wrapped(&presence.status, side.width, style));
            if presence.may_claim {
                panel.extend(wrapped(
                    "Type `claim win` to end the game.",
                    side.width,
                    style.bold(),
                ));
            }
        }
        panel.push(Line::default());
        panel.extend(board::trays(scene, art));
        panel.push(Line::default());
        let hint = self.hint.as_ref().filter(|(logged, _)| *logged == seen.log.len());
        let notes = hint.map(|(_, hint)| hint).into_iter().chain([&scene.reminder]);
        let notes = notes.filter(|text| !text.is_empty()).map(|text| text.as_str().bold());
        for note in cut.into_iter().chain(notes) {
            panel.extend(wrapped(&note.content, side.width, note.style));
            panel.push(Line::default());
        }
        if hint.is_none() && seen.log.is_empty() {
            panel.extend(board::legend(scene, art));
        }
        let room = usize::from(side.height).saturating_sub(panel.len() + 1);
        panel.extend(latest(seen.log, side.width, room));
        Paragraph::new(panel)
    }

    /// Draws as many buttons as fit, from near the chosen one, and returns the space left.
    fn draw_buttons(&mut self, frame: &mut Frame<'_>, scene: &Scene, mut line: Rect) -> Rect {
        for (index, button) in
            scene.buttons.iter().enumerate().skip(self.button.unwrap_or(0).saturating_sub(2))
        {
            let label = match self.button == Some(index) {
                true => format!("[> {} <]", button.label).reversed().bold(),
                false => format!("[  {}  ]", button.label).bold(),
            };
            let area = Rect { width: line.width.min(label.width() as u16), ..line };
            frame.render_widget(label, area);
            self.targets.push((area, Pick::Button(button.id)));
            let used = line.width.min(area.width + 1);
            (line.x, line.width) = (line.x + used, line.width - used);
        }
        line
    }
}

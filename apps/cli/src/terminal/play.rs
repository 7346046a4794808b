//! The screen for a game in progress.

use std::time::{Duration, Instant};

use anyhow::Result;
use bluffkit_core::game::Info;
use bluffkit_core::scene::{Pick, Scene};
use bluffkit_device::Command;
use bluffkit_session::{Pause, Review, Session};
use bluffkit_table::{Frame as Seen, Input};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use super::board::{self, Board, SLIDE};
use super::cursor::Cursor;
use super::keys::Keys;
use super::layout::{Areas, keys, latest, wrapped};
use super::page::Page;
use super::palette::Palette;
use super::zones::Zones;
use super::{Screen, cover};
use crate::context::{Context, Reading};
use crate::language::translated;
use crate::lines::{Order, Typed, without_status};

/// The computer thinks for this long between looks at the keyboard.
const SLICE: Duration = Duration::from_millis(15);
const IDLE: Duration = Duration::from_millis(50);
const TYPING_PAUSE: Duration = Duration::from_millis(600);
const WARNING: Color = Color::Indexed(208);
const LONGEST_TYPED: usize = 60;
const CONTROLS: &str = "Move the cursor with the arrow keys and pick with Enter or Space; Esc takes \
    a pick back, and Tab goes to the buttons. You can also click or drag with the mouse.";
const CARDS: &str = "A card that you can pick has a dot under it. Left and right move over those, \
    and up and down go to other cards and the buttons. Pick a raised card again to put it back.";
const AMOUNTS: &str = "Left and right change an amount, Page Up and Page Down change it by ten \
    steps, and Home and End go to the least and the most. Enter sends it.";
const MARKING: &str = "To note a guess, press + or click the right button on an empty place, and \
    choose a marker. You can do so at any time, and no one else sees it.";

/// A session, and whatever moves it on.
pub(crate) trait Playable {
    fn tick(&mut self, slice: Duration) -> Result<()>;
    fn session(&mut self) -> Result<&mut Session>;
    /// Only a table with other devices takes orders.
    fn obey(&mut self, _: Order) {}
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
    playable: &mut dyn Playable,
) -> Result<Option<Review>> {
    if let Some(beat) = playable.session()?.beat {
        return super::live::play(context, screen, playable.session()?, beat);
    }
    let mut ui = Ui::default();
    let (began, resumed_at) = (Instant::now(), playable.session()?.frame()?.log.len());
    let is_guided = playable.session()?.is_first_game()?;
    loop {
        playable.tick(SLICE)?;
        let session = playable.session()?;
        if let Some(review) =
            session.review(|game| context.method(game, &Reading::default()).ok())?
        {
            // The rest of a move that was being typed must not be taken for the review's keys.
            while !ui.typed.is_empty() && screen.event(TYPING_PAUSE)?.is_some() {}
            return Ok(Some(review));
        }
        if let Some(next) = session.awaited().filter(|&next| next != session.seat) {
            (session.seat, ui) = (next, Ui::default());
            if session.game.info().has_secrets && !cover::wait(screen, session)? {
                return Ok(None);
            }
        }
        ui.tip = is_guided.then(|| session.tip()).flatten();
        let (seen, info) = (session.frame()?, session.game.info());
        ui.cursor.follow(seen.scene);
        ui.help = screen.keys.help(info, seen.scene);
        ui.help.retain(|&(_, does)| does != "hint" || session.presence.is_none());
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
                let has_amounts = seen.scene.buttons.iter().any(|button| button.amounts.is_some());
                let paragraphs = (info.rules_text.lines().chain([CONTROLS]))
                    .chain((!seen.scene.zones.is_empty()).then_some(CARDS))
                    .chain(has_amounts.then_some(AMOUNTS))
                    .chain([Typed::HELP])
                    .chain(session.presence.as_ref().map(|_| Typed::PAUSING));
                let markers = [MARKING, Typed::MARKING].into_iter();
                let paragraphs = paragraphs.chain(markers.filter(|_| !info.markers.is_empty()));
                ui.page = Some(Page::new(&info.title, paragraphs.map(String::from).collect()));
            }
            Some(Typed::Hint) => {
                ui.hint = Some((seen.log.len(), session.hint(&context.adviser(&session.game)?)?))
            }
            Some(Typed::Order(order)) => playable.obey(order),
            Some(Typed::Quit) => return Ok(None),
            None => {}
        }
    }
}

#[derive(Default)]
struct Ui {
    cursor: Cursor,
    typed: String,
    /// The keys, and what they do.
    help: Vec<(String, &'static str)>,
    page: Option<Page>,
    palette: Option<Palette>,
    /// The last hint, which is shown until the log grows beyond this length.
    hint: Option<(usize, String)>,
    /// In a first game, the tip for this position.
    tip: Option<String>,
    /// What was where on the screen, for the mouse.
    targets: Vec<(Rect, Pick)>,
    /// The arrows of the amounts on the screen, each with its button and the steps that it adds.
    arrows: Vec<(Rect, usize, i32)>,
    /// Where the mouse button went down.
    pressed: Option<Pick>,
}

impl Ui {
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
                if self.typed.is_empty() && keys.is_initial(info, seen.scene, letter) =>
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
                self.mouse(mouse, info, seen.scene).map(|pick| Typed::Input(Input::Pick(pick)))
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
                let place = self.cursor.on_board(scene)?;
                self.cursor.go_to(place);
                self.palette = Palette::new(info, place as u16);
            }
            KeyCode::Char('q') if !is_typing => return Some(Typed::Quit),
            KeyCode::Enter | KeyCode::Char(' ') if !is_typing => {
                return Some(Typed::Input(Input::Pick(self.cursor.pick(scene)?)));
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
                let next = self.cursor.button.map_or(0, |index| index + 1);
                self.cursor.button = (next < scene.buttons.len()).then_some(next);
            }
            KeyCode::Left => self.cursor.step(scene, -1, 0),
            KeyCode::Right => self.cursor.step(scene, 1, 0),
            KeyCode::Up => self.cursor.step(scene, 0, -1),
            KeyCode::Down => self.cursor.step(scene, 0, 1),
            KeyCode::PageUp => _ = self.cursor.adjust(scene, 10),
            KeyCode::PageDown => _ = self.cursor.adjust(scene, -10),
            KeyCode::Home => _ = self.cursor.adjust(scene, i32::MIN),
            KeyCode::End => _ = self.cursor.adjust(scene, i32::MAX),
            _ => {}
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, info: &Info, scene: &Scene) -> Option<Pick> {
        let at = Position::new(mouse.column, mouse.row);
        let under = self.targets.iter().find(|(area, _)| area.contains(at)).map(|&(_, pick)| pick);
        let is_card = |pick: Pick| match pick {
            Pick::Place(index) => {
                scene.places.get(usize::from(index)).is_some_and(|place| place.zone.is_some())
            }
            Pick::Button(_) => false,
        };
        let arrow = self.arrows.iter().find(|(area, ..)| area.contains(at));
        let pick = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(&(_, button, steps)) = arrow {
                    self.cursor.button = Some(button);
                    self.cursor.adjust(scene, steps);
                }
                self.pressed = under.filter(|_| arrow.is_none());
                self.pressed
            }
            MouseEventKind::Down(MouseButton::Right) => {
                if let Some(Pick::Place(place)) = under.filter(|&pick| !is_card(pick)) {
                    self.cursor.go_to(place.into());
                    self.palette = Palette::new(info, place);
                }
                None
            }
            // Cards shift as soon as one is picked, so a drag never ends on one.
            MouseEventKind::Up(_) => {
                self.pressed.take().and_then(|from| under.filter(|&to| to != from && !is_card(to)))
            }
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                self.cursor
                    .adjust(scene, if mouse.kind == MouseEventKind::ScrollUp { 1 } else { -1 });
                None
            }
            _ => None,
        };
        if let Some(Pick::Place(place)) = pick {
            self.cursor.go_to(place.into());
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
        self.arrows.clear();
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        }
        let (info, scene) = (session.game.info(), seen.scene);
        let Some(Areas { title, grid, seating, side, foot, .. }) =
            Areas::lay_out(frame, scene, false)
        else {
            return;
        };
        let who = format!("  {}", crate::lines::players(session));
        frame.render_widget(Line::from(vec![translated(&info.title).bold(), who.into()]), title);

        let cursor = self.cursor.shown();
        self.targets = Zones { scene, info, seating: &seating, cursor }.draw(frame.buffer_mut());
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
        let places =
            (0..).zip(&scene.places).filter(|(_, place)| !place.blank && place.zone.is_none());
        self.targets.extend(places.map(|(index, place)| (grid.cell(place), Pick::Place(index))));

        let spinner = ["|", "/", "-", "\\"][age.as_millis() as usize / 120 % 4];
        let waiting = match &session.presence {
            Some(presence) if presence.pause == Pause::Agreed => "Paused".into(),
            Some(_) if session.game.seats() > 2 => "Waiting for the others".into(),
            Some(_) => format!("Waiting for {}", session.others()),
            None => "The computer is thinking".into(),
        };
        let status = match seen.has_turn {
            true => translated(&scene.status),
            false => format!("{} {spinner}", translated(&waiting)),
        };
        let status = status.as_str();
        frame.render_widget(status.bold(), foot[0]);
        let rest = self.draw_buttons(frame, scene, foot[1]);
        let notice = seen.notice.map(|why| format!("! {}", translated(why)).fg(WARNING));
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
            None if greets => frame
                .render_widget(translated("Welcome back: this is the game you left.").dim(), rest),
            None => {}
        }
        let hint = match (self.typed.is_empty(), seen.has_turn) {
            (true, true) if !scene.typing.is_empty() => {
                translated(&format!("or type it: {}, random, resign", scene.typing))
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
            for absence in &presence.absences {
                panel.extend(wrapped(absence, side.width, style));
            }
            for advice in Order::advice(presence) {
                panel.extend(wrapped(advice, side.width, style.bold()));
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
        if let Some(tip) = self.tip.as_ref().filter(|_| hint.is_none()) {
            panel.extend(wrapped(tip, side.width, Style::new().italic()));
            panel.push(Line::default());
        }
        if hint.is_none() && seen.log.is_empty() {
            panel.extend(board::legend(scene, art));
        }
        let room = usize::from(side.height).saturating_sub(panel.len() + 1);
        let log = if seen.has_turn { without_status(seen.log, scene) } else { seen.log };
        panel.extend(latest(log, side.width, room));
        Paragraph::new(panel)
    }

    /// Draws as many buttons as fit, from near the chosen one, and returns the space left.
    fn draw_buttons(&mut self, frame: &mut Frame<'_>, scene: &Scene, mut line: Rect) -> Rect {
        for (index, button) in
            scene.buttons.iter().enumerate().skip(self.cursor.button.unwrap_or(0).saturating_sub(2))
        {
            let text = match button.amounts {
                Some(amounts) => {
                    // Room for the longest number keeps the arrows under the mouse.
                    let ends = [0, amounts.count.saturating_sub(1)].map(|nth| amounts.nth(nth));
                    let digits = ends[0].to_string().len().max(ends[1].to_string().len());
                    let amount = amounts.nth(self.cursor.chosen(index));
                    // Each arrow is taken with the space on either side of it.
                    let less = line.x.saturating_add(("[> ".len() + button.label.width()) as u16);
                    let more = less.saturating_add(3 + digits as u16);
                    for (x, steps) in [(less, -1), (more, 1)] {
                        self.arrows.push((
                            Rect::new(x, line.y, 3, 1).intersection(line),
                            index,
                            steps,
                        ));
                    }
                    format!("{} ◄ {amount:>digits$} ► ({} to {})", button.label, ends[0], ends[1])
                }
                None => translated(&button.label),
            };
            let label = match self.cursor.button == Some(index) {
                true => format!("[> {text} <]").reversed().bold(),
                false => format!("[  {text}  ]").bold(),
            };
            let area = Rect { width: line.width.min(label.width() as u16), ..line };
            frame.render_widget(label, area);
            self.targets.extend(self.cursor.press(scene, index).map(|pick| (area, pick)));
            let used = line.width.min(area.width + 1);
            (line.x, line.width) = (line.x + used, line.width - used);
        }
        line
    }
}

//! Choosing the marker for one place.

use bluffkit_core::game::Info;
use bluffkit_table::Input;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

pub(super) struct Palette {
    pub(super) place: u16,
    choices: Vec<Choice>,
    chosen: usize,
}

struct Choice {
    key: String,
    name: String,
    input: Input,
    /// Where it was last drawn, for the mouse.
    area: Rect,
}

impl Palette {
    /// Nothing, if the game has no markers.
    pub(super) fn new(info: &Info, place: u16) -> Option<Palette> {
        let choice = |key: &str, name: &str, input| Choice {
            key: key.into(),
            name: name.into(),
            input,
            area: Rect::ZERO,
        };
        let kind = |kind| {
            let art = info.marker(kind)?;
            Some(choice(art.initial(), &art.name, Input::Mark(place, Some(kind))))
        };
        let kinds = (0..info.markers.len() as u16).filter_map(kind);
        let erasers = [
            choice("-", "none", Input::Mark(place, None)),
            choice("*", "clear all", Input::Unmark),
        ];
        let choices = kinds.chain(erasers).collect();
        (!info.markers.is_empty()).then_some(Palette { place, choices, chosen: 0 })
    }

    /// The palette if it stays open, and what was chosen.
    pub(super) fn handle(mut self, event: &Event) -> (Option<Palette>, Option<Input>) {
        let (key, mouse) = (event.as_key_event().map(|key| key.code), event.as_mouse_event());
        let click = mouse.filter(|mouse| matches!(mouse.kind, MouseEventKind::Down(_)));
        let count = self.choices.len();
        let taken = match (key, click) {
            (Some(KeyCode::Enter | KeyCode::Char(' ')), _) => self.choices.get(self.chosen),
            (Some(KeyCode::Char(letter)), _) => self
                .choices
                .iter()
                .find(|choice| choice.key.eq_ignore_ascii_case(&letter.to_string())),
            (Some(KeyCode::Esc | KeyCode::Backspace), _) => None,
            (_, Some(click)) => {
                let at = Position::new(click.column, click.row);
                self.choices.iter().find(|choice| choice.area.contains(at))
            }
            _ => {
                self.chosen = match key {
                    Some(KeyCode::Down | KeyCode::Right | KeyCode::Tab) => {
                        (self.chosen + 1) % count
                    }
                    Some(KeyCode::Up | KeyCode::Left) => (self.chosen + count - 1) % count,
                    _ => self.chosen,
                };
                return (Some(self), None);
            }
        };
        (None, taken.map(|choice| choice.input.clone()))
    }

    /// Whether an event types the key of a choice, which then outranks the key map.
    pub(super) fn has_key(&self, event: &Event) -> bool {
        let letter = event.as_key_event().and_then(|key| key.code.as_char());
        letter
            .is_some_and(|letter| self.choices.iter().any(|choice| choice.key.starts_with(letter)))
    }

    /// Draws the choices one under another, in further columns if the area is low.
    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, place: &str, area: Rect) {
        frame.render_widget(format!("Your marker on {place}").bold(), area);
        let height = usize::from(area.height.saturating_sub(1).max(1));
        let width = self.choices.iter().map(|choice| choice.name.width()).max().unwrap_or(0) + 6;
        for (index, choice) in self.choices.iter_mut().enumerate() {
            let (x, y) = ((index / height * width) as u16, (index % height) as u16 + 1);
            choice.area = Rect::new(area.x + x, area.y + y, width as u16, 1).intersection(area);
            let (sign, style) = if index == self.chosen {
                ('>', Style::new().reversed())
            } else {
                (' ', Style::new())
            };
            let label = format!("{sign} {} {} ", choice.key, choice.name);
            frame.render_widget(Span::styled(label, style), choice.area);
        }
    }
}

//! A page of text over the game, such as the rules.

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::layout::Constraint;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use super::layout::wrapped;
use crate::language::translated;

pub(super) struct Page {
    title: String,
    paragraphs: Vec<String>,
    scroll: u16,
}

impl Page {
    pub(super) fn new(title: impl Into<String>, mut paragraphs: Vec<String>) -> Page {
        // A page spaces its paragraphs itself, so a text's own blank lines would treble the gaps.
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Page { title: title.into(), paragraphs, scroll: 0 }
    }

    /// The page after an event, unless that closed it.
    pub(super) fn handle(mut self, event: &Event) -> Option<Page> {
        let (key, mouse) = (event.as_key_event(), event.as_mouse_event());
        match (key.map(|key| key.code), mouse.map(|mouse| mouse.kind)) {
            (Some(KeyCode::Down), _) | (_, Some(MouseEventKind::ScrollDown)) => self.scroll += 1,
            (Some(KeyCode::Up), _) | (_, Some(MouseEventKind::ScrollUp)) => {
                self.scroll = self.scroll.saturating_sub(1);
            }
            (Some(_), _) | (_, Some(MouseEventKind::Down(_))) => return None,
            _ => {}
        }
        Some(self)
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        let width = frame.area().width.min(80);
        let paragraph = |text: &String| wrapped(text, width.saturating_sub(4), Style::new());
        let lines =
            self.paragraphs.iter().map(paragraph).collect::<Vec<_>>().join(&Line::default());
        let height = lines.len() as u16 + 2;
        let area = frame.area().centered(Constraint::Length(width), Constraint::Length(height));
        self.scroll = self.scroll.min(height - area.height);
        let hint = if height > area.height {
            " ↑↓ scroll, any other key closes "
        } else {
            " any key closes "
        };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .padding(Padding::horizontal(1))
            .title(format!(" {} ", translated(&self.title)).bold())
            .title_bottom(Line::from(hint).right_aligned());
        frame.render_widget(Clear, frame.area());
        frame.render_widget(Paragraph::new(lines).scroll((self.scroll, 0)).block(block), area);
    }
}

//! A screen of rows, each with a value to choose or something to do.

use std::time::Duration;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::Screen;
use super::layout::{keys, refuses, wrapped};
use crate::language::translated;

pub(crate) struct Field {
    pub(crate) label: String,
    /// With none, the row is something to do.
    pub(crate) values: Vec<String>,
    pub(crate) chosen: usize,
}

pub(crate) enum Choice {
    /// Another value for the row that the cursor is on.
    Value(usize),
    Enter,
    Quit,
}

/// Moves the cursor until the person changes a row, presses Enter or leaves. `note` is shown below.
pub(crate) fn choose(
    screen: &mut Screen,
    (title, note): (&str, &str),
    fields: &[Field],
    cursor: &mut usize,
) -> Result<Choice> {
    loop {
        *cursor = (*cursor).min(fields.len() - 1);
        screen.draw(|frame| draw(frame, (title, note), fields, *cursor))?;
        let event =
            screen.event(Duration::from_millis(200))?.map(|event| screen.keys.translate(event));
        let (count, chosen) = (fields[*cursor].values.len(), fields[*cursor].chosen);
        match event.and_then(|event| event.as_key_event()).map(|key| key.code) {
            Some(KeyCode::Up) => *cursor = (*cursor + fields.len() - 1) % fields.len(),
            Some(KeyCode::Down | KeyCode::Tab) => *cursor = (*cursor + 1) % fields.len(),
            Some(KeyCode::Left) if count > 1 => {
                return Ok(Choice::Value((chosen + count - 1) % count));
            }
            Some(KeyCode::Right) if count > 1 => return Ok(Choice::Value((chosen + 1) % count)),
            Some(KeyCode::Enter) => return Ok(Choice::Enter),
            Some(KeyCode::Char('q') | KeyCode::Esc) => return Ok(Choice::Quit),
            _ => {}
        }
    }
}

fn draw(frame: &mut Frame<'_>, (title, note): (&str, &str), fields: &[Field], cursor: usize) {
    if refuses(frame) {
        return;
    }
    let area = frame.area().centered(Constraint::Length(72), Constraint::Length(24));
    let rows =
        [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(3), Constraint::Length(1)];
    let [heading, body, below, foot] = Layout::vertical(rows).areas(area);
    let labels = Vec::from_iter(fields.iter().map(|field| translated(&field.label)));
    let valued = labels.iter().zip(fields).filter(|(_, field)| !field.values.is_empty());
    let widest = valued.map(|(label, _)| label.width()).max().unwrap_or(0);
    let row = |(label, field): (&String, &Field)| match field.values.get(field.chosen) {
        Some(value) => {
            format!("{label}{}  ◄ {} ►", " ".repeat(widest - label.width()), translated(value))
        }
        None => label.clone(),
    };
    let list = List::new(labels.iter().zip(fields).map(row)).highlight_symbol("> ");
    let mut state = ListState::default().with_selected(Some(cursor));
    frame.render_widget(Line::from(translated(title).bold()), heading);
    frame.render_stateful_widget(list.highlight_style(Style::new().bold()), body, &mut state);
    frame.render_widget(Paragraph::new(wrapped(note, below.width, Style::new())), below);
    let help = [("↑↓", "move"), ("←→", "change"), ("Enter", "play"), ("q", "quit")];
    frame.render_widget(keys(&help), foot);
}

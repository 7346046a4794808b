//! Hiding the game while people who share a terminal change places.

use std::time::{Duration, Instant};

use anyhow::Result;
use bluffkit_session::Session;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::Screen;
use super::layout::keys;
use crate::lines::handover;

/// It cannot be lifted for this long, so that a double press shows no one's secrets.
const LEAST: Duration = Duration::from_millis(700);

/// Waits for the person who is now to be shown, and returns whether they want to play.
pub(super) fn wait(screen: &mut Screen, session: &Session) -> Result<bool> {
    let help = keys(&[("Enter", "ready"), ("q", "save and quit")]);
    let text = Text::from(vec![handover(session).bold().into(), Line::default(), help]).centered();
    let began = Instant::now();
    loop {
        screen.draw(|frame| {
            frame.render_widget(&text, frame.area().centered_vertically(Constraint::Length(3)));
        })?;
        let event = screen.event(LEAST)?.map(|event| screen.keys.translate(event));
        match event.and_then(|event| event.as_key_event()).map(|key| key.code) {
            Some(KeyCode::Enter | KeyCode::Char(' ')) if began.elapsed() >= LEAST => {
                return Ok(true);
            }
            Some(KeyCode::Char('q')) => return Ok(false),
            _ => {}
        }
    }
}

//! A key map, applied by turning each bound key into the usual one for its command.

use bluffkit_device::{Command, KeyMap};
use ratatui::crossterm::event::{Event, KeyCode};

pub(super) struct Keys(pub(super) KeyMap);

impl Keys {
    pub(super) fn translate(&self, event: Event) -> Event {
        let name = event.as_key_event().map(|key| match key.code {
            KeyCode::Char(letter) => letter.into(),
            KeyCode::F(number) => format!("F{number}"),
            KeyCode::Esc => "Escape".into(),
            arrow @ (KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right) => {
                format!("Arrow{arrow:?}")
            }
            other => format!("{other:?}"),
        });
        let usual = match name.and_then(|name| self.0.command(&name)) {
            // These mean something of their own in a review.
            Some(Command::Pick) if event == Event::Key(KeyCode::Char(' ').into()) => return event,
            Some(Command::Cancel) if event == Event::Key(KeyCode::Backspace.into()) => {
                return event;
            }
            Some(Command::Up) => KeyCode::Up,
            Some(Command::Down) => KeyCode::Down,
            Some(Command::Left) => KeyCode::Left,
            Some(Command::Right) => KeyCode::Right,
            Some(Command::Pick) => KeyCode::Enter,
            Some(Command::Cancel) => KeyCode::Esc,
            Some(Command::Hint) => KeyCode::Char('!'),
            Some(Command::Rules) => KeyCode::Char('?'),
            Some(Command::Menu) => KeyCode::Char('q'),
            _ => return event,
        };
        Event::Key(usual.into())
    }

    /// The keys for a game in progress, and what they do.
    pub(super) fn help(&self) -> Vec<(String, &'static str)> {
        let short = |command| match self.0.key(command).unwrap_or_default() {
            "ArrowLeft" => "←",
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowRight" => "→",
            "Escape" => "Esc",
            " " => "Space",
            other => other,
        };
        let arrows =
            [Command::Left, Command::Up, Command::Down, Command::Right].map(short).concat();
        let others = [
            (Command::Pick, "pick"),
            (Command::Cancel, "undo pick"),
            (Command::Hint, "hint"),
            (Command::Rules, "rules"),
            (Command::Menu, "save and quit"),
        ];
        [(arrows, "cursor")]
            .into_iter()
            .chain(others.map(|(command, does)| (short(command).into(), does)))
            .collect()
    }
}

//! A key map, applied by turning each bound key into the usual one for its command.

use bluffkit_core::game::Info;
use bluffkit_core::scene::Scene;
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
            Some(Command::Mark) => KeyCode::Char('+'),
            Some(Command::Hint) => KeyCode::Char('!'),
            Some(Command::Rules) => KeyCode::Char('?'),
            Some(Command::Menu) => KeyCode::Char('q'),
            _ => return event,
        };
        Event::Key(usual.into())
    }

    /// Whether a key begins a typed action, though it might be taken for the one that quits.
    pub(super) fn is_initial(&self, info: &Info, scene: &Scene, letter: char) -> bool {
        // A card is typed by its name, and a queen's begins with the usual key to quit.
        let may_name_card = !scene.zones.is_empty() && letter.is_alphanumeric();
        (may_name_card || info.initials.contains(letter))
            && matches!(self.0.command(&letter.to_string()), None | Some(Command::Menu))
    }

    fn short(&self, command: Command) -> &str {
        match self.0.key(command).unwrap_or_default() {
            "ArrowLeft" => "←",
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowRight" => "→",
            "Escape" => "Esc",
            " " => "Space",
            other => other,
        }
    }

    fn arrows(&self) -> String {
        [Command::Left, Command::Up, Command::Down, Command::Right]
            .map(|command| self.short(command))
            .concat()
    }

    /// The keys for a game that is steered, and what they do.
    pub(super) fn steering_help(&self) -> Vec<(String, &'static str)> {
        let others = [
            (Command::Pick, "pause"),
            (Command::Hint, "hint"),
            (Command::Rules, "rules"),
            (Command::Menu, "save and quit"),
        ];
        let others = others.map(|(command, does)| (self.short(command).into(), does));
        [(self.arrows(), "steer")].into_iter().chain(others).collect()
    }

    /// The keys for any other game in progress.
    pub(super) fn help(&self, info: &Info, scene: &Scene) -> Vec<(String, &'static str)> {
        let key = |command| match self.short(command) {
            key if command == Command::Menu
                && key.parse().is_ok_and(|key| self.is_initial(info, scene, key)) =>
            {
                format!("{key} Enter")
            }
            key => key.into(),
        };
        let mut help = vec![(key(Command::Pick), "pick"), (key(Command::Cancel), "undo pick")];
        // A line of 80 columns has no room for both.
        match info.markers.is_empty() {
            true if !scene.zones.is_empty() => {
                help = vec![
                    (self.arrows(), "move"),
                    (key(Command::Pick), "pick"),
                    (key(Command::Cancel), "undo"),
                ];
            }
            true => help.insert(0, (self.arrows(), "cursor")),
            false => help.push((key(Command::Mark), "marker")),
        }
        let others =
            [(Command::Hint, "hint"), (Command::Rules, "rules"), (Command::Menu, "save and quit")];
        help.extend(others.map(|(command, does)| (key(command), does)));
        help
    }
}

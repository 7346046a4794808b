//! Which keys do what.

use std::collections::BTreeMap;
use std::path::Path;

use bluffkit_core::text::suggest;
use serde::{Deserialize, Serialize};

use crate::file::File;
use crate::{DeviceError, Given};

const SHIPPED: [(&str, &str); 2] = [
    ("keyboard", include_str!("../keys/keyboard.ron")),
    ("keypad", include_str!("../keys/keypad.ron")),
];
/// The keys that are not written as the one character that they type.
const NAMED: &str = "ArrowUp ArrowDown ArrowLeft ArrowRight Enter Escape Backspace Delete Insert Home End PageUp PageDown SoftLeft SoftRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// What a key can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they name themselves")]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Pick,
    Cancel,
    Mark,
    Hint,
    Rules,
    Menu,
}

/// The keys for each command, named as a browser names them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyMap(BTreeMap<Command, Vec<String>>);

#[derive(Deserialize)]
#[serde(rename = "Keys", deny_unknown_fields)]
struct Fields {
    #[serde(rename = "format")]
    _format: Option<u32>,
    keys: BTreeMap<Command, Vec<String>>,
}

impl KeyMap {
    /// The shipped map for a keyboard, or for a keypad.
    pub fn usual(is_keypad: bool) -> Result<KeyMap, DeviceError> {
        let name = Given::by("keys", SHIPPED[usize::from(is_keypad)].0.into());
        KeyMap::default().rebound(&name, Path::new(""))
    }

    /// Applies a shipped map by its name, or a file. A command that it leaves out keeps those of
    /// its keys that are still free.
    pub fn rebound(self, named: &Given<String>, folder: &Path) -> Result<KeyMap, DeviceError> {
        let file = File::find(named, folder, "key map", &SHIPPED)?;
        let mut map = KeyMap(file.parse::<Fields>("Keys")?.keys);
        let all: Vec<&String> = map.0.values().flatten().collect();
        for (index, key) in all.iter().enumerate() {
            if key.chars().count() != 1 && !NAMED.split(' ').any(|known| known == *key) {
                let hint = suggest(key, NAMED.split(' '));
                return Err(
                    file.blame(&format!("{key:?}"), format!("there is no key `{key}`; {hint}"))
                );
            } else if all[..index].contains(key) {
                return Err(
                    file.blame(&format!("{key:?}"), format!("the key `{key}` is given twice"))
                );
            }
        }
        for (command, mut keys) in self.0 {
            keys.retain(|key| map.command(key).is_none());
            if map.0.entry(command).or_insert(keys).is_empty() {
                let name = format!("{command:?}").to_lowercase();
                return Err(
                    file.blame("keys:", format!("`{name}` is left with no key; give it one"))
                );
            }
        }
        Ok(map)
    }

    /// What a key does.
    pub fn command(&self, key: &str) -> Option<Command> {
        self.0
            .iter()
            .find(|(_, keys)| keys.iter().any(|bound| bound == key))
            .map(|(&command, _)| command)
    }

    /// The first key for a command.
    pub fn key(&self, command: Command) -> Option<&str> {
        self.0.get(&command)?.first().map(String::as_str)
    }
}

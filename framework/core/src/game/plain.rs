//! The interface of a game that has none of its own, from its legal actions and their names.

use crate::Action;
use crate::scene::{Answer, Button, Pick, Scene};
use crate::text::suggest;

/// A button for each action.
pub fn scene(actions: Vec<(Action, String)>, draft: &[Pick]) -> Answer {
    match draft.last() {
        None => {
            let button = |(id, (_, name)): (u16, (Action, String))| Button::new(id, name);
            let buttons = (0..=u16::MAX).zip(actions).map(button).collect();
            Answer::from(Scene { buttons, status: "Your turn.".into(), ..Scene::default() })
        }
        Some(&Pick::Button(id)) if usize::from(id) < actions.len() => {
            Answer::Play(actions[usize::from(id)].0)
        }
        Some(_) => Answer::Illegal("That is not one of your choices.".into()),
    }
}

/// The action with this name, in either case.
pub fn interpret(actions: &[(Action, String)], text: &str) -> Result<Action, String> {
    let exact = actions.iter().find(|(_, name)| name == text);
    let found = exact.or_else(|| actions.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)));
    found.map(|&(action, _)| action).ok_or_else(|| {
        let names = actions.iter().map(|(_, name)| name.as_str());
        format!("`{text}` cannot be played now; {}", suggest(text, names))
    })
}

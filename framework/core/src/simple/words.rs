//! Words for the moves and views of a game that supplies none, from their `Debug` forms.

use std::fmt::Debug;

/// The words and numbers of a move, without its fields' names: `PassCards { to: 1 }` is `pass-cards 1`.
pub(crate) fn notation(chosen: &impl Debug) -> String {
    let text = format!("{chosen:?}");
    let words = text.split(|c: char| c.is_whitespace() || "(){}[],\"'".contains(c));
    let words = words.filter(|word| !word.is_empty() && !word.ends_with(':') && *word != "Some");
    Vec::from_iter(words.map(hyphenated)).join(" ")
}

fn hyphenated(name: &str) -> String {
    let mut word = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        word.extend((letter.is_ascii_uppercase() && before.is_ascii_lowercase()).then_some('-'));
        word.push(letter.to_ascii_lowercase());
    }
    word
}

/// Each field of a struct, as `name: value`. Any other value is one field without a name.
pub(crate) fn fields(view: &impl Debug) -> Vec<String> {
    let text = format!("{view:?}");
    let inside = text.split_once(" { ").filter(|(name, _)| !name.contains(['(', '[']));
    let Some(inside) = inside.and_then(|(_, rest)| rest.strip_suffix(" }")) else {
        return vec![text];
    };
    let mut depth = 0;
    let parts = inside.split(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(|field| field.trim().replace('_', " ")).collect()
}

/// The seat's own move, and the fields of its view that have changed.
pub(super) fn news(
    own_move: Option<String>,
    before: &impl Debug,
    after: &impl Debug,
) -> Option<String> {
    let (before, mut changed) = (fields(before), fields(after));
    changed.retain(|field| !before.contains(field));
    let own_move = own_move.map(|name| format!("You play {name}."));
    let changes = (!changed.is_empty()).then(|| format!("Now {}.", changed.join("; ")));
    Some(Vec::from_iter(own_move.into_iter().chain(changes)).join(" "))
        .filter(|line| !line.is_empty())
}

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

/// Each field of a struct as `name: value`, with those of a struct inside it as its own. Any other
/// value is one field without a name.
pub(crate) fn fields(view: &impl Debug) -> Vec<String> {
    let text = format!("{view:?}");
    let Some(all) = fields_of(&text) else { return vec![plain(&text)] };
    let line =
        |(name, value): (&str, &str)| format!("{}: {}", name.replace('_', " "), plain(value));
    let inner = |(name, value)| fields_of(value).unwrap_or_else(|| vec![(name, value)]);
    let flat = Vec::from_iter(all.iter().copied().flat_map(inner));
    let is_repeated =
        |(at, (name, _)): (usize, &(&str, _))| flat[..at].iter().any(|old| old.0 == *name);
    let is_ambiguous = flat.iter().enumerate().any(is_repeated);
    if is_ambiguous { all } else { flat }.into_iter().map(line).collect()
}

/// The names and values in `Name { a: 1, b: 2 }`.
fn fields_of(text: &str) -> Option<Vec<(&str, &str)>> {
    let (_, rest) = text.split_once(" { ").filter(|(name, _)| is_name(name))?;
    items(rest.strip_suffix(" }")?).into_iter().map(|field| field.split_once(": ")).collect()
}

fn is_name(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// The parts between the commas that are in no bracket.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// A value without Rust's punctuation: `Some(Lot { kind: Vase, sold: true })` is `kind Vase, sold yes`.
fn plain(text: &str) -> String {
    let grouped = |item: &str| match plain(item) {
        words if words.contains(", ") => format!("({words})"),
        words => words,
    };
    let all = |inside| Vec::from_iter(items(inside).into_iter().map(grouped)).join(", ");
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let tuple = text.strip_suffix(')').and_then(|rest| rest.split_once('('));
    match (text, fields_of(text), list, tuple.filter(|(name, _)| is_name(name))) {
        ("None" | "[]" | "{}", ..) => "none".into(),
        ("true", ..) => "yes".into(),
        ("false", ..) => "no".into(),
        (_, Some(fields), ..) => {
            let field =
                |(name, value): (&str, _)| format!("{} {}", name.replace('_', " "), grouped(value));
            Vec::from_iter(fields.into_iter().map(field)).join(", ")
        }
        (.., Some(("Some", inside))) => plain(inside),
        (_, _, Some(inside), _) | (.., Some(("", inside))) => all(inside),
        (.., Some((name, inside))) => format!("{name} {}", all(inside)),
        _ => text.trim_matches('"').into(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Stands for a value with this `Debug` form.
    struct Shown(&'static str);

    impl Debug for Shown {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(self.0)
        }
    }

    #[test]
    fn a_view_is_read_without_rusts_punctuation() {
        let view = "View { my_lot: Some(Lot { kind: Vase, sold: true }), table: Table { \
            leader: Seat(1), bids: [(1, 2), (3, 4)], last: None, names: [] } }";
        let expected = [
            "my lot: kind Vase, sold yes",
            "leader: Seat 1",
            "bids: (1, 2), (3, 4)",
            "last: none",
            "names: none",
        ];
        assert_eq!(fields(&Shown(view)), expected);
        let alike = Shown("View { us: Side { coins: 1 }, them: Side { coins: 2 } }");
        assert_eq!(fields(&alike), ["us: coins 1", "them: coins 2"]);
    }
}

//! Reading text as people save it, and saying where it is wrong.

mod decoding;

use std::fmt;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use unicode_width::UnicodeWidthStr;

pub use decoding::{Decoded, decode};

/// A mistake in a text. The host adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub struct Fault {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, where it is known.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// A mistake somewhere on a line.
    pub fn on_line(line: usize, cause: impl Into<String>) -> Fault {
        Fault { line, column: None, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// A RON text whose pieces can be read one at a time, with faults placed in the whole.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// Reads `piece`, which is a slice of this text. `Some(..)` may be left out around a value.
    pub fn parse<T: Deserialize<'a>>(self, piece: &'a str) -> Result<T, Fault> {
        ron_options().from_str(piece).map_err(|error| {
            let (line, column) = self.position(piece);
            // Where something is missing, the span begins at the last thing that was right.
            let at = error.span.end;
            let column = if at.line == 1 { column + at.col - 1 } else { at.col };
            Fault {
                line: line + at.line - 1,
                column: Some(column),
                cause: explain_in(piece, &error),
            }
        })
    }

    /// Refuses a struct called `name` if its field `format` is newer than `newest`. Do this
    /// first, so that a newer file is refused for its version and not for its shape.
    pub fn check_format(self, name: &'static str, newest: u32) -> Result<(), Fault> {
        let fields = ron_options().from_str_seed(self.0, Fields(name)).unwrap_or_default();
        let Some((_, value)) = fields.iter().find(|(field, _)| field == "format") else {
            return Ok(());
        };
        let cause = match self.parse::<u32>(value)? {
            0 => "there is no format 0".into(),
            format if format <= newest => return Ok(()),
            format => format!("format {format} is newer than this program's {newest}; update it"),
        };
        Err(self.fault(value, cause))
    }

    /// The fields of a struct called `name`; none if that is not what the text is.
    pub fn field_names(self, name: &'static str) -> Vec<String> {
        let fields = ron_options().from_str_seed(self.0, Fields(name)).unwrap_or_default();
        fields.into_iter().map(|(field, _)| field).collect()
    }

    /// A fault at the start of `piece`, which is a slice of this text.
    pub fn fault(self, piece: &str, cause: impl Into<String>) -> Fault {
        let (line, column) = self.position(piece);
        Fault { line, column: Some(column), cause: cause.into() }
    }

    pub(crate) fn position(self, piece: &str) -> (usize, usize) {
        let offset = piece.as_ptr().addr().saturating_sub(self.0.as_ptr().addr());
        let before = self.0.get(..offset).unwrap_or_default();
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }
}

/// Reads the fields of a RON struct of this name, whatever they are called, as text.
pub(crate) struct Fields(pub(crate) &'static str);

impl<'de> DeserializeSeed<'de> for Fields {
    type Value = Vec<(String, &'de str)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_struct(self.0, &[], self)
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<(String, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Name {
            Any(String),
        }

        let mut fields = Vec::new();
        while let Some((Name::Any(name), value)) = map.next_entry::<Name, &RawValue>()? {
            fields.push((name, value.trim().get_ron()));
        }
        Ok(fields)
    }
}

pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Says what is wrong in a RON text. RON stops at the hyphen of a bare name such as `liars-dice`,
/// and asks only for a comma.
pub(crate) fn explain_in(text: &str, error: &ron::error::SpannedError) -> String {
    let at = error.span.end;
    let line = text.lines().nth(at.line - 1).unwrap_or_default();
    let offset = line.char_indices().nth(at.col - 1).map_or(line.len(), |(offset, _)| offset);
    let (before, after) = line.split_at(offset);
    let in_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    let rest = after.trim_start_matches(in_name);
    let name = &line[before.trim_end_matches(in_name).len()..line.len() - rest.len()];
    if !after.starts_with('-') || !name.starts_with(char::is_alphabetic) {
        return explain(&error.code);
    }
    let name = excerpt(name);
    match rest.trim_start().chars().next() {
        Some(':') => format!("`{name}` cannot name a field; write `_` for `-`"),
        Some('(') => {
            format!("`{name}` has a hyphen, so put it in quotes with its options: \"{name}(…)\"")
        }
        _ => format!("`{name}` has a hyphen, so put it in quotes: \"{name}\""),
    }
}

pub(crate) fn explain(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            format!("there is no field `{found}`; {}", suggest(found, expected.iter().copied()))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("there is no `{found}`; {}", suggest(found, expected.iter().copied()))
        }
        ron::Error::ExceededRecursionLimit => "its brackets are nested too deeply".into(),
        other => {
            let text = other.to_string();
            let mut letters = text.chars();
            letters
                .next()
                .map(|first| first.to_ascii_lowercase())
                .into_iter()
                .chain(letters)
                .collect()
        }
    }
}

/// Finishes a complaint about an unknown name: the known names near it, or else a list of them.
pub fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    let unknown: String = unknown.to_lowercase().chars().take(64).collect();
    let is_near = |name: &&str| {
        let name = name.to_lowercase();
        strsim::damerau_levenshtein(&unknown, &name) <= name.len().div_ceil(4)
            || (unknown.len() >= 3 && name.contains(&unknown))
    };
    let quote = |names: &[&str], separator| {
        let quoted: Vec<_> = names.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
        quoted.join(separator)
    };
    let near: Vec<&str> = known.iter().copied().filter(is_near).take(3).collect();
    match known.len() {
        0 => "there are none".into(),
        _ if !near.is_empty() => format!("did you mean {}?", quote(&near, " or ")),
        1..=LISTED => format!("choose from {}", quote(&known, ", ")),
        all => format!("choose from {} and {} more", quote(&known, ", "), all - LISTED),
    }
}

/// Whether a character could drive a terminal, or turn the words around it back to front.
pub(crate) fn is_code(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Outside text, cut to so many characters, with its control codes and direction overrides replaced.
pub fn harmless(text: &str, longest: usize) -> String {
    let shown =
        |character| if is_code(character) { char::REPLACEMENT_CHARACTER } else { character };
    text.chars().take(longest).map(shown).collect()
}

/// Outside text made fit for a message: short, and [`harmless`].
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    harmless(text, LENGTH) + text.chars().nth(LENGTH).map_or("", |_| "…")
}

/// A text for a cell of a spreadsheet, which would run one that begins like a formula. An
/// apostrophe keeps it text.
pub fn inert(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// A text with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Items as in "North, East and South".
pub fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A count with its noun: "1 game", "2 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rows in aligned columns, each on a line of its own.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|c: &String| c.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad =
        |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 2 - cell.width());
    let line = |row: &Vec<String>| String::from_iter(row.iter().zip(&widths).map(pad));
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_hyphen_is_named_as_the_cause() {
        let cause = |text| Source(text).parse::<&RawValue>(text).unwrap_err().cause;
        for text in ["(game: liars-dice(seats: 3))", "(\n  all: [é, liars-dice],\n)"] {
            assert!(
                cause(text).contains("`liars-dice` has a hyphen, so put it in quotes"),
                "{text}"
            );
        }
        assert!(!cause("(a: 1 b: -2)").contains("hyphen"));
    }

    #[test]
    fn a_fault_in_a_piece_is_placed_in_the_whole() {
        let source = Source("first\n  [1,\n x]");
        assert_eq!(source.parse::<Vec<u8>>(&source.0[8..]).unwrap_err().line, 3);
        assert_eq!(source.fault(&source.0[8..], "no").to_string(), "line 2, column 3: no");
    }

    #[test]
    fn a_near_name_is_offered_and_otherwise_all_are_listed() {
        assert_eq!(suggest("ismtcs", ["random", "ismcts"]), "did you mean `ismcts`?");
        assert_eq!(suggest("zzz", ["random", "ismcts"]), "choose from `random`, `ismcts`");
    }
}

//! From a file to each game's tags, moves and comments, in one pass and with no knowledge of the game.

use std::collections::BTreeMap;

use bluffkit_core::text::{Fault, excerpt};

use crate::{Dialect, Score};

/// A piece of the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    /// A move's number, with any dots.
    Number(&'a str),
    /// A move, or something that stands where one should.
    Word(&'a str),
    /// What stands between braces.
    Comment(&'a str),
}

/// One game's text. Lines count from 1.
#[derive(Debug)]
pub struct Sheet<'a> {
    pub(crate) dialect: &'a Dialect,
    /// Its first line.
    pub line: usize,
    /// By their names in lower case, each with its line.
    tags: BTreeMap<String, (usize, String)>,
    /// The main line, each piece with its line.
    pub items: Vec<(usize, Item<'a>)>,
    /// The result that closes the moves.
    pub score: Option<(usize, Score)>,
    /// The first thing that is malformed. No item after it is kept.
    pub flaw: Option<(usize, String)>,
}

impl Sheet<'_> {
    /// A tag's value, unless it says that it is not known.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = self.tags.get(&name.to_ascii_lowercase())?.1.trim();
        value.contains(|c| !"?.-: ".contains(c)).then_some(value)
    }

    /// The line of a tag, or else the game's first.
    pub fn line_of(&self, name: &str) -> usize {
        self.tags.get(&name.to_ascii_lowercase()).map_or(self.line, |&(line, _)| line)
    }

    /// A fault in a tag's value.
    pub fn wrong(&self, name: &str, cause: &str) -> Fault {
        let value = excerpt(self.tag(name).unwrap_or_default());
        Fault::on_line(self.line_of(name), format!("[{name} \"{value}\"]: {cause}"))
    }

    /// The line on which the game ends.
    pub fn last_line(&self) -> usize {
        self.score.map(|own| own.0).or(self.items.last().map(|own| own.0)).unwrap_or(self.line)
    }

    fn spoil(&mut self, line: usize, cause: impl Into<String>) {
        self.flaw.get_or_insert_with(|| (line, cause.into()));
    }
}

/// The games of a file.
pub struct Sheets<'a> {
    dialect: &'a Dialect,
    rest: &'a str,
    line: usize,
}

impl<'a> Sheets<'a> {
    /// Begins at the top.
    pub fn new(dialect: &'a Dialect, text: &'a str) -> Self {
        Sheets { dialect, rest: text, line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    fn tag(&mut self, sheet: &mut Sheet) {
        let line = self.line;
        let Some((name, value, length)) = tag(self.rest) else {
            let text = excerpt(self.take_until(|c| c == '\n'));
            return sheet.spoil(line, format!("`{text}` is not a tag such as [White \"Ann\"]"));
        };
        sheet.tags.insert(name.to_ascii_lowercase(), (line, value));
        self.take(length);
    }

    /// A comment that is never closed stops at the next game's tags, so that it spoils one game.
    fn comment(&mut self) -> Option<&'a str> {
        self.take(1);
        let rest = self.rest;
        let mut ends = rest.match_indices(['}', '\n']);
        let end = ends.find(|&(at, mark)| mark == "}" || tag(&rest[at + 1..]).is_some());
        let text = self.take(end.map_or(rest.len(), |(at, _)| at));
        self.rest = self.rest.strip_prefix('}')?;
        Some(text)
    }

    fn word(&mut self) -> &'a str {
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let digits = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
        let after = &self.rest[digits..];
        let dots = after.len() - after.trim_start_matches(['.', '…']).len();
        if dots > 0 && !self.rest.starts_with("0.5") {
            return self.take(digits + dots);
        }
        let spaced = spaced_numbers(self.rest).max(first);
        let length = self.rest[spaced..].find(|c| is_blank(c) || "{}()[];$*".contains(c));
        let word = self.take(length.map_or(self.rest.len(), |length| spaced + length));
        // A star on a move says that it was the only one, unless no move follows.
        if let Some(rest) = self.rest.strip_prefix('*') {
            let next = rest.trim_start_matches(is_blank);
            if !next.is_empty() && !next.starts_with('[') && !next.starts_with("1.") {
                self.take(1);
            }
        }
        word
    }
}

impl<'a> Iterator for Sheets<'a> {
    type Item = Sheet<'a>;

    fn next(&mut self) -> Option<Sheet<'a>> {
        let (line, tags, items, score, flaw) = Default::default();
        let mut has_moves = false;
        let mut sheet = Sheet { dialect: self.dialect, line, tags, items, score, flaw };
        // Variations are only counted, so no depth of them costs anything.
        let (mut depth, mut opened) = (0usize, 0);
        loop {
            self.take_until(|c| !is_blank(c));
            let (line, is_empty) = (self.line, !has_moves && sheet.tags.is_empty());
            if is_empty && sheet.flaw.is_none() {
                sheet.line = line;
            }
            let mut item = None;
            match self.rest.chars().next() {
                None => break,
                Some('[') if has_moves && tag(self.rest).is_some() => break,
                Some('[')
                    if self.rest.starts_with("[Event ") && sheet.tags.contains_key("event") =>
                {
                    break;
                }
                Some('[') => self.tag(&mut sheet),
                Some('%' | ';') => drop(self.take_until(|c| c == '\n')),
                Some('{') => match self.comment() {
                    Some(text) => item = (!is_empty).then_some(Item::Comment(text)),
                    None => {
                        sheet.spoil(line, "a comment's `{` is never closed");
                        return Some(sheet);
                    }
                },
                Some('(') => {
                    opened = if depth == 0 { line } else { opened };
                    (depth, has_moves) = (depth + 1, true);
                    self.take(1);
                }
                Some(')') if depth > 0 => {
                    depth -= 1;
                    self.take(1);
                }
                Some(mark @ (')' | '}' | ']')) => {
                    sheet.spoil(line, format!("`{mark}` closes nothing"));
                    self.take(1);
                }
                Some(_) => {
                    let word = self.word();
                    match Score::read(self.dialect, word).filter(|_| depth == 0) {
                        Some(_) if is_empty => {}
                        Some(score) => {
                            sheet.score = Some((line, score));
                            break;
                        }
                        None => (item, has_moves) = (classify(word), true),
                    }
                }
            }
            let is_kept = depth == 0 && sheet.flaw.is_none();
            sheet.items.extend(item.filter(|_| is_kept).map(|item| (line, item)));
        }
        if depth > 0 {
            sheet.spoil(opened, "a variation's `(` is never closed");
        }
        let has_any = !sheet.items.is_empty() || !sheet.tags.is_empty() || sheet.flaw.is_some();
        (has_any || !self.rest.is_empty()).then_some(sheet)
    }
}

/// The length of the numbers that a text begins with, joined as in `11 - 15` or `15 x 22 x 31`.
fn spaced_numbers(text: &str) -> usize {
    fn after_number(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit()))
            .filter(|rest| rest.len() < text.len() && !rest.starts_with('.'))
    }
    let ends = std::iter::successors(after_number(text), |rest| {
        let rest = rest.trim_start_matches(' ').strip_prefix(['-', '–', 'x', 'X', '×', ':'])?;
        after_number(rest.trim_start_matches(' '))
    });
    ends.last().map_or(0, |rest| text.len() - rest.len())
}

/// Files that were joined end to end have their byte-order and end-of-file marks within.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || ['\u{feff}', '\u{1a}'].contains(&c)
}

/// What a word of the moves is, unless it only passes judgement on them.
fn classify(word: &str) -> Option<Item<'_>> {
    let is_all = |marks: &str| word.chars().all(|c| marks.contains(c));
    let is_glyph = word.starts_with('$') || word == "e.p." || is_all("!?+-=/#±∓⩲⩱∞");
    match word {
        "??" | "--" => Some(Item::Word(word)),
        _ if is_glyph => None,
        _ if is_all("0123456789.…") && !is_all("0") => Some(Item::Number(word)),
        _ => Some(Item::Word(word)),
    }
}

/// The name, value and length of the tag that a text begins with. It looks at one line at most.
fn tag(text: &str) -> Option<(&str, String, usize)> {
    let is_space = |c: char| c != '\n' && c.is_whitespace();
    let rest = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let mut rest = rest.trim_start_matches(is_space).strip_prefix(['"', '“'])?.chars();
    let mut value = String::new();
    loop {
        match rest.next().filter(|&c| c != '\n')? {
            '\\' if rest.as_str().starts_with(['\\', '"']) => value.extend(rest.next()),
            // Many programs do not escape a quote, so only one before the bracket ends the value.
            quote @ ('"' | '”') => {
                match rest.as_str().trim_start_matches(is_space).strip_prefix(']') {
                    Some(after) => return Some((name, value, text.len() - after.len())),
                    None => value.push(quote),
                }
            }
            other => value.push(other),
        }
    }
}

/// A name's letters and digits, in lower case.
pub fn bare(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

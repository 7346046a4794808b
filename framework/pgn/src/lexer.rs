//! From a file to each game's tags, moves and comments, in one pass and with no knowledge of the game.

use bluffkit_core::text::excerpt;

use crate::sheet::{Note, Tag};
use crate::{Dialect, Item, Score, Sheet};

/// The ways in which programs write a turn without a move.
const NULL_MOVES: [&str; 5] = ["Z0", "--", "0000", "@@@@", "null"];
const UNCLOSED_COMMENT: &str = "a comment's `{` is never closed";

/// The signs that pass judgement on a move or a position, and the standard's numbers for them.
const JUDGEMENTS: [(&str, u8); 19] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("*", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

/// The games of a file.
#[derive(Clone)]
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

    fn tag(&mut self, sheet: &mut Sheet<'a>) {
        let line = self.line;
        let Some((name, value, length)) = tag(self.rest) else {
            let text = excerpt(self.take_until(|c| c == '\n'));
            return sheet.spoil(line, format!("`{text}` is not a tag such as [White \"Ann\"]"));
        };
        sheet.add_tag(Tag { line, name, value });
        self.take(length);
    }

    /// A comment in braces, or from a semicolon to the end of the line. One that is never closed
    /// stops at the next game's tags, so that it spoils one game.
    fn comment(&mut self) -> Option<&'a str> {
        if self.take(1) == ";" {
            return Some(self.take_until(|c| c == '\n'));
        }
        let rest = self.rest;
        let mut ends = rest.match_indices(['}', '\n']);
        let end = ends.find(|&(at, mark)| mark == "}" || tag(&rest[at + 1..]).is_some());
        let text = self.take(end.map_or(rest.len(), |(at, _)| at));
        self.rest = self.rest.strip_prefix('}')?;
        Some(text)
    }

    /// The comments after a result are its game's, unless an empty line makes them the heading of
    /// the next game.
    fn closing_comments(&mut self, sheet: &mut Sheet<'a>) {
        let (mut ahead, mut comments, mut is_parted) = (self.clone(), Vec::new(), false);
        loop {
            is_parted |= ahead.take_until(|c| !is_blank(c)).matches('\n').count() > 1;
            if ahead.rest.starts_with(['{', ';']) {
                let Some(text) = ahead.comment() else { return };
                comments.push(text);
            } else if !ahead.rest.is_empty() || comments.is_empty() {
                return;
            }
            if !is_parted || ahead.rest.is_empty() {
                comments.drain(..).for_each(|text| sheet.add_note(Note::Comment(text)));
                *self = ahead.clone();
            }
        }
    }

    /// A variation with those within it, on one line. They are only counted, so no depth of them
    /// costs anything.
    fn variation(&mut self) -> Result<String, (usize, &'static str)> {
        let unclosed = (self.line, "a variation's `(` is never closed");
        let (mut text, mut depth) = (String::new(), 0usize);
        loop {
            self.take_until(|c| !is_blank(c));
            let (line, next) = (self.line, self.rest.chars().next().ok_or(unclosed)?);
            if next != ')' && !text.is_empty() && !text.ends_with('(') {
                text.push(' ');
            }
            match next {
                '[' if tag(self.rest).is_some() => return Err(unclosed),
                '%' => drop(self.take_until(|c| c == '\n')),
                '{' | ';' => {
                    let comment = self.comment().ok_or((line, UNCLOSED_COMMENT))?;
                    text.push_str(&crate::annotations::braced(comment));
                }
                '(' | ')' => {
                    text.push_str(self.take(1));
                    depth = if next == '(' { depth + 1 } else { depth - 1 };
                    if depth == 0 {
                        return Ok(text);
                    }
                }
                _ => text.push_str(self.word()),
            }
        }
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
        self.take(length.map_or(self.rest.len(), |length| spaced + length))
    }

    /// A star on a move says that it was the only one, unless no move follows.
    fn take_star(&mut self) -> bool {
        let next = self.rest.strip_prefix('*').map(|rest| rest.trim_start_matches(is_blank));
        let is_mark = next.is_some_and(|next| {
            !next.is_empty() && !next.starts_with('[') && !next.starts_with("1.")
        });
        self.take(usize::from(is_mark));
        is_mark
    }
}

impl<'a> Iterator for Sheets<'a> {
    type Item = Sheet<'a>;

    fn next(&mut self) -> Option<Sheet<'a>> {
        let (mut sheet, mut has_moves) = (Sheet::new(self.dialect), false);
        loop {
            self.take_until(|c| !is_blank(c));
            let (line, is_empty) = (self.line, !has_moves && sheet.tags.is_empty());
            if is_empty && sheet.flaw.is_none() {
                sheet.line = line;
            }
            match self.rest.chars().next() {
                None => break,
                Some('[') if has_moves && tag(self.rest).is_some() => break,
                Some('[') if self.rest.starts_with("[Event ") && sheet.find("Event").is_some() => {
                    break;
                }
                Some('[') => self.tag(&mut sheet),
                Some('%') => drop(self.take_until(|c| c == '\n')),
                Some(mark @ ('{' | ';')) => {
                    let Some(text) = self.comment() else {
                        sheet.spoil(line, UNCLOSED_COMMENT);
                        return Some(sheet);
                    };
                    if mark == '{' && !is_empty {
                        sheet.add_item(line, Item::Comment(text));
                    }
                    sheet.add_note(Note::Comment(text));
                }
                Some('(') => {
                    has_moves = true;
                    match self.variation() {
                        Ok(text) => sheet.add_note(Note::Analysis(text)),
                        Err((line, cause)) => sheet.spoil(line, cause),
                    }
                }
                Some(mark @ (')' | '}' | ']')) => {
                    sheet.spoil(line, format!("`{mark}` closes nothing"));
                    self.take(1);
                }
                Some(_) => {
                    let word = self.word();
                    match Score::read(self.dialect, word) {
                        Some(_) if is_empty => {}
                        Some(score) => {
                            sheet.score = Some((line, score));
                            self.closing_comments(&mut sheet);
                            break;
                        }
                        None => {
                            has_moves = true;
                            add_word(&mut sheet, line, word);
                            if !word.ends_with(['.', '…']) && self.take_star() {
                                add_judgement(&mut sheet, "*");
                            }
                        }
                    }
                }
            }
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

/// Adds a word of the main line: a number, a move, a judgement, or a move with its judgement.
fn add_word<'a>(sheet: &mut Sheet<'a>, line: usize, word: &'a str) {
    let is_all = |marks: &str| word.chars().all(|c| marks.contains(c));
    let (play, marks) = word.split_at(word.trim_end_matches(['!', '?']).len());
    if NULL_MOVES.iter().any(|null| null.eq_ignore_ascii_case(play)) {
        let cause = format!("`{play}` is a null move, and the rules let nobody pass");
        sheet.spoil(line, cause);
    } else if word != "??" && (word.starts_with('$') || word == "e.p." || is_all("!?+-=/#±∓⩲⩱∞"))
    {
        add_judgement(sheet, word);
    } else if is_all("0123456789.…") && !is_all("0") {
        sheet.add_item(line, Item::Number(word));
    } else {
        sheet.add_item(line, Item::Word(word));
        add_judgement(sheet, marks);
    }
}

fn add_judgement(sheet: &mut Sheet, sign: &str) {
    let named = JUDGEMENTS.iter().find(|(known, _)| *known == sign).map(|&(_, number)| number);
    if let Some(number) = named.or_else(|| sign.strip_prefix('$')?.parse().ok()) {
        sheet.add_note(Note::Analysis(format!("${number}")));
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

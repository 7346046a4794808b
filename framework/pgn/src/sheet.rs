//! One game's text, in pieces: its tags, its main line, and what is said beside that.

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

/// Something that is said about the game, and changes nothing in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note<'a> {
    Comment(&'a str),
    /// A judgement such as `$1`, or a variation with its brackets.
    Analysis(String),
}

#[derive(Debug)]
pub(crate) struct Tag<'a> {
    pub(crate) line: usize,
    pub(crate) name: &'a str,
    pub(crate) value: String,
}

/// One game's text. Lines count from 1.
#[derive(Debug)]
pub struct Sheet<'a> {
    pub(crate) dialect: &'a Dialect,
    /// Its first line.
    pub line: usize,
    /// In the file's order.
    pub(crate) tags: Vec<Tag<'a>>,
    /// Each tag's place in `tags`, by its name in lower case.
    places: BTreeMap<String, usize>,
    /// The main line, each piece with its line.
    pub items: Vec<(usize, Item<'a>)>,
    /// Each with the number of items before it.
    pub(crate) notes: Vec<(usize, Note<'a>)>,
    /// The result that closes the moves.
    pub score: Option<(usize, Score)>,
    /// The first thing that is malformed. No item after it is kept.
    pub flaw: Option<(usize, String)>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(dialect: &'a Dialect) -> Self {
        let (line, tags, places, items, notes, score, flaw) = Default::default();
        Sheet { dialect, line, tags, places, items, notes, score, flaw }
    }

    /// A tag's value, unless it says that it is not known.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = self.find(name)?.value.trim();
        value.contains(|c| !"?.-: ".contains(c)).then_some(value)
    }

    /// The line of a tag, or else the game's first.
    pub fn line_of(&self, name: &str) -> usize {
        self.find(name).map_or(self.line, |tag| tag.line)
    }

    /// A fault in a tag's value.
    pub fn wrong(&self, name: &str, cause: &str) -> Fault {
        let value = excerpt(self.tag(name).unwrap_or_default());
        Fault::on_line(self.line_of(name), format!("[{name} \"{value}\"]: {cause}"))
    }

    /// The line on which the game ends.
    pub fn last_line(&self) -> usize {
        let last_item = self.items.last().map(|&(line, _)| line);
        self.score.map(|(line, _)| line).or(last_item).unwrap_or(self.line)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Tag<'a>> {
        Some(&self.tags[*self.places.get(&name.to_ascii_lowercase())?])
    }

    /// Of two tags with one name, the later is the one that is read.
    pub(crate) fn add_tag(&mut self, tag: Tag<'a>) {
        self.places.insert(tag.name.to_ascii_lowercase(), self.tags.len());
        self.tags.push(tag);
    }

    pub(crate) fn add_item(&mut self, line: usize, item: Item<'a>) {
        if self.flaw.is_none() {
            self.items.push((line, item));
        }
    }

    pub(crate) fn add_note(&mut self, note: Note<'a>) {
        if self.flaw.is_none() {
            self.notes.push((self.items.len(), note));
        }
    }

    pub(crate) fn spoil(&mut self, line: usize, cause: impl Into<String>) {
        self.flaw.get_or_insert_with(|| (line, cause.into()));
    }
}

/// A name's letters and digits, in lower case.
pub fn bare(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

//! A finished game as a profiler learns from it.

use super::{Evidence, Label};
use crate::records::{Origin, SeenGames};

/// The evidence about one player after each change in one finished game, with the truth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Episode {
    /// In order; the last is the end of the game.
    pub moments: Vec<Moment>,
}

/// The evidence at one point of an [`Episode`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// What had been seen by then.
    pub evidence: Evidence,
    /// The true label of each object then.
    pub truth: Vec<Label>,
    /// Whether the player had just moved.
    pub moved: bool,
    /// How many of the record's steps had been taken.
    pub step: usize,
    /// What the game came from, if it is a record's.
    pub(super) origin: Option<Origin>,
}

impl Moment {
    /// The moment after a move.
    pub fn new(evidence: Evidence, truth: Vec<Label>) -> Moment {
        Moment { evidence, truth, moved: true, step: 0, origin: None }
    }
}

impl Episode {
    /// The end of the game, unless it ended before there was any evidence.
    pub fn end(&self) -> Option<&Moment> {
        self.moments.last()
    }

    /// Whether it has any evidence and is no [repeat](Origin) of the games `seen`, which it joins.
    pub fn is_new(&self, seen: &mut SeenGames) -> bool {
        self.end().is_some_and(|end| end.origin.is_none_or(|origin| seen.insert(origin)))
    }

    /// The moments that the extractor offers as [lessons](Evidence::is_lesson), or else `usual`.
    pub fn lessons<'a>(&'a self, usual: impl IntoIterator<Item = &'a Moment>) -> Vec<&'a Moment> {
        let mut lessons: Vec<_> = self.moments.iter().filter(|m| m.evidence.is_lesson).collect();
        if lessons.is_empty() {
            lessons.extend(usual);
        }
        lessons
    }

    /// The moment at which [`tells`](super::tells) are read: the middle lesson, or else the end.
    pub fn telling(&self) -> Option<&Moment> {
        let lessons = self.lessons(self.end());
        lessons.get(lessons.len() / 2).copied()
    }

    /// The indices of up to `count` moments, spread evenly over the game and in order.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let (all, count) = (self.moments.len(), count.min(self.moments.len()));
        (0..count).map(move |i| (2 * i + 1) * all / (2 * count))
    }
}

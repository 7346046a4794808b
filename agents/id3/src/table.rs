//! The table of moves, each with a yes or a no.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::row::Row;

/// Whether to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub(crate) is_yes: bool,
    /// Whether a person said so.
    pub(crate) is_coached: bool,
}

impl Answer {
    pub(crate) fn learnt(is_yes: bool) -> Answer {
        Answer { is_yes, is_coached: false }
    }

    /// Later feedback overwrites earlier, but only a person overrules a person.
    fn overwrites(self, earlier: Answer) -> bool {
        self.is_coached || !earlier.is_coached
    }
}

/// It is kept in order, so that the same rows always make the same file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table(BTreeMap<Row, Answer>);

impl Table {
    pub(crate) fn record(&mut self, row: Row, answer: Answer) {
        let held = self.0.entry(row).or_insert(answer);
        if answer.overwrites(*held) {
            *held = answer;
        }
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = (&Row, Answer)> {
        self.0.iter().map(|(row, &answer)| (row, answer))
    }

    /// Its rows as they would be if it had recorded those of a later table.
    pub(crate) fn rows_with<'a>(
        &'a self,
        later: &'a Table,
    ) -> impl Iterator<Item = (&'a Row, Answer)> {
        let is_kept = |row, held| later.0.get(row).is_none_or(|new: &Answer| !new.overwrites(held));
        let is_taken = |row, new: Answer| self.0.get(row).is_none_or(|&held| new.overwrites(held));
        let kept = self.rows().filter(move |&(row, held)| is_kept(row, held));
        kept.chain(later.rows().filter(move |&(row, new)| is_taken(row, new)))
    }
}

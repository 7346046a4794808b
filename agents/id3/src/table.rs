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

    /// Its rows that are wanted and all those of a later table, as if it had recorded them.
    pub(crate) fn rows_with<'a>(
        &'a self,
        later: &'a Table,
        is_wanted: impl Fn(&Row) -> bool,
    ) -> impl Iterator<Item = (&'a Row, Answer)> {
        let kept = self.rows().filter(move |(row, _)| is_wanted(row) && !later.0.contains_key(row));
        kept.chain(later.rows().map(|(row, new)| {
            (row, self.0.get(row).copied().filter(|&held| !new.overwrites(held)).unwrap_or(new))
        }))
    }
}

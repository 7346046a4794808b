//! A move as a row of the table.

use bluffkit_core::Action;
use bluffkit_core::game::Perspective;
use bluffkit_learn::coder::Coder;
use serde::{Deserialize, Serialize};

/// A column and its value.
pub(crate) type Cell = (u32, i8);

/// The seat's pieces and the enemy's, after a move.
pub(crate) type Counts = [i8; 2];

/// The cells that are not 0, in order: the move's keys, and then the position's inputs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Row(pub(crate) Vec<Cell>);

impl Row {
    fn new(mut cells: Vec<Cell>) -> Row {
        cells.sort_unstable();
        cells.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 = if is_same { kept.1.saturating_add(later.1) } else { kept.1 };
            is_same
        });
        cells.retain(|&(_, value)| value != 0);
        Row(cells)
    }

    pub(crate) fn value(&self, column: u32) -> i8 {
        self.0.binary_search_by_key(&column, |cell| cell.0).map_or(0, |place| self.0[place].1)
    }

    /// Whether its cells are in order, and lie in a table of this width.
    pub(crate) fn fits(&self, width: usize) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0)
            && self.0.last().is_none_or(|&(column, _)| (column as usize) < width)
    }
}

/// The columns that hold the piece counts, if any do.
#[derive(Clone, Copy)]
pub(crate) struct CountColumns(pub(crate) Option<[u32; 2]>);

impl CountColumns {
    pub(crate) fn of(self, row: &Row) -> Option<Counts> {
        Some(self.0?.map(|column| row.value(column)))
    }
}

/// Turns a seat's moves into rows.
#[derive(Clone)]
pub(crate) struct Reader(pub(crate) Coder);

impl Reader {
    pub(crate) fn counts(&self) -> CountColumns {
        CountColumns(self.0.counts().map(|keys| keys.map(u32::from)))
    }

    /// The seat's options, and a row for each.
    pub(crate) fn rows(&mut self, view: &dyn Perspective) -> (Vec<Action>, Vec<Row>) {
        let keys = self.0.keys() as u32;
        let (options, encoding) = self.0.encode(view, true);
        let inputs =
            encoding.inputs().iter().map(|&(input, value)| (keys + u32::from(input), value));
        let rows = encoding.actions().map(|features| {
            let features = features.iter().map(|&(key, value)| (key.into(), value));
            Row::new(features.chain(inputs.clone()).collect())
        });
        (options.to_vec(), rows.collect())
    }

    /// The row of an action that was taken, and those of the other options. An action that has no
    /// effect has no row.
    pub(crate) fn taken(
        &mut self,
        view: &dyn Perspective,
        action: Action,
    ) -> Option<(Row, Vec<Row>)> {
        let (options, mut rows) = self.rows(view);
        let action = view.effect(action).unwrap_or(action);
        Some((rows.remove(options.iter().position(|&option| option == action)?), rows))
    }
}

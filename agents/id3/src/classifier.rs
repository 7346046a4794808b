//! The tree that is grown from a table, and the choice of a move by it.

use std::collections::BTreeMap;

use bluffkit_core::Rng;
use bluffkit_core::profiling::Label;
use bluffkit_learn::tree::{Limits, SparseRows, Tree};
use serde::{Deserialize, Serialize};

use crate::row::{Cell, CountColumns, Row};
use crate::table::Answer;

/// How a tree is grown and read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) is_compressed: bool,
    pub(crate) depth: u32,
    /// The fewest rows in a leaf. Without it, that grows with the table.
    pub(crate) leaf: Option<u32>,
    /// A leaf says yes if more than this percentage of its rows do.
    pub(crate) yes: u32,
}

impl Settings {
    pub(crate) const DEEPEST: u32 = 200;
    pub(crate) const USUAL: Settings =
        Settings { is_compressed: false, depth: 40, leaf: None, yes: 50 };
}

pub(crate) struct MoveClassifier {
    tree: Tree,
    compression: Option<Compression>,
    /// What a person said of a move holds for that very move, whatever its leaf says.
    coached: BTreeMap<Row, bool>,
    yes: f32,
}

impl MoveClassifier {
    pub(crate) fn grow<'a>(
        rows: impl Iterator<Item = (&'a Row, Answer)>,
        counts: CountColumns,
        settings: Settings,
    ) -> MoveClassifier {
        let rows = Vec::from_iter(rows);
        let compression = settings.is_compressed.then(|| Compression::new(&rows, counts));
        let (mut data, mut coached) = (SparseRows::new(2), BTreeMap::new());
        for &(row, answer) in &rows {
            let label = Label(answer.is_yes.into());
            match &compression {
                Some(compression) => data.add((0..).zip(compression.apply(row)), label),
                None => {
                    data.add(row.0.iter().map(|&(column, value)| (column, value.into())), label)
                }
            }
            coached.extend(answer.is_coached.then(|| (row.clone(), answer.is_yes)));
        }
        let leaf = settings.leaf.map_or(rows.len().isqrt() / 4, |leaf| leaf as usize).max(1);
        let tree = Tree::grow_sparse(&data, Limits { depth: settings.depth as usize, leaf });
        MoveClassifier { tree, compression, coached, yes: settings.yes as f32 / 100.0 }
    }

    /// The share of yes in a move's leaf, with one more row of each answer so that a larger leaf is
    /// surer. Only a person's verdict gives 0 or 1.
    pub(crate) fn opinion(&self, row: &Row) -> f32 {
        if let Some(&is_yes) = self.coached.get(row) {
            return is_yes.into();
        }
        let leaf = match &self.compression {
            Some(compression) => self.tree.leaf(&compression.apply(row).map(|value| value as f32)),
            None => self.tree.leaf_by(&|column| row.value(column as u32).into()),
        };
        (leaf[1] + 1) as f32 / (leaf[0] + leaf[1] + 2) as f32
    }

    /// The place of the surest yes. With no yes it is any move, but not one that a person has rejected
    /// while there is another.
    pub(crate) fn choose(&self, rows: &[Row], rng: &mut Rng) -> Option<usize> {
        let opinions = Vec::from_iter(rows.iter().map(|row| self.opinion(row)));
        let best = opinions.iter().copied().fold(0.0, f32::max);
        let is_open = |share: f32| share == best || (best <= self.yes && share > 0.0);
        rng.pick(&Vec::from_iter((0..rows.len()).filter(|&place| is_open(opinions[place]))))
    }
}

/// Packs a row into one column for its positive cells, which are the seat's pieces, and one for its
/// negative cells, which are the enemy's. The piece counts stay.
///
/// A column's value is the arrangement's rank among those in the table, taken as numbers whose
/// highest digit is the last square. An arrangement that is not in the table falls between two ranks.
struct Compression {
    counts: CountColumns,
    arrangements: [Vec<Vec<Cell>>; 2],
}

impl Compression {
    fn new(rows: &[(&Row, Answer)], counts: CountColumns) -> Compression {
        let arrangements = [1, -1].map(|sign| {
            let mut all =
                Vec::from_iter(rows.iter().map(|(row, _)| arrangement(row, sign, counts)));
            all.sort_unstable();
            all.dedup();
            all
        });
        Compression { counts, arrangements }
    }

    fn apply(&self, row: &Row) -> [i32; 4] {
        let rank = |all: &[Vec<Cell>], sign| {
            let place = all.binary_search(&arrangement(row, sign, self.counts));
            place.map_or_else(|gap| 2 * gap, |index| 2 * index + 1) as i32
        };
        let [ours, enemy] = self.counts.of(row).unwrap_or_default().map(i32::from);
        [rank(&self.arrangements[0], 1), rank(&self.arrangements[1], -1), ours, enemy]
    }
}

fn arrangement(row: &Row, sign: i8, counts: CountColumns) -> Vec<Cell> {
    let is_count = |column| counts.0.is_some_and(|both| both.contains(&column));
    let cells = row.0.iter().rev().copied();
    cells.filter(|&(column, value)| value.signum() == sign && !is_count(column)).collect()
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    fn grown(rows: &[(Row, Answer)], settings: Settings) -> MoveClassifier {
        MoveClassifier::grow(
            rows.iter().map(|(row, label)| (row, *label)),
            CountColumns(None),
            settings,
        )
    }

    fn chosen(classifier: &MoveClassifier, rows: &[Row]) -> Vec<usize> {
        let mut rng = Seed(1).rng();
        let mut all = Vec::from_iter((0..50).filter_map(|_| classifier.choose(rows, &mut rng)));
        all.sort_unstable();
        all.dedup();
        all
    }

    #[test]
    fn it_plays_a_yes_and_otherwise_anything_that_no_person_rejected() {
        let rows = [1, 2, 3, 4].map(|column| Row(vec![(column, 16)]));
        let rejected = Answer { is_yes: false, is_coached: true };
        let answers =
            [rejected, Answer::learnt(false), Answer::learnt(false), Answer::learnt(true)];
        let classifier =
            grown(&Vec::from_iter(rows.clone().into_iter().zip(answers)), Settings::USUAL);
        assert_eq!(chosen(&classifier, &rows), [3]);
        assert_eq!(chosen(&classifier, &rows[..3]), [1, 2]);
        assert_eq!(chosen(&classifier, &rows[..1]), [0]);
    }

    #[test]
    fn a_compressed_table_still_tells_its_own_rows_apart() {
        let row = |n: u32| Row(vec![(n % 5, 16), (5 + n / 5, -16)]);
        let rows = Vec::from_iter((0..20).map(|n| (row(n), Answer::learnt(n % 7 < 3))));
        let classifier = grown(&rows, Settings { is_compressed: true, ..Settings::USUAL });
        assert!(rows.iter().all(|(row, answer)| (classifier.opinion(row) > 0.5) == answer.is_yes));
    }
}

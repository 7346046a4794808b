//! Decision trees grown by information gain (Quinlan's ID3), with thresholds for numbers.

mod sparse;

pub use sparse::SparseRows;
use sparse::Tallies;

use crate::Dataset;

/// When a tree stops growing.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most questions on a path.
    pub depth: usize,
    /// The fewest rows in a leaf.
    pub leaf: usize,
}

/// A decision tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// How many training rows of each label ended here.
    Leaf(Vec<u32>),
    /// A question.
    Split {
        /// The column that it asks about.
        feature: usize,
        /// Values up to this take the first branch.
        threshold: f32,
        /// The two branches.
        branches: Box<[Tree; 2]>,
    },
}

impl Tree {
    /// Grows a tree, asking at each node the question that leaves the least entropy.
    pub fn grow(data: &Dataset, limits: Limits) -> Tree {
        TreeBuilder::grow(data, data.truth().len(), data.labels(), limits)
    }

    /// The same tree as [`Tree::grow`] gives, and much sooner where columns have few values.
    pub fn grow_sparse(data: &SparseRows, limits: Limits) -> Tree {
        TreeBuilder::grow(Tallies::new(data), data.truth.len(), data.labels, limits)
    }

    /// The counts of the leaf that a row comes to.
    pub fn leaf(&self, row: &[f32]) -> &[u32] {
        self.leaf_by(&|feature| row[feature])
    }

    /// The same for a row that is read a column at a time.
    pub fn leaf_by(&self, value: &impl Fn(usize) -> f32) -> &[u32] {
        match self {
            Tree::Leaf(counts) => counts,
            Tree::Split { feature, threshold, branches } => {
                branches[usize::from(value(*feature) > *threshold)].leaf_by(value)
            }
        }
    }

    /// The tree as indented text.
    pub fn print(&self, features: &[&str], labels: &[String]) -> String {
        match self {
            Tree::Leaf(counts) => {
                let counts =
                    counts.iter().zip(labels).map(|(count, label)| format!("{count} {label}"));
                counts.collect::<Vec<_>>().join(", ") + "\n"
            }
            Tree::Split { feature, threshold, branches } => {
                let branch = |(sign, tree): (&str, &Tree)| {
                    let (question, below) = (
                        format!("{} {sign} {threshold}", features[*feature]),
                        tree.print(features, labels),
                    );
                    match tree {
                        Tree::Leaf(_) => format!("{question}: {below}"),
                        _ => below
                            .lines()
                            .fold(question + "\n", |text, line| text + "|   " + line + "\n"),
                    }
                };
                ["<=", ">"].into_iter().zip(&**branches).map(branch).collect()
            }
        }
    }
}

/// One column of some rows: its distinct values in rising order, and each one's count of each label.
#[derive(Default)]
struct Column {
    values: Vec<f32>,
    counts: Vec<u32>,
}

impl Column {
    fn clear(&mut self) {
        self.values.clear();
        self.counts.clear();
    }

    /// The counts for a value that is no less than any before it.
    fn counts_of(&mut self, value: f32, labels: usize) -> &mut [u32] {
        if self.values.last().is_none_or(|&last| last < value) {
            self.values.push(value);
            self.counts.resize(self.counts.len() + labels, 0);
        }
        &mut self.counts[(self.values.len() - 1) * labels..]
    }
}

/// What a tree is grown from.
trait Source {
    fn label(&self, row: usize) -> usize;
    fn value(&self, row: usize, feature: usize) -> f32;
    /// Hands over, in order, at least the columns that vary in these rows, whose labels add up to `counts`.
    fn columns(&mut self, rows: &[usize], counts: &[u32], each: impl FnMut(usize, &Column));
}

impl Source for &Dataset {
    fn label(&self, row: usize) -> usize {
        self.truth()[row].index()
    }

    fn value(&self, row: usize, feature: usize) -> f32 {
        self.row(row)[feature]
    }

    fn columns(&mut self, rows: &[usize], counts: &[u32], mut each: impl FnMut(usize, &Column)) {
        let (mut cells, mut column) = (Vec::new(), Column::default());
        for feature in 0..self.features() {
            cells.extend(rows.iter().map(|&row| (self.value(row, feature), self.label(row))));
            cells.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            column.clear();
            for (value, label) in cells.drain(..) {
                column.counts_of(value, counts.len())[label] += 1;
            }
            each(feature, &column);
        }
    }
}

struct TreeBuilder<S> {
    source: S,
    labels: usize,
    leaf: usize,
    /// n ln n, from which every entropy follows.
    n_log_n: Vec<f64>,
}

impl<S: Source> TreeBuilder<S> {
    fn grow(source: S, rows: usize, labels: usize, Limits { depth, leaf }: Limits) -> Tree {
        let n_log_n = (0..=rows).map(|n| n as f64 * libm::log(n.max(1) as f64)).collect();
        TreeBuilder { source, labels, leaf, n_log_n }.branch((0..rows).collect(), depth)
    }

    fn branch(&mut self, rows: Vec<usize>, depth: usize) -> Tree {
        let mut counts = vec![0; self.labels];
        rows.iter().for_each(|&row| counts[self.source.label(row)] += 1);
        let is_mixed = counts.iter().filter(|&&count| count > 0).count() > 1;
        let may_split = depth > 0 && is_mixed && rows.len() / 2 >= self.leaf;
        let question = may_split.then(|| self.question(&rows, &counts)).flatten();
        let Some((feature, threshold)) = question else { return Tree::Leaf(counts) };
        let (low, high) =
            rows.into_iter().partition(|&row| self.source.value(row, feature) <= threshold);
        let branches = Box::new([low, high].map(|rows| self.branch(rows, depth - 1)));
        Tree::Split { feature, threshold, branches }
    }

    /// The column and threshold that leave the least entropy, if any lessens it.
    fn question(&mut self, rows: &[usize], counts: &[u32]) -> Option<(usize, f32)> {
        let TreeBuilder { source, labels, leaf, n_log_n } = self;
        let entropy = |counts: &[u32]| {
            n_log_n[counts.iter().sum::<u32>() as usize]
                - counts.iter().map(|&c| n_log_n[c as usize]).sum::<f64>()
        };
        let (mut least, mut best) = (entropy(counts) - 1e-9, None);
        let (mut low, mut high) = (counts.to_vec(), counts.to_vec());
        source.columns(rows, counts, |feature, column| {
            low.fill(0);
            high.copy_from_slice(counts);
            for (pair, passed) in column.values.windows(2).zip(column.counts.chunks(*labels)) {
                for (label, count) in passed.iter().enumerate() {
                    (low[label], high[label]) = (low[label] + count, high[label] - count);
                }
                let below = low.iter().sum::<u32>() as usize;
                let left = entropy(&low) + entropy(&high);
                if below.min(rows.len() - below) >= *leaf && left < least {
                    let middle = Some(pair[0].midpoint(pair[1])).filter(|&middle| middle < pair[1]);
                    (least, best) = (left, Some((feature, middle.unwrap_or(pair[0]))));
                }
            }
        });
        best
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::profiling::Label;

    use super::*;

    #[test]
    fn the_most_informative_question_comes_first() {
        let mut data = Dataset::new(2, 3);
        let rows = [0.0, 1.0, 1.0, 1.0, 0.0, 2.0, 0.0, 4.0, 1.0, 4.0, 1.0, 6.0];
        data.add_group(&rows, &[0, 0, 0, 1, 2, 2].map(Label));
        let print = |depth| {
            Tree::grow(&data, Limits { depth, leaf: 1 })
                .print(&["x", "y"], &["a", "b", "c"].map(String::from))
        };
        assert_eq!(print(1), "y <= 3: 3 a, 0 b, 0 c\ny > 3: 0 a, 1 b, 2 c\n");
        assert!(
            print(9).ends_with("y > 3\n|   x <= 0.5: 0 a, 1 b, 0 c\n|   x > 0.5: 0 a, 0 b, 2 c\n")
        );
    }

    #[test]
    fn sparse_rows_give_the_same_tree_as_dense_ones() {
        let mut rng = bluffkit_core::Seed(1).rng();
        let (mut dense, mut sparse) = (Dataset::new(9, 3), SparseRows::new(3));
        for _ in 0..500 {
            let row = [(); 9].map(|()| rng.pick(&[-32, -16, 0, 0, 0, 5, 16]).unwrap());
            let label = usize::from(row[2] < 0) + usize::from(row[7] > row[0] || rng.chance(0.1));
            dense.add_group(&row.map(|value| value as f32), &[Label(label as u8)]);
            sparse.add((0..).zip(row), Label(label as u8));
        }
        for leaf in [1, 7] {
            let limits = Limits { depth: 30, leaf };
            let tree = Tree::grow_sparse(&sparse, limits);
            assert!(matches!(tree, Tree::Split { .. }) && tree == Tree::grow(&dense, limits));
        }
    }
}

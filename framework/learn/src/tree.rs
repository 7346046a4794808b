//! Decision trees grown by information gain (Quinlan's ID3), with thresholds for numbers.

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
        // n ln n, from which every entropy follows.
        let n_log_n: Vec<f64> =
            (0..=data.truth().len()).map(|n| n as f64 * libm::log(n.max(1) as f64)).collect();
        grow(data, (0..data.truth().len()).collect(), limits, &n_log_n)
    }

    /// The counts of the leaf that a row comes to.
    pub fn leaf(&self, row: &[f32]) -> &[u32] {
        match self {
            Tree::Leaf(counts) => counts,
            Tree::Split { feature, threshold, branches } => {
                branches[usize::from(row[*feature] > *threshold)].leaf(row)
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

fn grow(data: &Dataset, rows: Vec<usize>, limits: Limits, n_log_n: &[f64]) -> Tree {
    let mut counts = vec![0; data.labels()];
    rows.iter().for_each(|&row| counts[data.truth()[row].index()] += 1);
    let entropy = |counts: &[u32]| {
        n_log_n[counts.iter().sum::<u32>() as usize]
            - counts.iter().map(|&c| n_log_n[c as usize]).sum::<f64>()
    };
    let (mut least, mut best) = (entropy(&counts) - 1e-9, None);
    for feature in (0..data.features()).filter(|_| limits.depth > 0) {
        let mut column: Vec<_> =
            rows.iter().map(|&r| (data.row(r)[feature], data.truth()[r].index())).collect();
        column.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut low, mut high) = (vec![0; counts.len()], counts.clone());
        for (below, pair) in (1..).zip(column.windows(2)) {
            let ((value, label), next) = (pair[0], pair[1].0);
            (low[label], high[label]) = (low[label] + 1, high[label] - 1);
            if value < next && below.min(rows.len() - below) >= limits.leaf {
                let left = entropy(&low) + entropy(&high);
                if left < least {
                    let middle = Some(value.midpoint(next)).filter(|&middle| middle < next);
                    (least, best) = (left, Some((feature, middle.unwrap_or(value))));
                }
            }
        }
    }
    let Some((feature, threshold)) = best else { return Tree::Leaf(counts) };
    let (low, high) = rows.into_iter().partition(|&row| data.row(row)[feature] <= threshold);
    let deeper = Limits { depth: limits.depth - 1, ..limits };
    Tree::Split {
        feature,
        threshold,
        branches: Box::new([low, high].map(|r| grow(data, r, deeper, n_log_n))),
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
}

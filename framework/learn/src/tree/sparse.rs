//! Rows that are mostly zeros, whose columns are counted and not sorted.

use bluffkit_core::profiling::Label;

use super::{Column, Source};

/// Labelled rows of whole numbers, most of which are 0.
#[derive(Clone, Debug)]
pub struct SparseRows {
    pub(super) labels: usize,
    pub(super) truth: Vec<Label>,
    /// Each row's columns and values, end to end.
    cells: Vec<(u32, i32)>,
    /// Where each row begins, and the last ends.
    bounds: Vec<usize>,
}

impl SparseRows {
    /// No rows yet.
    pub fn new(labels: usize) -> SparseRows {
        SparseRows { labels, truth: Vec::new(), cells: Vec::new(), bounds: vec![0] }
    }

    /// Adds a row from its columns, in rising order, and their values. Growing takes memory for each
    /// column's whole range of values.
    pub fn add(&mut self, cells: impl IntoIterator<Item = (u32, i32)>, label: Label) {
        self.cells.extend(cells.into_iter().filter(|&(_, value)| value != 0));
        self.bounds.push(self.cells.len());
        self.truth.push(label);
    }
}

/// A counter for each column, value and label.
pub(super) struct Tallies<'a> {
    data: &'a SparseRows,
    /// For each of the data's cells, its bin. Bins are in order of column and then of value.
    binned: Vec<u32>,
    bins: Vec<(u32, i32)>,
    counts: Vec<u32>,
    /// A bit for each bin that is in use.
    used: Vec<u64>,
}

impl<'a> Tallies<'a> {
    pub(super) fn new(data: &'a SparseRows) -> Tallies<'a> {
        let width = data.cells.iter().map(|&(column, _)| column as usize + 1).max();
        let mut ranges = vec![(0, 0); width.unwrap_or(0)];
        for &(column, value) in &data.cells {
            let (least, most) = &mut ranges[column as usize];
            (*least, *most) = (value.min(*least), value.max(*most));
        }
        let (mut bins, mut zeros) = (Vec::new(), Vec::new());
        for (column, (least, most)) in (0..).zip(ranges) {
            zeros.push(bins.len() as i32 - least);
            bins.extend((least..=most).map(|value| (column, value)));
        }
        let bin = |&(column, value): &(u32, i32)| (zeros[column as usize] + value) as u32;
        Tallies {
            data,
            binned: data.cells.iter().map(bin).collect(),
            counts: vec![0; bins.len() * data.labels],
            used: vec![0; bins.len().div_ceil(64)],
            bins,
        }
    }

    /// Counts the rows' cells, and returns the bins that they fell in, in order.
    fn count(&mut self, rows: &[usize]) -> Vec<usize> {
        let SparseRows { labels, truth, bounds, .. } = self.data;
        for &row in rows {
            let label = truth[row].index();
            for &bin in &self.binned[bounds[row]..bounds[row + 1]] {
                let count = &mut self.counts[bin as usize * labels + label];
                if *count == 0 {
                    self.used[bin as usize / 64] |= 1 << (bin % 64);
                }
                *count += 1;
            }
        }
        let mut used = Vec::new();
        for (index, word) in self.used.iter_mut().enumerate() {
            while *word != 0 {
                used.push(64 * index + word.trailing_zeros() as usize);
                *word &= *word - 1;
            }
        }
        used
    }
}

impl Source for Tallies<'_> {
    fn label(&self, row: usize) -> usize {
        self.data.truth[row].index()
    }

    fn value(&self, row: usize, feature: usize) -> f32 {
        let cells = &self.data.cells[self.data.bounds[row]..self.data.bounds[row + 1]];
        let place = cells.binary_search_by_key(&feature, |&(column, _)| column as usize);
        place.map_or(0.0, |place| cells[place].1 as f32)
    }

    fn columns(&mut self, rows: &[usize], counts: &[u32], mut each: impl FnMut(usize, &Column)) {
        let (used, labels) = (self.count(rows), counts.len());
        let (mut column, mut zeros) = (Column::default(), counts.to_vec());
        for bins in used.chunk_by(|&a, &b| self.bins[a].0 == self.bins[b].0) {
            let tally = |bin: usize| &self.counts[bin * labels..][..labels];
            zeros.copy_from_slice(counts);
            for &bin in bins {
                zeros.iter_mut().zip(tally(bin)).for_each(|(left, count)| *left -= count);
            }
            let (below, above) = bins.split_at(bins.partition_point(|&bin| self.bins[bin].1 < 0));
            let run = |&bin: &usize| (self.bins[bin].1, tally(bin));
            let zero = zeros.iter().any(|&count| count > 0).then_some((0, &zeros[..]));
            column.clear();
            for (value, tally) in below.iter().map(run).chain(zero).chain(above.iter().map(run)) {
                column.counts_of(value as f32, labels).copy_from_slice(tally);
            }
            each(self.bins[bins[0]].0 as usize, &column);
        }
        used.iter().for_each(|bin| self.counts[bin * labels..][..labels].fill(0));
    }
}

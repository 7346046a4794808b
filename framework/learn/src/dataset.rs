//! Labelled rows, and putting their columns on one scale.

use bluffkit_core::PartError;
use bluffkit_core::parts::Options;
use bluffkit_core::profiling::Label;

/// Labelled rows of features.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    features: usize,
    labels: usize,
    values: Vec<f32>,
    truth: Vec<Label>,
    /// Where each group of rows ends.
    groups: Vec<usize>,
}

impl Dataset {
    /// No rows yet.
    pub fn new(features: usize, labels: usize) -> Dataset {
        Dataset { features, labels, ..Dataset::default() }
    }

    /// Adds rows that were seen together, such as one moment's objects, laid end to end.
    pub fn add_group(&mut self, values: &[f32], truth: &[Label]) {
        assert_eq!(values.len(), truth.len() * self.features, "a row for each label");
        self.values.extend_from_slice(values);
        self.truth.extend_from_slice(truth);
        self.groups.push(self.truth.len());
    }

    /// How many columns there are.
    pub fn features(&self) -> usize {
        self.features
    }

    /// How many labels a row could have.
    pub fn labels(&self) -> usize {
        self.labels
    }

    /// Each row's label.
    pub fn truth(&self) -> &[Label] {
        &self.truth
    }

    /// One row.
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.features..][..self.features]
    }

    /// Each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        (0..self.truth.len()).map(|index| self.row(index))
    }

    /// The indices of each group's rows.
    pub fn groups(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        std::iter::once(&0).chain(&self.groups).zip(&self.groups).map(|(&start, &end)| start..end)
    }

    /// Rescales the rows, and returns what does the same to new ones.
    pub(crate) fn rescale(&mut self, scaling: Scaling) -> Scaler {
        if scaling == Scaling::Log {
            self.values.iter_mut().for_each(|value| *value = squash(*value));
        }
        let count = self.truth.len().max(1) as f64;
        let column = |feature: usize| {
            let values = || self.rows().map(|row| f64::from(row[feature]));
            let mean = values().sum::<f64>() / count;
            let spread = (values().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count).sqrt();
            (mean as f32, if spread > 1e-9 { spread as f32 } else { 1.0 })
        };
        let is_on = scaling != Scaling::None;
        let columns: Vec<_> = (0..self.features).filter(|_| is_on).map(column).collect();
        for (value, (mean, spread)) in self.values.iter_mut().zip(columns.iter().cycle()) {
            *value = (*value - mean) / spread;
        }
        Scaler { scaling, columns }
    }
}

/// Tames a count's long tail: `ln(1 + |x|)`, with the sign of `x`.
pub fn squash(x: f32) -> f32 {
    if x == 0.0 { 0.0 } else { libm::log1pf(x.abs()).copysign(x) }
}

/// How columns are put on one scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scaling {
    /// They are not.
    None,
    /// To a mean of 0 and a standard deviation of 1.
    Standard,
    /// The same, after [`squash`].
    Log,
}

impl Scaling {
    /// What to say of an option named `scaling`.
    pub(crate) const ABOUT: &str =
        "`none`, `standard` (z-scores), or `log` (z-scores of ln(1 + x))";

    /// Reads that option.
    pub(crate) fn read(options: &Options) -> Result<Scaling, PartError> {
        let choices =
            [("none", Scaling::None), ("standard", Scaling::Standard), ("log", Scaling::Log)];
        options.choice("scaling", &choices)
    }
}

/// A [`Scaling`] fitted to a dataset.
#[derive(Clone, Debug)]
pub(crate) struct Scaler {
    scaling: Scaling,
    columns: Vec<(f32, f32)>,
}

impl Scaler {
    /// Rescales a row.
    pub(crate) fn apply(&self, row: &mut [f32]) {
        for (value, (mean, spread)) in row.iter_mut().zip(&self.columns) {
            *value = (if self.scaling == Scaling::Log { squash(*value) } else { *value } - mean)
                / spread;
        }
    }
}

//! What a hidden object can be.

use serde::{Deserialize, Serialize};

/// What a hidden object is, as an index into [`Schema::labels`](crate::profiling::Schema::labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Label(pub u8);

impl Label {
    /// This label's position in a list with an entry for each label.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of up to 64 labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabelSet(u64);

impl LabelSet {
    /// The most labels that a schema can have.
    pub const LIMIT: usize = 64;

    /// The first `count` labels.
    pub const fn all(count: usize) -> LabelSet {
        LabelSet(((1u128 << count) - 1) as u64)
    }

    /// A single label.
    pub const fn only(label: Label) -> LabelSet {
        LabelSet(1 << label.0)
    }

    /// Whether `label` is in the set.
    pub const fn contains(self, label: Label) -> bool {
        label.index() < LabelSet::LIMIT && self.0 >> label.0 & 1 == 1
    }

    /// The label, if there is exactly one.
    pub const fn single(self) -> Option<Label> {
        if self.0.is_power_of_two() { Some(Label(self.0.trailing_zeros() as u8)) } else { None }
    }

    /// The labels, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Label> + Clone {
        (0..64 - self.0.leading_zeros() as u8).map(Label).filter(move |&label| self.contains(label))
    }
}

impl FromIterator<Label> for LabelSet {
    fn from_iter<I: IntoIterator<Item = Label>>(labels: I) -> LabelSet {
        LabelSet(labels.into_iter().fold(0, |bits, label| bits | 1 << label.0))
    }
}

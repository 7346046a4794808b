//! What an extractor knows about one seat's hidden objects.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::label::LabelSet;

/// The shape of an extractor's evidence, and the words for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Schema {
    /// Raised whenever a feature changes its meaning, so that saved profiles are rebuilt.
    pub version: u32,
    /// What a hidden object is called, such as "ghost".
    pub noun: String,
    /// The name of each label.
    pub labels: Vec<String>,
    /// The columns of [`Evidence::rows`].
    pub features: Vec<Feature>,
    /// The columns of [`Decision::rows`]; none if decisions are not reported.
    #[serde(default)]
    pub decision_features: Vec<String>,
}

impl Schema {
    /// A schema at version 1, with no decisions.
    pub fn new(noun: &str, labels: &[&str], features: Vec<Feature>) -> Schema {
        let labels = labels.iter().map(|&label| label.into()).collect();
        Schema { version: 1, noun: noun.into(), labels, features, decision_features: Vec::new() }
    }

    /// A table of numbers for a person to read. `values` has a row for each label, and a column
    /// for each of `names`.
    pub fn tabulate<'a>(
        &self,
        names: impl IntoIterator<Item = &'a String>,
        values: &Array2<f32>,
    ) -> String {
        let labels: String = self.labels.iter().map(|label| format!("{label:>10}")).collect();
        let lines = names.into_iter().zip(values.columns()).map(|(name, column)| {
            format!("{name:28}{}\n", column.iter().map(|v| format!("{v:10.3}")).collect::<String>())
        });
        format!("{:28}{labels}\n{}", "", lines.collect::<String>())
    }
}

/// One column of evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feature {
    /// Its name in tables and printed models.
    pub name: String,
    /// The object with the most of it, as said to its owner: "the ghost you move first". It is
    /// empty for a feature that makes no sense as a tell.
    #[serde(default)]
    pub tell: String,
    /// Whether the owner settled it together with the labels, like a starting square.
    #[serde(default)]
    pub setup: bool,
}

impl Feature {
    /// A feature of how an object has been played.
    pub fn new(name: &str, tell: &str) -> Feature {
        Feature { name: name.into(), tell: tell.into(), setup: false }
    }

    /// A feature of how an object was set up.
    pub fn setup(name: &str, tell: &str) -> Feature {
        Feature { setup: true, ..Feature::new(name, tell) }
    }
}

/// What one seat has seen of another's hidden objects. An object's id is its index in each list,
/// and is the one that the game's `labels` capability uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    /// A row of features for each object.
    pub rows: Array2<f32>,
    /// The labels that each object can still have.
    pub possible: Vec<LabelSet>,
    /// Whether each object is in play. Only those are guessed at.
    pub live: Vec<bool>,
    /// For each label, how many objects have it, in play or not, where the rules fix that.
    pub counts: Vec<Option<u16>>,
    /// The choice that the latest percept showed the owner making, if it showed one.
    pub decision: Option<Decision>,
    /// Where the extractor tracks them, the probability of each label (column) for each object if
    /// the owner is a stranger; 0 only where it is not possible. A profiler's scores then tilt these.
    #[serde(default)]
    pub chances: Option<Array2<f32>>,
    /// Whether this is one of the few moments to learn from, in a game whose labels change as it
    /// is played. With none, profilers learn from the end of the game, and from moments of their choice.
    #[serde(default)]
    pub is_lesson: bool,
}

impl Evidence {
    /// Evidence about live objects of which nothing is known.
    pub fn blank(objects: usize, features: usize, counts: Vec<Option<u16>>) -> Evidence {
        Evidence {
            rows: Array2::zeros((objects, features)),
            possible: vec![LabelSet::all(counts.len()); objects],
            live: vec![true; objects],
            counts,
            decision: None,
            chances: None,
            is_lesson: false,
        }
    }

    /// How many objects there are.
    pub fn objects(&self) -> usize {
        self.possible.len()
    }

    /// How many labels there are.
    pub fn labels(&self) -> usize {
        self.counts.len()
    }

    /// The one object with the most of a feature, unless several share the lead.
    pub fn leader(&self, feature: usize) -> Option<usize> {
        let values = self.rows.column(feature);
        let top = values.iter().copied().reduce(f32::max)?;
        let mut leaders = (0..values.len()).filter(|&object| values[object] == top);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// The ids of the objects in play.
    pub fn in_play(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.objects()).filter(|&object| self.live[object])
    }
}

/// One observed choice among options, each of which concerns some of the chooser's objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// How many options there may have been.
    pub options: u16,
    /// The one taken.
    pub taken: u16,
    /// Each pairing of an option with an object that it concerns.
    pub terms: Vec<Term>,
    /// A row of features for each term.
    pub rows: Array2<f32>,
}

/// That an option of a [`Decision`] concerns an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// The option.
    pub option: u16,
    /// The object.
    pub object: u16,
    /// The option existed only if the object has one of these labels.
    pub needs: LabelSet,
}

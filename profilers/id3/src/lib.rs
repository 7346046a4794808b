//! The profiler `id3`: a decision tree grown by information gain.
//!
//! A label scores `ln(count + 1)` in the leaf that an object comes to. `profile NAME --profiler id3
//! --model` prints the tree.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_id3::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "id3");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry};
use bluffkit_learn::Dataset;
use bluffkit_learn::batch::{self, Classifier, Learner};
use bluffkit_learn::tree::{Limits, Tree};

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = batch::part("id3", "A decision tree that can be printed", "none", |options| {
        Ok(Id3(Limits {
            depth: options.within("depth", 1..=64)?,
            leaf: options.within("leaf", 1..=10_000)?,
        }))
    });
    let part = part.option("depth", "6", "the most questions on a path");
    registry.add_profiler(part.option("leaf", "8", "the fewest rows in a leaf"))
}

struct Id3(Limits);

impl Learner for Id3 {
    fn fit(&self, data: Dataset) -> Box<dyn Classifier> {
        Box::new(TreeClassifier(Tree::grow(&data, self.0)))
    }
}

struct TreeClassifier(Tree);

impl Classifier for TreeClassifier {
    fn score(&self, row: &[f32], scores: &mut [f32]) {
        scores
            .iter_mut()
            .zip(self.0.leaf(row))
            .for_each(|(score, &n)| *score = libm::log1pf(n as f32));
    }

    fn describe(&self, schema: &Schema) -> String {
        let features: Vec<&str> = schema.features.iter().map(|feature| &*feature.name).collect();
        self.0.print(&features, &schema.labels)
    }
}

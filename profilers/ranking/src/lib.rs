//! The profiler `ranking`: pairwise preference learning.
//!
//! The counts are known, so what matters is which of two objects is the likelier to have a label.
//! A label scores `w[label] · x`. For each two objects of one moment with labels `a ≠ b`, it learns
//! by logistic regression to prefer the truth to the swap:
//!
//! ```text
//! P(x is a and y is b, rather than the reverse) = logistic((w[a] - w[b]) · (x - y))
//! ```
//!
//! Whatever a game's objects have in common, such as its length, cancels out.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_ranking::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "ranking");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry};
use bluffkit_learn::batch::{self, Classifier, Learner};
use bluffkit_learn::choice::{Choices, Posterior, Prior};
use bluffkit_learn::{Dataset, dot};
use ndarray::Array2;

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Learns which of two objects is likelier to have a label";
    let part = batch::part("ranking", about, "log", |options| {
        options.within("c", 1e-6..=1e6).map(Ranking)
    });
    registry.add_profiler(part.option(
        "c",
        "0.1",
        "the prior variance of a weight; less is smoother",
    ))
}

struct Ranking(f32);

impl Learner for Ranking {
    fn fit(&self, data: Dataset) -> Box<dyn Classifier> {
        let (features, truth) = (data.features(), data.truth());
        let mut pairs = Choices::default();
        for group in data.groups() {
            let each = group.clone().flat_map(|x| (group.start..x).map(move |y| (x, y)));
            for (x, y) in each.filter(|&(x, y)| truth[x] != truth[y]) {
                let gap = || data.row(x).iter().zip(data.row(y)).map(|(x, y)| x - y);
                let (a, b) = (truth[x].index() * features, truth[y].index() * features);
                pairs.option((a..).zip(gap()).chain((b..).zip(gap().map(|gap| -gap))));
                pairs.option([]);
                // An object is in many pairs, which should together count as one observation.
                pairs.taken(0, 2.0 / group.len() as f32);
            }
        }
        let prior = Prior::independent(data.labels() * features, self.0);
        let mut posterior = Posterior::new(&prior);
        posterior.learn(&prior, &pairs, 0.5);
        Box::new(Weights { features, weights: posterior.mean().to_vec() })
    }
}

struct Weights {
    features: usize,
    weights: Vec<f32>,
}

impl Classifier for Weights {
    fn score(&self, row: &[f32], scores: &mut [f32]) {
        for (label, score) in scores.iter_mut().enumerate() {
            *score = dot(row, &self.weights[label * self.features..]);
        }
    }

    fn describe(&self, schema: &Schema) -> String {
        let shape = (schema.labels.len(), self.features);
        let weights =
            Array2::from_shape_fn(shape, |(label, f)| self.weights[label * self.features + f]);
        schema.tabulate(schema.features.iter().map(|feature| &feature.name), &weights)
    }
}

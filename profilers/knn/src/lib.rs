//! The profiler `knn`: the `k` nearest rows that it has seen vote on an object's label.
//!
//! A label scores `ln(votes + 1)`. Rows that tie for the last places share them equally, so their
//! order in time does not matter.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_knn::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "knn");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry};
use bluffkit_learn::batch::{self, Classifier, Learner};
use bluffkit_learn::{Dataset, squared_distance};

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = batch::part("knn", "A vote among the nearest rows seen", "log", |options| {
        options.within("k", 1..=10_000).map(Knn)
    });
    registry.add_profiler(part.option("k", "15", "how many rows vote"))
}

struct Knn(usize);

impl Learner for Knn {
    fn fit(&self, data: Dataset) -> Box<dyn Classifier> {
        Box::new(Neighbours { k: self.0.min(data.truth().len()), data })
    }
}

struct Neighbours {
    k: usize,
    data: Dataset,
}

impl Classifier for Neighbours {
    fn score(&self, row: &[f32], votes: &mut [f32]) {
        let distances: Vec<f32> =
            self.data.rows().map(|seen| squared_distance(seen, row)).collect();
        let edge = *distances.clone().select_nth_unstable_by(self.k - 1, f32::total_cmp).1;
        let inside = distances.iter().filter(|&&distance| distance < edge).count();
        let tied = distances.iter().filter(|&&distance| distance == edge).count();
        let share = (self.k - inside) as f32 / tied as f32;
        votes.fill(0.0);
        for (&distance, label) in
            distances.iter().zip(self.data.truth()).filter(|&(&d, _)| d <= edge)
        {
            votes[label.index()] += if distance < edge { 1.0 } else { share };
        }
        votes.iter_mut().for_each(|votes| *votes = libm::log1pf(*votes));
    }

    fn describe(&self, _: &Schema) -> String {
        format!("The nearest {} of {} rows vote.", self.k, self.data.truth().len())
    }
}

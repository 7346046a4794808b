//! The profiler `naive`: naive Bayes over whether each feature of an object is above the mean of
//! the objects in play. Comparing within a position makes it independent of a game's length.
//!
//! The score of a label is the sum over features of ln P(above or not | label).

use bluffkit_core::ndarray::{self, Array2, Array3};
use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Episode, Evidence, Reader, Reading, Schema};
use bluffkit_core::{PartError, Profiler, Registry, Wire, WireError};

const VERSION: u8 = 1;
/// How many moments of each game are learnt.
const MOMENTS: usize = 4;

struct Naive {
    /// By label, feature, and whether it was above the mean. They start at the smoothing.
    counts: Array3<f32>,
}

/// For each object and feature, 1 if it is above the mean and else 0.
fn sides(evidence: &Evidence) -> Array2<usize> {
    let live = evidence.in_play();
    let mean = |column: ndarray::ArrayView1<f32>| {
        live.clone().map(|object| column[object]).sum::<f32>() / live.clone().count().max(1) as f32
    };
    let means: Vec<f32> = evidence.rows.columns().into_iter().map(mean).collect();
    Array2::from_shape_fn(evidence.rows.dim(), |at| usize::from(evidence.rows[at] > means[at.1]))
}

impl Naive {
    fn shares(&self) -> Array3<f32> {
        let total =
            |label, feature| self.counts[[label, feature, 0]] + self.counts[[label, feature, 1]];
        Array3::from_shape_fn(self.counts.dim(), |at| self.counts[at] / total(at.0, at.1))
    }
}

impl Profiler for Naive {
    fn learn(&mut self, episode: &Episode) {
        for moment in episode.spread(MOMENTS).map(|index| &episode.moments[index]) {
            for ((object, feature), &side) in sides(&moment.evidence).indexed_iter() {
                if moment.evidence.live[object] {
                    self.counts[[moment.truth[object].index(), feature, side]] += 1.0;
                }
            }
        }
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        // `libm` gives the same bits on every machine, so that games repeat.
        let logs = self.shares().mapv(libm::logf);
        Box::new(move |evidence: &Evidence| {
            let sides = sides(evidence);
            let score = |(object, label)| {
                let row = sides.row(object).into_iter().enumerate();
                row.map(|(feature, &side)| logs[[label, feature, side]]).sum()
            };
            Reading::Scores(Array2::from_shape_fn((evidence.objects(), evidence.labels()), score))
        })
    }

    fn save(&self) -> Vec<u8> {
        (VERSION, self.counts.clone()).to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        let (version, counts) = <(u8, Array3<f32>)>::decode(saved)?;
        if version != VERSION || counts.dim() != self.counts.dim() {
            return Err(WireError::new("it has another version or shape"));
        }
        self.counts = counts;
        Ok(())
    }

    fn describe(&mut self, schema: &Schema) -> String {
        let above = self.shares().index_axis_move(ndarray::Axis(2), 1);
        let names = schema.features.iter().map(|feature| &feature.name);
        format!("How often each feature is above the mean:\n{}", schema.tabulate(names, &above))
    }
}

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part =
        ProfilerPart::new("naive", "Naive Bayes on which objects stand out", |options, setup| {
            let shape = (setup.schema.labels.len(), setup.schema.features.len(), 2);
            let counts = Array3::from_elem(shape, options.within("smoothing", 0.001..=1000.0)?);
            Ok(Box::new(Naive { counts }) as _)
        });
    registry.add_profiler(part.option(
        "smoothing",
        "4",
        "imaginary objects on each side of the mean",
    ))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

//! A profiler to start from. It learns each label's mean features at the end of a game, and scores
//! an object by how near it is to them.
//!
//! A profiler knows no game: it gets a row of features for each hidden object, and gives a score
//! for each label. bluffkit applies the known counts and turns the scores into probabilities.

use bluffkit_core::ndarray::Array2;
use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Episode, Evidence, Reader, Reading};
use bluffkit_core::{PartError, Profiler, Registry, Wire, WireError};
use serde::{Deserialize, Serialize};

/// Raise this when `Means` changes, and saved profiles are rebuilt from the records.
const VERSION: u8 = 1;

#[derive(Clone, Serialize, Deserialize)]
struct Means {
    /// A row of features for each label.
    means: Array2<f32>,
    /// How many objects have had each label.
    seen: Vec<u32>,
}

impl Profiler for Means {
    fn learn(&mut self, episode: &Episode) {
        let Some(end) = episode.end() else { return };
        for (row, label) in end.evidence.rows.outer_iter().zip(&end.truth) {
            self.seen[label.index()] += 1;
            let share = 1.0 / self.seen[label.index()] as f32;
            let mut means = self.means.row_mut(label.index());
            means.zip_mut_with(&row, |mean, value| *mean += share * (value - *mean));
        }
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        let means = self.means.clone();
        Box::new(move |evidence: &Evidence| {
            let score = |(object, label): (usize, usize)| {
                let pairs = evidence.rows.row(object).into_iter().zip(means.row(label));
                -pairs.map(|(value, mean)| (value - mean).abs()).sum::<f32>()
            };
            let shape = (evidence.objects(), evidence.labels());
            Reading::Scores(Array2::from_shape_fn(shape, score))
        })
    }

    fn save(&self) -> Vec<u8> {
        (VERSION, self.clone()).to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        let (version, saved) = <(u8, Means)>::decode(saved)?;
        let shape = |model: &Means| (model.means.dim(), model.seen.len());
        if version != VERSION || shape(&saved) != shape(self) {
            return Err(WireError::new("it has another version or shape"));
        }
        *self = saved;
        Ok(())
    }
}

const NAME: &str = "PART_NAME";

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_profiler(ProfilerPart::new(NAME, "The nearest mean", |_, setup| {
        let (labels, features) = (setup.schema.labels.len(), setup.schema.features.len());
        let (means, seen) = (Array2::zeros((labels, features)), vec![0; labels]);
        Ok(Box::new(Means { means, seen }) as _)
    }))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

#[test]
fn it_is_sound_and_finds_a_plain_tell() -> Result<(), Box<dyn std::error::Error>> {
    let (registry, seed) = (Registry::with(&[register])?, bluffkit_core::Seed(1));
    assert!(bluffkit_check::profiler(&registry, &NAME.parse()?, seed)?.error < 0.2);
    Ok(())
}

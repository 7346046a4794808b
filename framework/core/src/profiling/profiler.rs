//! From evidence to scores.

use ndarray::Array2;

use super::{Episode, Evidence, Labellings, Schema};
use crate::WireError;

/// Learns how one player's hidden objects give themselves away. It knows no game.
pub trait Profiler: Send + Sync {
    /// Adds one finished game, which has at least one moment. Games come oldest first. Anything
    /// slow should wait for [`Profiler::reader`], so that many games are learnt in linear time.
    fn learn(&mut self, episode: &Episode);
    /// A reader for one new game, using all that has been learnt so far.
    fn reader(&mut self) -> Box<dyn Reader>;
    /// A reader for testing how far the profiler can be trusted. Where fitting is slow, this one
    /// may be a few games behind.
    fn rough_reader(&mut self) -> Box<dyn Reader> {
        self.reader()
    }
    /// All that it has learnt. The bytes should begin with a version of their own.
    fn save(&self) -> Vec<u8>;
    /// Replaces what it has learnt with what [`Profiler::save`] returned.
    fn load(&mut self, saved: &[u8]) -> Result<(), WireError>;
    /// Turns what [`Profiler::save`] gave for many players into a prior for a newcomer, if this
    /// profiler can use one. A game ships it with [`add_prior`](crate::Registry::add_prior).
    fn pool(&self, _members: &[Vec<u8>]) -> Result<Option<Vec<u8>>, WireError> {
        Ok(None)
    }
    /// What it has learnt, for a person to read.
    fn describe(&mut self, _schema: &Schema) -> String {
        "This profiler does not describe itself.".into()
    }
}

/// Follows one game in progress for a [`Profiler`].
pub trait Reader: Send + Sync {
    /// Judges the evidence. It is called once for each change, in order.
    fn read(&mut self, evidence: &Evidence) -> Reading;
    /// Called in place of [`Reader::read`] when the answer is not wanted.
    fn skip(&mut self, evidence: &Evidence) {
        self.read(evidence);
    }
    /// Says, before a game, by what factor its scores will be multiplied. Only a reader that has
    /// calibrated some part of them for itself has any use for that.
    fn set_trust(&mut self, _trust: f64) {}
    /// How far, from 0 to 1, it has a model of how this player chooses each move. That takes the
    /// place of what an agent would infer from the moves for itself; other evidence adds to it.
    fn moves_weighed(&self) -> f64 {
        0.0
    }
}

/// A profiler's judgement. Only differences between its numbers matter, and their scale is
/// calibrated by the profile; it starts by taking them for natural logarithms of odds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reading {
    /// A score for each object (row) and label (column). The core applies the known counts.
    Scores(Array2<f32>),
    /// Whole labellings that fit the evidence, with a score for each.
    Labellings(Labellings, Vec<f64>),
}

impl Reading {
    /// No opinion.
    pub fn uniform(evidence: &Evidence) -> Reading {
        Reading::Scores(Array2::zeros((evidence.objects(), evidence.labels())))
    }

    /// Whether it prefers any labelling that fits the evidence to another.
    pub(super) fn has_opinion(&self, evidence: &Evidence) -> bool {
        match self {
            Reading::Scores(scores) => {
                evidence.possible.iter().enumerate().any(|(object, possible)| {
                    let mut open = possible.iter().map(|label| scores.get((object, label.index())));
                    open.next().is_some_and(|first| open.any(|score| score != first))
                })
            }
            Reading::Labellings(listed, totals) => {
                totals.windows(2).any(|pair| pair[0] != pair[1])
                    || Labellings::all(evidence).is_none_or(|all| all.len() != listed.len())
            }
        }
    }
}

/// A function of the latest evidence is a reader that remembers nothing.
impl<F: Fn(&Evidence) -> Reading + Send + Sync> Reader for F {
    fn read(&mut self, evidence: &Evidence) -> Reading {
        self(evidence)
    }

    fn skip(&mut self, _: &Evidence) {}
}

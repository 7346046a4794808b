//! From percepts to evidence.

use super::{Evidence, Schema};
use crate::parts::{ExtractorPart, ExtractorSetup, Options};
use crate::{PartError, Ruleset, Seat, Spec, WireError};

/// Folds one seat's percepts into evidence about another seat's hidden objects.
///
/// Write one to make a game's players readable by every profiler. It lives for one game, and
/// since it is fed percepts as they happen, it can use neither secrets nor the future.
pub trait FeatureExtractor: Send + Sync {
    /// The shape of its evidence, which is the same for every seat.
    fn schema(&self) -> Schema;
    /// Adds the observer's next percept.
    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError>;
    /// The evidence so far.
    fn evidence(&self) -> &Evidence;
}

/// What a percept did to the evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Nothing.
    None,
    /// The objects came into being, or something was learnt without their owner acting.
    Revised,
    /// Their owner made a move. These are the moments at which guesses are scored.
    Moved,
}

/// An extractor with its options chosen. [`Registry::extractor`](crate::Registry::extractor) makes one.
#[derive(Clone)]
pub struct ExtractorPlan {
    pub(crate) part: ExtractorPart,
    pub(crate) options: Options,
}

impl ExtractorPlan {
    /// The extractor, with every option spelt out.
    pub fn spec(&self) -> &Spec {
        self.options.spec()
    }

    /// An extractor for one game, in which `observer` watches `subject`.
    pub fn make(
        &self,
        game: &Ruleset,
        observer: Seat,
        subject: Seat,
    ) -> Result<Box<dyn FeatureExtractor>, PartError> {
        self.part.make(&self.options, &ExtractorSetup::new(game.clone(), observer, subject))
    }
}

//! Following one player through a game in progress.

use super::trust::Trust;
use super::{Belief, BeliefError, Change, Evidence, FeatureExtractor, Reader};
use crate::playing::AgentError;
use crate::{Rng, Seed};

/// Turns each change of evidence in one game into a calibrated belief.
pub struct Believer {
    reader: Box<dyn Reader>,
    trust: f64,
    rng: Rng,
}

impl Believer {
    pub(super) fn new(reader: Box<dyn Reader>, trust: Trust, seed: Seed) -> Believer {
        Believer { reader, trust: trust.level(), rng: seed.rng() }
    }

    /// The belief after the next change.
    pub fn update(&mut self, evidence: &Evidence) -> Result<Belief, BeliefError> {
        Belief::new(evidence, &self.reader.read(evidence), self.trust, &mut self.rng)
    }
}

/// Turns one seat's percepts into beliefs about another seat.
pub struct Watcher {
    extractor: Box<dyn FeatureExtractor>,
    believer: Believer,
}

impl Watcher {
    pub(super) fn new(extractor: Box<dyn FeatureExtractor>, believer: Believer) -> Watcher {
        Watcher { extractor, believer }
    }

    /// Adds a percept, and returns the new belief if it changed the evidence.
    pub fn observe(&mut self, percept: &[u8]) -> Result<Option<Belief>, AgentError> {
        match self.extractor.observe(percept)? {
            Change::None => Ok(None),
            _ => Ok(Some(self.believer.update(self.extractor.evidence())?)),
        }
    }
}

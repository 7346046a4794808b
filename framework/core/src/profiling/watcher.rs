//! Following one player through a game in progress.

use ndarray::Array2;

use super::trust::DOUBT;
use super::{Belief, BeliefError, Change, Evidence, FeatureExtractor, LabelSet, Reader};
use crate::playing::AgentError;
use crate::{Rng, Seed};

/// Below this trust a profile says so little that an agent's own inference starts to come back.
const LOW_TRUST: f64 = 0.25;

/// Turns each change of evidence in one game into a calibrated belief.
///
/// It allows for the player having changed, so that the profile is worthless in this game. That
/// doubt grows with each disclosed label that the profile got wrong, and shrinks with each that it
/// got right.
pub struct BeliefTracker {
    reader: Box<dyn Reader>,
    trust: f64,
    /// The odds that the profile is worthless.
    doubt: f64,
    before: Option<Before>,
    rng: Rng,
}

/// The last change: what was known, and what was believed with and without the profile.
struct Before {
    known: (Vec<LabelSet>, Vec<Option<u16>>),
    ignorant: Belief,
    trusting: Array2<f64>,
}

impl BeliefTracker {
    pub(super) fn new(mut reader: Box<dyn Reader>, trust: f64, seed: Seed) -> BeliefTracker {
        reader.set_trust(trust);
        BeliefTracker { reader, trust, doubt: DOUBT / (1.0 - DOUBT), before: None, rng: seed.rng() }
    }

    /// The belief after the next change.
    pub fn update(&mut self, evidence: &Evidence) -> Result<Belief, BeliefError> {
        let belief = Belief::new(evidence, &self.reader.read(evidence), self.trust, &mut self.rng)?;
        let (known, ignorant) = match self.before.take() {
            Some(Before { known, ignorant, .. })
                if (&known.0, &known.1) == (&evidence.possible, &evidence.counts)
                    && evidence.chances.is_none() =>
            {
                (known, ignorant)
            }
            before => {
                before.into_iter().for_each(|before| self.weigh_disclosures(&before, evidence));
                (
                    (evidence.possible.clone(), evidence.counts.clone()),
                    Belief::uniform(evidence, &mut self.rng)?,
                )
            }
        };
        let trusting = belief.marginals().clone();
        let doubt = self.doubt / (1.0 + self.doubt);
        let heeded = (1.0 - doubt) * (self.trust / LOW_TRUST).min(1.0);
        let belief = belief.mixed(&ignorant, doubt);
        let belief = belief.with_moves_weighed(heeded * self.reader.moves_weighed());
        self.before = Some(Before { known, ignorant, trusting });
        Ok(belief)
    }

    fn weigh_disclosures(&mut self, before: &Before, evidence: &Evidence) {
        for (object, (now, then)) in evidence.possible.iter().zip(&before.known.0).enumerate() {
            if let (Some(label), None) = (now.single(), then.single()) {
                let expected = before.trusting.get((object, label.index())).copied().unwrap_or(0.0);
                let ratio = before.ignorant.marginal(object, label).max(1e-4) / expected.max(1e-4);
                self.doubt = (self.doubt * ratio).clamp(1e-6, 1e6);
            }
        }
    }
}

/// Turns one seat's percepts into beliefs about another seat.
pub struct Watcher {
    extractor: Box<dyn FeatureExtractor>,
    tracker: BeliefTracker,
}

impl Watcher {
    pub(super) fn new(extractor: Box<dyn FeatureExtractor>, tracker: BeliefTracker) -> Watcher {
        Watcher { extractor, tracker }
    }

    /// The evidence so far.
    pub fn evidence(&self) -> &Evidence {
        self.extractor.evidence()
    }

    /// Adds a percept, and returns the new belief if it changed the evidence.
    pub fn observe(&mut self, percept: &[u8]) -> Result<Option<Belief>, AgentError> {
        match self.extractor.observe(percept)? {
            Change::None => Ok(None),
            _ => Ok(Some(self.tracker.update(self.extractor.evidence())?)),
        }
    }
}

//! Beliefs that rest on the rules alone.

use super::{Belief, BeliefError, Change, ExtractorPlan, FeatureExtractor};
use crate::{PartError, Rng, Ruleset, Seat, Seed, WireError};

/// Follows one seat's percepts, and finds all labellings of the others' objects that fit them
/// equally likely.
pub struct UniformBeliefs {
    /// For each other seat, also whether its evidence has changed since the last belief.
    watched: Vec<(Seat, Box<dyn FeatureExtractor>, bool)>,
    rng: Rng,
}

impl UniformBeliefs {
    /// The beliefs of `seat`, before its first percept. With no extractor there are none.
    pub fn new(
        game: &Ruleset,
        extractor: Option<&ExtractorPlan>,
        seat: Seat,
        seed: Seed,
    ) -> Result<UniformBeliefs, PartError> {
        let others = game.info().all_seats().filter(|&other| other != seat);
        let watch =
            |other| Some(extractor?.make(game, seat, other).map(|made| (other, made, false)));
        let watched = others.filter_map(watch).collect::<Result<_, _>>()?;
        Ok(UniformBeliefs { watched, rng: seed.derive("ignorance", 0).rng() })
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        for (_, extractor, has_changed) in &mut self.watched {
            *has_changed |= extractor.observe(percept)? != Change::None;
        }
        Ok(())
    }

    /// The beliefs that have changed since this was last called.
    pub fn news(&mut self) -> Result<Vec<(Seat, Belief)>, BeliefError> {
        let mut news = Vec::new();
        for (subject, extractor, has_changed) in &mut self.watched {
            if std::mem::take(has_changed) {
                news.push((*subject, Belief::uniform(extractor.evidence(), &mut self.rng)?));
            }
        }
        Ok(news)
    }

    /// Gives no more beliefs about a seat.
    pub(crate) fn stop(&mut self, subject: Seat) {
        self.watched.retain(|&(other, ..)| other != subject);
    }
}

//! Scoring a profile on one game, by the Ghosts paper's measure and by its probabilities.
//!
//! After each of the player's moves the profile guesses the label of each object in play. A
//! game's error is its wrong guesses over all its guesses.

use bluffkit_core::Seed;
use bluffkit_core::profiling::{Belief, Episode, Profile};

use crate::{LabError, Workers};

/// How many equal ranges probabilities are sorted into, to check their calibration.
pub(super) const BINS: usize = 10;

/// How well one game was read.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct GameScore {
    /// The share of wrong guesses.
    pub error: f64,
    /// The share expected from guessing at random within the known counts.
    pub chance_error: f64,
    /// The mean surprise at a true label, in nats.
    pub log_loss: f64,
    /// The same for someone who knows only the counts, or the extractor's own chances.
    pub chance_log_loss: f64,
    /// The share of wrong guesses after each move.
    pub by_move: Vec<f64>,
    /// For each range: the share of probabilities in it, their sum, and how many came true, each
    /// over the number of guesses.
    pub(super) bins: [[f64; 3]; BINS],
}

/// Whether a game has anything to guess.
pub(super) fn has_guesses(episode: &Episode) -> bool {
    episode.moments.iter().any(|moment| moment.moved && moment.evidence.in_play().next().is_some())
}

/// Scores a profile on one game. A game in which the player never moved scores all zeros.
pub fn score(profile: &mut Profile, episode: &Episode) -> Result<GameScore, LabError> {
    Workers::go_on()?;
    let (mut sum, mut guesses) = (GameScore::default(), 0);
    // The belief of the ignorant changes only when something is disclosed.
    let mut blind: Option<(_, Belief)> = None;
    for (moment, belief) in
        episode.moments.iter().zip(profile.read(episode)?).filter(|(m, _)| m.moved)
    {
        let (evidence, truth) = (&moment.evidence, &moment.truth);
        let known = (&evidence.possible, &evidence.counts);
        let is_current = |(before, _): &(_, Belief)| *before == known && evidence.chances.is_none();
        let (_, ignorant) = match blind.take().filter(is_current) {
            Some(same) => blind.insert(same),
            None => blind.insert((known, Belief::uniform(evidence, &mut Seed(0).rng())?)),
        };
        let (mistakes, live) = (belief.mistakes(evidence, truth), evidence.in_play().count());
        guesses += live;
        sum.error += mistakes;
        sum.by_move.push(mistakes / live.max(1) as f64);
        for (object, truth) in evidence.in_play().map(|object| (object, truth[object])) {
            sum.chance_error += 1.0 - ignorant.marginal(object, truth);
            sum.log_loss += belief.surprise(object, truth);
            sum.chance_log_loss += ignorant.surprise(object, truth);
            for label in evidence.possible[object].iter() {
                let probability = belief.marginal(object, label);
                let bin = &mut sum.bins[((probability * BINS as f64) as usize).min(BINS - 1)];
                *bin = [bin[0] + 1.0, bin[1] + probability, bin[2] + f64::from(label == truth)];
            }
        }
    }
    let GameScore { error, chance_error, log_loss, chance_log_loss, bins, .. } = &mut sum;
    let totals =
        [error, chance_error, log_loss, chance_log_loss].into_iter().chain(bins.as_flattened_mut());
    totals.for_each(|total| *total /= guesses.max(1) as f64);
    Ok(sum)
}

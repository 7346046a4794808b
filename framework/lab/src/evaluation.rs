//! How well a profiler reads a player, by the Ghosts paper's measure.
//!
//! After each of the player's moves the profile guesses the label of each object in play. A
//! game's error is its wrong guesses over all its guesses.

use bluffkit_core::Seed;
use bluffkit_core::profiling::{Belief, Episode, Method, Profile};
use rayon::prelude::*;

use crate::LabError;

/// The errors in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameScore {
    /// The share of wrong guesses.
    pub error: f64,
    /// The share expected from guessing at random within the known counts.
    pub chance_error: f64,
}

/// Scores a profile on one game, unless the player never moved in it.
pub fn score(profile: &mut Profile, episode: &Episode) -> Result<Option<GameScore>, LabError> {
    let (mut guesses, mut wrong, mut by_chance) = (0.0, 0.0, 0.0);
    for (moment, belief) in episode.moments.iter().zip(profile.read(episode)?) {
        if moment.moved {
            let (evidence, truth) = (&moment.evidence, &moment.truth);
            let blind = Belief::uniform(evidence, &mut Seed(0).rng())?;
            guesses += evidence.in_play().count() as f64;
            wrong += belief.mistakes(evidence, truth);
            by_chance += evidence.in_play().map(|o| 1.0 - blind.marginal(o, truth[o])).sum::<f64>();
        }
    }
    Ok((guesses > 0.0)
        .then(|| GameScore { error: wrong / guesses, chance_error: by_chance / guesses }))
}

/// Scores each game with a profile learnt from all the others.
pub fn leave_one_out(method: &Method, episodes: &[Episode]) -> Result<Vec<GameScore>, LabError> {
    let one = |index: usize| {
        let mut profile = method.profile()?;
        profile.learn_all(episodes[..index].iter().chain(&episodes[index + 1..]))?;
        score(&mut profile, &episodes[index])
    };
    (0..episodes.len()).into_par_iter().map(one).filter_map(Result::transpose).collect()
}

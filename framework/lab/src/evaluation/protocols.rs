//! Ways to split one player's games into those learnt and those tested. Each gives a score for
//! every game, in order, and runs on the current thread pool.

use std::ops::Range;
use std::time::Duration;

use bluffkit_core::Seed;
use bluffkit_core::profiling::{Episode, Method, Profile};
use cpu_time::ThreadTime;
use rayon::prelude::*;

use super::{GameScore, score};
use crate::{LabError, Workers};

/// Leaving one out takes quadratic time, so beyond this many games whole blocks are left out.
pub(crate) const MOST_FOLDS: usize = 300;
/// Into how many blocks the games are then split.
pub(crate) const BLOCKS: usize = 20;

fn blocks(games: usize, size: usize) -> Vec<Range<usize>> {
    (0..games).step_by(size.max(1)).map(|first| first..games.min(first + size.max(1))).collect()
}

fn score_all(profile: &mut Profile, episodes: &[Episode]) -> Result<Vec<GameScore>, LabError> {
    episodes.iter().map(|episode| score(profile, episode)).collect()
}

/// Scores each game with a profile learnt from all the others, and returns the CPU time too.
pub(crate) fn leave_one_out(
    method: &Method,
    episodes: &[Episode],
) -> Result<(Vec<GameScore>, Duration), LabError> {
    let games = episodes.len();
    let folds = blocks(games, if games > MOST_FOLDS { games.div_ceil(BLOCKS) } else { 1 });
    // The games before a fold are the same for all later folds, so they are learnt only once.
    let (clock, mut early, mut learnt) = (ThreadTime::now(), method.profile()?, 0);
    let start = |fold: Range<usize>| {
        let shared = fold.start.min((games - fold.len()).saturating_sub(Profile::TESTED));
        episodes[learnt.min(shared)..shared].iter().for_each(|episode| early.study(episode));
        learnt = learnt.max(shared);
        (fold, learnt, early.save())
    };
    let starts: Vec<_> = folds.into_iter().map(start).collect();
    let shared_time = clock.elapsed();
    let one = |(fold, learnt, saved): (Range<usize>, usize, Vec<u8>)| {
        Workers::go_on()?;
        let clock = ThreadTime::now();
        let mut profile = Profile::load(method, &saved)?;
        profile.learn_all(episodes[learnt..fold.start].iter().chain(&episodes[fold.end..]))?;
        Ok((score_all(&mut profile, &episodes[fold])?, clock.elapsed()))
    };
    let (scores, times): (Vec<_>, Vec<_>) =
        starts.into_par_iter().map(one).collect::<Result<_, LabError>>()?;
    Ok((scores.concat(), shared_time + times.into_iter().sum()))
}

/// Scores each game with a profile learnt from the games before it, as in real play. Also returns
/// the profile after the last.
pub(crate) fn in_order(
    method: &Method,
    episodes: &[Episode],
) -> Result<(Vec<GameScore>, Profile), LabError> {
    let (mut profile, mut scores) = (method.profile()?, Vec::new());
    for episode in episodes {
        scores.push(score(&mut profile, episode)?);
        profile.learn(episode)?;
    }
    Ok((scores, profile))
}

/// Scores each game with a profile learnt from `size` others, drawn at random and kept in order;
/// nothing if there are not that many. A few neighbouring games share each draw.
pub(crate) fn with_training_size(
    method: &Method,
    episodes: &[Episode],
    size: usize,
    seed: Seed,
) -> Result<Vec<GameScore>, LabError> {
    const DRAWS: usize = 25;
    let games = episodes.len();
    if size >= games {
        return Ok(Vec::new());
    }
    let one = |tested: Range<usize>| {
        let mut others: Vec<usize> = (0..games).filter(|game| !tested.contains(game)).collect();
        seed.derive("training", tested.start as u64).rng().shuffle(&mut others);
        others[..size].sort_unstable();
        let mut profile = method.profile()?;
        profile.learn_all(others[..size].iter().map(|&game| &episodes[game]))?;
        score_all(&mut profile, &episodes[tested])
    };
    let draws = blocks(games, games.div_ceil(DRAWS).min(games - size));
    Ok(draws.into_par_iter().map(one).collect::<Result<Vec<_>, _>>()?.concat())
}

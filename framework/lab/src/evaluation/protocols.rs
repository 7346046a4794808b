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

/// Each fold's profile is tested on a dozen games before it is trusted, so beyond this many games whole blocks are left out.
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
    // Trust rests on the latest games, so every profile learns those last, and in order.
    let (early, late) = folds.split_at(folds.partition_point(|f| f.end + Profile::TESTED <= games));
    let (folding, blank) = (Folding { method, episodes }, method.profile()?.save());
    let latest = early.last().map_or(0, |fold| fold.end)..games;
    let (early, late) =
        rayon::join(|| folding.halve(&blank, early, &latest), || folding.late(&blank, late));
    let mut all = [early?, late?].concat();
    all.sort_by_key(|scored| scored.first);
    let time = all.iter().map(|scored| scored.time).sum();
    Ok((all.into_iter().flat_map(|scored| scored.scores).collect(), time))
}

/// One fold's result.
#[derive(Clone)]
struct Scored {
    /// The index of its first game.
    first: usize,
    scores: Vec<GameScore>,
    /// CPU time, which for some folds takes in work that they share with others.
    time: Duration,
}

/// Shares the learning between folds, which start from saved profiles.
struct Folding<'a> {
    method: &'a Method,
    episodes: &'a [Episode],
}

impl Folding<'_> {
    /// Scores folds, given a profile of every game but theirs and the `latest`. Each half of them
    /// learns the other half, so a game is learnt once at each of log n depths. The halves are
    /// interleaved, so that a profiler which favours recent games does not get a fold's neighbours.
    fn halve(
        &self,
        saved: &[u8],
        folds: &[Range<usize>],
        latest: &Range<usize>,
    ) -> Result<Vec<Scored>, LabError> {
        if folds.len() <= 1 {
            return folds.iter().map(|fold| self.score(saved, latest.clone(), fold)).collect();
        }
        let [even, odd] =
            [0, 1].map(|skip| Vec::from_iter(folds.iter().skip(skip).step_by(2).cloned()));
        let half = |tested: &[Range<usize>], learnt: &[Range<usize>]| {
            let (saved, time) = self.study(saved, learnt.iter().cloned().flatten())?;
            let mut scored = self.halve(&saved, tested, latest)?;
            scored[0].time += time;
            Ok::<_, LabError>(scored)
        };
        let (first, second) = rayon::join(|| half(&even, &odd), || half(&odd, &even));
        Ok([first?, second?].concat())
    }

    /// Scores the few folds that reach into the latest games.
    fn late(&self, blank: &[u8], folds: &[Range<usize>]) -> Result<Vec<Scored>, LabError> {
        let Some(first) = folds.first() else { return Ok(Vec::new()) };
        let games = self.episodes.len();
        let shared = first.start.min(games.saturating_sub(first.len() + Profile::TESTED));
        let (saved, time) = self.study(blank, 0..shared)?;
        let each = folds.par_iter().map(|fold| self.score(&saved, shared..games, fold));
        let mut scored: Vec<Scored> = each.collect::<Result<_, _>>()?;
        scored[0].time += time;
        Ok(scored)
    }

    fn study(
        &self,
        saved: &[u8],
        games: impl Iterator<Item = usize>,
    ) -> Result<(Vec<u8>, Duration), LabError> {
        Workers::go_on()?;
        let clock = ThreadTime::now();
        let mut profile = Profile::load(self.method, saved)?;
        games.for_each(|game| profile.study(&self.episodes[game]));
        Ok((profile.save(), clock.elapsed()))
    }

    /// Scores a fold, after learning those of the `rest` of the games that are not in it.
    fn score(
        &self,
        saved: &[u8],
        rest: Range<usize>,
        fold: &Range<usize>,
    ) -> Result<Scored, LabError> {
        Workers::go_on()?;
        let clock = ThreadTime::now();
        let mut profile = Profile::load(self.method, saved)?;
        profile
            .learn_all(rest.filter(|game| !fold.contains(game)).map(|game| &self.episodes[game]))?;
        let scores = score_all(&mut profile, &self.episodes[fold.clone()])?;
        Ok(Scored { first: fold.start, scores, time: clock.elapsed() })
    }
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

//! Making a counterexample short.

use bluffkit_core::game::{History, random_history};
use bluffkit_core::{Action, Broken, Mover, Referee, Rng, Ruleset, Seed};

use crate::Failure;

/// How many steps may be examined in all.
const EFFORT: usize = 60_000;
/// How many steps may be examined since the last gain.
const PATIENCE: usize = 4000;

/// The failure of the shortest history found that fails for the same cause, or for one that differs
/// only in the names that it quotes.
pub(crate) fn shrink(
    game: &Ruleset,
    mut history: History,
    mut failure: Failure,
    rng: &mut Rng,
    examine: impl Fn(&[(Mover, Action)]) -> Option<Failure>,
) -> Failure {
    let kind = |failure: &Failure| failure.cause.split(['`', ':']).next().map(String::from);
    let (wanted, mut effort, mut last_gain) = (kind(&failure), 0, 0);
    for round in 0.. {
        let length = history.len();
        if length == 0 || effort > EFFORT.min(last_gain + PATIENCE) || round > 3000 {
            break;
        }
        let mut shorter = history.clone();
        match round % 3 {
            0 => shorter.truncate(rng.below(length)),
            1 => {
                let count = (1 << rng.below(4)).min(length);
                let from = rng.below(length - count + 1);
                shorter.drain(from..from + count);
            }
            _ => {
                shorter = Broken::catch_all(|| random_history(&**game, rng.below(length), rng))
                    .unwrap_or_default()
            }
        }
        if is_legal(game, &shorter) {
            effort += shorter.len();
            if let Some(found) = examine(&shorter).filter(|found| kind(found) == wanted) {
                (history, failure, last_gain) = (shorter, found, effort);
            }
        }
    }
    failure
}

/// A history that breaks the game counts as legal, since that may be the failure.
fn is_legal(game: &Ruleset, history: &[(Mover, Action)]) -> bool {
    let replay = || {
        let mut referee = Referee::new(game, Seed(0));
        history.iter().all(|&(by, action)| referee.play(by, action, 0).is_ok())
    };
    Broken::catch_all(replay).unwrap_or(true)
}

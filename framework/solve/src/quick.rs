//! The solution of a small game, found when it is first needed and then kept.

use std::sync::{Arc, Mutex, PoisonError};

use bluffkit_core::game::Interests;
use bluffkit_core::{Broken, Ruleset};

use crate::cfr::Problem;
use crate::run::Run;
use crate::{PolicyTable, Resources, Settings, Size, Tree};
use bluffkit_core::game::fingerprint::of_random_games;

/// The name under which a [cache](bluffkit_core::parts::Cache) keeps a game's solution. It is empty
/// for a game that turned out to have none.
const CACHED: &str = "solution";
/// These bound the work to a few seconds. They count steps and not time, so that a game has the
/// same solution on every machine.
const MOST_HISTORIES: f64 = 1.5e6;
const MEMORY: usize = 256 << 20;
/// The iterations times the histories.
const WORK: u64 = 1_000_000_000;
const MOST_ITERATIONS: u64 = 20_000;
const TREMBLES: u64 = 100;
/// A strategy is a solution if its exploitability is below this share of the range of the stakes.
const NEAR_ENOUGH: f64 = 2e-3;

/// Each game that has been looked at, by its spec and fingerprint.
type Known = Vec<((String, u64), Option<Arc<PolicyTable>>)>;

/// The solutions that a program has needed so far.
#[derive(Default)]
pub struct QuickSolutions(Mutex<Known>);

impl QuickSolutions {
    /// A game's solution, if one can be found within a few seconds. A co-operative game for several
    /// seats has none, since an equilibrium of it may be poor, and rest on signals that no partner knows.
    pub fn of(&self, game: &Ruleset) -> Option<Arc<PolicyTable>> {
        // Rules that break in a game that no one is playing must not end the one that someone is.
        Broken::catch_all(|| self.find(game)).ok().flatten()
    }

    fn find(&self, game: &Ruleset) -> Option<Arc<PolicyTable>> {
        let size = Size::estimate(game, MOST_HISTORIES);
        if size.is_cut_short
            || size.histories > MOST_HISTORIES
            || game.info().real_time.is_some()
            || game.seats() > 1 && game.structure().interests == Interests::Cooperative
        {
            return None;
        }
        let identity = (game.spec().to_string(), of_random_games(game));
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = known.iter().find(|(of, _)| *of == identity) {
            return table.clone();
        }
        let table = cached(game).unwrap_or_else(|| {
            let table = solve(game);
            let file = || table.as_ref().map(PolicyTable::to_file).unwrap_or_default();
            game.cache().into_iter().for_each(|cache| cache.put(game, CACHED, &file()));
            table
        });
        known.push_mut((identity, table.map(Arc::new))).1.clone()
    }
}

fn cached(game: &Ruleset) -> Option<Option<PolicyTable>> {
    let file = game.cache()?.get(game, CACHED)?;
    if file.is_empty() { Some(None) } else { PolicyTable::open(&file, game).ok().map(Some) }
}

fn solve(game: &Ruleset) -> Option<PolicyTable> {
    let resources = Resources { memory: MEMORY, ..Resources::default() };
    let tree = Tree::compile(game, &resources).ok()?;
    let settings = Settings { trembles: TREMBLES, ..Settings::default() };
    let mut goal = settings.goal(game, Some(&tree), &resources);
    goal.iterations = Some(TREMBLES + (WORK / tree.histories().max(1)).min(MOST_ITERATIONS));
    let mut run = Run::new(Some(&tree), &settings);
    run.go_on(game, Some(&Problem::new(&tree, &resources)), goal, &resources).ok()?;
    let strategy = run.strategy(&tree);
    let exploitability = strategy.worth(&tree, &resources).ok()?.exploitability();
    (exploitability < NEAR_ENOUGH * tree.units.range).then(|| PolicyTable::new(&tree, &strategy))
}

//! Solving a game, from its rules to a policy.

use std::sync::Arc;

use bluffkit_core::Ruleset;
use bluffkit_learn::envelope::Envelope;

use crate::cfr::Problem;
use crate::mccfr::Sampler;
use crate::run::Run;
use crate::runner::Engine;
use crate::tree::trail::mix;
use crate::walk::explain;
use crate::{
    Ending, Method, Point, PolicyTable, Resources, Settings, Size, SolveError, Strategy, Tree,
    Worth,
};
use bluffkit_core::game::fingerprint::fingerprint;

const CHECKPOINT: Envelope = Envelope { magic: *b"BKSC", format: 1, what: "a solver's checkpoint" };

/// What a solver found.
pub struct Solution {
    game: Ruleset,
    run: Run,
    /// Why it stopped.
    pub ending: Ending,
    /// It is `None` where Monte Carlo CFR ran on a game too large to compile.
    pub measured: Option<Measured>,
}

/// A strategy, with its tree and what it is worth.
pub struct Measured {
    /// The compiled game.
    pub tree: Arc<Tree>,
    /// The best strategy that was found.
    pub strategy: Strategy,
    /// Its values and exploitability.
    pub worth: Worth,
}

/// Looks for an equilibrium, going on from a [checkpoint](Solution::checkpoint) if there is one.
pub fn solve(
    game: &Ruleset,
    settings: &Settings,
    checkpoint: Option<&[u8]>,
    resources: &Resources,
) -> Result<Solution, SolveError> {
    if settings.method == Method::MonteCarlo && settings.trembles > 0 {
        return Err(SolveError::Unfit("`mccfr` has no trembles"));
    }
    let tree = match Tree::compile(game, resources) {
        Err(SolveError::TooLarge { size, .. })
            if settings.method == Method::MonteCarlo && can_sample(&size, resources.memory) =>
        {
            if settings.iterations.is_none() && settings.time.is_none() {
                return Err(SolveError::Unfit(
                    "this game is too large to measure while it is solved, so give a number of iterations or minutes",
                ));
            }
            None
        }
        compiled => Some(compiled?),
    };
    let mut run = match checkpoint {
        Some(file) => resume(file, identity(game, tree.as_ref()))?,
        None => Run::new(tree.as_ref(), settings),
    };
    let problem = tree.as_ref().map(|tree| Problem::new(tree, resources));
    let goal = settings.goal(game, tree.as_ref(), resources);
    let ending = run.go_on(game, problem.as_ref(), goal, resources);
    let ending = ending.map_err(|halt| explain(halt, game, None, Size::default(), resources))?;
    let measure = |tree: Tree| {
        let strategy = run.strategy(&tree);
        strategy.worth(&tree, resources).map(|worth| Measured {
            tree: tree.into(),
            strategy,
            worth,
        })
    };
    let measured = tree.map(measure).transpose()?;
    Ok(Solution { game: game.clone(), run, ending, measured })
}

/// Whether Monte Carlo CFR can do at least some iterations of a game in so many bytes.
pub fn can_sample(size: &Size, memory: usize) -> bool {
    10.0 * Sampler::least_bytes(size.own_choices) < memory as f64 && !size.is_cut_short
}

/// What a checkpoint must have been made from.
fn identity(game: &Ruleset, tree: Option<&Tree>) -> u64 {
    mix(fingerprint(game), tree.map_or(0, Tree::digest))
}

fn resume(file: &[u8], identity: u64) -> Result<Run, SolveError> {
    match CHECKPOINT.open::<(u64, Run)>(file).map_err(SolveError::Checkpoint)? {
        (made_from, run) if made_from == identity => Ok(run),
        _ => Err(SolveError::Checkpoint("it is of other rules".into())),
    }
}

impl Solution {
    /// How many iterations it has had, with those before a checkpoint.
    pub fn iterations(&self) -> u64 {
        self.run.iterations()
    }

    /// The method that found the strategy.
    pub fn method(&self) -> Method {
        self.run.winner().method
    }

    /// How the exploitability fell.
    pub fn curve(&self) -> &[Point] {
        &self.run.curve
    }

    /// The game's information sets, or else those with a choice that sampling has met.
    pub fn info_sets(&self) -> usize {
        match (&self.measured, &self.run.winner().engine) {
            (None, Engine::Sampled(sampler)) => sampler.met(),
            (measured, _) => measured.as_ref().map_or(0, |measured| measured.tree.info_sets()),
        }
    }

    /// The policy, for an agent to play.
    pub fn table(&self) -> PolicyTable {
        match (&self.measured, &self.run.winner().engine) {
            (Some(Measured { tree, strategy, .. }), _) => PolicyTable::new(tree, strategy),
            (None, Engine::Sampled(sampler)) => sampler.table(&self.game),
            (None, Engine::Whole(_)) => crate::table::Draft::new(&self.game).finish(),
        }
    }

    /// A file from which [`solve`] goes on, with the same method.
    pub fn checkpoint(&self) -> Vec<u8> {
        let tree = self.measured.as_ref().map(|measured| &*measured.tree);
        CHECKPOINT.seal(&(identity(&self.game, tree), &self.run))
    }
}

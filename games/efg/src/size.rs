//! Refusing a game that is too large to write, before any time goes into writing it.

use bluffkit_core::game::World;
use bluffkit_core::{Action, Mover, Ruleset, Seed};

use crate::{Error, MOST_NODES};

/// The most steps in a game that is written. It is what stops an endless one.
pub(crate) const MOST_STEPS: usize = 2000;
const RANDOM_GAMES: usize = 8;
/// The product of the numbers of actions along a random game is on average the number of the tree's
/// leaves. So by Markov's inequality it is this many times greater with a chance of one in so many.
const MARGIN: f64 = 1e7;

/// What a mover may do. An outcome of weight 0 never happens, and is left out.
pub(crate) fn actions(world: &dyn World, by: Mover) -> Vec<Action> {
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    actions.retain(|&action| by != Mover::Chance || world.weight(action) > 0);
    actions
}

pub(crate) fn check(game: &Ruleset) -> Result<(), Error> {
    estimate(game).and_then(|()| count(game))
}

/// Refuses a vast game at once, however slow its rules are.
fn estimate(game: &Ruleset) -> Result<(), Error> {
    let mut rng = Seed(0).rng();
    for _ in 0..RANDOM_GAMES {
        let (mut world, mut leaves) = (game.start(), 1.0);
        for _ in 0..MOST_STEPS {
            let Some(by) = world.turn().mover() else { break };
            let actions = actions(&*world, by);
            leaves *= actions.len() as f64;
            if leaves > MARGIN * MOST_NODES as f64 {
                return Err(Error::TooManyNodes);
            }
            world.advance(by, rng.pick(&actions).ok_or(Error::NoActions)?);
        }
    }
    Ok(())
}

fn count(game: &Ruleset) -> Result<(), Error> {
    // Each ancestor of the next node, with the actions that are still to be tried there.
    let mut path = Vec::<(Box<dyn World>, Mover, Vec<Action>)>::new();
    let (mut world, mut nodes) = (game.start(), 1);
    loop {
        if let Some(by) = world.turn().mover() {
            let actions = actions(&*world, by);
            nodes += actions.len();
            if actions.is_empty() {
                return Err(Error::NoActions);
            } else if nodes > MOST_NODES {
                return Err(Error::TooManyNodes);
            } else if path.len() == MOST_STEPS {
                return Err(Error::TooManySteps);
            }
            path.push((world, by, actions));
        }
        world = loop {
            let Some((parent, by, untried)) = path.last_mut() else { return Ok(()) };
            if let Some(action) = untried.pop() {
                let mut child = parent.fork();
                child.advance(*by, action);
                break child;
            }
            path.pop();
        };
    }
}

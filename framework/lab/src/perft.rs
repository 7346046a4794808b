//! Counting paths, to compare a game's rules with another program's.

use bluffkit_core::Action;
use bluffkit_core::game::World;

/// How many sequences of exactly `depth` steps begin here. Chance outcomes are steps, and seats
/// that act at once do so in order.
pub fn perft(world: &dyn World, depth: usize) -> u64 {
    count(world, &mut vec![Vec::new(); depth])
}

fn count(world: &dyn World, buffers: &mut [Vec<Action>]) -> u64 {
    let Some((actions, deeper)) = buffers.split_first_mut() else { return 1 };
    let Some(by) = world.turn().mover() else { return 0 };
    world.actions(by, actions);
    if deeper.is_empty() {
        return actions.len() as u64;
    }
    let below = |&action: &Action| {
        let mut next = world.fork();
        next.advance(by, action);
        count(&*next, deeper)
    };
    actions.iter().map(below).sum()
}

//! Counting paths and information sets, to compare a game's rules with another program's.

use std::collections::HashSet;

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Ruleset, Turn};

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

/// The same, where seats that act at once take one step between them.
pub fn joint_perft(world: &dyn World, depth: usize) -> u64 {
    match world.turn() {
        _ if depth == 0 => 1,
        Turn::Seats(seats) => count_jointly(world, seats.map(Mover::Seat).collect(), depth),
        turn => turn.mover().map_or(0, |by| count_jointly(world, vec![by], depth)),
    }
}

fn count_jointly(world: &dyn World, mut movers: Vec<Mover>, depth: usize) -> u64 {
    let Some(by) = movers.pop() else { return joint_perft(world, depth - 1) };
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    if depth == 1 {
        return (actions.len() as u64).saturating_mul(count_jointly(world, movers, depth));
    }
    let below = |&action: &Action| {
        let mut next = world.fork();
        next.advance(by, action);
        count_jointly(&*next, movers.clone(), depth)
    };
    actions.iter().map(below).fold(0, u64::saturating_add)
}

/// How many different runs of percepts the seats can have when they take one of the first `depth` steps.
pub fn information_sets(game: &Ruleset, depth: usize) -> usize {
    let (mut seen, told) =
        (HashSet::new(), Vec::from_iter(game.info().all_seats().map(InfoKey::start)));
    let mut open = vec![(game.start(), told, depth)];
    let mut actions = Vec::new();
    while let Some((world, told, left)) = open.pop() {
        let Some(by) = world.turn().mover().filter(|_| left > 0) else { continue };
        if let Mover::Seat(seat) = by {
            seen.insert(told[seat.index()]);
        }
        world.actions(by, &mut actions);
        for &action in &actions {
            let (mut next, mut told) = (world.fork(), told.clone());
            next.apply(by, action, &mut |seat, percept| {
                told[seat.index()] = told[seat.index()].after(percept)
            });
            open.push((next, told, left - 1));
        }
    }
    seen.len()
}

//! What a game hides.

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Turn};

use super::first_look::LONGEST_GAME;

/// A step of chance with more outcomes than this is public only if every seat is told the same of it.
const MANY_OUTCOMES: usize = 64;
/// How many deals are compared.
const DEALS: usize = 200;

/// Whether every other seat would be told something else if the mover took another step.
pub(super) fn is_public(
    world: &mut dyn World,
    by: Mover,
    action: Action,
    seats: usize,
    rng: &mut Rng,
) -> bool {
    let other = world.random_action(by, rng);
    let told = |action| {
        let mut keys = vec![InfoKey::default(); seats];
        world.fork().apply(by, action, &mut |seat, percept| {
            keys[seat.index()] = keys[seat.index()].after(percept);
        });
        keys
    };
    let (keys, mut outcomes) = (told(action), Vec::new());
    world.actions(by, &mut outcomes);
    // Two of a great many deals give each seat another hand, and yet the hands are secret.
    if by == Mover::Chance && outcomes.len() > MANY_OUTCOMES {
        return keys.iter().all(|&key| key == keys[0] && key != InfoKey::default());
    }
    let is_told = |(seat, (one, another))| Mover::Seat(Seat(seat)) == by || one != another;
    other == action || (0..).zip(keys.into_iter().zip(told(other))).all(is_told)
}

/// About how many bits chance tells a seat in secret before the first decision. That is no more than
/// its share of all that is dealt in secret, nor more than it takes to tell its own starts apart.
pub(super) fn dealt_bits(game: &Ruleset, rng: &mut Rng) -> f32 {
    let (mut outcomes, mut secret_bits, mut starts) = (Vec::new(), 0.0, Vec::new());
    for deal in 0..DEALS {
        let (mut world, mut key) = (game.start(), InfoKey::default());
        for _ in 0..LONGEST_GAME {
            if world.turn() != Turn::Chance {
                break;
            }
            let outcome = world.random_action(Mover::Chance, rng);
            if deal == 0 && !is_public(&mut *world, Mover::Chance, outcome, game.seats(), rng) {
                world.actions(Mover::Chance, &mut outcomes);
                secret_bits += libm::log2f(outcomes.len() as f32);
            }
            world.apply(Mover::Chance, outcome, &mut |seat, percept| {
                key = if seat == Seat(0) { key.after(percept) } else { key };
            });
        }
        starts.push(key.0);
    }
    starts.sort_unstable();
    let pairs = |count: usize| count * (count - 1) / 2;
    let alike: usize = starts.chunk_by(u64::eq).map(|same| pairs(same.len())).sum();
    f32::min(secret_bits / game.seats() as f32, libm::log2f(pairs(DEALS) as f32 / alike as f32))
}

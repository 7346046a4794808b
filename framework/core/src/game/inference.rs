//! The structure of a game that declares none, as far as random games show it.

use super::{Interests, Rules, Structure};
use crate::{Broken, Seat, Seats, Seed, Turn};

/// Random games are played until there are so many of them, or of their steps.
const GAMES: usize = 32;
const STEPS: usize = 3000;
/// If no two seats seem to be partners, so many of each are enough.
const FEW_GAMES: usize = 3;
const FEW_STEPS: usize = 300;
/// Payoffs that differ by less than this are taken to be equal.
pub const PAYOFF_TOLERANCE: f32 = 1e-4;

impl Structure {
    /// What a game seems to be, from a few seeded random games. It can miss whatever is rare, and
    /// it finds no stakes.
    pub fn infer(game: &dyn Rules) -> Structure {
        let (mut structure, seats) = (Structure::of(Interests::General), game.info().all_seats());
        let mut results = Vec::<Vec<f32>>::new();
        // Rules that break in a game that no one is playing must not end the one that someone is.
        Broken::catch_all(|| play(game, &mut structure, &mut results)).ok();

        let teams = teams(seats, &results);
        let varies = |number: &dyn Fn(&[f32]) -> f32| {
            results.iter().any(|scores| !are_equal(number(scores), number(&results[0])))
        };
        let total = |scores: &[f32]| teams.iter().map(|team| scores[team[0].index()]).sum();
        if teams.len() == 1 {
            structure.interests = Interests::Cooperative;
        } else {
            if varies(&|scores| scores[0]) && !varies(&total) {
                structure.interests = Interests::ZeroSum;
            }
            structure.teams = teams.into_iter().filter(|team| team.len() > 1).collect();
        }
        structure
    }
}

/// Plays random games, and notes their kinds of turn and their scores.
fn play(game: &dyn Rules, structure: &mut Structure, results: &mut Vec<Vec<f32>>) {
    let (mut world, mut rng, seats) = (game.start(), Seed(0).rng(), game.info().all_seats());
    for step in 0..STEPS {
        match world.turn() {
            Turn::Over => results.push(seats.map(|seat| world.payoff(seat)).collect()),
            Turn::Chance => structure.has_chance = true,
            Turn::Seats(movers) => structure.is_simultaneous |= movers.count() > 1,
        }
        if let Some(by) = world.turn().mover() {
            let action = world.random_action(by, &mut rng);
            world.advance(by, action);
            continue;
        }
        let has_few = results.len() >= FEW_GAMES && step >= FEW_STEPS;
        if results.len() == GAMES || has_few && !may_have_partners(results) {
            break;
        }
        world.restart();
    }
}

/// Whether two seats have always scored alike, other than by drawing every game.
fn may_have_partners(results: &[Vec<f32>]) -> bool {
    let are_alike = |first: usize, second: usize| {
        results.iter().all(|scores| are_equal(scores[first], scores[second]))
            && results.iter().any(|scores| !are_equal(scores[first], 0.5))
    };
    (0..results[0].len()).any(|second| (0..second).any(|first| are_alike(first, second)))
}

fn are_equal(first: f32, second: f32) -> bool {
    (first - second).abs() < PAYOFF_TOLERANCE
}

/// The seats that always scored alike. Losers do so without being partners, so it counts only if
/// some such group once came first alone, or, where they are everyone, if their score varied.
fn teams(seats: Seats, results: &[Vec<f32>]) -> Vec<Vec<Seat>> {
    let mut groups = Vec::<Vec<Seat>>::new();
    for seat in seats {
        let is_alike = |group: &&mut Vec<Seat>| {
            results.iter().all(|scores| are_equal(scores[seat.index()], scores[group[0].index()]))
        };
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.push(seat),
            None => groups.push(vec![seat]),
        }
    }
    let has_won_together = |group: &Vec<Seat>| {
        let leads = |scores: &Vec<f32>| {
            let score = scores[group[0].index()];
            seats.filter(|other| !group.contains(other)).all(|other| scores[other.index()] < score)
        };
        group.len() > 1 && results.iter().any(leads)
    };
    let is_shown = match groups.len() {
        1 => results.iter().any(|scores| !are_equal(scores[0], results[0][0])),
        _ => groups.iter().any(has_won_together),
    };
    if is_shown { groups } else { seats.map(|seat| vec![seat]).collect() }
}

//! The bench, on the games that try each corner of the Game trait.

use bluffkit_core::{Registry, Ruleset, Seed};
use bluffkit_lab::{conformance, leaks, perft};

fn registry() -> Registry {
    Registry::with(&[bluffkit_toys::register, bluffkit_random::register]).unwrap()
}

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

#[test]
fn every_toy_conforms() {
    for spec in bluffkit_toys::ALL {
        assert_eq!(conformance::check_game(&game(spec), 200, Seed(1)), Ok(()), "{spec}");
    }
}

#[test]
fn neither_a_committed_coin_nor_a_refused_try_reaches_the_other_seat() {
    for spec in ["pennies", "lockers"] {
        let pairs = leaks::check_leaks(&game(spec), None, 300, Seed(1)).unwrap();
        assert!(pairs > 50, "{spec} gave only {pairs} twins");
    }
}

#[test]
fn perft_counts_chance_and_simultaneous_steps() {
    assert_eq!(perft(&*game("pennies").start(), 2), 4);
    assert_eq!(perft(&*game("pennies").start(), 3), 0);
    assert_eq!(perft(&*game("kuhn(seats: 3)").start(), 4), 4 * 3 * 2 * 2);
}

#[test]
fn chance_follows_its_weights() {
    let (game, mut rng) = (game("pig"), Seed(1).rng());
    let steps = (0..20_000).flat_map(|_| conformance::random_history(&game, &mut rng));
    let names: Vec<String> = steps.map(|(by, action)| game.name(by, action)).collect();
    let count = |name| names.iter().filter(|&other| other == name).count() as f64;
    assert!((count("bust") / count("roll") - 0.25).abs() < 0.015);
}

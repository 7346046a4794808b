//! The bench, on the games that try each corner of the Game trait.

use bluffkit_core::{Registry, Ruleset, Seed};
use bluffkit_lab::{information_sets, perft};

fn registry() -> Registry {
    Registry::with(&[bluffkit_toys::register, bluffkit_random::register]).unwrap()
}

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

#[test]
fn kuhn_poker_has_twelve_information_sets() {
    assert_eq!(information_sets(&game("kuhn"), 100), 12);
    assert_eq!(information_sets(&game("kuhn"), 3), 3, "only the opening bet is within three steps");
    assert_eq!(information_sets(&game("pennies"), 100), 2);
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
    let steps =
        (0..20_000).flat_map(|_| bluffkit_core::game::random_history(&*game, 100, &mut rng));
    let names: Vec<String> = steps.map(|(by, action)| game.name(by, action)).collect();
    let count = |name| names.iter().filter(|&other| other == name).count() as f64;
    assert!((count("bust") / count("roll") - 0.25).abs() < 0.015);
}

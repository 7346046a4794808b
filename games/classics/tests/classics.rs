//! The classics, through the framework's public interface.

use std::collections::HashSet;

use bluffkit_check::GameCheck;
use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Mover, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    Registry::with(&[bluffkit_classics::register]).unwrap()
}

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

/// Counts the histories from a world on, and notes the information sets among them.
fn walk(world: &dyn World, keys: [InfoKey; 2], sets: &mut HashSet<InfoKey>) -> usize {
    let Some(by) = world.turn().mover() else { return 1 };
    sets.extend(by.seat().map(|seat| keys[seat.index()]));
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    let below = actions.into_iter().map(|action| {
        let (mut next, mut keys) = (world.fork(), keys);
        next.apply(by, action, &mut |seat, told| {
            keys[seat.index()] = keys[seat.index()].after(told)
        });
        walk(&*next, keys, sets)
    });
    1 + below.sum::<usize>()
}

/// Plays steps by their notation. Returns the first seat's log, and its result in the game's stakes.
fn play(spec: &str, steps: &str) -> (String, f64) {
    let game = game(spec);
    let (mut world, mut view, mut log) = (game.start(), game.view(Seat(0)), Vec::new());
    for step in steps.split(", ") {
        let (by, mut actions): (Mover, _) = (world.turn().mover().unwrap(), Vec::new());
        world.actions(by, &mut actions);
        let action = actions.into_iter().find(|&action| game.name(by, action) == step);
        world.apply(by, action.expect(step), &mut |seat, told| {
            if seat == Seat(0) {
                log.extend(view.narrate(told));
                view.observe(told).unwrap();
            }
        });
    }
    assert_eq!(world.turn().mover(), None, "{steps} should end the game");
    let stakes = game.structure().stakes.as_ref().unwrap();
    (log.join(" "), stakes.of(world.payoff(Seat(0)).into()).round())
}

#[test]
fn every_game_passes_the_check() {
    for spec in [
        "kuhn",
        "leduc",
        "goofspiel",
        "goofspiel(cards: 2, prizes: random)",
        "goofspiel(cards: 13, prizes: random, bids: shown)",
        "goofspiel(cards: 4, prizes: ascending)",
        "rps",
        "rps(rounds: 1)",
        "one-die",
        "one-die(faces: 2)",
        "one-die(faces: 20)",
    ] {
        let registry = registry();
        let report = GameCheck::new(&registry, &spec.parse().unwrap(), Seed(1)).unwrap().run(40);
        assert!(report.is_ok(), "{spec}: {}", report.unwrap_err());
    }
}

/// All but the last are OpenSpiel's counts.
#[test]
fn the_trees_have_the_known_sizes() {
    for (spec, histories, information_sets) in [
        ("kuhn", 58, 12),
        ("leduc", 9_457, 936),
        ("goofspiel(cards: 4)", 1_077, 162),
        ("goofspiel", 26_931, 2_124),
        ("one-die(faces: 4)", 8_181, 1_024),
        ("one-die", 294_883, 24_576),
        ("rps", 1 + 3 + 9 + 27 + 81 + 243 + 729, 2 * (1 + 9 + 81)),
    ] {
        let mut sets = HashSet::new();
        let counted = walk(&*game(spec).start(), [Seat(0), Seat(1)].map(InfoKey::start), &mut sets);
        assert_eq!((counted, sets.len()), (histories, information_sets), "{spec}");
    }
}

#[test]
fn games_are_scored_and_told_in_plain_words() {
    for (spec, steps, log, result) in [
        (
            "kuhn",
            "deal ks, deal js, check, bet, fold",
            "You are dealt K♠. You check. They bet. You fold. You lose 1 chip.",
            -1.0,
        ),
        (
            "leduc",
            "deal js, deal kh, bet, raise, call, deal jh, bet, raise, call",
            "You are dealt J♠. You bet. They raise. You call. The board is J♥. You bet. They raise. \
            You call. They show K♥. You win 13 chips.",
            13.0,
        ),
        (
            "leduc",
            "deal qs, deal qh, check, check, deal kh, check, check",
            "You are dealt Q♠. You check. They check. The board is K♥. You check. They check. \
            They show Q♥. You split the pot.",
            0.0,
        ),
        (
            "goofspiel(cards: 3)",
            "bid 3, bid 3, bid 1, bid 2",
            "You bid 3 for the 3. It is a tie. You bid 1 for the 2. They take it. After the last \
            cards, you have 1 and they have 2.",
            -1.0,
        ),
        (
            "goofspiel(cards: 2, prizes: random, bids: shown)",
            "prize 2, bid 2, bid 1",
            "The prize is 2. You bid 2 for the 2. They bid 1. You take it. After the last cards, \
            you have 2 and they have 1.",
            1.0,
        ),
        (
            "rps(rounds: 2)",
            "rock, scissors, paper, paper",
            "You throw rock. They throw scissors and lose. You throw paper. They throw paper and tie.",
            1.0,
        ),
        (
            "one-die",
            "roll 3, roll 6, 2x3, liar",
            "You roll 3. You bid two 3s. They call it a lie. They show 6. You win.",
            1.0,
        ),
        (
            "one-die",
            "roll 3, roll 5, 1x3, 1x6, liar",
            "You roll 3. You bid one 3. They bid one 6. You call it a lie. They show 5. You win.",
            1.0,
        ),
    ] {
        assert_eq!(play(spec, steps), (log.into(), result), "{spec}: {steps}");
    }
}

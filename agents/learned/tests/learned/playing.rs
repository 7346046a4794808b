//! The search.

use bluffkit_core::playing::NoClock;
use bluffkit_core::{Referee, Ruleset, Seat, Seed, Spec};

use crate::{REGISTRY, agent, score, train, trained};

#[test]
fn search_improves_on_a_weak_policy_where_cards_are_hidden() {
    let agents = ["learned(nodes: 200)", "learned(nodes: 0)"];
    let (score, blind) = score(&trained("leduc", 2000), agents, 300);
    assert!(score > 0.52 && blind == 0, "{score}, with {blind} blind moves");
}

#[test]
fn a_deck_gives_it_worlds_at_every_turn() {
    assert_eq!(score(&trained("deck-whist", 1), ["learned(nodes: 8)", "random"], 3).1, 0);
}

#[test]
fn where_nothing_is_hidden_the_tree_finds_what_the_policy_does_not_know() {
    // Whoever takes the last of ten counters wins, so the first player must leave a multiple of three.
    let sheet = "(role a) (role b) (init (left 10)) (init (turn a))
        (less 10 9) (less 9 8) (less 8 7) (less 7 6) (less 6 5) (less 5 4) (less 4 3) (less 3 2) (less 2 1) (less 1 0)
        (<= (legal ?r (leave ?m)) (true (turn ?r)) (true (left ?n)) (less ?n ?m))
        (<= (legal ?r (leave ?k)) (true (turn ?r)) (true (left ?n)) (less ?n ?m) (less ?m ?k))
        (<= (legal ?r noop) (role ?r) (not (true (turn ?r))))
        (<= (next (left ?m)) (does ?r (leave ?m)))
        (<= (next (turn ?r)) (role ?r) (not (true (turn ?r))))
        (<= terminal (true (left 0)))
        (<= (goal ?r 0) (true (turn ?r)))
        (<= (goal ?r 100) (role ?r) (not (true (turn ?r))))";
    let game = REGISTRY.game(&Spec::named("gdl").with("text", format!("{sheet:?}"))).unwrap();
    let game = game.with_trained_weights(&train(&game, 1));
    let first_move = |seed| {
        let mut bot = agent(&game, "learned(nodes: 2000)").seat(Seat(0), Seed(seed)).unwrap();
        game.name(Seat(0).into(), bot.decide(&NoClock).unwrap())
    };
    assert!((0..8).map(first_move).all(|name| name.contains('9')), "{}", first_move(0));
}

/// The first seat's policy after thinking in pieces of these sizes.
fn policy_after(game: &Ruleset, pieces: &[u64]) -> bluffkit_core::playing::Policy {
    let mut referee = Referee::new(game, Seed(3));
    referee.roll();
    let mut agent = agent(game, "learned").agent(Seat(0), Seed(1)).unwrap();
    referee.news(Seat(0)).iter().for_each(|percept| agent.observe(percept).unwrap());
    pieces.iter().for_each(|&nodes| _ = agent.think(nodes));
    agent.policy().unwrap()
}

#[test]
fn how_its_nodes_are_split_changes_nothing() {
    let game = trained("whist", 1);
    assert_eq!(policy_after(&game, &[400]), policy_after(&game, &[1, 7, 92, 300]));
    assert_ne!(policy_after(&game, &[400]), policy_after(&game, &[]));
}

//! The rule of thumb keeps to the conventions in the rules text, and search reads them.

use bluffkit_core::playing::{NoClock, Seating};
use bluffkit_core::{Match, Seat, Seed};

use crate::{Script, game, registry};

/// The second seat's move after these steps.
fn choice(agent: &str, steps: &str) -> String {
    let script = Script::play(2, steps);
    let plan = registry().agent(&script.game, &agent.parse().unwrap()).unwrap();
    let mut bot = plan.seat(Seat(1), Seed(1)).unwrap();
    script.percepts[1].iter().for_each(|percept| bot.observe(percept).unwrap());
    script.game.name(Seat(1).into(), bot.decide(&NoClock).unwrap())
}

#[test]
fn a_hint_means_play_the_newest_card_that_it_touches() {
    for agent in ["thumb", "default(nodes: 300)"] {
        assert_eq!(choice(agent, "y3 y4 g3 w4 w3  r3 b4 g4 r1 b2, hint p2 red"), "play 4");
    }
}

#[test]
fn a_number_on_the_oldest_unhinted_card_means_keep_it() {
    let start = "y3 y4 g3 w4 w3  r2 b4 g4 r4 b1, hint p2 1, play 5, b3";
    assert_eq!(choice("thumb", &format!("{start}, hint p2 2")), "discard 2");
    assert_eq!(choice("thumb", &format!("{start}, hint p2 blue")), "play 5");
}

#[test]
fn it_saves_a_five_before_it_plays() {
    assert_eq!(choice("thumb", "y5 y4 g3 w4 w3  r3 b4 g4 r1 b2, hint p2 1"), "hint p1 5");
}

#[test]
fn on_the_last_life_it_plays_only_what_is_certain() {
    let start = "y3 y4 g3 w4 w3  r3 b4 g4 r1 b3, play 1, w2, play 2, b2";
    assert_ne!(choice("thumb", &format!("{start}, hint p2 red")), "play 3");
    assert_eq!(choice("thumb", &format!("{start}, hint p2 1")), "play 3");
}

#[test]
fn the_rule_scores_over_twenty_at_every_size() {
    for seats in 2..=5 {
        let (game, mut rng, mut payoffs) = (game(seats), Seed(1).rng(), vec![0.0; seats]);
        let score = |_| {
            game.start().rollout(&mut rng, &mut payoffs);
            25.0 * payoffs[0]
        };
        let mean = (0..200).map(score).sum::<f32>() / 200.0;
        assert!(mean > 20.0, "{seats} seats: {mean}");
    }
}

#[test]
fn the_lowest_level_throws_no_game_away() {
    let game = game(2);
    let plan = registry().agent(&game, &"level(n: 1)".parse().unwrap()).unwrap();
    for seed in (0..4).map(Seed) {
        let mut played = Match::new(&game, seed, [&plan; 2].map(Seating::from)).unwrap();
        played.run(&NoClock).unwrap();
        assert!(played.referee().scores().unwrap()[0] > 0.4);
    }
}

#[test]
fn no_one_is_profiled_whose_cards_are_in_sight() {
    assert_eq!(game(2).info().default_extractor, None);
}

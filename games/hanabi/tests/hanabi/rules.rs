//! The rules and the scoring.

use bluffkit_core::{Seat, Seed};

use crate::{Script, game, registry};

const DEAL: &str = "r1 r2 r3 r4 r5  b1 b1 g2 b5 g5";

#[test]
fn a_hint_must_touch_a_card_and_a_discard_must_win_one_back() {
    let start = Script::play(2, DEAL);
    let hints = ["green", "blue", "1", "2", "5"].map(|clue| format!("hint p2 {clue}"));
    assert_eq!(
        start.legal(0),
        [[1, 2, 3, 4, 5].map(|card| format!("play {card}")), hints].concat()
    );

    let spent = Script::play(2, &format!("{DEAL}{}", ", hint p2 1, hint p1 1".repeat(4)));
    assert_eq!(spent.supplies(), "Hints 0/8 · Lives 3/3 · 40 cards left");
    assert!(spent.legal(0).iter().all(|name| !name.starts_with("hint")));
    assert!(spent.legal(0).contains(&"discard 5".into()));
}

#[test]
fn a_five_wins_back_a_hint() {
    let fours = format!("{DEAL}{}", ", play 1, w1, hint p1 red, play 1, y1, hint p1 red".repeat(2));
    assert_eq!(Script::play(2, &fours).supplies(), "Hints 4/8 · Lives 3/3 · 36 cards left");
    let five = Script::play(2, &format!("{fours}, play 1, y2"));
    assert_eq!(five.supplies(), "Hints 5/8 · Lives 3/3 · 35 cards left");
}

#[test]
fn the_third_failed_play_ends_the_game_with_no_score() {
    let twice = format!("{DEAL}, play 1, w1, play 4, w2, play 4, w3");
    assert_eq!(Script::play(2, &twice).payoff, None);
    let lost = Script::play(2, &format!("{twice}, play 3"));
    assert_eq!(lost.payoff, Some(0.0));
    let verdict = lost.views[0].scene(&[]).into_scene().unwrap().verdict;
    assert_eq!(verdict, "The last life went after 1 card, so together you score 0.");
}

#[test]
fn each_seat_has_one_turn_after_the_last_card_is_drawn() {
    for seats in 2..=5 {
        let (game, mut rng) = (game(seats), Seed(1).rng());
        let (mut world, mut dealt, mut last_turns) = (game.start(), 0, Vec::new());
        while let Some(by) = world.turn().mover() {
            let mut legal = Vec::new();
            world.actions(by, &mut legal);
            legal.retain(|&open| !game.name(by, open).starts_with("play"));
            world.advance(by, rng.pick(&legal).unwrap());
            dealt += usize::from(by.seat().is_none());
            last_turns.extend(by.seat().filter(|_| dealt == 50));
        }
        last_turns.sort();
        assert_eq!(last_turns, Vec::from_iter(game.info().all_seats()));
    }
}

#[test]
fn a_random_move_is_each_legal_one_as_often() {
    let script = Script::play(3, &format!("{DEAL} w1 w1 w1 y2 y3, hint p2 1"));
    let (mut world, mut rng) = (script.game.start(), Seed(1).rng());
    script.history.iter().for_each(|&(by, action)| world.advance(by, action));
    let (legal, by) = (script.legal(1), Seat(1).into());
    let drawn =
        (0..1000 * legal.len()).map(|_| script.game.name(by, world.random_action(by, &mut rng)));
    let drawn = Vec::from_iter(drawn);
    assert!(drawn.iter().all(|name| legal.contains(name)));
    for name in legal {
        let times = drawn.iter().filter(|&other| *other == name).count();
        assert!((850..1150).contains(&times), "{name}: {times}");
    }
}

#[test]
fn it_is_for_two_to_five() {
    for spec in ["hanabi(seats: 1)", "hanabi(seats: 6)"] {
        assert!(registry().game(&spec.parse().unwrap()).is_err());
    }
}

#[test]
fn playouts_allocate_nothing() {
    for seats in 2..=5 {
        let (mut world, mut rng, mut payoffs) = (game(seats).start(), Seed(1).rng(), [0.0; 5]);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..100 {
                world.restart();
                assert!(world.playout(&mut rng) >= 15);
                world.restart();
                world.rollout(&mut rng, &mut payoffs[..seats]);
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

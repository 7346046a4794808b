use bluffkit_check::GameCheck;
use bluffkit_core::cards::WithDeck;
use bluffkit_core::{Action, Seat, Seed};
use bluffkit_holdem::{Holdem, Move};

use crate::{Play, game, registry};

const THREE_HANDS: &str = "as ad ks kd qs qd";
const DRY_BOARD: &str = "2c 7h 9d 3c 8h";

#[test]
fn with_two_seats_the_button_acts_first_before_the_flop_and_last_after_it() {
    let mut play = Play::new("seats: 2", "as ad ks kd");
    assert_eq!(play.actor(), Some(Seat(1)));
    assert_eq!(play.menu(), ["fold", "call", "raise 4", "raise 6", "raise 200"]);
    ["call", "check", "2c 7h 9d"].iter().for_each(|step| play.take(step).unwrap());
    assert_eq!(play.actor(), Some(Seat(0)));
    assert_eq!(play.menu(), ["check", "raise 2", "raise 4", "raise 198"]);
}

#[test]
fn the_referee_takes_any_legal_raise_and_nothing_else() {
    let mut play = Play::new("seats: 3", &format!("{THREE_HANDS}, raise 9"));
    let mut tried = |action| play.referee.play(Seat(0).into(), action, 0).is_ok();
    let raise = |to| WithDeck::<Holdem>::action(Move::Raise(to));
    for wrong in [raise(15), raise(201), raise(u32::MAX), Action(raise(17).0 | 1 << 60), Action(!0)]
    {
        assert!(!tried(wrong), "{wrong:?}");
    }
    assert!(tried(raise(17)));
    assert!(play.take("raise 24").unwrap_err().ends_with("Raise to between 25 and 200."));
}

#[test]
fn a_short_all_in_reopens_the_betting_only_when_several_make_a_full_raise() {
    let opening = format!("{THREE_HANDS} js jd 10s 10d, raise 10");
    let play =
        Play::new("stacks: [200, 200, 200, 14, 15]", &format!("{opening}, raise 14, raise 15"));
    assert!(play.menu().contains(&"raise 200".into()), "a seat that has not acted may raise");
    let steps = format!("{opening}, raise 14, raise 15, call, fold");
    assert_eq!(Play::new("stacks: [200, 200, 200, 14, 15]", &steps).menu(), ["fold", "call"]);
    let steps = format!("{opening}, raise 14, raise 18, call, fold");
    let mut play = Play::new("stacks: [200, 200, 200, 14, 18]", &steps);
    assert!(play.take("raise 25").is_err() && play.take("raise 26").is_ok());
}

#[test]
fn limit_bets_double_on_the_turn_and_are_capped() {
    let raises = "as ad ks kd, raise 4, raise 6, raise 8, raise 10";
    assert_eq!(Play::new("seats: 2, limit: true", raises).menu(), ["fold", "call"]);
    let steps = format!("{raises}, call, 2c 7h 9d, raise 2, call, 3c");
    assert_eq!(Play::new("seats: 2, limit: true", &steps).menu(), ["check", "raise 4"]);
}

#[test]
fn side_pots_go_to_the_best_hand_that_paid_for_them() {
    let steps = format!("{THREE_HANDS}, raise 99, call, call, {DRY_BOARD}");
    assert_eq!(
        Play::new("stacks: [10, 50, 100], ante: 1, hands: 1", &steps).chips_won(),
        [20, 30, -50]
    );
}

#[test]
fn the_odd_chip_of_a_split_pot_goes_to_the_first_winner_after_the_button() {
    let checks = "check, check, 3c, check, check, 8h, check, check";
    let steps = format!("qs qd as kd ad ks, call, fold, check, 2c 7h 9d, {checks}");
    assert_eq!(Play::new("seats: 3, hands: 1", &steps).chips_won(), [-1, 1, 0]);
}

#[test]
fn a_short_big_blind_is_called_in_full_only_by_the_house_rule() {
    let owed = |rule: &str| {
        let play = Play::new(&format!("stacks: [50, 3, 50], blinds: (2, 4), {rule}"), THREE_HANDS);
        play.view().scene(&[]).into_scene().unwrap().buttons[1].label.clone()
    };
    assert_eq!([owed("full_calls: false"), owed("full_calls: true")], ["Call 3", "Call 4"]);
}

#[test]
fn stacks_carry_over_and_the_button_passes_a_seat_that_is_out() {
    let first = format!("qs qd ks kd as ad, raise 20, call, fold, {DRY_BOARD}");
    let mut play = Play::new("stacks: [20, 30, 40], hands: 3", &format!("{first}, 2s 2d 3s 3d"));
    assert_eq!(play.actor(), Some(Seat(1)));
    assert_eq!(play.menu().last().unwrap(), "raise 28");
    ["fold", "as ad ks kd", "raise 63", "call"].iter().for_each(|step| play.take(step).unwrap());
    play.take(DRY_BOARD).unwrap();
    assert_eq!(play.chips_won(), [-20, 24, -4]);
    assert_eq!(play.referee.hands(), 3);
}

#[test]
fn impossible_options_are_refused() {
    let wrong = ["seats: 1", "seats: 10", "stack: 0", "stacks: [5]", "stacks: [5, 0]", "hands: 0"];
    let more = ["blinds: (2, 1)", "blinds: (0, 0)", "posts: [1, 2]", "mucked: [6]", "last_post: 6"];
    for options in wrong.into_iter().chain(more) {
        let error = registry().game(&format!("holdem({options})").parse().unwrap()).err().unwrap();
        assert!(error.to_string().contains(options.split(':').next().unwrap()), "{error}");
    }
}

#[test]
fn it_passes_the_checks_and_leaks_nothing() {
    let shapes = [
        "hands: 2",
        "seats: 2, limit: true, hands: 3",
        "stacks: [3, 1, 40, 7, 200, 15, 2, 90, 33], ante: 1, hands: 3",
        "seats: 9, stack: 100000000, hands: 1",
        "seats: 4, posts: [1, 2, 4, 0], last_post: 2, dead: [0, 2, 0, 0], mucked: [3], hands: 2",
    ];
    for options in shapes {
        let spec = format!("holdem({options})").parse().unwrap();
        let report = GameCheck::new(&registry(), &spec, Seed(1)).unwrap().run(8).unwrap();
        assert!(report.twins > 0, "{options}");
    }
}

#[test]
fn a_game_that_the_blinds_settle_needs_no_move() {
    let play = Play::new("stacks: [1, 1]", &format!("as ad ks kd, {DRY_BOARD}"));
    assert_eq!(play.chips_won(), [1, -1]);
}

#[test]
fn playouts_and_rollouts_allocate_nothing() {
    let (mut world, mut rng, mut payoffs) = (game("seats: 9").start(), Seed(1).rng(), [0.0; 9]);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..200 {
            world.restart();
            assert!(world.playout(&mut rng) > 18);
            world.restart();
            let card = world.turn().mover().unwrap();
            world.advance(card, Action(0));
            world.rollout(&mut rng, &mut payoffs);
            assert!((payoffs.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_damaged_percept_is_refused_or_drawn_without_a_panic() {
    let play = Play::new("seats: 3", &format!("{THREE_HANDS}, raise 9, call, fold, 2c 7h 9d"));
    let (percepts, mut refused) = (play.referee.percepts(Seat(0)), 0);
    let (last, earlier) = percepts.split_last().unwrap();
    for (at, byte) in (0..last.len()).flat_map(|at| [0, 1, 9, 0x7f, 0xff].map(|byte| (at, byte))) {
        let (mut view, mut damaged) = (play.game.view(Seat(0)), last.clone());
        earlier.iter().for_each(|percept| view.observe(percept).unwrap());
        damaged[at] = byte;
        view.narrate(&damaged);
        refused += usize::from(view.observe(&damaged).is_err());
        assert!(view.scene(&[]).into_scene().is_some());
    }
    assert!(refused > last.len());
}

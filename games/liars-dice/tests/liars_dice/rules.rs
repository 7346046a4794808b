use bluffkit_check::GameCheck;
use bluffkit_core::game::Guess;
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Seat, Seats, Seed, Turn, Wire};

use crate::{EAST, NORTH, Run, SOUTH, game, registry};

#[test]
fn every_kind_of_game_passes_its_check() {
    for options in [
        "",
        "seats: 6",
        "seats: 3, no_wilds: true",
        "seats: 5, dice: 1, knockout: true",
        "dice: 1, knockout: true",
        "seats: 4, dice: 2",
    ] {
        let spec = game(options).spec().clone();
        let report = GameCheck::new(&registry(), &spec, Seed(1)).unwrap().run(12);
        let report = report.unwrap_or_else(|failure| panic!("{spec}: {failure}"));
        assert!(report.twins > 0 && report.turns_failed == 0, "{spec}");
    }
}

#[test]
fn options_out_of_range_are_refused() {
    for options in ["seats: 1", "seats: 7", "dice: 0", "dice: 6", "knockout: 2"] {
        assert!(registry().game(&format!("liars-dice({options})").parse().unwrap()).is_err());
    }
}

#[test]
fn a_bid_needs_more_dice_or_a_higher_face() {
    let mut run = Run::new("");
    let opening = run.roll("12345 23456").legal();
    assert_eq!((opening.len(), &*opening[0], &*opening[59]), (60, "1x1", "10x6"));
    let raises = ["9x5", "9x6", "10x1", "10x2", "10x3", "10x4", "10x5", "10x6", "liar"];
    assert_eq!(run.call("9x4").legal(), raises);
    assert_eq!(run.call("10x6").legal(), ["liar"]);
}

#[test]
fn the_wild_face_counts_as_any_and_a_bid_that_is_just_met_stands() {
    for (options, calls, ending) in [
        ("", "5x4 liar", "You bid five 4s, and there were five. East loses a die."),
        ("", "6x4 liar", "You bid six 4s, and there were five. You lose a die."),
        ("", "3x1 liar", "You bid three 1s, and there were two. You lose a die."),
        ("no_wilds: true", "4x4 liar", "You bid four 4s, and there were three. You lose a die."),
        ("dice: 5", "4x4 liar", "You bid four 4s, and there were four. You win."),
        ("dice: 5", "2x6 liar", "You bid two 6s, and there was one. You lose."),
    ] {
        assert_eq!(Run::new(options).roll("14423 14623").call(calls).last_line(NORTH), ending);
    }
}

#[test]
fn the_loser_gives_up_a_die_and_opens_and_the_last_seat_with_dice_wins() {
    let mut run = Run::new("seats: 3, dice: 2, knockout: true");
    run.roll("22 33 44").call("1x2 5x3 liar");
    assert_eq!((run.world.turn(), run.legal()), (Turn::Seats(Seats::all(3)), vec!["roll".into()]));
    assert_eq!(run.roll("22 3 44").world.turn(), Turn::of(EAST));
    assert_eq!(run.legal().last().unwrap(), "5x6");

    run.call("5x3 liar");
    assert_eq!(
        run.last_line(EAST),
        "You bid five 3s, and there was one. You lose your last die, and are out."
    );
    assert_eq!(run.roll("22 44").world.turn(), Turn::of(SOUTH));
    assert_eq!(run.call("1x4 2x2").world.turn(), Turn::of(SOUTH), "East is passed over");
    assert_eq!(run.call("liar").world.turn(), Turn::Seats(Seats::from_iter([NORTH, SOUTH])));
    assert_eq!(run.roll("22 4").call("1x5 liar").payoffs(), [1.0, 0.0, 0.0]);
    assert_eq!(run.last_line(EAST), "South bid one 5, and there were none. North wins.");
}

#[test]
fn in_a_single_round_a_bystander_scores_a_half() {
    let mut run = Run::new("seats: 3, dice: 1");
    assert_eq!(run.roll("2 3 4").call("1x2 2x3 liar").payoffs(), [0.5, 0.0, 1.0]);
}

#[test]
fn the_sampler_keeps_what_is_known_follows_a_guess_and_rolls_the_rest_fairly() {
    let mut run = Run::new("seats: 3, dice: 2, knockout: true");
    run.roll("22 33 44").call("6x6 liar").roll("5 33 44");
    let (mut guess, mut rng, mut counts) = (Guess::default(), Seed(1).rng(), [[0u32; 6]; 6]);
    guess.set(EAST, &[Label(0), Label(5)]);
    let (mut simulator, mut labels) = (run.views[0].simulator(), Vec::new());
    for _ in 0..18_000 {
        let world = simulator.deal(&guess, &mut rng).unwrap();
        world.labels(NORTH, &mut labels);
        assert_eq!(labels, [Label(4)]);
        world.labels(EAST, &mut labels);
        assert_eq!(labels, [Label(0), Label(5)]);
        world.labels(SOUTH, &mut labels);
        counts[labels[0].index()][labels[1].index()] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| count.abs_diff(500) < 90), "{counts:?}");
}

#[test]
fn percepts_that_the_rules_cannot_tell_change_nothing() {
    let mut run = Run::new("");
    let before = run.roll("12345 23456").call("2x3").scene(NORTH);
    let called = |seat: u8, action: u64| (1u8, Seat(seat), Action(action)).to_wire();
    let shown = |dice: Vec<u8>| (2u8, dice).to_wire();
    let sixth_die = vec![0, 0];
    let view = &mut run.views[0];
    for percept in [sixth_die, called(9, 20), called(1, 0), called(1, 1 << 40), shown(vec![0; 9])] {
        view.narrate(&percept);
        view.observe(&percept).unwrap();
    }
    for percept in [vec![0, 6], shown(vec![0; 31]), shown(vec![6; 10])] {
        assert!(view.observe(&percept).is_err());
    }
    assert_eq!(run.scene(NORTH), before);
}

#[test]
fn playouts_allocate_nothing() {
    let (mut world, mut rng, mut plies) = (game("seats: 6").start(), Seed(1).rng(), 0);
    world.playout(&mut rng);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..100 {
            world.restart();
            plies += world.playout(&mut rng);
        }
    });
    assert!(allocations.count_total == 0 && plies > 40_000, "{allocations:?} in {plies}");
}

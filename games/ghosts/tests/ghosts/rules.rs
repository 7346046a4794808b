use bluffkit_core::Turn;
use bluffkit_core::game::Guess;
use bluffkit_core::profiling::Label;
use bluffkit_lab::perft;

use super::*;

fn scores(spec: &str, setups: &str, moves: &str) -> Option<Vec<f32>> {
    played(&game(spec), &format!("{setups} {moves}")).scores()
}

#[test]
fn perft_matches_the_published_counts() {
    let game = game("ghosts");
    let mut world = game.start();
    assert_eq!([1, 2, 3].map(|depth| perft(&*world, depth)), [70, 4900, 39_200]);
    for seat in [SOUTH, NORTH] {
        let setup = world.random_action(seat.into(), &mut Seed(seat.0.into()).rng());
        world.advance(seat.into(), setup);
    }
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| perft(&*world, depth));
    assert_eq!(counts, [8, 64, 768, 9200, 118_488, 1_523_518, 21_700_678]);
}

#[test]
fn it_conforms() {
    let registry = bluffkit_core::Registry::with(&[bluffkit_ghosts::register]).unwrap();
    for (spec, games) in [("ghosts", 40), ("ghosts(max_plies: 7)", 10)] {
        let check = bluffkit_check::GameCheck::new(&registry, &spec.parse().unwrap(), Seed(1));
        let report = check.unwrap().run(games).unwrap();
        assert!(report.twins > games && report.turns_failed == 0, "{report:?}");
    }
}

#[test]
fn capturing_four_good_ghosts_wins_and_four_bad_ones_loses() {
    assert_eq!(scores("ghosts", GOOD_IN_FRONT, THE_FRONT_ROW), Some(vec![1.0, 0.0]));
    assert_eq!(scores("ghosts", BAD_IN_FRONT, THE_FRONT_ROW), Some(vec![0.0, 1.0]));
    assert_eq!(scores("ghosts", "bad:b1,c1,d1,e1 bad:b5,c5,d6,e6", THE_FRONT_ROW), None);
}

#[test]
fn reaching_the_corner_does_not_win_until_the_ghost_leaves() {
    assert_eq!(scores("ghosts", GOOD_IN_FRONT, TO_THE_CORNER), None);
    assert_eq!(
        scores("ghosts", GOOD_IN_FRONT, &format!("{TO_THE_CORNER} a6-out")),
        Some(vec![1.0, 0.0])
    );
    let caught = view_after(
        &format!("{GOOD_IN_FRONT} {}", TO_THE_CORNER.replace("a6 e5-f5", "a6 b6-a6")),
        SOUTH,
    );
    assert_eq!(caught.interpret("a6-out").unwrap_err(), "The ghost on a6 is not yours.");
}

#[test]
fn the_last_ply_draws_unless_it_wins() {
    let with =
        |last| scores("ghosts(max_plies: 11)", GOOD_IN_FRONT, &format!("{TO_THE_CORNER} {last}"));
    assert_eq!(with("a6-a5"), Some(vec![0.5, 0.5]));
    assert_eq!(with("a6-out"), Some(vec![1.0, 0.0]));
    let shuffle = "b2-b3 b5-b4 b3-b2 b4-b5 ".repeat(75);
    assert_eq!(scores("ghosts", GOOD_IN_FRONT, &shuffle), Some(vec![0.5, 0.5]));
}

#[test]
fn a_sample_follows_the_guess_unless_a_capture_has_refuted_it() {
    let view = view_after(&format!("{BAD_IN_FRONT} b2-b3 e6-f6 b3-b4 f6-e6 b4-b5 e6-f6"), SOUTH);
    let (mut simulator, mut rng) = (view.simulator(), Seed(1).rng());
    let mut deal = |guessed: [u8; 8]| {
        let (mut guess, mut labels) = (Guess::default(), Vec::new());
        guess.set(NORTH, &guessed.map(Label));
        let world = simulator.deal(&guess, &mut rng).unwrap();
        assert_eq!(world.turn(), Turn::of(SOUTH));
        world.labels(NORTH, &mut labels);
        labels
    };
    // The ghost captured on b5 was North's fourth, and bad.
    assert_eq!(deal([0, 0, 0, 1, 1, 1, 1, 0]), [0, 0, 0, 1, 1, 1, 1, 0].map(Label));
    let others: std::collections::BTreeSet<_> =
        (0..1000).map(|_| deal([1, 1, 1, 0, 1, 0, 0, 0])).collect();
    assert_eq!(others.len(), 35);
    assert!(others.iter().all(|labels| labels[3] == Label(1)));
}

#[test]
fn dealing_stepping_and_playing_out_allocate_nothing_once_warm() {
    let mut simulator = view_after(GOOD_IN_FRONT, SOUTH).simulator();
    let mut rng = Seed(1).rng();
    let mut simulate = || {
        let world = simulator.deal(&Guess::default(), &mut rng).unwrap();
        let action = world.random_action(SOUTH.into(), &mut rng);
        world.apply(SOUTH.into(), action, &mut |_, _| {});
        world.playout(&mut rng);
    };
    simulate();
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| simulate())).count_total, 0);
}

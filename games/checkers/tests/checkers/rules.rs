use std::collections::BTreeMap;

use bluffkit_check::GameCheck;
use bluffkit_core::game::World;
use bluffkit_core::{Seat, Seed, Turn};

use crate::{FORK, RING, after, at, game, registry};

fn perft(world: &dyn World, depth: u32) -> u64 {
    let (Some(by), mut actions) = (world.turn().mover(), Vec::new()) else { return 0 };
    world.actions(by, &mut actions);
    let below = |&action| {
        let mut next = world.fork();
        next.advance(by, action);
        perft(&*next, depth - 1)
    };
    if depth == 1 { actions.len() as u64 } else { actions.iter().map(below).sum() }
}

fn moves(fen: &str) -> String {
    let mut actions = Vec::new();
    at(fen).legal(&mut actions);
    let game = game("");
    let mut names = Vec::from_iter(actions.iter().map(|&action| game.name(Seat(0).into(), action)));
    names.sort();
    names.join(" ")
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = Vec::from_iter((1..=10).map(|depth| perft(&*game("").start(), depth)));
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]);
}

#[test]
fn a_capture_is_forced_and_goes_on_but_need_not_be_the_longest() {
    assert_eq!(moves("B:W6,15,16:B1,4,12"), "12x19 1x10x19");
    assert_eq!(moves(FORK), "2x11x18 2x9x18");
}

#[test]
fn a_man_stops_where_it_is_crowned_and_a_king_does_not() {
    assert_eq!(moves("B:W26,27:B22"), "22x31");
    assert_eq!(moves("B:W26,27:BK22"), "22x31x24");
    assert_eq!(moves(RING), "2x11x18x9x2 2x9x18x11x2");
}

#[test]
fn a_side_with_no_piece_or_no_move_loses() {
    for (fen, play, why) in [("B:W6:B1", "1x10", "no piece left"), ("B:W5:B1,4", "4-8", "no move")]
    {
        let (referee, view) = after(&format!("position: {fen:?}"), play);
        assert_eq!(referee.turn(), Turn::Over);
        assert_eq!(
            view.scene(&[]).into_scene().unwrap().verdict,
            format!("You win: White has {why}.")
        );
    }
}

#[test]
fn kings_that_only_shuffle_draw() {
    let is_over = |options: &str, plies: usize| {
        let moves = ["1-5", "32-28", "5-1", "28-32"].into_iter().cycle().take(plies);
        let options = format!("position: \"B:WK32:BK1\", {options}");
        after(&options, &Vec::from_iter(moves).join(" ")).0.turn() == Turn::Over
    };
    for (options, plies) in
        [("", 8), ("repetitions: None", 80), ("repetitions: None, quiet_moves: 99", 198)]
    {
        assert!(!is_over(options, plies - 1) && is_over(options, plies), "{options}");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "the side to move"),
        ("B:W33:B1", "`33` is no square"),
        ("B:W21:B1,21", "21 is given twice"),
        ("B:W2:B1", "write K2"),
        ("B:é21:B1", "must begin with B or W"),
        ("B:W:B1", "over there already"),
    ] {
        let error = registry().game(&format!("checkers(position: {fen:?})").parse().unwrap()).err();
        assert!(error.as_ref().unwrap().to_string().contains(cause), "{fen}: {error:?}");
    }
}

#[test]
fn random_moves_are_uniform() {
    for (fen, count) in [("B:W32:B1,K14", 6), ("B:W6,7,14,15,16:B2,12", 4)] {
        let (mut world, mut rng) = (game(&format!("position: {fen:?}")).start(), Seed(1).rng());
        let mut drawn = BTreeMap::<u64, u32>::new();
        for _ in 0..1000 * count {
            *drawn.entry(world.random_action(Seat(0).into(), &mut rng).0).or_default() += 1;
        }
        assert!(drawn.values().all(|count| (880..1120).contains(count)), "{fen}: {drawn:?}");
    }
}

#[test]
fn it_passes_the_check() {
    let check = GameCheck::new(&registry(), &"checkers".parse().unwrap(), Seed(1)).unwrap();
    check.run(20).unwrap_or_else(|failure| panic!("{failure}"));
}

use bluffkit_check::GameCheck;
use bluffkit_core::game::random_history;
use bluffkit_core::{Referee, Ruleset, Seat, Seed, Turn};

use crate::{game, registry};

const RULES: [&str; 5] = ["wild16", "berkeley", "berkeley_any", "cincinnati", "rand"];

/// The referee after these tries, each by whoever is to move.
fn after(game: &Ruleset, tries: &str) -> Referee {
    let mut referee = Referee::new(game, Seed(0));
    for action in tries.split_whitespace() {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        let step = bluffkit_core::records::Step { seat, action: action.into(), ms: 0 };
        referee.replay(&step).unwrap();
    }
    referee
}

#[test]
fn with_nothing_hidden_perft_has_the_published_counts() {
    let counts = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5, 15_833_292),
        ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ];
    for (fen, depth, count) in counts {
        let chess = game(&format!("hidden: \"\", position: {fen:?}"));
        assert_eq!(bluffkit_lab::perft(&*chess.start(), depth), count, "{fen}");
    }
}

#[test]
fn every_rule_set_and_variant_passes_the_check() {
    let variants = [
        "hidden: \"QB\"",
        "hidden: \"KP\", rules: berkeley_any",
        "hidden: \"RNQ\", rules: rand",
        "hidden: \"\"",
        "position: \"8/8/8/8/8/8/4P3/R3K3 w Q\"",
        "position: \"r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6\"",
    ];
    for options in RULES.map(|rules| format!("rules: {rules}")).iter().map(|o| &**o).chain(variants)
    {
        let spec = format!("kriegspiel(max_moves: 80, {options})").parse().unwrap();
        let check = GameCheck::new(&registry(), &spec, Seed(1)).unwrap();
        let report = check.run(2).unwrap_or_else(|failure| panic!("{options}: {failure}"));
        assert!(report.twins > 0 || options == "hidden: \"\"", "{options}");
    }
}

#[test]
fn only_wild_16_keeps_the_number_of_refused_tries_from_the_opponent() {
    for rules in RULES {
        let game = game(&format!("rules: {rules}"));
        let heard = |tries| after(&game, tries).news(Seat(1)).to_vec();
        let is_private = heard("e2-e4 e7-e5 g1-f3") == heard("e2-e4 e7-e5 e4-e5 g1-f3");
        assert_eq!(is_private, rules == "wild16", "{rules}");
    }
}

#[test]
fn draws_come_when_their_options_say() {
    let there_and_back = "g1-f3 g8-f6 f3-g1 f6-g8 ";
    let result = |options, rounds| after(&game(options), &there_and_back.repeat(rounds)).scores();
    let draw = Some(vec![0.5, 0.5]);
    assert_eq!((result("", 1), result("", 2)), (None, draw.clone()));
    assert_eq!(result("repetitions: 5", 4), draw);
    assert_eq!(
        (result("repetitions: None", 24), result("repetitions: None", 25)),
        (None, draw.clone())
    );
    assert_eq!(result("repetitions: None, quiet_moves: None", 100), None);
    assert_eq!(result("max_moves: 2", 1), draw);
    let last_pawn = game("position: \"4k3/8/8/8/8/8/4p3/4KN2 w\"");
    assert_eq!(after(&last_pawn, "e1-e2").scores(), draw);
}

#[test]
fn a_position_is_not_repeated_if_a_capture_en_passant_was_open_the_first_time() {
    let shuffle = "e8-d8 e1-d1 d8-e8 d1-e1 ".repeat(2);
    let is_over = |fen: &str| {
        after(&game(&format!("position: {fen:?}")), &format!("a2-a4 {shuffle}")).turn()
            == Turn::Over
    };
    assert!(is_over("4k3/8/8/8/2p5/8/P7/4K3 w") && !is_over("4k3/8/8/8/1p6/8/P7/4K3 w"));
}

#[test]
fn stalemate_is_a_draw_except_under_rand() {
    for (rules, scores) in [("wild16", [0.5, 0.5]), ("rand", [1.0, 0.0])] {
        let game = game(&format!("rules: {rules}, position: \"7k/8/5K2/8/8/8/8/6Q1 w\""));
        assert_eq!(after(&game, "g1-g6").scores().unwrap(), scores);
    }
}

#[test]
fn a_bad_position_is_refused_with_the_reason() {
    for (fen, cause) in [
        ("8/8/8", "eight ranks"),
        ("4k3/9/8/8/8/8/8/4K3", "`9` is neither"),
        ("4k3/8p/8/8/8/8/8/4K3", "rank 7 does not have eight"),
        ("4k3/8/8/8/8/8/8/R7", "White must have one king"),
        ("4k2P/8/8/8/8/8/8/4K3", "a pawn stands"),
        ("4k2R/8/8/8/8/8/8/4K3 w", "Black is in check"),
        ("4k3/8/8/8/8/8/8/R3K3 w K", "a rook on h1"),
        ("4k3/8/8/8/8/8/8/R3K3 w - e6", "no pawn has just passed"),
        ("4k3/8/8/8/8/8/8/4K3", "over there already"),
    ] {
        let spec = format!("kriegspiel(position: {fen:?})").parse().unwrap();
        let error = registry().game(&spec).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn playouts_allocate_nothing_and_last_as_long_as_games_by_steps() {
    for rules in ["wild16", "berkeley_any"] {
        let (game, mut rng) = (game(&format!("rules: {rules}")), Seed(1).rng());
        let (mut world, mut fast) = (game.start(), 0);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..1000 {
                world.restart();
                fast += world.playout(&mut rng);
            }
        });
        assert_eq!(allocations.count_total, 0);
        let slow: usize = (0..1000).map(|_| random_history(&*game, 9999, &mut rng).len()).sum();
        assert!((fast as f64 / slow as f64 - 1.0).abs() < 0.06, "{rules}: {fast} and {slow}");
    }
}

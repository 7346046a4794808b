//! What the general learner is given of every kind of game.

use std::sync::Arc;

use bluffkit_core::game::{Encoding, Facts, History, Info, random_history};
use bluffkit_core::parts::Training;
use bluffkit_core::playing::{NoClock, Seating};
use bluffkit_core::{Action, Match, Mover, Ruleset, Seat, Seed, Spec};
use bluffkit_learn::general::Model;
use bluffkit_learn::inputs::{AutoEncoder, Playthrough, Survey, Vocabulary};
use bluffkit_tests::REGISTRY;
use serde::Serialize;

fn game(spec: &str) -> Ruleset {
    let mut registry = REGISTRY.clone();
    if registry.game(&spec.parse().unwrap()).is_err() {
        registry = bluffkit_core::Registry::with(&[bluffkit_toys::register]).unwrap();
    }
    registry.game(&spec.parse().unwrap()).unwrap()
}

/// What a trainer gives its network at each of a seat's turns.
fn encodings(
    game: &Ruleset,
    vocabulary: &Arc<Vocabulary>,
    history: &History,
    seat: Seat,
) -> Vec<Encoding> {
    let mut play = Playthrough::new(AutoEncoder::new(game, vocabulary.clone()), u32::MAX);
    let mut seen = Vec::new();
    for &(by, action) in history {
        if by == seat.into() {
            play.forced(by, &mut Seed(0).rng());
            seen.push(play.encode(seat).clone());
        }
        play.apply(by, action, |_, _| {});
    }
    seen
}

#[test]
fn no_input_depends_on_a_secret() {
    for spec in ["leduc", "goofspiel", "deck-whist", "rummy", "hanabi", "liars-dice", "ghosts"] {
        let (game, rng) = (game(spec), &mut Seed(1).rng());
        let (vocabulary, mut twins, mut tell_others) =
            (Arc::new(Survey::of(&game).vocabulary), 0, 0);
        for number in 0..60 {
            let (seat, steps) = (
                Seat(number % 2),
                if spec == "deck-whist" { 70 } else { 3 + usize::from(number) / 2 },
            );
            let history = random_history(&*game, steps, rng);
            let Some(twin) = game.twin(&history, seat, rng) else { continue };
            let differs = |seat| {
                encodings(&game, &vocabulary, &history, seat)
                    != encodings(&game, &vocabulary, &twin, seat)
            };
            assert!(!differs(seat), "{spec}: {history:?} and {twin:?}");
            (twins, tell_others) =
                (twins + 1, tell_others + usize::from(differs(seat.next(game.seats()))));
        }
        // The secret's holder can tell the twins apart, so the comparison is able to fail.
        assert!(tell_others > 0, "{spec}: in none of {twins} twins");
    }
}

#[test]
fn the_survey_counts_only_the_bits_that_are_dealt_in_secret() {
    // One of 6 cards, two of 52 in their order, and nothing that chance hides.
    for (spec, bits) in
        [("leduc", 2.5), ("holdem(seats: 2)", 11.3), ("goofspiel", 0.0), ("pig", 0.0)]
    {
        let found = Survey::of(&game(spec)).dealt_bits;
        assert!((found - bits).abs() < 0.5, "{spec}: {found}");
    }
}

#[test]
fn a_network_starts_by_following_a_rule_of_thumb() {
    let (game, steps) = (game("hanabi"), "learned(steps: 20000)".parse().unwrap());
    let weights = REGISTRY.train(&game, &steps, Training::new(Seed(1), Arc::new(NoClock))).unwrap();
    // Random play scores nothing.
    let points =
        25.0 * mean_score(&game.with_trained_weights(&weights), ["learned(nodes: 0)"; 2], 40);
    assert!(points > 15.0, "{points}");
}

#[test]
fn the_weights_that_come_with_a_game_open_and_play_it_well() {
    // Against `thumb`, or in Hanabi with it.
    for (spec, games, least) in [
        ("spades(target: 300)", 60, 0.6),
        ("hanabi", 40, 0.85),
        ("liars-dice", 200, 0.57),
        ("holdem(seats: 2, hands: 20)", 600, 0.51),
    ] {
        let score = mean_score(&game(spec), ["learned(nodes: 0, profiler: none)", "thumb"], games);
        assert!(score > least, "{spec}: {score}");
    }
    let damaged = game("holdem(seats: 2)").with_trained_weights(b"cut short");
    REGISTRY.agent(&damaged, &Spec::named("learned")).unwrap();
    // With the options that they were trained for, the rules and the inputs are compared as well.
    for spec in ["spades", "holdem(seats: 2)"] {
        Model::open(&game(spec).shipped_weights().unwrap().file, &game(spec)).unwrap();
    }
}

#[test]
fn shipped_weights_are_offered_only_where_they_are_known_to_serve() {
    let serve = |spec| REGISTRY.agent(&game(spec), &Spec::named("learned")).is_ok();
    assert!(serve("holdem(seats: 2, hands: 1)"));
    for spec in [
        "holdem",
        "holdem(seats: 2, limit: true)",
        "holdem(seats: 2, stack: 50)",
        "hanabi(seats: 3)",
    ] {
        assert!(!serve(spec), "{spec}");
    }
}

#[test]
fn below_full_strength_it_follows_the_rule_of_thumb_and_makes_no_absurd_bid() {
    let game = game("spades(target: None)");
    let score = |level: u8| {
        mean_score(&game, [&format!("level(n: {level}, agent: learned, nodes: 1)"), "thumb"], 100)
    };
    // A hand is worth 1,040 points in all, and random bids lose about 180.
    assert!(score(1) < 0.48 && score(2) > 0.485 && score(4) > 0.495, "{:?}", [1, 2, 4].map(score));
}

/// That of the first agent, in every other seat from the first.
fn mean_score(game: &Ruleset, agents: [&str; 2], games: u64) -> f32 {
    let plans = agents.map(|spec| REGISTRY.agent(game, &spec.parse().unwrap()).unwrap());
    let score = |seed| {
        let seatings = game.info().all_seats().map(|seat| Seating::from(&plans[seat.index() % 2]));
        let mut played = Match::new(game, Seed(seed), seatings).unwrap();
        played.run(&NoClock).unwrap();
        played.referee().scores().unwrap()[0]
    };
    (0..games).map(score).sum::<f32>() / games as f32
}

#[test]
fn the_survey_knows_a_game_that_hides_nothing() {
    let is_open = |spec| Survey::of(&game(spec)).is_open;
    assert_eq!(["checkers", "pig", "leduc", "rps"].map(is_open), [true, true, false, false]);
}

fn percepts(game: &Ruleset, history: &[(Mover, Action)], seat: Seat) -> Vec<Vec<u8>> {
    let (mut world, mut told, mut open) = (game.start(), Vec::new(), Vec::new());
    for &(by, action) in history {
        world.actions(by, &mut open);
        assert!(open.contains(&action));
        world.apply(by, action, &mut |to, percept| {
            told.extend((to == seat).then(|| percept.to_vec()))
        });
    }
    told
}

#[test]
fn a_deck_retraces_other_legal_histories_that_tell_a_seat_the_same() {
    for spec in
        ["deck-whist", "spades(target: 100)", "hanabi(seats: 3)", "holdem(seats: 3, hands: 3)"]
    {
        let (game, rng) = (game(spec), &mut Seed(1).rng());
        let mut new = 0;
        for steps in (0..20).map(|number| 20 + 7 * number) {
            let told = percepts(&game, &random_history(&*game, steps, rng), Seat(1));
            let histories = game.start().retrace(Seat(1), &told, 4, rng);
            assert!(!histories.is_empty(), "{spec}, after {steps} steps");
            assert!(histories.iter().all(|history| percepts(&game, history, Seat(1)) == told));
            new += usize::from(histories.iter().any(|history| *history != histories[0]));
        }
        assert!(new >= 10, "{spec}: {new}");
    }
}

#[test]
fn facts_tell_apart_values_that_differ_only_in_how_their_parts_are_paired_or_placed() {
    #[derive(Serialize)]
    struct Tile(u8, u8);
    fn facts(value: impl Serialize) -> Facts {
        let mut facts = Facts::new(&Info::new("", &["A", "B"]), Seat(1));
        facts.add("it", &value);
        facts
    }
    let shared =
        |a: Facts, b: Facts| a.list().iter().filter(|fact| b.list().contains(fact)).count();
    let hand = || facts(vec![Tile(1, 2), Tile(3, 4)]);
    let (reordered, paired_anew) =
        (facts(vec![Tile(3, 4), Tile(1, 2)]), facts(vec![Tile(3, 2), Tile(1, 4)]));
    // The length, and the three facts of each tile that do not say where it is.
    assert_eq!(shared(hand(), reordered), 7);
    assert!(shared(hand(), paired_anew) < hand().list().len());
    assert_ne!(facts(Some(false)).sorted(), facts(None::<bool>).sorted());
    assert_ne!(facts(Seat(0)).sorted(), facts(Seat(1)).sorted());
}

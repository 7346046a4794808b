//! Games as files.

use bluffkit_core::game::Info;
use bluffkit_core::parts::GamePart;
use bluffkit_core::{Mover, Registry, Ruleset, Seat, SimpleGame, Turn};
use bluffkit_efg::{Error, write};

use crate::{BLUFF, Census, WARRANTY, for_two, load, registry};

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

#[test]
fn a_round_trip_keeps_the_tree_and_its_values() {
    let classics =
        ["kuhn", "leduc", "goofspiel", "goofspiel(cards: 3, prizes: random, bids: shown)"];
    let games = classics.into_iter().chain(["rps", "one-die(faces: 4)"]).map(game);
    for original in games.chain([BLUFF, WARRANTY].map(|file| load(file).unwrap())) {
        let (copy, census) = (load(&write(&original).unwrap()).unwrap(), Census::of(&original));
        Census::of(&copy).assert_is(census.nodes, census.sets.len(), &census.values);
        assert_eq!(copy.structure().interests, original.structure().interests, "{original:?}");
    }
}

#[test]
fn a_file_has_the_games_words_and_stakes() {
    let file = write(&game("leduc")).unwrap();
    for piece in [
        "EFG 2 R \"Leduc poker\" { \"First\" \"Second\" }\n",
        "{ \"deal jh\" 1/6 \"deal js\" 1/6",
        "\"You are dealt K♠. You bet. They raise.\" { \"fold\" \"call\" } 0\n",
        "{ 3, -3 }",
        "{ 0, 0 }",
    ] {
        assert!(file.contains(piece), "{piece}");
    }
    let payoffs = file.lines().filter(|line| line.starts_with('t'));
    assert_eq!(payoffs.filter(|line| line.contains('.')).count(), 0, "chips are whole");
    assert!(write(&load(WARRANTY).unwrap()).unwrap().contains("{ -0.5, 0 }"));
}

#[test]
fn quotes_in_names_cannot_end_a_text() {
    let nodes = r#"p "" 1 1 "" { "say \"hi\"" "say 'hi'" "end\\" } 0 t "" 0 t "" 0 t "" 0"#;
    let file = write(&load(&for_two(nodes)).unwrap()).unwrap();
    assert!(file.contains(r#"{ "say 'hi'" "say 'hi' 2" "end/" }"#), "{file}");
}

#[test]
fn a_large_game_is_refused() {
    for spec in ["goofspiel(cards: 13)", "rps(rounds: 1000)", "rps(rounds: 7)"] {
        assert_eq!(write(&game(spec)), Err(Error::TooManyNodes), "{spec}");
    }
}

/// Its one seat may pass for ever.
struct Endless;

impl SimpleGame for Endless {
    type State = bool;
    type Move = bool;
    type View = ();

    fn info(&self) -> Info {
        Info::new("Endless", &["Only"])
    }
    fn start(&self) -> bool {
        false
    }
    fn turn(&self, &has_stopped: &bool) -> Turn {
        if has_stopped { Turn::Over } else { Turn::of(Seat(0)) }
    }
    fn view(&self, _: &bool, _: Seat) {}
    fn moves(&self, (): &()) -> impl IntoIterator<Item = bool> {
        [false, true]
    }
    fn apply(&self, has_stopped: &mut bool, _: Mover, stops: bool) {
        *has_stopped = stops;
    }
    fn payoff(&self, _: &bool, _: Seat) -> f32 {
        1.0
    }
}

#[test]
fn an_endless_game_is_refused() {
    let mut registry = Registry::default();
    registry.add_game(GamePart::simple("endless", "", |_| Ok(Endless))).unwrap();
    let game = registry.game(&"endless".parse().unwrap()).unwrap();
    assert_eq!(write(&game), Err(Error::TooManySteps));
}

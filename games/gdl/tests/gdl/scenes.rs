use bluffkit_core::game::Perspective;
use bluffkit_core::scene::{Answer, Pick, Spot};
use bluffkit_core::{Ruleset, Seat};

use crate::*;

fn view(game: &Ruleset, steps: &[&str]) -> Box<dyn Perspective> {
    let mut view = game.view(Seat(0));
    after(game, steps).news(Seat(0)).iter().for_each(|percept| view.observe(percept).unwrap());
    view
}

#[test]
fn facts_with_coordinates_make_a_board_on_which_moves_are_picked() {
    for game in both(FOUR) {
        let view = view(&game, &["4 1", "4 2"]);
        let scene = view.scene(&[]).into_scene().unwrap();
        assert_eq!(
            (scene.columns.concat(), scene.rows.concat()),
            ("1234567".into(), "54321".into())
        );
        let tokens =
            Vec::from_iter(scene.tokens.iter().map(|token| (token.spot, token.art.as_str())));
        assert_eq!(tokens, [(Spot::Place(3), "red"), (Spot::Place(10), "yellow")]);
        assert_eq!((scene.reminder.as_str(), scene.buttons.len()), ("turn red", 0));
        assert_eq!(
            view.scene(&[Pick::Place(17)]),
            Answer::Play(view.interpret("(drop 4 3)").unwrap())
        );
        assert!(matches!(view.scene(&[Pick::Place(3)]), Answer::Illegal(_)));
        assert!(view.interpret("drop 4 1").unwrap_err().contains("cannot be played now"));
    }
}

#[test]
fn a_move_between_places_takes_two_picks_and_a_button_if_that_leaves_a_choice() {
    let game = read(
        "(role w) (file a) (file b) (file c) (rank 1) (rank 2) (init (cell a 1 pawn)) (goal w 0) (legal w resign)
        (<= (legal w (move ?x ?y ?u 2 ?new)) (true (cell ?x ?y ?old)) (file ?u) (or (kind ?u ?new) (plain ?new)))
        (plain pawn) (kind c queen)
        (<= (next (cell ?u ?v ?new)) (does w (move ?x ?y ?u ?v ?new))) (<= terminal (true (cell c 2 queen)))",
    )
    .unwrap();
    let (view, place) = (view(&game, &[]), Pick::Place);
    let labels = |picks: &[Pick]| {
        Vec::from_iter(
            view.scene(picks).into_scene().unwrap().buttons.into_iter().map(|button| button.label),
        )
    };
    assert_eq!(labels(&[]), ["resign"]);
    assert_eq!(
        view.scene(&[place(0), place(4)]),
        Answer::Play(view.interpret("move a 1 b 2 pawn").unwrap())
    );
    assert_eq!(labels(&[place(0), place(5)]), ["move a 1 c 2 pawn", "move a 1 c 2 queen"]);
    assert_eq!(Vec::from_iter(game.info().art.iter().map(|art| art.glyph())), ["p", "q"]);
}

#[test]
fn a_hidden_game_shows_what_was_seen_and_no_fact() {
    let scene = view(&read(DOORS).unwrap(), &["point left", "(hide left)", "(open right)"])
        .scene(&[])
        .into_scene()
        .unwrap();
    assert_eq!(scene.reminder, "You last saw: empty right.");
    assert_eq!(
        Vec::from_iter(scene.buttons.iter().map(|button| &button.label)),
        ["take left", "take middle"]
    );
}

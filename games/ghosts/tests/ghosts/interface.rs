use bluffkit_core::scene::{Answer, Mark, Pick};

use super::*;

fn pick(view: &dyn Perspective, names: &[&str]) -> Answer {
    let scene = view.scene(&[]).into_scene().unwrap();
    let pick = |name: &&str| match scene.places.iter().position(|place| place.name == *name) {
        Some(place) => Pick::Place(place as u16),
        None => Pick::Button(0),
    };
    view.scene(&names.iter().map(pick).collect::<Vec<_>>())
}

#[test]
fn a_move_can_be_typed_in_many_ways() {
    let north = view_after(&format!("{GOOD_IN_FRONT} b2-b3"), NORTH);
    let forward = north.interpret("c5-c4").unwrap();
    for text in ["c5c4", " C5 C4 ", "c5 to c4", "c5xc4", "c5 up", "c5u"] {
        assert_eq!(north.interpret(text), Ok(forward), "{text}");
    }
    assert_eq!(north.interpret("e5 left"), north.interpret("e5-f5"));
}

#[test]
fn an_illegal_move_is_explained() {
    let south = view_after(&format!("{BAD_IN_FRONT} {TO_THE_CORNER}"), SOUTH);
    for (text, why) in [
        ("a6-out", "Only a good ghost can leave the board."),
        ("b1 down", "Your ghosts leave the board only from a6 and f6."),
        ("c2-d3", "A ghost moves one square up, down or sideways."),
        ("c2-d2", "Your own ghost is on d2."),
        ("c3-c4", "You have no ghost on c3."),
        ("c2-c7", "There is no square c7: the board runs from a1 to f6."),
        ("boo", "`boo` is not a move. Type one like b1-b2."),
    ] {
        assert_eq!(south.interpret(text).unwrap_err(), why);
    }
    let unset = view_after("", SOUTH);
    assert_eq!(unset.interpret("b1 b1 c1 d1").unwrap_err(), "Name four different squares.");
    assert_eq!(unset.interpret("b1 c1 d1 b5").unwrap_err(), "The ghost on b5 is not yours.");
}

#[test]
fn picks_make_the_same_actions_as_typing() {
    let unset = view_after("", NORTH);
    let setup = pick(&*unset, &["b5", "c5", "b5", "d5", "e6", "b6", "Start"]);
    assert_eq!(setup, Answer::Play(unset.interpret("c5 d5 e6 b6").unwrap()));
    assert!(matches!(pick(&*unset, &["b5", "c5", "Start"]), Answer::Illegal(_)));
    assert!(matches!(pick(&*unset, &["b5", "c5", "d5", "e5", "b6"]), Answer::Illegal(_)));

    let south = view_after(&format!("{GOOD_IN_FRONT} {TO_THE_CORNER}"), SOUTH);
    assert_eq!(pick(&*south, &["d2", "c2", "c3"]), Answer::Play(south.interpret("c2-c3").unwrap()));
    assert_eq!(pick(&*south, &["Escape"]), Answer::Play(south.interpret("a6-out").unwrap()));
}

#[test]
fn the_scene_marks_the_last_move_and_where_the_chosen_ghost_can_go() {
    let north = view_after(&format!("{GOOD_IN_FRONT} b2-b3"), NORTH);
    let scene = pick(&*north, &["e5"]).into_scene().unwrap();
    let marks: Vec<_> =
        scene.places.iter().filter_map(|p| Some((p.name.as_str(), p.mark?))).collect();
    let (from, to, target) = (Mark::From, Mark::To, Mark::Target);
    assert_eq!(
        marks,
        [("b2", from), ("b3", to), ("e4", target), ("f5", target), ("e5", Mark::Selected)]
    );
    assert_eq!(scene.rows.concat(), "123456", "North sees its own side at the bottom");
}

use bluffkit_core::Seat;
use bluffkit_core::scene::{Answer, Pick};

use crate::{FORK, RING, at, game};

/// What comes of picking these squares: a move, a refusal, or the squares that are open next.
fn picked(fen: &str, names: &[&str]) -> String {
    let view = at(fen);
    let places = view.scene(&[]).into_scene().unwrap().places;
    let place = |name: &&str| places.iter().position(|place| place.name == *name).unwrap();
    match view.scene(&Vec::from_iter(names.iter().map(|name| Pick::Place(place(name) as u16)))) {
        Answer::Play(action) => game("").name(Seat(0).into(), action),
        Answer::Illegal(why) => why,
        Answer::Show(scene) => {
            let open = scene.places.iter().filter(|place| place.open).map(|place| &*place.name);
            Vec::from_iter(open).join(" ")
        }
        other => panic!("{other:?}"),
    }
}

fn typed(fen: &str, text: &str) -> String {
    at(fen).interpret(text).map_or_else(|why| why, |action| game("").name(Seat(0).into(), action))
}

#[test]
fn a_jump_is_picked_leg_by_leg_or_by_its_end() {
    assert_eq!(picked(FORK, &["2"]), "11 9 2");
    assert_eq!(picked(FORK, &["2", "2"]), "2");
    assert_eq!(picked(FORK, &["2", "9"]), "18");
    assert_eq!(picked(FORK, &["2", "9", "18"]), "2x9x18");
    assert_eq!(picked(FORK, &["2", "18"]), "That could be 2x9x18 or 2x11x18.");
    assert_eq!(picked("B:W6,15:B1", &["1", "19"]), "1x10x19");
    assert_eq!(picked(RING, &["2", "11", "18", "9", "2"]), "2x11x18x9x2");
    assert_eq!(picked(FORK, &["a8"]), "Only dark squares are used.");
}

#[test]
fn each_side_has_a_dark_corner_at_its_left_hand() {
    for (seat, name) in [(0, "4"), (1, "29")] {
        let places = game("").view(Seat(seat)).scene(&[]).into_scene().unwrap().places;
        let corner = places.iter().find(|place| (place.x, place.y) == (0, 7)).unwrap();
        assert_eq!((&*corner.name, corner.dark), (name, true));
    }
}

#[test]
fn a_typed_move_is_read_or_refused_with_the_rule_that_it_breaks() {
    let quiet = "B:W32:B10,15";
    for (fen, text, answer) in [
        (quiet, "15 18", "15-18"),
        (quiet, "E5-d4", "15-18"),
        (quiet, "15x19", "15-19"),
        (quiet, "15-11", "Only a king moves backwards."),
        (quiet, "10-15", "Square 15 is taken."),
        (quiet, "9-13", "Black has no piece on 9."),
        (quiet, "15-22", "cannot reach 22"),
        (quiet, "15-33", "`33` is not a dark square"),
        (quiet, "15", "Give two squares"),
        (FORK, "2x9", "A jump must go on while it can: 2x9x18."),
        ("B:W6:B1,4", "4-8", "You must capture: 1x10."),
        (RING, "2x2", "2x9x18x11x2"),
    ] {
        assert!(typed(fen, text).contains(answer), "{text}: {}", typed(fen, text));
    }
}

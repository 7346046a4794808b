use bluffkit_core::Seat;
use bluffkit_core::scene::{Answer, Pick, Scene};

use crate::Play;

const RAISED: &str = "as ad ks kd qs qd, raise 6";

fn faces(scene: &Scene, zone: u16) -> Vec<&str> {
    scene.places_in(zone).map(|(_, place)| &*place.name).collect()
}

#[test]
fn the_amount_control_reaches_every_raise() {
    let play = Play::new("seats: 3", RAISED);
    let (view, scene) = (play.view(), play.view().scene(&[]).into_scene().unwrap());
    let labels = Vec::from_iter(scene.buttons.iter().map(|button| &button.label));
    assert_eq!(labels, ["Fold", "Call 5", "½ pot", "Pot", "All in", "Raise to"]);
    let control = &scene.buttons[5];
    let picked = |nth| match view.scene(&[Pick::Button(control.id + nth)]) {
        Answer::Play(action) => Some(play.game.name(Seat(0).into(), action)),
        _ => None,
    };
    let raises = Vec::from_iter((0..=control.count()).map(picked));
    assert_eq!(
        raises,
        Vec::from_iter((10..=200).map(|to| Some(format!("raise {to}"))).chain([None]))
    );
}

#[test]
fn moves_are_typed_as_players_say_them() {
    let play = Play::new("seats: 3", RAISED);
    let read =
        |text| play.view().interpret(text).map(|action| play.game.name(Seat(0).into(), action));
    let typed =
        [("Raise to 33", "raise 33"), ("ALL-IN", "raise 200"), ("pot", "raise 20"), ("c", "call")];
    typed.iter().for_each(|&(text, name)| assert_eq!(read(text).unwrap(), name));
    assert_eq!(read("check").unwrap_err(), "You cannot check: it is 5 to call.");
    assert!(read("raise lots").unwrap_err().starts_with("`raise lots` is no move."));
}

#[test]
fn a_showdown_stays_in_sight_until_the_next_flop() {
    let first = "as ad ks kd, raise 20, call, 2c 7h 9d 3c qh";
    let mut play = Play::new("stacks: [20, 90]", "");
    first.split(", ").for_each(|step| play.take(step).unwrap());
    let reminder = |play: &Play| play.seen_by(Seat(1)).0.scene(&[]).into_scene().unwrap().reminder;
    let told = "Last hand: Seat 1 won 40 with a pair of aces. A♦ A♠ v. K♦ K♠ on 2♣ 7♥ 9♦ 3♣ Q♥.";
    assert_eq!(reminder(&play), told);
    ["2s 2d 3s 3d", "call", "check"].iter().for_each(|step| play.take(step).unwrap());
    assert_eq!(reminder(&play), "");
}

#[test]
fn a_showdown_is_told_and_a_folded_hand_is_not() {
    let steps = format!("{RAISED}, raise 200, fold, call, 2c 7h 9d 3c qh");
    let (view, log) = Play::new("seats: 3, hands: 1", &steps).seen_by(Seat(0));
    let told = [
        "Hand 1: you get A♦ A♠.",
        "Seat 3 raises to 6.",
        "You raise to 200, all in.",
        "Seat 2 folds.",
        "Seat 3 calls 194, all in.",
        "Flop: 2♣ 7♥ 9♦.",
        "Turn: 3♣.",
        "River: Q♥. You show A♦ A♠. Seat 3 shows Q♦ Q♠. Seat 3 won 402 with three queens. You are out.",
    ];
    assert_eq!(log, told);
    let scene = view.scene(&[]).into_scene().unwrap();
    assert_eq!((faces(&scene, 1), faces(&scene, 2)), (vec![], vec!["QD", "QS"]));
    assert_eq!(scene.verdict, "You lose 200 chips, and come third of 3.");
}

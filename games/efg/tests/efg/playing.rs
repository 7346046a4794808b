//! What seats are told, and what search makes of it.

use bluffkit_check::GameCheck;
use bluffkit_core::playing::{NoClock, Seating};
use bluffkit_core::{Match, Ruleset, Seat, Seed};

use crate::{BLUFF, WARRANTY, for_two, load, registry, spec};

/// Bob's one information set has nodes at two depths.
const UNEVEN: &str = r#"c "" 1 "" { "now" 1/10 "later" 9/10 "never" 0 } 0
    p "" 2 1 "the fork" { "left" "right" } 0 t "" 1 "" { 0 1 } t "" 2 "" { 1 0 }
    c "" 2 "" { "wait" 1 } 0 p "" 2 1 0 t "" 2 t "" 1
    p "" 2 1 0 t "" 1 t "" 2"#;

/// A seat's percepts in some steps, and its log of them.
fn told(game: &Ruleset, seat: Seat, steps: &[&str]) -> (Vec<Vec<u8>>, String) {
    let (mut world, mut percepts, mut actions) = (game.start(), Vec::new(), Vec::new());
    for step in steps {
        let by = world.turn().mover().unwrap();
        world.actions(by, &mut actions);
        let action = actions.iter().find(|&&action| game.name(by, action) == *step).unwrap();
        world
            .apply(by, *action, &mut |to, told| percepts.extend((to == seat).then(|| told.into())));
    }
    let narrate = |percept: &Vec<u8>| game.view(seat).narrate(percept).unwrap();
    let log = Vec::from_iter(percepts.iter().map(narrate)).join(" ");
    (percepts, log)
}

#[test]
fn files_pass_the_check() {
    let leduc = bluffkit_efg::write(&registry().game(&"leduc".parse().unwrap()).unwrap()).unwrap();
    for file in [BLUFF, WARRANTY, &for_two(UNEVEN), &leduc] {
        let report = GameCheck::new(&registry(), &spec(file), Seed(1)).unwrap().run(60).unwrap();
        assert!(report.twins > 0 && report.turns_failed == 0, "{report:?}");
    }
}

#[test]
fn a_seat_is_told_its_set_its_action_and_its_payoff() {
    let game = load(WARRANTY).unwrap();
    let log = |seat| told(&game, seat, &["faulty", "warranty", "buy"]).1;
    assert_eq!(log(Seat(0)), "Your car is faulty. You choose warranty. Your payoff is 0.5.");
    assert_eq!(log(Seat(1)), "The car has a warranty. You choose buy. Your payoff is -4.");
}

#[test]
fn a_seat_cannot_tell_how_deep_it_is() {
    let game = load(&for_two(UNEVEN)).unwrap();
    let (percepts, log) = told(&game, Seat(1), &["now"]);
    assert_eq!(percepts, told(&game, Seat(1), &["later", "wait"]).0);

    let mut view = game.view(Seat(1));
    view.observe(&percepts[0]).unwrap();
    let scene = view.scene(&[]).into_scene().unwrap();
    assert_eq!([log, scene.reminder], ["You are at \"the fork\"."; 2]);
    assert_eq!(Vec::from_iter(scene.buttons.iter().map(|button| &button.label)), ["left", "right"]);
}

#[test]
fn search_weighs_the_nodes_of_a_set_by_chance() {
    let game = load(&for_two(UNEVEN)).unwrap();
    let plan = registry().agent(&game, &"ismcts(nodes: 500)".parse().unwrap()).unwrap();
    let seatings = vec![Seating::Remote, Seating::Agent(&plan, Vec::new())];
    let mut played = Match::without_dice(&game, Seed(1), seatings).unwrap();
    let (by, mut outcomes) = (game.start().turn().mover().unwrap(), Vec::new());
    game.start().actions(by, &mut outcomes);
    played.play(by, outcomes[0], 0).unwrap();
    // Left would win here, but Bob is nine times as likely to be at the other node.
    assert_eq!(game.name(Seat(1).into(), played.decide(Seat(1), &NoClock).unwrap()), "right");
}

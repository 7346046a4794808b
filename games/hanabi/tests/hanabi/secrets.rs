//! Nothing that is made for a seat depends on its own hand.

use bluffkit_check::GameCheck;
use bluffkit_core::game::Encoding;
use bluffkit_core::playing::NoClock;
use bluffkit_core::scene::Pick;
use bluffkit_core::{Seat, Seed};

use crate::{Script, registry};

/// Two hands for the first seat, with the card that it draws. Only the card that it plays is the same.
const HANDS: [[&str; 2]; 2] = [["r1 y3 g5 b2 r3", "g4"], ["r1 b4 w5 y1 r2", "w2"]];

fn played_with([hand, drawn]: [&str; 2]) -> Script {
    let moves = format!("hint p2 1, hint p1 red, play 1, {drawn}, hint p1 5");
    Script::play(2, &format!("{hand} b1 g1 y4 w3 b3, {moves}"))
}

/// Everything that is made for a seat, by its kind.
fn observations(script: &Script, seat: Seat) -> Vec<(&'static str, String)> {
    let (game, registry, view) = (&script.game, registry(), &script.views[seat.index()]);
    let places = 0..view.scene(&[]).into_scene().unwrap().places.len() as u16;
    let scenes = Vec::from_iter(places.map(|place| view.scene(&[Pick::Place(place)])));
    let encodings = [0, 1].map(|block| {
        let mut encoding = Encoding::default();
        view.encode(block, &[], &mut encoding);
        encoding
    });
    let extractor = registry.extractor(game, &"cards".parse().unwrap()).unwrap();
    let mut extractors = [0, 1].map(|subject| extractor.make(game, seat, Seat(subject)).unwrap());
    let plan = registry.agent(game, &"default(nodes: 200)".parse().unwrap()).unwrap();
    let (mut bot, mut evidence) = (plan.seat(seat, Seed(1)).unwrap(), Vec::new());
    for percept in &script.percepts[seat.index()] {
        bot.observe(percept).unwrap();
        for extractor in &mut extractors {
            extractor.observe(percept).unwrap();
            evidence.push(extractor.evidence().clone());
        }
    }
    let choice = (bot.decide(&NoClock).unwrap(), bot.candidates());
    vec![
        ("percepts", format!("{:?}", script.percepts[seat.index()])),
        ("scenes", format!("{:?} {scenes:?}", view.scene(&[]))),
        ("log", format!("{:?}", script.logs[seat.index()])),
        ("encodings", format!("{encodings:?}")),
        ("evidence", format!("{evidence:?}")),
        ("agent", format!("{choice:?}")),
    ]
}

#[test]
fn nothing_that_a_seat_is_given_depends_on_its_own_hand() {
    let [first, second] = HANDS.map(|hand| observations(&played_with(hand), Seat(0)));
    for ((kind, first), (_, second)) in first.into_iter().zip(second) {
        assert!(first == second, "its {kind} differ");
    }
}

/// So the test above would notice a leak of each kind.
#[test]
fn all_that_its_partner_is_given_does() {
    let [first, second] = [("r1 y3 g5 b2 r3", "red"), ("b2 b4 w5 y1 y2", "blue")]
        .map(|(hand, colour)| {
            format!("{hand} b1 g1 y4 w3 b3, hint p2 1, hint p1 {colour}, hint p2 3")
        })
        .map(|steps| observations(&Script::play(2, &steps), Seat(1)));
    for ((kind, first), (_, second)) in first.into_iter().zip(second) {
        assert!(first != second, "its {kind} are the same");
    }
}

#[test]
fn it_passes_the_checks_at_every_size() {
    for seats in 2..=5 {
        let spec = format!("hanabi(seats: {seats})").parse().unwrap();
        let check = GameCheck::new(&registry(), &spec, Seed(1)).unwrap();
        assert!(check.run(4).unwrap().twins > 0);
    }
}

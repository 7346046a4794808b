//! What a person sees, picks and types.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Answer, Pick};

use crate::Script;

const DEAL: &str = "r1 y3 g5 b2 r3  b1 g1 y4 w3 b3";

fn hinted() -> Script {
    Script::play(2, &format!("{DEAL}, hint p2 1, hint p1 red"))
}

#[test]
fn the_scene_shows_what_each_holder_knows_and_the_discards() {
    let script =
        Script::play(2, &format!("{DEAL}, hint p2 3, hint p1 red, play 1, g4, discard 3, w1"));
    let scene = script.views[0].scene(&[]).into_scene().unwrap();
    assert_eq!(
        scene.to_text(script.game.info(), &[]),
        "Player 2: 1♦ 1♣ 3○ (3?) 3♦ (3?) 1○\n\
         Fireworks, 1 of 25, discards below: 1♥ 0★ (4) 0♣ 0○ 0♦\n\
         Your hand, oldest to newest: ?? (≠♥) ?? (≠♥) ?? (≠♥) ?♥ ??\n"
    );
    assert_eq!(script.logs[0][1], "Player 2 tells you: cards 1 and 5 are red.");
    assert_eq!(script.logs[0][3], "Player 2 discards yellow 4.");
}

#[test]
fn an_own_card_offers_a_play_and_a_discard_and_a_partners_its_two_hints() {
    let script = hinted();
    let view = &script.views[0];
    let offers = |picks: &[Pick]| {
        let scene = view.scene(picks).into_scene().unwrap();
        let offer = |button: &bluffkit_core::scene::Button| {
            let Answer::Play(action) = view.scene(&[picks, &[Pick::Button(button.id)]].concat())
            else {
                panic!("{} makes no move", button.label)
            };
            format!("{}: {}", button.label, script.game.name(Seat(0).into(), action))
        };
        Vec::from_iter(scene.buttons.iter().map(offer))
    };
    let [own, partners, firework] = [1, 7, 10].map(Pick::Place);
    assert_eq!(offers(&[own]), ["Play: play 2", "Discard: discard 2"]);
    assert_eq!(offers(&[own, partners]), ["Hint yellow ★: hint p2 yellow", "Hint 4s: hint p2 4"]);
    assert!(offers(&[own, own]).is_empty());
    assert!(matches!(view.scene(&[firework]), Answer::Illegal(_)));
    let status = view.scene(&[own]).into_scene().unwrap().status;
    assert_eq!(status, "Card 2. You know: not red.");
    assert_eq!(view.scene(&[]).into_scene().unwrap().status, "The hints say: play card 5.");
}

#[test]
fn moves_are_typed_in_full_or_by_first_letters() {
    let script = hinted();
    let read = |text| {
        let action = script.views[0].interpret(text);
        action.map_or_else(|why| why, |action| script.game.name(Seat(0).into(), action))
    };
    assert_eq!(
        ["P 2", "d 5", "h g", "hint 2 3"].map(read),
        ["play 2", "discard 5", "hint p2 green", "hint p2 3"]
    );
    assert_eq!(read("hint red"), "a hint must touch a card, and Player 2 has no red");
    assert_eq!(read("hint p1 red"), "a hint goes to a partner: p2");
    assert!(read("play 6").starts_with("name a card by its place"));
    assert!(read("").starts_with("type a move"));
}

use bluffkit_core::scene::{Answer, Pick, Scene};

use crate::{EAST, NORTH, Run};

fn text(run: &Run, scene: &Scene) -> String {
    scene.to_text(run.game.info(), &[])
}

#[test]
fn the_dice_are_hidden_until_a_challenge_and_then_stay_until_the_seat_rolls() {
    let mut run = Run::new("");
    run.roll("41423 14623").call("2x4 6x4");
    assert_eq!(
        text(&run, &run.scene(NORTH)),
        "East, six 4s: ? (5 in all)\nEast bids six 4s, 10 dice in play: 4s (6 in all)\n\
        Bid on: 1s 2s 3s 4s 5s 6s\nYour dice, two 4s: 1 2 3 4 4\n"
    );

    run.call("liar roll");
    let shown = run.scene(EAST);
    assert_eq!(text(&run, &shown), "North, called liar: 1 2 3 4 4\nYour dice, six 4s: 1 2 3 4 6\n");
    assert_eq!(shown.status, "You bid six 4s, and there were five. You lose a die.");
    assert_eq!(shown.places.iter().filter(|place| place.mark.is_some()).count(), 5);
    assert!(text(&run, &run.scene(NORTH)).starts_with("East: ? (4 in all)"));
}

#[test]
fn a_bid_is_a_face_and_then_one_of_the_counts_that_beat_the_last() {
    let mut run = Run::new("");
    let view = &run.roll("41423 14623").call("3x4").views[1];
    let control = |face: u16| {
        let scene = view.scene(&[Pick::Place(face - 1)]).into_scene().unwrap();
        let amounts = scene.buttons[0].amounts.unwrap();
        (scene.buttons[0].id, amounts.least, amounts.nth(amounts.count - 1))
    };
    assert_eq!([control(4), control(5)].map(|(_, least, most)| (least, most)), [(4, 10), (3, 10)]);
    let draft = [Pick::Place(3), Pick::Place(4), Pick::Button(control(5).0 + 2)];
    assert_eq!(view.scene(&draft), Answer::Play(view.interpret("5x5").unwrap()));
    assert_eq!(view.scene(&[Pick::Place(3); 2]), view.scene(&[]), "a second pick takes it back");
    assert!(matches!(view.scene(&[Pick::Place(6)]), Answer::Illegal(_)));
}

#[test]
fn a_bid_is_typed_as_it_is_said_and_a_refusal_says_why() {
    let mut run = Run::new("");
    assert_eq!(run.views[0].interpret("liar").unwrap_err(), "There is no bid to challenge yet.");
    let view = &run.roll("41423 14623").call("3x4").views[1];
    for text in ["6X6", "6 6", "6 x 6", "six 6s", "Six sixes", "6×6"] {
        assert_eq!(view.interpret(text).unwrap(), view.interpret("6x6").unwrap(), "{text}");
    }
    for (text, why) in [
        ("3x2", "To beat three 4s, bid at least four 2s."),
        ("11x2", "There are only 10 dice on the table."),
        ("roll", "The dice are rolled again only after a challenge."),
    ] {
        assert_eq!(view.interpret(text).unwrap_err(), why);
    }
    for text in ["", "0x4", "4x0", "4x7", "999x4", "four"] {
        assert!(view.interpret(text).unwrap_err().starts_with("Type a bid"), "{text}");
    }
}

#[test]
fn the_review_shows_every_die_and_says_how_the_game_ended() {
    let mut run = Run::new("dice: 3");
    run.roll("235 244").call("1x2 6x4 liar");
    let reveal = |steps: usize| run.game.reveal(&run.history[..steps], NORTH);
    assert_eq!(reveal(4).reminder, "East rolls a 2.");
    assert!(text(&run, &reveal(7)).starts_with("East: 2 4 4\n"));
    assert_eq!(reveal(8).verdict, "");
    assert_eq!(reveal(9).verdict, "You win: East bid six 4s, and there were two.");
}

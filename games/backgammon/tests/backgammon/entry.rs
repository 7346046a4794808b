use std::collections::BTreeSet;

use bluffkit_core::game::{Perspective, random_history};
use bluffkit_core::parts::Example;
use bluffkit_core::scene::{Answer, Mark, Pick};
use bluffkit_core::{Action, Seat, Seed};

use crate::{after, game, name, position};

const CONFIRM: Pick = Pick::Button(0);
const UNDO: Pick = Pick::Button(1);

fn typed(options: &str, text: &str) -> Result<String, String> {
    after(options, "").1.interpret(text).map(name)
}

#[test]
fn a_play_may_be_typed_in_any_order_and_style() {
    for text in ["8/5 6/5", "6/5, 8/5", " 6-5  8-5 "] {
        assert_eq!(typed("dice: (3, 1)", text).unwrap(), "8/5 6/5");
    }
    assert_eq!(typed("dice: (3, 3)", "8/5 (2) 6/3 6/3").unwrap(), "8/5(2) 6/3(2)");
    assert_eq!(typed(&position(&[25], &[3], (3, 1)), "Bar/21").unwrap(), "bar/21");
    assert_eq!(typed(&position(&[25], &[3], (3, 1)), "25/22/21").unwrap(), "bar/22*/21");
    assert_eq!(typed(&position(&[25], &[3, 1, 1], (3, 1)), "b/21").unwrap(), "bar/22*/21");
    assert_eq!(typed(&position(&[5, 1], &[1], (6, 1)), "5/0").unwrap(), "5/off");
}

#[test]
fn an_illegal_or_unfinished_play_says_which_rule_it_breaks() {
    let start = |dice: (u8, u8)| format!("dice: {dice:?}");
    for (options, text, rule) in [
        (start((3, 1)), "8/5", "the 1 is left"),
        (start((3, 3)), "8/5(2)", "2 moves left"),
        (start((3, 1)), "pass", "so you must"),
        (start((3, 1)), "8/5 6/5 5/4", "played all your dice"),
        (start((3, 1)), "7/4 6/5", "no checker on point 7"),
        (start((3, 1)), "13/12 8/5", "Point 12 is blocked"),
        (start((3, 1)), "6/9 6/5", "from higher points to lower"),
        (start((3, 1)), "13/8", "is 5, and you have 1 and 3"),
        (start((5, 5)), "24/14 8/3(2)", "on the way is blocked"),
        (start((6, 1)), "6/off 6/5", "only when all your checkers"),
        (start((6, 1)), "13/7 eight", "`eight` is not a move"),
        (start((6, 1)), "double", "before the roll"),
        (position(&[25, 8], &[1], (3, 2)), "8/3", "must enter before"),
        (position(&[25, 25], &[1], (3, 2)), "bar/20", "Every checker on the bar"),
        (position(&[5, 5, 2], &[1], (6, 4)), "2/off 5/1", "highest point, which is 5"),
        (position(&[20, 8], &[9, 9, 15, 15], (6, 4)), "8/2", "must play both dice"),
        (position(&[20], &[15, 15], (6, 4)), "20/16", "the larger, the 6"),
        (position(&[25], &[3, 1], (3, 1)), "bar/21", "bar/22*/21 or bar/24*/21"),
    ] {
        let error = typed(&options, text).unwrap_err();
        assert!(error.contains(rule), "{text}: {error}");
    }
}

#[test]
fn a_play_is_picked_checker_by_checker_and_can_be_undone_until_it_is_confirmed() {
    let (view, at) = (after("dice: (3, 1)", "").1, Pick::Place);
    let scene = |picks: &[Pick]| view.scene(picks).into_scene().unwrap();
    let targets =
        scene(&[at(8)]).places.into_iter().filter(|place| place.mark == Some(Mark::Target));
    assert_eq!(Vec::from_iter(targets.map(|place| place.name)), ["4", "5", "7"]);
    let made = [at(24), at(20), UNDO, at(13), at(8), at(5), at(6), at(5)];
    assert_eq!(scene(&made[..3]), scene(&[]));
    assert_eq!(scene(&made).buttons[0].label, "Confirm");
    let play = view.interpret("8/5 6/5").unwrap();
    assert_eq!(view.scene(&[&made[..], &[CONFIRM]].concat()), Answer::Play(play));
    for (picks, cause) in [
        (&[at(8), at(5), CONFIRM][..], "1 is left"),
        (&[UNDO], "nothing to undo"),
        (&[at(99)], "numbered"),
    ] {
        assert!(
            matches!(view.scene(picks), Answer::Illegal(why) if why.contains(cause)),
            "{picks:?}"
        );
    }
}

/// Follows every offered move of a checker.
fn reachable(view: &dyn Perspective, picks: &[Pick], found: &mut BTreeSet<Action>) {
    let places = |picks: &[Pick]| (0..).zip(view.scene(picks).into_scene().unwrap().places);
    let mut is_end = true;
    for (from, _) in places(picks).filter(|(_, place)| place.open) {
        let held = [picks, &[Pick::Place(from)]].concat();
        for (to, _) in
            places(&held).filter(|(_, place)| place.open && place.mark == Some(Mark::Target))
        {
            is_end = false;
            reachable(view, &[&held[..], &[Pick::Place(to)]].concat(), found);
        }
    }
    if is_end {
        let Answer::Play(play) = view.scene(&[picks, &[CONFIRM]].concat()) else {
            panic!("a dead end: {picks:?}")
        };
        found.insert(play);
    }
}

#[test]
fn every_legal_play_can_be_typed_and_picked_and_no_pick_is_a_dead_end() {
    let (game, mut rng, mut legal, mut walked) = (game(""), Seed(1).rng(), Vec::new(), 0);
    for _ in 0..12 {
        let example = Example {
            history: random_history(&*game, 9999, &mut rng),
            game: game.clone(),
            seat: Seat(1),
        };
        example.for_each_turn(|view, _| {
            view.legal(&mut legal);
            for &play in legal.iter().take(40) {
                assert_eq!(view.interpret(&game.name(Seat(1).into(), play)), Ok(play));
            }
            if legal.len() < 12 {
                let mut found = BTreeSet::new();
                reachable(view, &[], &mut found);
                assert_eq!(found, legal.iter().copied().collect());
                walked += 1;
            }
        });
    }
    assert!(walked > 100, "{walked}");
}

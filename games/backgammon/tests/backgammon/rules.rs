use bluffkit_check::GameCheck;
use bluffkit_core::{Mover, Seat, Seed, Turn};

use crate::{after, game, id, legal, position, registry};

pub(crate) const SHAPES: [&str; 6] = [
    "",
    "cube: true",
    "match: 2",
    "cube: true, match: 5",
    "cube: true, jacoby: true, beavers: true, conceding: true",
    "cube: true, match: 3, no_crawford: true, dead_cube: true",
];

#[test]
fn the_higher_opening_die_begins_and_doubles_come_once_in_thirty_six() {
    assert_eq!(after("", "5-2").0.turn(), Turn::of(Seat(0)));
    assert_eq!(after("", "2-5").0.turn(), Turn::of(Seat(1)));
    let (mut world, mut rolls, mut rng) = (game("").start(), Vec::new(), Seed(1).rng());
    world.actions(Mover::Chance, &mut rolls);
    assert_eq!(rolls.len(), 30);
    world = game("position: \"4HPwATDgc/ABMA\"").start();
    world.actions(Mover::Chance, &mut rolls);
    assert_eq!((rolls.len(), rolls.iter().map(|&roll| world.weight(roll)).sum()), (21, 36));
    let ones = (0..36_000).filter(|_| world.random_action(Mover::Chance, &mut rng) == rolls[0]);
    assert!((900..1100).contains(&ones.count()));
}

#[test]
fn gammons_and_backgammons_count_two_and_three() {
    let result = |black: &[u8]| {
        let (referee, view) = after(&position(&[2], black, (6, 5)), "2/off");
        (referee.scores().unwrap()[0], view.scene(&[]).into_scene().unwrap().verdict)
    };
    let last_on = |point| [[6; 14].as_slice(), &[point]].concat();
    assert_eq!(result(&[24; 14]), (0.5 + 1.0 / 6.0, "You win 1 point.".into()));
    assert_eq!(result(&last_on(18)), (0.5 + 2.0 / 6.0, "You win 2 points with a gammon.".into()));
    assert_eq!((result(&last_on(19)).0, result(&last_on(25)).0), (1.0, 1.0));
}

#[test]
fn only_its_owner_may_turn_the_cube_and_a_drop_loses_the_old_stake() {
    let doubled = "3-1, 8/5 6/5, double, take, 3-1, 8/5 6/5";
    assert_eq!(legal(&*after("cube: true", doubled).1), ["roll", "double"]);
    let rolled = after("cube: true", &format!("{doubled}, roll, 2-1, 24/21"));
    assert_eq!(rolled.0.turn(), Turn::Chance);
    let (referee, view) = after("cube: true", &format!("{doubled}, double, drop"));
    assert_eq!(
        view.scene(&[]).into_scene().unwrap().verdict,
        "You win 2 points on a dropped double."
    );
    assert!(referee.scores().unwrap()[0] > 0.5);
    assert_eq!(after("", "3-1, 8/5 6/5").0.turn(), Turn::Chance);
}

#[test]
fn a_match_has_one_crawford_game() {
    let (options, dropped) = ("cube: true, match: 3", "1-3, 8/5 6/5, double, drop");
    let (referee, view) = after(options, &format!("{dropped}, {dropped}, 3-1, 8/5 6/5"));
    let reminder = view.scene(&[]).into_scene().unwrap().reminder;
    assert_eq!(reminder, "Match to 3: you 2, Black 0. Crawford game: no doubling.");
    let reminder = after(options, dropped).1.scene(&[]).into_scene().unwrap().reminder;
    assert!(reminder.starts_with("Last game: You win 1 point on a dropped double."), "{reminder}");
    assert_eq!(referee.turn(), Turn::Chance);

    let (game, mut rng, mut doubles_after) = (game(options), Seed(1).rng(), 0);
    for _ in 0..100 {
        let (mut world, mut view, mut has_been) = (game.start(), game.view(Seat(0)), false);
        while let Some(by) = world.turn().mover() {
            let action = world.random_action(by, &mut rng);
            if game.name(by, action) == "double" || by == Mover::Chance && !has_been {
                let is_now = view.scene(&[]).into_scene().unwrap().reminder.contains("Crawford");
                assert!(!is_now || by == Mover::Chance);
                doubles_after += u32::from(has_been);
                has_been |= is_now;
            }
            world.apply(by, action, &mut |to, told| {
                if to == Seat(0) {
                    view.observe(told).unwrap();
                }
            });
        }
        assert_eq!(world.payoff(Seat(0)) + world.payoff(Seat(1)), 1.0);
    }
    assert!(doubles_after > 0);
}

#[test]
fn a_bad_position_or_roll_is_refused_with_the_reason() {
    let at = |id: &str| format!("position: {id:?}");
    let closed = [25, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6];
    for (options, cause) in [
        (at("4HPwATDgc/ABM"), "has 14 characters, and this has 13"),
        (at("4HPwATDgc_ABMA"), "not `_`"),
        (at("4HPwATDgc/ABMA:cAkAAAAAAAAA"), "without the match ID"),
        (at("/////////////w"), "more than 15 checkers"),
        (at("4HPwATDgc/ABMB"), "goes on after"),
        (at(&id(&[], &[3])), "on roll has no checker left"),
        (at(&id(&[5], &[20])), "both sides have checkers on point 5"),
        (at(&id(&closed, &closed)), "neither can ever move"),
        ("dice: (0, 3)".into(), "from 1 to 6"),
        ("dice: 3".into(), "such as (2, 5)"),
        ("match: 0".into(), "64"),
        ("jacoby: true".into(), "needs `cube: true`"),
        (at("XGID=-b----E-C---eE---c-e----B-:0:0:1:00"), "has 10 fields, and this has 5"),
        (at("XGID=-b----E-C---eE---c-e----C-:0:0:1:00:0:0:0:0:10"), "White has more than 15"),
        (at("XGID=-b----E-C---eE---c-e----B-:7:1:1:00:0:0:0:0:10"), "must be from 0 to 6"),
        (at("XGID=-b----E-C---eE---c-e----B-:0:0:1:72:0:0:0:0:10"), "its dice are `72`"),
        (at("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:5:0:0:5:10"), "first score is `5`"),
    ] {
        let error =
            registry().game(&format!("backgammon({options})").parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn it_passes_the_check_in_every_shape() {
    for options in SHAPES {
        let spec = format!("backgammon({options})").parse().unwrap();
        let check = GameCheck::new(&registry(), &spec, Seed(1)).unwrap();
        assert_eq!(check.run(5).unwrap_or_else(|failure| panic!("{failure}")).turns_failed, 0);
    }
}

#[test]
fn a_switch_that_is_off_stays_out_of_the_spec() {
    let released = "backgammon(cube: true, match: None, position: None, dice: None)";
    assert_eq!(game("cube: true, jacoby: false").spec().to_string(), released);
    assert_eq!(game("cube: true, jacoby: true").spec().option("jacoby"), Some("true"));
}

#[test]
fn under_the_jacoby_rule_a_gammon_needs_a_turned_cube() {
    let verdict = |cube: &str| {
        let options =
            format!("position: \"XGID=--A---------o-------------:{cube}:1:65:0:0:1:0:10\"");
        after(&options, "2/off").1.scene(&[]).into_scene().unwrap().verdict
    };
    assert_eq!(verdict("0:0"), "You win 1 point.");
    assert_eq!(verdict("1:1"), "You win 4 points with a gammon.");
}

#[test]
fn a_beaver_doubles_again_and_keeps_the_cube() {
    let (options, beavered) = ("cube: true, beavers: true", "1-3, 8/5 6/5, double, beaver");
    assert_eq!(legal(&*after(options, beavered).1), ["take", "drop", "beaver"]);
    let scene = |answer| {
        after(options, &format!("{beavered}, {answer}")).1.scene(&[]).into_scene().unwrap()
    };
    assert_eq!(scene("take").reminder, "Black has the cube, at 4.");
    assert_eq!(scene("drop").verdict, "You lose 2 points on a dropped double.");
    assert_eq!(scene("beaver, take").reminder, "Black has the cube, at 8.");
}

#[test]
fn a_score_stops_at_the_length_of_the_match() {
    let options = "position: \"XGID=--A---------o-------------:1:1:1:65:3:2:0:5:10\"";
    let verdict = after(options, "2/off").1.scene(&[]).into_scene().unwrap().verdict;
    assert_eq!(verdict, "You win 4 points with a gammon, and the match, 5 to 2.");
}

use bluffkit_core::playing::Progress;
use bluffkit_core::{Seat, Seed};

use crate::{game, id, name, played, position, registry};

/// What `neural` does as White after some steps.
fn choice(options: &str, steps: &str) -> String {
    let plan = registry().agent(&game(options), &"default".parse().unwrap()).unwrap();
    let mut agent = plan.agent(Seat(0), Seed(1)).unwrap();
    played(options, steps).news(Seat(0)).iter().for_each(|told| agent.observe(told).unwrap());
    assert_eq!(agent.think(1_000_000), Progress::Done);
    name(agent.best().unwrap())
}

#[test]
fn it_has_found_the_openings_that_everyone_agrees_on() {
    for (roll, play) in
        [("3-1", "8/5 6/5"), ("4-2", "8/4 6/4"), ("6-1", "13/7 8/7"), ("6-5", "24/13")]
    {
        assert_eq!(choice("", roll), play);
    }
}

#[test]
fn it_bears_off_sensibly_when_the_game_is_decided() {
    let (few, many) = ([6, 5, 2, 1], [6; 14]);
    assert_eq!(choice(&position(&few, &many, (2, 1)), ""), "2/off 1/off");
    assert_eq!(
        choice(&position(&[6, 6, 6, 6, 6, 5, 5, 5, 4, 2], &[1, 1, 1], (4, 2)), ""),
        "4/off 2/off"
    );
}

#[test]
fn it_doubles_when_well_ahead_and_drops_when_far_behind() {
    let race = |white: u8, black: u8| {
        let side = |rear| [rear, rear, rear, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 2];
        format!("cube: true, position: {:?}", id(&side(white), &side(black)))
    };
    assert_eq!(choice(&race(7, 12), ""), "double");
    assert_eq!(choice(&race(10, 9), ""), "roll");
    assert_eq!(choice(&race(12, 7), "roll, 2-1, 12/9, double"), "drop");
    assert_eq!(choice(&race(9, 9), "roll, 2-1, 9/6, double"), "take");
}

#[test]
fn it_knows_the_cube_in_the_last_rolls() {
    let race = |white: &[u8], black: &[u8]| format!("cube: true, position: {:?}", id(white, black));
    assert_eq!(choice(&race(&[4, 3], &[1]), ""), "roll");
    assert_eq!(choice(&race(&[5, 2], &[1]), ""), "double");
    let steps = "roll, 2-1, 1/off(2), double";
    assert_eq!(choice(&race(&[1; 8], &[1; 6]), steps), "drop");
    assert_eq!(choice(&race(&[1; 10], &[1; 8]), steps), "take");
}

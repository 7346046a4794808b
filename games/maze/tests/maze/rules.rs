//! The rules, and what they hide.

use std::collections::BTreeSet;

use bluffkit_check::GameCheck;
use bluffkit_core::{Action, Seed};

use crate::{CHASERS, Run, YOU, find, game, played, registry};

#[test]
fn no_maze_has_a_dead_end_and_each_can_be_cleared() {
    for layout in ["layout: garden", "layout: cellar"] {
        let scene = Run::new(&game(layout), 0).scene();
        let floor = BTreeSet::from_iter(scene.places.iter().map(|place| (place.x, place.y)));
        assert_eq!((scene.columns.len(), scene.rows.len()), (26 + 2, 29 + 2));
        assert_eq!(find(&scene, &["power"]).len(), 4);
        let ends = floor.iter().filter(|&&(x, y)| {
            let around = [(x + 27, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            around.iter().filter(|(x, y)| floor.contains(&(x % 28, *y))).count() < 2
        });
        assert_eq!(ends.count(), 2, "only the den has ends");
        let verdict = |seed| played(&game(layout), "greedy", seed, |_| {}).scene().verdict;
        assert!((0..50).any(|seed| verdict(seed).starts_with("You cleared")));
    }
}

#[test]
fn the_player_keeps_going_until_a_wall() {
    let mut run = Run::new(&game(""), 0);
    assert_eq!(run.go("loo").player(), (9, 21));
    assert_eq!(run.go("oooo").player(), (7, 21));
    assert_eq!(run.scene().status, "Score 50");
}

#[test]
fn a_turn_asked_for_early_is_taken_once_when_it_can_be() {
    let mut run = Run::new(&game(""), 0);
    assert_eq!(run.go("lluoo").player(), (7, 21));
    assert_eq!(run.go("o").player(), (7, 20));
    assert_eq!(run.go("oolooo").player(), (3, 18), "the wish is spent");
}

#[test]
fn a_tunnel_leads_to_the_other_side() {
    let mut run = Run::new(&game("layout: cellar"), 0);
    assert_eq!(run.go("lllllluloooo").player(), (1, 19));
    assert_eq!(run.go("oo").player(), (25, 19));
}

#[test]
fn a_power_pill_makes_the_chasers_edible_for_a_while() {
    let (mut edible, mut longest) = (0, 0);
    let run = played(&game(""), "timid", 3, |run| {
        edible =
            if find(&run.scene(), &["edible", "recovering"]).is_empty() { 0 } else { edible + 1 };
        longest = longest.max(edible);
    });
    assert!(run.log.contains(&"A power pill!".into()));
    assert!((44..90).contains(&longest), "{longest}");
}

#[test]
fn the_score_adds_up_and_gives_the_payoff() {
    let game = game("");
    let count = |run: &Run| ["pill", "power"].map(|art| find(&run.scene(), &[art]).len() as u32);
    let [pills, powers] = count(&Run::new(&game, 0));
    for seed in 0..10 {
        let run = played(&game, "hunter", seed, |_| {});
        let bounty =
            |line: &String| line.split_once(": ")?.1.split('.').next()?.parse::<u32>().ok();
        let [pills_left, powers_left] = count(&run);
        let score = 10 * (pills - pills_left)
            + 50 * (powers - powers_left)
            + run.log.iter().filter_map(bounty).sum::<u32>();
        assert_eq!(run.scene().status, format!("Score {score}"));
        assert_eq!(run.world.payoff(YOU), score as f32 / (10 * pills + 1050 * powers) as f32);
    }
}

#[test]
fn one_who_stands_still_is_caught_three_times_and_waited_for_after_each() {
    let (mut run, mut waits) = (Run::new(&game(""), 0), 0);
    while !run.is_over() {
        if run.scene().waits {
            waits += 1;
            assert_eq!(run.player(), (12, 21));
        }
        run.go("o");
    }
    assert_eq!((waits, run.log.iter().filter(|line| line.contains("caught")).count()), (3, 3));
}

#[test]
fn in_corridors_only_chasers_in_line_are_shown() {
    let (game, mut counts) = (game("sight: corridors"), [0; 2]);
    played(&game, "timid", 1, |run| {
        let (seen, (x, y)) = (find(&run.scene(), &CHASERS), run.player());
        let is_at_den = |&(x, y): &(u16, u16)| (9..17).contains(&x) && (y == 11 || y == 13);
        assert!(seen.iter().all(|tile| tile.0 == x || tile.1 == y || is_at_den(tile)));
        let all = find(&game.reveal(&run.history, YOU), &CHASERS);
        assert!(seen.iter().all(|tile| all.contains(tile)));
        assert!(
            all.iter()
                .all(|tile| tile.0.abs_diff(x) + tile.1.abs_diff(y) > 1 || seen.contains(tile))
        );
        counts = [counts[0] + seen.len(), counts[1] + all.len()];
    });
    assert!(0 < counts[0] && 2 * counts[0] < counts[1], "{counts:?}");
}

#[test]
fn mistakes_are_named() {
    for (options, cause) in
        [("layout: gardn", "garden"), ("sight: some", "corridors"), ("tick_ms: 0", "30")]
    {
        let error = registry().game(&format!("maze({options})").parse().unwrap()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let view = game("").view(YOU);
    assert_eq!(view.interpret("LEFT"), Ok(Action(3)));
    assert!(view.interpret("lefft").unwrap_err().contains("`left`"));
}

#[test]
fn it_passes_the_check_with_either_sight() {
    for (spec, has_twins) in [("maze", false), ("maze(sight: corridors, layout: cellar)", true)] {
        let check = GameCheck::new(&registry(), &spec.parse().unwrap(), Seed(1)).unwrap();
        let report = check.run(10).unwrap_or_else(|failure| panic!("{failure}"));
        assert_eq!((report.twins > 0, report.turns_failed), (has_twins, 0));
    }
}

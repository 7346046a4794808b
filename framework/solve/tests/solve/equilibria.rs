//! Sizes, values and convergence. The figures for the classics are OpenSpiel's.

use std::time::Instant;

use bluffkit_solve::{Ending, Method, Resources, Strategy, Tree, restricted_responses, solve};

use crate::games::Ring;
use crate::{Machine, assert_near, classic, compiled, settings, solved, toy};

#[test]
fn sizes_and_the_uniform_policys_exploitability_are_the_known_ones() {
    for (spec, histories, info_sets, exploitability) in [
        ("kuhn", 58, 12, 0.458333),
        ("leduc", 9457, 936, 2.373611),
        ("one-die(faces: 4)", 8181, 1024, 0.655060),
        ("one-die", 294_883, 24_576, 0.780744),
        ("goofspiel(cards: 4)", 1077, 162, 0.708333),
        ("goofspiel", 26_931, 2124, 0.775),
    ] {
        let tree = compiled(&classic(spec));
        assert_eq!((tree.histories(), tree.info_sets()), (histories, info_sets), "{spec}");
        let worth = Strategy::uniform(&tree).worth(&tree, &Resources::default()).unwrap();
        assert_near(worth.exploitability(), exploitability, 5e-7);
    }
}

#[test]
fn every_method_finds_the_known_values() {
    for (spec, value) in
        [("kuhn", -1.0 / 18.0), ("leduc", -0.0856), ("one-die(faces: 4)", 0.0625), ("rps", 0.0)]
    {
        for method in Method::ALL {
            let target = if method == Method::MonteCarlo { 0.1 } else { 2e-4 };
            let worth =
                solved(&classic(spec), &settings(method, Some(target), Some(200_000))).worth;
            assert!(worth.exploitability() <= target * 1.001, "{spec} by {method:?}: {worth:?}");
            assert_near(worth.values[0], value, 2.0 * target);
        }
    }
}

#[test]
fn sampling_converges_for_two_seats_and_for_three() {
    for spec in ["kuhn", "kuhn(seats: 3)"] {
        let after = |iterations| {
            solved(&toy(spec), &settings(Method::MonteCarlo, None, Some(iterations)))
                .worth
                .exploitability()
        };
        assert!(after(40_000) < 0.003 && after(40) > 0.01, "{spec}: {}", after(40_000));
    }
}

#[test]
fn three_seats_reach_a_low_nash_conv_that_an_unsolved_game_lacks() {
    let game = toy("kuhn(seats: 3)");
    let found = solved(&game, &Default::default());
    assert!(!found.tree.is_two_seat_zero_sum() && found.worth.nash_conv() < 1e-4);
    let uniform = Strategy::uniform(&found.tree).worth(&found.tree, &Resources::default()).unwrap();
    assert!(uniform.nash_conv() > 0.1);
}

#[test]
fn a_seat_that_moves_second_in_a_simultaneous_turn_cannot_peek() {
    for spec in ["pennies", "pennies(first: 1)"] {
        assert_near(solved(&toy(spec), &Default::default()).worth.values[0], 0.5, 1e-4);
    }
}

#[test]
fn threads_change_no_bit_of_a_solution() {
    let (game, machine) = (classic("one-die"), Machine(Instant::now()));
    let [one, three] = [1, 3].map(|threads| {
        let found = solve(
            &game,
            &settings(Method::Auto, None, Some(30)),
            None,
            &Resources::new(&machine, threads),
        );
        found.unwrap().table()
    });
    assert!(one == three);
}

#[test]
fn merging_states_and_walking_without_memory_change_no_figure() {
    let machine = Machine(Instant::now());
    let mut figures = Vec::new();
    for (merges, keeps_endings) in [(false, true), (true, true), (false, false), (true, false)] {
        let game = Ring { cells: 6, merges, is_open: false }.game();
        let mut resources = Resources::new(&machine, 2);
        resources.memory = if keeps_endings { 1 << 30 } else { 6 << 20 };
        let tree = Tree::for_measuring(&game, &resources).unwrap();
        let lopsided = Strategy::from_fn(&tree, |_, key, actions| {
            actions.iter().map(|action| ((key.0 >> action.0) % 3) as f64).collect()
        });
        assert_eq!(lopsided.appraise(&tree).is_some(), keeps_endings, "{}", tree.histories());
        let worth = lopsided.worth(&tree, &resources).unwrap();
        figures.push([
            tree.histories() as f64,
            tree.info_sets() as f64,
            worth.values[0],
            worth.best_responses[0],
            worth.best_responses[1],
        ]);
    }
    for other in &figures[1..] {
        other
            .iter()
            .zip(figures[0])
            .for_each(|(&found, expected)| assert_near(found, expected, 1e-12));
    }
}

#[test]
fn after_trembles_no_win_is_passed_up() {
    let game = Ring { cells: 7, merges: false, is_open: true }.game();
    let worst_loss = |trembles| {
        let mut settings = settings(Method::Auto, Some(1e-4), None);
        settings.trembles = trembles;
        let found = solved(&game, &settings);
        let situations = found.strategy.appraise(&found.tree).unwrap().situations(usize::MAX);
        let losses = situations.iter().map(|situation| {
            let best = situation.choices.iter().map(|choice| choice.value).fold(0.0, f64::max);
            best - situation
                .choices
                .iter()
                .map(|choice| choice.probability * choice.value)
                .sum::<f64>()
        });
        losses.fold(0.0, f64::max)
    };
    assert!(
        worst_loss(100) < 0.01 && worst_loss(0) > 0.05,
        "{} {}",
        worst_loss(100),
        worst_loss(0)
    );
}

#[test]
fn a_stalled_method_is_overtaken() {
    let goal = |method| settings(method, Some(1e-5), Some(9000));
    let run =
        |method| solve(&classic("one-die"), &goal(method), None, &Resources::default()).unwrap();
    let auto = run(Method::Auto);
    assert_eq!((auto.ending, auto.method()), (Ending::Target, Method::Discounted));
}

#[test]
fn more_trust_wins_more_and_risks_more_from_an_equilibrium_to_a_best_response() {
    let tree = compiled(&classic("leduc"));
    let (trusts, goal) = ([0.0, 0.2, 0.6, 1.0], settings(Method::Auto, Some(1e-3), None));
    let responses = restricted_responses(
        &tree,
        &Strategy::uniform(&tree),
        &trusts,
        &goal,
        &Resources::default(),
    );
    let trades = Vec::from_iter(responses.unwrap().iter().map(|response| response.trade));
    assert!(
        trades.is_sorted_by(|a, b| a.winnings < b.winnings && a.exploitability < b.exploitability),
        "{trades:?}"
    );
    assert!(trades[0].exploitability < 3e-3);
    assert_near(trades[3].winnings, 2.373611, 3e-3);
    // Each is the best of all for its own blend of the two.
    for (own, other) in trades.iter().flat_map(|own| trades.iter().map(move |other| (own, other))) {
        let blend = |of: &bluffkit_solve::Trade| {
            own.trust * of.winnings - (1.0 - own.trust) * of.exploitability
        };
        assert!(blend(own) > blend(other) - 3e-3, "{own:?} {other:?}");
    }
}

#[test]
fn a_run_that_ends_among_its_trembles_keeps_what_they_found() {
    let mut goal = settings(Method::Auto, None, Some(100));
    goal.trembles = 100;
    assert!(solved(&classic("kuhn"), &goal).worth.exploitability() < 0.1);
}

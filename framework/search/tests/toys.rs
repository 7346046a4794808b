//! The search, on games whose values are known.

use bluffkit_core::profiling::{Belief, Evidence, Label, Labellings, Reading};
use bluffkit_core::records::Step;
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed};
use bluffkit_search::{Ismcts, Settings};

fn game(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_toys::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

fn search_after(game: &Ruleset, steps: &str, seat: Seat) -> Ismcts {
    seeded_search(game, steps, seat, Seed(1))
}

fn seeded_search(game: &Ruleset, steps: &str, seat: Seat, seed: Seed) -> Ismcts {
    let mut referee = Referee::new(game, Seed(0));
    for action in steps.split_whitespace() {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    let mut search = Ismcts::new(game, seat, Settings::default(), seed);
    referee.news(seat).iter().for_each(|percept| search.observe(percept).unwrap());
    search
}

#[test]
fn matching_pennies_is_worth_a_half_whichever_seat_commits_first() {
    for (spec, steps, seat) in [
        ("pennies", "", 0),
        ("pennies", "", 1),
        ("pennies(first: 0)", "", 0),
        ("pennies(first: 0)", "heads", 1),
        ("pennies(first: 1)", "", 1),
        ("pennies(first: 1)", "tails", 0),
    ] {
        for seed in 0..10 {
            let mut search = seeded_search(&game(spec), steps, Seat(seat), Seed(seed));
            search.simulate(10_000);
            let value: f64 = search.candidates().iter().map(|c| c.value * c.support / 1e4).sum();
            assert!(
                (value - 0.5).abs() < 0.03,
                "{spec} {seat}: a coin that is seen leaves 0, not {value}"
            );
        }
    }
}

#[test]
fn the_belief_decides_whether_to_call() {
    let game = game("kuhn");
    for (card, answer) in [(0, "bet"), (2, "pass")] {
        let mut search = search_after(&game, "J Q bet", Seat(1));
        let mut only = Labellings::new(1);
        only.push(&[Label(card)]);
        let (evidence, reading) =
            (Evidence::blank(1, 0, vec![None; 3]), Reading::Labellings(only, vec![0.0]));
        search
            .believe(Seat(0), &Belief::new(&evidence, &reading, 1.0, &mut Seed(0).rng()).unwrap());
        search.simulate(500);
        assert_eq!(game.name(Seat(1).into(), search.best().unwrap()), answer);
    }
}

#[test]
fn splitting_the_simulations_changes_nothing() {
    let game = game("kuhn(seats: 3)");
    let [mut whole, mut split] = [(); 2].map(|()| search_after(&game, "Q J A", Seat(0)));
    whole.simulate(1000);
    [1, 499, 500].into_iter().for_each(|count| split.simulate(count));
    assert_eq!(whole.candidates(), split.candidates());
}

#[test]
fn what_was_learnt_about_the_next_move_is_kept() {
    let game = game("pig");
    let mut search = search_after(&game, "", Seat(0));
    search.simulate(1000);
    let mut referee = Referee::new(&game, Seed(0));
    for (seat, action) in [(Some(Seat(0)), "roll"), (None, "point")] {
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    referee.news(Seat(0)).iter().for_each(|percept| search.observe(percept).unwrap());
    search.simulate(1);
    assert!(search.candidates().iter().map(|candidate| candidate.support).sum::<f64>() > 500.0);
}

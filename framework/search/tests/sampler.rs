//! The sampler for games that have none.

use std::collections::BTreeMap;

use bluffkit_core::game::{InfoKey, World, random_history};
use bluffkit_core::records::Step;
use bluffkit_core::{Action, Mover, Referee, Registry, Ruleset, Seat, Seed};
use bluffkit_search::{Deal, Dealer, Ismcts, Settings};

fn game(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_toys::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

fn percepts(game: &Ruleset, steps: &str, seat: Seat) -> Vec<Vec<u8>> {
    let mut referee = Referee::new(game, Seed(0));
    for action in steps.split_whitespace() {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    referee.news(seat).to_vec()
}

/// What a seat would be told for each of its actions.
fn answers(world: &dyn World, seat: Seat) -> Vec<Vec<u8>> {
    let mut actions = Vec::new();
    world.actions(seat.into(), &mut actions);
    let answer = |action| {
        let mut told = Vec::new();
        world.fork().apply(seat.into(), action, &mut |to, percept| {
            told.extend(percept.iter().filter(|_| to == seat));
        });
        told
    };
    actions.into_iter().map(answer).collect()
}

#[test]
fn the_worlds_that_fit_come_in_proportion() {
    let (game, mut rng) = (game("lockers"), Seed(1).rng());
    for (steps, worlds) in [("a b", 3), ("a b b", 1), ("a a c", 3)] {
        let (mut dealer, mut counts) = (Dealer::new(&game, Seat(0)), BTreeMap::new());
        percepts(&game, steps, Seat(0)).iter().for_each(|told| dealer.observe(told).unwrap());
        for _ in 0..3000 {
            if let Some(Deal { world, .. }) = dealer.deal(&mut rng) {
                *counts.entry(answers(world, Seat(0))).or_insert(0usize) += 1;
            }
        }
        assert_eq!(counts.len(), worlds, "{steps}");
        assert!(counts.values().all(|count| count.abs_diff(3000 / worlds) < 200), "{counts:?}");
    }
}

#[test]
fn a_filter_that_has_run_dry_repairs_itself() {
    let (game, first_seat) = (game("fleet"), Mover::Seat(Seat(0)));
    let (mut turns, mut failures) = (0, 0);
    for seed in (0..20).map(Seed) {
        let (mut referee, mut rng) = (Referee::new(&game, seed), seed.rng());
        let (mut dealer, mut legal) = (Dealer::new(&game, Seat(0)), Vec::<Action>::new());
        referee.roll();
        while referee.turn().awaits(first_seat) {
            // It stops at its first world, so the next turn has one ancestor, which is often wrong.
            let found = (0..2000).any(|_| dealer.deal(&mut rng).is_some());
            (turns, failures) = (turns + 1, failures + u32::from(!found));
            dealer.view().legal(&mut legal);
            referee.play(first_seat, rng.pick(&legal).unwrap(), 0).unwrap();
            referee.news(Seat(0)).iter().for_each(|told| dealer.observe(told).unwrap());
        }
    }
    assert!(turns > 500 && failures * 50 < turns, "{failures} of {turns}");
}

#[test]
fn a_hand_that_is_told_all_at_once_is_found_a_card_at_a_time() {
    let game = game("vault(open: true)");
    let finds = |&seed: &u64| {
        let (mut dealer, mut rng) = (Dealer::new(&game, Seat(0)), Seed(seed).rng());
        dealer.observe(&percepts(&game, "3 7 0 5", Seat(0))[0]).unwrap();
        (0..300).any(|_| dealer.deal(&mut rng).is_some())
    };
    // One hand in 4,096 fits, so guessing would find it about 3 times in 40.
    assert!((0..40).filter(finds).count() > 32);
}

#[test]
fn with_no_exact_world_the_search_says_so_and_searches_the_nearest() {
    let game = game("vault");
    let mut search = Ismcts::new(&game, Seat(0), Settings::default(), Seed(1));
    percepts(&game, "1 2 3 4", Seat(0)).iter().for_each(|told| search.observe(told).unwrap());
    assert!(!search.is_blind());
    search.simulate(100);
    assert!(search.is_blind());
    assert_eq!(search.candidates().iter().map(|tried| tried.support).sum::<f64>(), 100.0);
    assert!(search.best().is_some_and(|action| action.0 < 2));
}

#[test]
fn a_deal_gives_each_seat_a_key_that_follows_its_own_card_alone() {
    let game = Registry::with(&[bluffkit_toys::register])
        .unwrap()
        .game(&"kuhn(seats: 3)".parse().unwrap())
        .unwrap();
    let (mut referee, mut dealer) = (Referee::new(&game, Seed(1)), Dealer::new(&game, Seat(0)));
    referee.roll();
    let mut own_key = InfoKey::start(Seat(0));
    for percept in referee.news(Seat(0)) {
        dealer.observe(percept).unwrap();
        own_key = own_key.after(percept);
    }
    let (mut rng, mut keys_by_card) = (Seed(2).rng(), BTreeMap::new());
    for _ in 0..100 {
        let (Deal { world, keys, .. }, mut card) = (dealer.deal(&mut rng).unwrap(), Vec::new());
        world.labels(Seat(1), &mut card);
        assert_eq!(keys[0], own_key);
        assert_eq!(*keys_by_card.entry(card[0].0).or_insert(keys[1]), keys[1]);
    }
    assert_eq!(std::collections::BTreeSet::from_iter(keys_by_card.into_values()).len(), 3);
}

/// Follows one seat through random games, and returns its turns and those with no exact world in
/// `deals` tries. Every world that is found must give the seat its true actions.
fn blind_turns(spec: &str, games: u64, deals: usize) -> (u32, u32) {
    let (game, mut turns, mut blind) = (game(spec), 0, 0);
    let (mut true_actions, mut dealt_actions) = (Vec::new(), Vec::new());
    for seed in (0..games).map(Seed) {
        let (seat, mut rng) = (Seat(1), seed.rng());
        let (mut world, mut dealer) = (game.start(), Dealer::new(&game, seat));
        for (by, action) in random_history(&*game, 200, &mut rng) {
            if by == seat.into() {
                world.actions(by, &mut true_actions);
                let mut found = 0;
                for _ in 0..deals {
                    let Some(deal) = dealer.deal(&mut rng) else { continue };
                    deal.world.actions(by, &mut dealt_actions);
                    assert_eq!(dealt_actions, true_actions, "{spec}");
                    found += 1;
                    if found == 100 {
                        break;
                    }
                }
                (turns, blind) = (turns + 1, blind + u32::from(found == 0));
            }
            world.apply(by, action, &mut |to, percept| {
                if to == seat {
                    dealer.observe(percept).unwrap();
                }
            });
        }
    }
    (turns, blind)
}

#[test]
fn cards_and_tiles_that_chance_deals_are_found_without_a_sampler() {
    let whists = ["whist", "whist(told: list)", "whist(told: bits)", "whist(outcome: seated)"];
    for spec in whists.into_iter().chain(["dominoes", "eights", "rummy"]) {
        let (turns, blind) = blind_turns(spec, 4, 1000);
        assert!(turns >= 20 && blind * 20 <= turns, "{spec}: {blind} of {turns}");
    }
}

#[test]
fn an_unseen_card_is_as_likely_with_one_seat_as_with_another() {
    let (game, seat, mut rng) = (game("whist"), Seat(0), Seed(1).rng());
    // North has the clubs, and must lead. Every other card is anywhere.
    let deal = (0..52).map(|at| (at % 4 * 13 + at / 4).to_string());
    let told = percepts(&game, &Vec::from_iter(deal).join(" "), seat);
    let (mut held, mut deals, mut actions) = ([0; 52], 0, Vec::new());
    for _ in 0..60 {
        let mut dealer = Dealer::new(&game, seat);
        told.iter().for_each(|percept| dealer.observe(percept).unwrap());
        for _ in 0..500 {
            let Some(Deal { world, .. }) = dealer.deal(&mut rng) else { continue };
            world.actions(Seat(2).into(), &mut actions);
            actions.iter().for_each(|card| held[card.0 as usize] += 1);
            deals += 1;
        }
    }
    let shares = held.map(|count| f64::from(count) / f64::from(deals));
    assert!(shares[..13].iter().all(|&share| share == 0.0));
    assert!(shares[13..].iter().all(|share| (share - 1.0 / 3.0).abs() < 0.12), "{shares:?}");
}

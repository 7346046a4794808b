//! The sampler for games that have none.

use std::collections::BTreeMap;

use bluffkit_core::game::InfoKey;
use bluffkit_core::game::World;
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
fn with_no_world_the_search_says_so_and_still_has_a_legal_action() {
    let game = game("vault");
    let mut search = Ismcts::new(&game, Seat(0), Settings::default(), Seed(1));
    percepts(&game, "1 2 3 4", Seat(0)).iter().for_each(|told| search.observe(told).unwrap());
    assert!(!search.is_blind());
    search.simulate(100);
    assert!(search.is_blind());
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
        let (Deal { world, keys }, mut card) = (dealer.deal(&mut rng).unwrap(), Vec::new());
        world.labels(Seat(1), &mut card);
        assert_eq!(keys[0], own_key);
        assert_eq!(*keys_by_card.entry(card[0].0).or_insert(keys[1]), keys[1]);
    }
    assert_eq!(std::collections::BTreeSet::from_iter(keys_by_card.into_values()).len(), 3);
}

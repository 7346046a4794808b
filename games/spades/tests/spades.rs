//! The rules, the scoring and the speed's promise.

use bluffkit_check::GameCheck;
use bluffkit_core::cards::{CardGame, CardSet, WithDeck};
use bluffkit_core::{Game, Mover, Registry, Seat, Seed};
use bluffkit_spades::{Move, Score, Spades, Table};

/// The table after a hand in which each seat has one whole suit, so East takes every trick.
fn after_a_hand(target: Option<i16>, bids: [u8; 4], scores: [Score; 2]) -> Table {
    let rules = WithDeck::new(Spades { target }).unwrap();
    let (mut state, mut actions) = (rules.start(), Vec::new());
    state.table.scores = scores;
    for card in CardSet::DECK {
        rules.advance(&mut state, Mover::Chance, rules.outcome(card).unwrap());
    }
    for (seat, bid) in (0..).map(Seat).zip(bids) {
        rules.advance(&mut state, seat.into(), WithDeck::<Spades>::action(Move::Bid(bid)));
    }
    for _ in 0..52 {
        let by = rules.turn(&state).mover().unwrap();
        actions.clear();
        rules.actions(&state, by, &mut actions);
        rules.advance(&mut state, by, actions[0]);
    }
    state.table
}

#[test]
fn contracts_nils_and_bags_are_scored() {
    let points =
        |bids| after_a_hand(None, bids, Default::default()).scores.map(|s| (s.points, s.bags));
    assert_eq!(points([2, 1, 3, 9]), [(-50, 0), (103, 3)]);
    assert_eq!(points([0, 0, 1, 13]), [(90, 0), (230, 0)]);
    assert_eq!(points([0, 1, 0, 0]), [(200, 0), (10 + 12 - 100 - 100, 2)]);
}

#[test]
fn bags_carry_over_and_the_game_ends_at_its_target_or_its_floor() {
    let at = |points, bags| Score { points, bags, gain: 0 };
    let table = after_a_hand(Some(500), [1, 1, 1, 9], [at(0, 0), at(407, 7)]);
    assert_eq!((table.scores[1].points, table.scores[1].bags, table.is_over), (410, 0, false));
    assert_eq!(
        Spades { target: Some(500) }.turn(&table),
        Some(Seat(1)),
        "the next seat bids first"
    );
    assert!(after_a_hand(Some(500), [1, 1, 1, 9], [at(0, 0), at(400, 0)]).is_over);
    assert!(after_a_hand(Some(500), [1, 1, 1, 9], [at(-180, 0), at(0, 0)]).is_over);
}

#[test]
fn it_passes_the_checks_and_leaks_nothing() {
    let registry = Registry::with(&[bluffkit_spades::register]).unwrap();
    for spec in ["spades(target: None)", "spades(target: 100)"] {
        let check = GameCheck::new(&registry, &spec.parse().unwrap(), Seed(1)).unwrap();
        assert!(check.run(6).unwrap().twins > 0);
    }
}

#[test]
fn a_playout_allocates_nothing() {
    let game =
        Registry::with(&[bluffkit_spades::register]).unwrap().game(&"spades".parse().unwrap());
    let (mut world, mut rng) = (game.unwrap().start(), Seed(1).rng());
    let allocations = allocation_counter::measure(|| {
        for _ in 0..20 {
            world.restart();
            assert!(world.playout(&mut rng) >= 108);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

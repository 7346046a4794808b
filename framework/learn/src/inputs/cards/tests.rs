use bluffkit_core::{Action, Mover, Registry, Ruleset, Seat, Seed};

use super::{Cards, Pack};
use crate::inputs::{AutoEncoder, Playthrough, Survey};

fn game(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_toys::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

fn suit_sizes(pack: &Pack) -> Vec<u32> {
    pack.suits.iter().map(|suit| suit.count_ones()).collect()
}

#[test]
fn four_suits_of_thirteen_are_found_however_a_hand_is_told() {
    for spec in ["whist", "whist(told: bits)", "whist(told: list, outcome: place)", "deck-whist"] {
        let pack = Survey::of(&game(spec)).vocabulary.pack.expect(spec);
        assert_eq!((suit_sizes(&pack), pack.deal), (vec![13; 4], None), "{spec}");
    }
}

#[test]
fn a_game_with_no_hand_to_play_out_has_no_cards() {
    for spec in ["kuhn", "fleet", "lockers", "pennies"] {
        assert_eq!(Survey::of(&game(spec)).vocabulary.pack, None, "{spec}");
    }
}

#[test]
fn the_tally_has_the_true_cards_and_starts_again_with_a_deal_that_is_not_announced() {
    let (game, rng) = (game("whist(deals: 3)"), &mut Seed(1).rng());
    let vocabulary = Survey::of(&game).vocabulary;
    let pack = vocabulary.pack.clone().unwrap();
    let mut play = Playthrough::new(AutoEncoder::new(&game, vocabulary.into()), 1000);
    let set_of = |action: Action| -> Cards { 1 << pack.card_of(action).unwrap() };
    let (mut steps, mut given, mut played) = (0, 0, 0);
    while let Some(by) = play.mover() {
        let action = play.world.random_action(by, rng);
        play.apply(by, action, |_, _| {});
        if steps % 104 == 0 {
            (given, played) = (0, 0);
        }
        match by {
            Mover::Chance if steps % 4 == 0 => given |= set_of(action),
            Mover::Chance => {}
            Mover::Seat(_) => played |= set_of(action),
        }
        let tally = &play.memories[Seat(0).index()].tally;
        assert_eq!((tally.given, tally.played), (given, played), "after {steps} steps");
        steps += 1;
    }
    assert_eq!(steps, 3 * 104);
}

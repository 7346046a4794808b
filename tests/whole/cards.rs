//! Cards, and the zones and controls that are derived for them.

#![allow(unexpected_cfgs, unreachable_pub, reason = "the module is the root of a plugin crate")]

#[path = "../../apps/cli/templates/cards.rs"]
mod bidding;

use bluffkit_core::cards::{Card, CardSet, Rank, Suit, Trick};
use bluffkit_core::game::Perspective;
use bluffkit_core::records::Step;
use bluffkit_core::scene::{Amounts, Answer, Mark, Pick, Scene};
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed, Wire};

fn cards(names: &str) -> CardSet {
    names.split(' ').map(|name| name.parse::<Card>().unwrap()).collect()
}

#[test]
fn a_card_reads_as_it_is_written_or_shown() {
    for card in CardSet::DECK {
        assert_eq!(Card::new(card.rank(), card.suit()), card);
        assert_eq!(
            [format!("{card:?}").to_lowercase().parse(), card.to_string().parse()],
            [Ok(card), Ok(card)]
        );
        assert_eq!(Card::decode(&card.to_wire()), Ok(card));
    }
    assert_eq!("th".parse(), Ok(Card::new(Rank::Ten, Suit::Hearts)));
    assert!(["1H", "QX", "", "Q"].iter().all(|text| text.parse::<Card>().is_err()));
    assert!(Card::decode(&[52]).is_err());
    assert_eq!(CardSet::DECK.of_rank(Rank::Ace) - cards("AC AD"), cards("AH AS"));
}

#[test]
fn a_trick_goes_to_the_highest_trump_or_else_the_highest_card_of_its_suit() {
    let mut trick = Trick::new(Seat(2), 4);
    trick.play("5H".parse().unwrap());
    assert_eq!(
        [cards("2H AS"), cards("2C AS")].map(|hand| trick.playable(hand)),
        [cards("2H"), cards("2C AS")]
    );
    ["AS", "9H", "2C"].iter().for_each(|name| trick.play(name.parse().unwrap()));
    let winners = [None, Some(Suit::Clubs), Some(Suit::Spades), Some(Suit::Diamonds)]
        .map(|trumps| trick.winner(trumps).0);
    assert!(trick.is_complete() && winners == [0, 1, 3, 0]);
}

/// North's view after the deal and some further steps. North has 2C 3C 4C 5C 6C QS AS.
fn north_after(steps: &[&str]) -> (Ruleset, Box<dyn Perspective>) {
    let registry = Registry::with(&[bidding::register]).unwrap();
    let game = registry.game(&registry.first_game()).unwrap();
    let (mut referee, mut view) = (Referee::new(&game, Seed(0)), game.view(Seat(0)));
    let deal = "2c 3c 4c 5c 6c qs as 2d 3d 4d 5d 6d 7d 8d".split(' ').map(String::from);
    for action in deal.chain(steps.iter().map(|&step| step.into())) {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action, ms: 0 }).unwrap();
    }
    referee.news(Seat(0)).iter().for_each(|percept| view.observe(percept).unwrap());
    (game, view)
}

fn shown(view: &dyn Perspective, picks: &[Pick]) -> Scene {
    view.scene(picks).into_scene().unwrap()
}

fn pick(view: &dyn Perspective, name: &str) -> Pick {
    Pick::Place(shown(view, &[]).places.iter().position(|place| place.name == name).unwrap() as u16)
}

#[test]
fn several_cards_are_picked_in_any_order_put_back_and_confirmed() {
    let (_, view) = north_after(&[]);
    let [two, queen, ace] = ["2C", "QS", "AS"].map(|name| pick(&*view, name));
    let scene = shown(&*view, &[ace, queen, ace, two]);
    let selected = scene.places.iter().filter(|place| place.mark == Some(Mark::Selected));
    assert_eq!(Vec::from_iter(selected.map(|place| &*place.name)), ["2C", "QS"]);
    assert_eq!(Vec::from_iter(scene.buttons.iter().map(|button| &*button.label)), ["Discard"]);
    let confirmed = view.scene(&[queen, two, Pick::Button(scene.buttons[0].id)]);
    assert_eq!(confirmed, Answer::Play(view.interpret("discard QS 2C").unwrap()));
    assert!(matches!(view.scene(&[queen, two, ace]), Answer::Illegal(_)));
    assert_eq!(shown(&*view, &[ace, ace]), shown(&*view, &[]));
}

#[test]
fn a_run_of_bids_is_one_control() {
    let (_, view) = north_after(&["discard 2c 3c"]);
    let [control] = &shown(&*view, &[]).buttons[..] else { panic!() };
    assert_eq!(
        (&*control.label, control.amounts),
        ("Bid", Some(Amounts { least: 0, step: 1, count: 6 }))
    );
    assert_eq!(
        view.scene(&[Pick::Button(control.id + 4)]),
        Answer::Play(view.interpret("bid 4").unwrap())
    );
}

#[test]
fn one_card_is_played_at_once_and_the_table_reads_as_text() {
    let (game, view) =
        north_after(&["discard 2c 3c", "bid 2", "discard 2d 3d", "bid 0", "play as", "play 4d"]);
    assert_eq!(view.scene(&[pick(&*view, "QS")]), Answer::Play(view.interpret("play qs").unwrap()));
    assert!(matches!(view.scene(&[pick(&*view, "AS")]), Answer::Illegal(_)));
    assert_eq!(
        shown(&*view, &[]).to_text(game.info(), &[]),
        "South, bid 0, won 0: ▒ (4 in all)\nLast trick: A♠ (North) 4♦ (South)\nNorth, bid 2, won 1: 4♣ 5♣ 6♣ Q♠\n"
    );
}

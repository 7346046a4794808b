//! A card game to start from. Each seat gets seven cards, puts two of them aside, and bids how many
//! of the five tricks it will take. Whoever comes nearer wins.
//!
//! Everyone sees the `Table`. The cards are in the `Deck`, which knows who sees each pile, so a secret
//! is kept by leaving it there. bluffkit's `docs/cards.md` goes through a game like this one.

use bluffkit_core::cards::{self, Card, CardGame, CardSet, Deck, Pile, Sight, Trick};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::scene::Scene;
use bluffkit_core::{PartError, Registry, Seat};
use serde::{Deserialize, Serialize};

const NAME: &str = "PART_NAME";
const SEATS: [&str; 2] = ["North", "South"];
const TRICKS: u8 = 5;
const HAND: usize = TRICKS as usize + 2;

#[derive(Clone)]
struct Rules;

/// What everyone sees. Each list is by seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    bids: [Option<u8>; 2],
    tricks_won: [u8; 2],
    trick: Trick,
    last_trick: Trick,
}

/// What a seat does. People pick the cards that a move names, or type `play qs`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Discard(Card, Card),
    Bid(u8),
    Play(Card),
}

impl CardGame for Rules {
    type Card = Card;
    type Table = Table;
    type Move = Move;

    fn info(&self) -> Info {
        let mut info = Info::new(NAME, &SEATS);
        info.rules_text = "Put two cards aside, and bid how many of the five tricks you will \
            take. Follow suit if you can. Whoever comes nearer to their bid wins."
            .into();
        // For partnerships, add `.with_teams([[0, 2], [1, 3]])`.
        info.structure = Some(Structure::zero_sum());
        info.art = cards::art();
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        CardSet::DECK
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        deck.deal(Pile::Hand(Seat(0)), HAND);
        deck.deal(Pile::Hand(Seat(1)), HAND);
        let trick = Trick::new(Seat(0), 2);
        Table { bids: [None; 2], tricks_won: [0; 2], trick, last_trick: trick }
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        match table.bids.iter().position(Option::is_none) {
            Some(bidder) => Some(Seat(bidder as u8)),
            None if table.tricks_won[0] + table.tricks_won[1] == TRICKS => None,
            None => Some(table.trick.to_play()),
        }
    }

    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Move> {
        let (hand, mut moves) = (sight.hand(), Vec::new());
        if hand.len() == HAND {
            for first in hand {
                let later = hand.into_iter().filter(|&second| second > first);
                moves.extend(later.map(|second| Move::Discard(first, second)));
            }
        } else if table.bids[sight.seat().index()].is_none() {
            moves.extend((0..=TRICKS).map(Move::Bid));
        } else {
            moves.extend(table.trick.playable(hand).into_iter().map(Move::Play));
        }
        moves
    }

    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, seat: Seat, chosen: Move) {
        match chosen {
            // The other seat sees neither pile, so it is told only that two cards were put aside.
            Move::Discard(first, second) => {
                deck.pass(first, Pile::Hand(seat), Pile::FaceDown(0));
                deck.pass(second, Pile::Hand(seat), Pile::FaceDown(0));
            }
            Move::Bid(tricks) => table.bids[seat.index()] = Some(tricks),
            Move::Play(card) => deck.play_to_trick(card, &mut table.trick),
        }
        if table.trick.is_complete() {
            let winner = table.trick.winner(None);
            table.tricks_won[winner.index()] += 1;
            table.last_trick = std::mem::replace(&mut table.trick, Trick::new(winner, 2));
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        let miss = |seat: Seat| {
            table.bids[seat.index()].unwrap_or(0).abs_diff(table.tricks_won[seat.index()])
        };
        match miss(seat).cmp(&miss(seat.next(2))) {
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 0.0,
        }
    }

    fn scene(&self, table: &Table, sight: &Sight<Card>) -> Scene {
        let mut scene = sight.hands();
        for (seat, zone) in scene.zones.iter_mut().enumerate() {
            if let Some(bid) = table.bids[seat] {
                zone.note = format!("bid {bid}, won {}", table.tricks_won[seat]);
            }
        }
        scene.add_trick("Trick", &table.trick, &SEATS);
        scene.add_trick("Last trick", &table.last_trick, &SEATS);
        if sight.hand().len() == HAND {
            scene.status = "Choose two cards to put aside.".into();
        }
        scene
    }
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_card_game(NAME, "Bid your tricks", Rules)
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

#[test]
fn the_rules_are_sound_and_leak_nothing() -> Result<(), Box<dyn std::error::Error>> {
    let (registry, seed) = (Registry::with(&[register])?, bluffkit_core::Seed(1));
    let report = bluffkit_check::GameCheck::new(&registry, &NAME.parse()?, seed)?.run(10)?;
    assert!(report.twins > 0, "leaks were not checked");
    Ok(())
}

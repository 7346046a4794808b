//! A card game to start from. Each seat gets seven cards, puts two of them aside, and bids how many
//! of the five tricks it will take. Whoever comes nearer wins.
//!
//! The referee keeps the `State`. A seat knows only its `View`, so keep a secret by leaving it out
//! of that. bluffkit's `docs/cards.md` goes through a game like this one.

use bluffkit_core::cards::{self, Card, CardSet, Trick};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::Scene;
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const NAME: &str = "PART_NAME";
const SEATS: [&str; 2] = ["North", "South"];
const TRICKS: u8 = 5;
const HAND: usize = TRICKS as usize + 2;

struct Rules;

/// The referee's truth.
#[derive(Clone)]
struct State {
    stock: CardSet,
    hands: [CardSet; 2],
    table: Table,
}

/// What everyone sees. Each list is by seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    held: [usize; 2],
    bids: [Option<u8>; 2],
    tricks_won: [u8; 2],
    trick: Trick,
    last_trick: Trick,
}

/// What one seat sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    hand: CardSet,
    table: Table,
}

/// What a seat or chance does. People pick the cards that a move names, or type `play qs`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Move {
    Deal(Card),
    Discard(Card, Card),
    Bid(u8),
    Play(Card),
}

impl SimpleGame for Rules {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new(NAME, &SEATS);
        info.rules_text = "Put two cards aside, and bid how many of the five tricks you will \
            take. Follow suit if you can. Whoever comes nearer to their bid wins."
            .into();
        // For partnerships, add `.with_teams([[0, 2], [1, 3]])`.
        info.structure = Some(Structure::zero_sum().with_chance());
        info.art = cards::art();
        info
    }

    fn start(&self) -> State {
        let trick = Trick::new(Seat(0), 2);
        let table =
            Table { held: [0; 2], bids: [None; 2], tricks_won: [0; 2], trick, last_trick: trick };
        State { stock: CardSet::DECK, hands: Default::default(), table }
    }

    fn turn(&self, State { stock, table, .. }: &State) -> Turn {
        match table.bids.iter().position(Option::is_none) {
            _ if stock.len() > 52 - 2 * HAND => Turn::Chance,
            Some(bidder) => Turn::of(Seat(bidder as u8)),
            None if table.held == [0, 0] => Turn::Over,
            None => Turn::of(table.trick.to_play()),
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, hand: state.hands[seat.index()], table: state.table }
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        state.stock.into_iter().map(Move::Deal)
    }

    fn moves(&self, View { seat, hand, table }: &View) -> impl IntoIterator<Item = Move> {
        let mut moves = Vec::new();
        if hand.len() == HAND {
            for first in *hand {
                let later = hand.into_iter().filter(|&second| second > first);
                moves.extend(later.map(|second| Move::Discard(first, second)));
            }
        } else if table.bids[seat.index()].is_none() {
            moves.extend((0..=TRICKS).map(Move::Bid));
        } else {
            moves.extend(table.trick.playable(*hand).into_iter().map(Move::Play));
        }
        moves
    }

    fn apply(&self, State { stock, hands, table }: &mut State, by: Mover, chosen: Move) {
        match chosen {
            Move::Deal(card) => {
                hands[stock.len() % 2].insert(card);
                stock.remove(card);
            }
            Move::Discard(first, second) => {
                hands[by.index()].remove(first);
                hands[by.index()].remove(second);
            }
            Move::Bid(tricks) => table.bids[by.index()] = Some(tricks),
            Move::Play(card) => {
                hands[by.index()].remove(card);
                table.trick.play(card);
            }
        }
        table.held = hands.map(CardSet::len);
        if table.trick.is_complete() {
            let winner = table.trick.winner(None);
            table.tricks_won[winner.index()] += 1;
            table.last_trick = std::mem::replace(&mut table.trick, Trick::new(winner, 2));
        }
    }

    fn payoff(&self, State { table, .. }: &State, seat: Seat) -> f32 {
        let miss = |seat: Seat| {
            table.bids[seat.index()].unwrap_or(0).abs_diff(table.tricks_won[seat.index()])
        };
        match miss(seat).cmp(&miss(seat.next(2))) {
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 0.0,
        }
    }

    fn scene(&self, View { seat: viewer, hand, table }: &View) -> Scene {
        let mut scene = Scene::default();
        for (seat, name) in (0..).map(Seat).zip(SEATS) {
            let zone = match seat == *viewer {
                true => scene.add_hand(seat, name, *hand),
                false => scene.add_hidden_hand(seat, name, table.held[seat.index()]),
            };
            if let Some(bid) = table.bids[seat.index()] {
                zone.note = format!("bid {bid}, won {}", table.tricks_won[seat.index()]);
            }
        }
        scene.add_trick("Trick", &table.trick, &SEATS);
        scene.add_trick("Last trick", &table.last_trick, &SEATS);
        if hand.len() == HAND {
            scene.status = "Choose two cards to put aside.".into();
        }
        scene
    }

    fn narrate(
        &self,
        before: &View,
        View { table, .. }: &View,
        _: Option<&Move>,
    ) -> Option<String> {
        if let Some(bidder) = (0..2).find(|&seat| table.bids[seat] != before.table.bids[seat]) {
            return Some(format!("{} bids {}.", SEATS[bidder], table.bids[bidder]?));
        }
        let (seat, card) = table.trick.plays().last().or(table.last_trick.plays().last())?;
        Some(format!("{} plays {card}.", SEATS[seat.index()]))
    }
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple(NAME, "Bid your tricks", |_| Ok(Rules)))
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

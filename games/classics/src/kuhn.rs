//! Kuhn poker: three cards, one each, and at most one bet.

use bluffkit_core::cards::{Card, Rank, Suit};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::Scene;
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::{SEATS, poker};

const RULES: &str = "The deck is a jack, a queen and a king. Each player puts 1 chip in the pot \
    and is dealt one card.\n\nIn turn, you may check or bet 1 chip. Against a bet, call or fold. \
    If nobody folds, the higher card takes the pot.";
const GUIDE: [&str; 2] = [
    "The higher card wins the pot. Bet with the king, and now and then bluff with the jack.",
    "They have bet. Call with the king, fold the jack, and mix it up with the queen.",
];
const DECK: [Card; 3] = [
    Card::new(Rank::Jack, Suit::Spades),
    Card::new(Rank::Queen, Suit::Spades),
    Card::new(Rank::King, Suit::Spades),
];

struct Kuhn;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Check,
    Bet,
    Fold,
    Call,
    Deal(Card),
}

/// The whole game. A seat's view is the same with the other's card left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    hands: [Option<Card>; 2],
    /// The chips that each seat has put in the pot.
    paid: [u8; 2],
    to_act: Seat,
    last_move: Option<Move>,
    is_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    table: Table,
}

impl Table {
    fn is_showdown(&self) -> bool {
        self.is_over && self.last_move != Some(Move::Fold)
    }

    /// The chips that a seat gains from a finished hand.
    fn gain(&self, seat: Seat) -> i8 {
        let (own, other) = (seat.index(), seat.next(2).index());
        let wins = if self.is_showdown() {
            self.hands[own] > self.hands[other]
        } else {
            self.paid[own] > self.paid[other]
        };
        if wins { self.paid[other] as i8 } else { -(self.paid[own] as i8) }
    }
}

impl SimpleGame for Kuhn {
    type State = Table;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Kuhn poker", &SEATS);
        info.rules_text = RULES.into();
        info.structure = Some(Structure::zero_sum().with_chance().with_stakes(-2.0..=2.0, "chips"));
        info.guide = GUIDE.map(String::from).into();
        info.emblem = ["JS", "QS", "KS"].map(String::from).into();
        info.art = poker::art(&DECK);
        info
    }

    fn start(&self) -> Table {
        Table { hands: [None; 2], paid: [1, 1], to_act: Seat(0), last_move: None, is_over: false }
    }

    fn turn(&self, table: &Table) -> Turn {
        if table.is_over {
            Turn::Over
        } else if table.hands[1].is_none() {
            Turn::Chance
        } else {
            Turn::of(table.to_act)
        }
    }

    fn view(&self, table: &Table, seat: Seat) -> View {
        let mut table = *table;
        if !table.is_showdown() {
            table.hands[seat.next(2).index()] = None;
        }
        View { seat, table }
    }

    fn outcomes(&self, table: &Table) -> impl IntoIterator<Item = Move> {
        DECK.into_iter().filter(|&card| table.hands[0] != Some(card)).map(Move::Deal)
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        let faces_bet = view.table.last_move == Some(Move::Bet);
        if faces_bet { [Move::Fold, Move::Call] } else { [Move::Check, Move::Bet] }
    }

    fn apply(&self, table: &mut Table, by: Mover, chosen: Move) {
        if let Move::Deal(card) = chosen {
            table.hands[usize::from(table.hands[0].is_some())] = Some(card);
            return;
        }
        table.paid[by.index()] += u8::from(matches!(chosen, Move::Bet | Move::Call));
        table.is_over = chosen != Move::Bet && table.last_move.is_some();
        table.last_move = Some(chosen);
        table.to_act = table.to_act.next(2);
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        f32::from(table.gain(seat) + 2) / 4.0
    }

    fn scene(&self, &View { seat, table }: &View) -> Scene {
        let mut scene = poker::scene(table.hands, table.paid);
        scene.tip = Some((table.last_move == Some(Move::Bet)).into());
        if table.is_over {
            let shown = poker::cards_from(seat, table.hands).filter(|_| table.is_showdown());
            scene.verdict = poker::verdict(table.gain(seat), shown);
        }
        scene
    }

    fn narrate(&self, _: &View, after: &View, own_move: Option<&Move>) -> Option<String> {
        let View { seat, table } = *after;
        let Some(last_move) = table.last_move else {
            return table.hands[seat.index()].map(|card| format!("You are dealt {card}."));
        };
        let who = if own_move.is_some() { "You" } else { "They" };
        let line = format!("{who} {}.", self.notation(&last_move));
        if !table.is_over {
            return Some(line);
        }
        let shown = table.hands[seat.next(2).index()];
        Some(format!("{line} {}", poker::ending(shown, table.gain(seat))))
    }

    fn reveal(&self, table: &Table, seat: Seat) -> View {
        View { seat, table: *table }
    }
}

/// Adds the game `kuhn`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::simple("kuhn", "Poker with three cards and one bet", |_| Ok(Kuhn));
    registry.add_game(part.signing_records())
}

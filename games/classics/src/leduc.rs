//! Leduc poker: six cards, one each and one shared, and two rounds of betting.

use std::cmp::Ordering;

use bluffkit_core::cards::{self, Card, Rank, Suit};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::{Arrangement, Scene, Zone};
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::{SEATS, poker};

const RULES: &str = "The deck is two jacks, two queens and two kings. Each player puts 1 chip in \
    the pot and is dealt one card. There is a round of betting, then a card is dealt face up as \
    the board, and there is a second round.\n\nFirst opens both rounds. A round allows one bet and \
    one raise, of 2 chips in the first round and 4 in the second.\n\nIf nobody folds, a card that \
    pairs the board takes the pot, or else the higher card does. Equal ranks split it.";
const GUIDE: [&str; 3] = [
    "A high card is worth a bet. Check to see the shared card for nothing.",
    "They have bet. Call to stay in, raise with a strong hand, or fold and lose what you put in.",
    "A card that pairs the board cannot be beaten. Otherwise the higher card wins.",
];
const DECK: [Card; 6] = [
    Card::new(Rank::Jack, Suit::Hearts),
    Card::new(Rank::Jack, Suit::Spades),
    Card::new(Rank::Queen, Suit::Hearts),
    Card::new(Rank::Queen, Suit::Spades),
    Card::new(Rank::King, Suit::Hearts),
    Card::new(Rank::King, Suit::Spades),
];
/// The ante, and a bet and a raise in each round.
const MOST_CHIPS: f32 = 13.0;

struct Leduc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Check,
    Bet,
    Fold,
    Call,
    Raise,
    Deal(Card),
}

/// The whole game. A seat's view is the same with the other's card left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    hands: [Option<Card>; 2],
    board: Option<Card>,
    /// The chips that each seat has put in the pot.
    paid: [u8; 2],
    to_act: Seat,
    /// The latest move of this round.
    last_move: Option<Move>,
    is_round_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    table: Table,
}

impl Table {
    fn is_folded(&self) -> bool {
        self.last_move == Some(Move::Fold)
    }

    fn is_showdown(&self) -> bool {
        self.is_round_over && self.board.is_some() && !self.is_folded()
    }

    fn is_over(&self) -> bool {
        self.is_folded() || self.is_showdown()
    }

    /// Whether a seat's card pairs the board, and then its rank.
    fn strength(&self, seat: usize) -> (bool, Option<Rank>) {
        let rank = self.hands[seat].map(Card::rank);
        (rank == self.board.map(Card::rank), rank)
    }

    /// The chips that a seat gains from a finished hand.
    fn gain(&self, seat: Seat) -> i8 {
        let (own, other) = (seat.index(), seat.next(2).index());
        let result = if self.is_folded() {
            self.paid[own].cmp(&self.paid[other])
        } else {
            self.strength(own).cmp(&self.strength(other))
        };
        match result {
            Ordering::Greater => self.paid[other] as i8,
            Ordering::Equal => 0,
            Ordering::Less => -(self.paid[own] as i8),
        }
    }

    fn deal(&mut self, card: Card) {
        match self.hands {
            [None, _] => self.hands[0] = Some(card),
            [_, None] => self.hands[1] = Some(card),
            _ => {
                self.board = Some(card);
                self.to_act = Seat(0);
                self.last_move = None;
                self.is_round_over = false;
            }
        }
    }
}

impl SimpleGame for Leduc {
    type State = Table;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Leduc poker", &SEATS);
        info.rules_text = RULES.into();
        let stakes = -MOST_CHIPS..=MOST_CHIPS;
        info.structure = Some(Structure::zero_sum().with_chance().with_stakes(stakes, "chips"));
        info.guide = GUIDE.map(String::from).into();
        info.emblem = ["KH", cards::BACK, "KS"].map(String::from).into();
        info.art = poker::art(&DECK);
        info
    }

    fn start(&self) -> Table {
        Table {
            hands: [None; 2],
            board: None,
            paid: [1, 1],
            to_act: Seat(0),
            last_move: None,
            is_round_over: false,
        }
    }

    fn turn(&self, table: &Table) -> Turn {
        if table.is_over() {
            Turn::Over
        } else if table.hands[1].is_none() || table.is_round_over {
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
        DECK.into_iter().filter(|&card| !table.hands.contains(&Some(card))).map(Move::Deal)
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        let moves: &[Move] = match view.table.last_move {
            Some(Move::Bet) => &[Move::Fold, Move::Call, Move::Raise],
            Some(Move::Raise) => &[Move::Fold, Move::Call],
            _ => &[Move::Check, Move::Bet],
        };
        moves.iter().copied()
    }

    fn apply(&self, table: &mut Table, by: Mover, chosen: Move) {
        let to_match = table.paid[0].max(table.paid[1]);
        let bet = if table.board.is_none() { 2 } else { 4 };
        match chosen {
            Move::Deal(card) => return table.deal(card),
            Move::Bet | Move::Raise => table.paid[by.index()] = to_match + bet,
            Move::Check | Move::Call => {
                table.paid[by.index()] = to_match;
                table.is_round_over = table.last_move.is_some();
            }
            Move::Fold => {}
        }
        table.last_move = Some(chosen);
        table.to_act = table.to_act.next(2);
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        (f32::from(table.gain(seat)) + MOST_CHIPS) / (2.0 * MOST_CHIPS)
    }

    fn scene(&self, &View { seat, table }: &View) -> Scene {
        let mut scene = poker::scene(table.hands, table.paid);
        scene.add_zone(Zone::new("Board", Arrangement::Row), table.board);
        scene.tip = Some(match table.last_move {
            Some(Move::Bet | Move::Raise) => 1,
            _ if table.board.is_some() => 2,
            _ => 0,
        });
        if table.is_over() {
            let shown = poker::cards_from(seat, table.hands).filter(|_| table.is_showdown());
            scene.verdict = poker::verdict(table.gain(seat), shown);
        }
        scene
    }

    fn narrate(&self, _: &View, after: &View, own_move: Option<&Move>) -> Option<String> {
        let View { seat, table } = *after;
        let Some(last_move) = table.last_move else {
            return match table.board {
                Some(card) => Some(format!("The board is {card}.")),
                None => table.hands[seat.index()].map(|card| format!("You are dealt {card}.")),
            };
        };
        let who = if own_move.is_some() { "You" } else { "They" };
        let line = format!("{who} {}.", self.notation(&last_move));
        if !table.is_over() {
            return Some(line);
        }
        let shown = table.hands[seat.next(2).index()];
        Some(format!("{line} {}", poker::ending(shown, table.gain(seat))))
    }

    fn reveal(&self, table: &Table, seat: Seat) -> View {
        View { seat, table: *table }
    }
}

/// Adds the game `leduc`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::simple("leduc", "Poker with six cards and two rounds", |_| Ok(Leduc));
    registry.add_game(part.signing_records())
}

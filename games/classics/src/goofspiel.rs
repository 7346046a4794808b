//! Goofspiel: both seats bid a card at once for each prize, and the higher card takes it.

use std::cmp::Ordering;

use bluffkit_core::cards::{self, BACK, Card, Rank, Suit};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::scene::{Arrangement, Item, Scene, Zone};
use bluffkit_core::{Mover, PartError, Registry, Seat, Seats, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::SEATS;

const HIDDEN_BIDS: &str = "You are told who took it, but not what the other player bid";

const GUIDE: [&str; 2] = [
    "Pick a card to bid for the prize. Both bid at once, and the higher card takes it.",
    "A card is bid only once. Try to win by a little, and to lose by a lot.",
];

struct Goofspiel {
    cards: u8,
    prizes: Order,
    shows_bids: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Descending,
    Ascending,
    Random,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Move {
    Bid(u8),
    Prize(u8),
}

/// A set of cards, each worth from 1 to 13.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Cards(u16);

impl Cards {
    fn values(self) -> impl DoubleEndedIterator<Item = u8> {
        (1..=13).filter(move |value| self.0 >> value & 1 == 1)
    }

    fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    fn remove(&mut self, value: u8) {
        self.0 &= !(1 << value);
    }
}

/// A prize that has been bid for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Round {
    prize: u8,
    /// A view has the other seat's only if bids are shown.
    bids: [Option<u8>; 2],
    winner: Option<Seat>,
}

#[derive(Clone, Copy)]
struct State {
    /// The prizes that have not been turned up.
    stock: Cards,
    prize: Option<u8>,
    hands: [Cards; 2],
    /// This round's bids. They stay in the hands until both are in.
    bids: [Option<u8>; 2],
    points: [u8; 2],
    /// The last round in which the seats had a choice.
    last_round: Option<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    stock: Cards,
    prize: Option<u8>,
    hand: Cards,
    /// Known only if bids are shown.
    their_hand: Option<Cards>,
    points: [u8; 2],
    last_round: Option<Round>,
}

impl State {
    fn turn_up(&mut self, prize: Option<u8>) {
        self.prize = prize.inspect(|&prize| self.stock.remove(prize));
    }

    /// Gives the prize to the higher bid, once both are in.
    fn settle(&mut self) -> Option<Round> {
        let (Some(prize), bids @ [Some(first), Some(second)]) = (self.prize, self.bids) else {
            return None;
        };
        self.hands[0].remove(first);
        self.hands[1].remove(second);
        (self.prize, self.bids) = (None, [None; 2]);
        let winner = (first != second).then_some(Seat(u8::from(second > first)));
        if let Some(winner) = winner {
            self.points[winner.index()] += prize;
        }
        Some(Round { prize, bids, winner })
    }
}

impl Goofspiel {
    /// The next prize, unless chance is to choose it.
    fn next_prize(&self, stock: Cards) -> Option<u8> {
        match self.prizes {
            Order::Descending => stock.values().next_back(),
            Order::Random if stock.count() > 1 => None,
            Order::Ascending | Order::Random => stock.values().next(),
        }
    }

    fn rules_text(&self) -> String {
        let order = match self.prizes {
            Order::Descending => "from the highest down",
            Order::Ascending => "from the lowest up",
            Order::Random => "in a random order",
        };
        let told = if self.shows_bids { "Both bids are then shown" } else { HIDDEN_BIDS };
        format!(
            "Each player holds cards worth 1 to {cards}; an ace is 1. Prizes worth 1 to {cards} are \
            turned up one by one, {order}.\n\nFor each prize, both players bid a card at once. The \
            higher card takes the prize, and after a tie nobody does. {told}.\n\nEach card is bid \
            once, so the last plays itself. The player whose prizes add up to more wins.",
            cards = self.cards
        )
    }
}

/// A card with this value, whose ace is low. It is picked for the moves that have `name` in them.
fn item(name: &str, value: u8, suit: Suit) -> Item {
    let rank = Rank::ALL[(usize::from(value) + 11) % 13];
    Item::new(name, &format!("{:?}", Card::new(rank, suit)))
}

impl SimpleGame for Goofspiel {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Goofspiel", &SEATS);
        info.rules_text = self.rules_text();
        let mut structure = Structure::zero_sum().simultaneous().with_stakes(-1.0..=1.0, "games");
        structure.has_chance = self.prizes == Order::Random;
        info.structure = Some(structure);
        info.guide = GUIDE.map(String::from).into();
        info.art = cards::art();
        info.emblem = ["3S", "5D", "4C"].map(String::from).into();
        info
    }

    fn start(&self) -> State {
        let all = Cards((2 << self.cards) - 2);
        let mut state = State {
            stock: all,
            prize: None,
            hands: [all; 2],
            bids: [None; 2],
            points: [0; 2],
            last_round: None,
        };
        state.turn_up(self.next_prize(all));
        state
    }

    fn turn(&self, state: &State) -> Turn {
        if state.prize.is_some() {
            Turn::Seats(Seats::all(2).filter(|seat| state.bids[seat.index()].is_none()).collect())
        } else if state.stock.count() > 0 {
            Turn::Chance
        } else {
            Turn::Over
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        let mut view = self.reveal(state, seat);
        if !self.shows_bids {
            view.their_hand = None;
            if let Some(round) = &mut view.last_round {
                round.bids[seat.next(2).index()] = None;
            }
        }
        view
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        state.stock.values().map(Move::Prize)
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        view.hand.values().map(Move::Bid)
    }

    fn apply(&self, state: &mut State, by: Mover, chosen: Move) {
        match chosen {
            Move::Prize(prize) => return state.turn_up(Some(prize)),
            Move::Bid(card) => state.bids[by.index()] = Some(card),
        }
        let Some(round) = state.settle() else { return };
        state.last_round = Some(round);
        state.turn_up(self.next_prize(state.stock));
        if state.stock.count() == 0 {
            state.bids = state.hands.map(|hand| hand.values().next());
            state.settle();
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        match state.points[seat.index()].cmp(&state.points[seat.next(2).index()]) {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        }
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = Scene::default();
        for seat in Seats::all(2) {
            let suit = [Suit::Spades, Suit::Clubs][seat.index()];
            let hand = match view.their_hand {
                _ if seat == view.seat => Vec::from_iter(
                    view.hand.values().map(|value| item(&value.to_string(), value, suit)),
                ),
                Some(hand) => Vec::from_iter(
                    hand.values().map(|value| item(&format!("their {value}"), value, suit)),
                ),
                None => vec![Item::new("hidden", BACK); view.hand.count()],
            };
            let zone = Zone::new(SEATS[seat.index()], Arrangement::Fan).of(seat);
            scene.add_zone(zone, hand).note = format!("score {}", view.points[seat.index()]);
        }
        let prize = |value| item(&format!("prize {value}"), value, Suit::Diamonds);
        scene.add_zone(Zone::new("Prize", Arrangement::Row), view.prize.map(prize));
        scene.add_zone(Zone::new("To come", Arrangement::Fan), view.stock.values().map(prize));
        scene.tip = Some(view.last_round.is_some().into());
        if view.hand.count() == 0 {
            let [ours, theirs] = [view.seat, view.seat.next(2)].map(|at| view.points[at.index()]);
            scene.verdict = crate::verdict(ours.into(), theirs.into(), "points");
        }
        scene
    }

    fn narrate(&self, before: &View, after: &View, own_move: Option<&Move>) -> Option<String> {
        if let Some(Move::Bid(card)) = own_move {
            return Some(format!("You bid {card} for the {}.", before.prize?));
        }
        let Some(round) = after.last_round.filter(|_| before.prize.is_some()) else {
            return Some(format!("The prize is {}.", after.prize?));
        };
        let (own, other) = (after.seat.index(), after.seat.next(2).index());
        let mut line = round.bids[other].map(|bid| format!("They bid {bid}. ")).unwrap_or_default();
        line += match round.winner {
            Some(winner) if winner == after.seat => "You take it.",
            Some(_) => "They take it.",
            None => "It is a tie.",
        };
        if after.hand.count() == 0 {
            let (ours, theirs) = (after.points[own], after.points[other]);
            line += &format!(" After the last cards, you have {ours} and they have {theirs}.");
        }
        Some(line)
    }

    fn reveal(&self, state: &State, seat: Seat) -> View {
        View {
            seat,
            stock: state.stock,
            prize: state.prize,
            hand: state.hands[seat.index()],
            their_hand: Some(state.hands[seat.next(2).index()]),
            points: state.points,
            last_round: state.last_round,
        }
    }
}

fn from_options(options: &Options) -> Result<Goofspiel, PartError> {
    let orders = [
        ("descending", Order::Descending),
        ("ascending", Order::Ascending),
        ("random", Order::Random),
    ];
    Ok(Goofspiel {
        cards: options.within("cards", 2..=13)?,
        prizes: options.choice("prizes", &orders)?,
        shows_bids: options.choice("bids", &[("hidden", false), ("shown", true)])?,
    })
}

/// Adds the game `goofspiel`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::simple("goofspiel", "Bid cards for prizes, both at once", from_options)
        .option("cards", "5", "cards in each hand, from 2 to 13")
        .option("prizes", "descending", "their order: descending, ascending or random")
        .option("bids", "hidden", "whether the other's bids stay hidden, or are shown")
        .offer_numbers("cards", "Cards each", [3, 4, 5, 7, 10, 13])
        .offer(
            "prizes",
            "Prizes",
            &[
                ("descending", "Highest first"),
                ("ascending", "Lowest first"),
                ("random", "Shuffled"),
            ],
        )
        .offer("bids", "Their bids", &[("hidden", "Stay hidden"), ("shown", "Are shown")]);
    registry.add_game(part.signing_records())
}

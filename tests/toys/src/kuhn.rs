//! Kuhn poker: a card each from a deck with one to spare, an ante, and at most one bet each.

use bluffkit_core::game::{Capabilities, Guess, Info};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Rng, Seat, Seats, Turn};
use serde::{Deserialize, Serialize};

pub(crate) struct Kuhn {
    pub(crate) seats: usize,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Hand {
    cards: Vec<u8>,
    bets: Vec<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    Dealt(u8),
    Bet(bool),
}

impl Kuhn {
    /// A state in which a seat holds its card, and the others hold the guessed ones or any.
    fn sample(&self, (seat, seen): &(Seat, Hand), guess: &Guess, rng: &mut Rng) -> Option<Hand> {
        let dealt = *seen.cards.first()?;
        let mut cards: Vec<u8> = (0..=self.seats as u8).filter(|&card| card != dealt).collect();
        rng.shuffle(&mut cards);
        cards.insert(seat.index(), dealt);
        for other in Seats::all(self.seats).filter(|other| other != seat) {
            let guessed = guess.of(other).map(|labels| labels[0].0).filter(|&card| card != dealt);
            if let Some(at) = cards.iter().position(|&card| Some(card) == guessed) {
                cards.swap(other.index(), at);
            }
        }
        cards.truncate(self.seats);
        Some(Hand { cards, bets: seen.bets.clone() })
    }
}

impl Game for Kuhn {
    type State = Hand;
    type Percept = Percept;
    type View = (Seat, Hand);

    fn info(&self) -> Info {
        Info::new("Kuhn poker", &["First", "Second", "Third"][..self.seats])
    }

    fn start(&self) -> Hand {
        Hand::default()
    }

    fn turn(&self, hand: &Hand) -> Turn {
        let opener = hand.bets.iter().position(|&bet| bet).unwrap_or(0);
        match hand.bets.len() {
            _ if hand.cards.len() < self.seats => Turn::Chance,
            acted if acted == opener + self.seats => Turn::Over,
            acted => Turn::of(Seat((acted % self.seats) as u8)),
        }
    }

    fn actions(&self, hand: &Hand, by: Mover, out: &mut Vec<Action>) {
        let deck = (0..=self.seats as u8).filter(|card| !hand.cards.contains(card));
        match by {
            Mover::Chance => out.extend(deck.map(|card| Action(card.into()))),
            Mover::Seat(_) => out.extend([Action(0), Action(1)]),
        }
    }

    fn apply(
        &self,
        hand: &mut Hand,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        if by == Mover::Chance {
            tell(Seat(hand.cards.len() as u8), Percept::Dealt(action.0 as u8));
            hand.cards.push(action.0 as u8);
        } else {
            hand.bets.push(action.0 == 1);
            Seats::all(self.seats).for_each(|seat| tell(seat, Percept::Bet(action.0 == 1)));
        }
    }

    fn payoff(&self, hand: &Hand, seat: Seat) -> f32 {
        let stake =
            |s: usize| 1 + hand.bets.iter().skip(s).step_by(self.seats).filter(|&&b| b).count();
        let winner = (0..self.seats).max_by_key(|&s| (stake(s), hand.cards[s]));
        let pot: usize = (0..self.seats).map(stake).sum();
        let won = if winner == Some(seat.index()) { pot } else { 0 };
        // Chips gained run from -2 to 2 for each opponent.
        (won + 2 - stake(seat.index())) as f32 / (2 * self.seats) as f32
    }

    fn view(&self, seat: Seat) -> (Seat, Hand) {
        (seat, Hand::default())
    }

    fn observe(&self, (_, seen): &mut (Seat, Hand), percept: &Percept) {
        match *percept {
            Percept::Dealt(card) => seen.cards.push(card),
            Percept::Bet(bet) => seen.bets.push(bet),
        }
    }

    fn legal(&self, _: &(Seat, Hand), out: &mut Vec<Action>) {
        out.extend([Action(0), Action(1)]);
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        let names: &[&str] =
            if by == Mover::Chance { &["J", "Q", "K", "A"] } else { &["pass", "bet"] };
        out.push_str(names[action.0 as usize]);
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.sample = Some(Self::sample);
        // Another seat holds the card that was left in the deck.
        can.twin = Some(|game, history, seat, _| {
            let dealt = history.get(..game.seats)?;
            let mut deck = (0..=game.seats as u64).map(|card| (Mover::Chance, Action(card)));
            let mut twin = history.to_vec();
            twin[seat.next(game.seats).index()] = deck.find(|card| !dealt.contains(card))?;
            Some(twin)
        });
        can.labels = Some(|_, hand, owner, out| {
            out.extend(hand.cards.get(owner.index()).map(|&card| Label(card)));
        });
    }
}

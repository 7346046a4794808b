//! All that everyone sees, from hand to hand.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardSet, Deck, Pile};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::betting::Betting;
use crate::group::Group;
use crate::player::Style;
use crate::ranking::Value;
use crate::terms::{BySeat, Chips, MOST_SEATS, Terms};
use crate::{Move, pots};

/// The cards that everyone shares.
pub(crate) const BOARD: Pile = Pile::FaceUp(0);

/// The chips, whose turn it is, and how the last hand ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Table {
    pub(crate) betting: Betting,
    /// How many hands are finished.
    pub(crate) played: u16,
    pub(crate) is_over: bool,
    /// What each seat's moves say of its style.
    pub(crate) styles: [Style; MOST_SEATS],
    pub(crate) last_mover: Option<Seat>,
    /// It is kept until the next flop.
    pub(crate) last: Option<Payout>,
}

/// How a hand ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Payout {
    pub(crate) board: [Option<Card>; 5],
    /// The hole cards that were shown, by seat.
    pub(crate) shown: [CardSet; MOST_SEATS],
    /// What each seat took from the pots.
    pub(crate) shares: BySeat,
}

impl Table {
    /// The table with the first hand ordered. The last seat has the button.
    pub(crate) fn new(terms: &Terms, deck: &mut Deck<Card>) -> Table {
        let betting = Betting::new(terms, terms.stacks, Seat(terms.seats as u8 - 1), true);
        deal_hole_cards(&betting, deck);
        let styles = Default::default();
        Table { betting, played: 0, is_over: false, styles, last_mover: None, last: None }
    }

    /// The chips that a seat has not bet.
    pub fn stack(&self, seat: Seat) -> Chips {
        self.betting.stacks.get(seat.index()).copied().unwrap_or(0)
    }

    /// How many hands are finished.
    pub fn hands_played(&self) -> u16 {
        self.played
    }

    #[inline]
    pub(crate) fn act(&mut self, seat: Seat, chosen: Move) {
        self.styles[seat.index()].note(chosen, self.betting.owed(seat) > 0);
        self.last_mover = Some(seat);
        self.betting.act(seat, chosen);
    }

    /// If no one is left to act in the round, deals the next street or ends the hand.
    #[inline]
    pub(crate) fn proceed(&mut self, terms: &Terms, deck: &mut Deck<Card>) {
        if self.betting.actor.is_some() {
            return;
        }
        self.betting.close_round();
        match self.betting.street.next().filter(|_| self.betting.live.has_several()) {
            Some((street, cards)) => {
                self.betting.open_round(street);
                self.last = None;
                deck.deal(BOARD, cards);
            }
            None => {
                self.pay_out(terms, deck);
                self.next_hand(terms, deck);
            }
        }
    }

    fn pay_out(&mut self, terms: &Terms, deck: &mut Deck<Card>) {
        let (hand, board) = (&mut self.betting, deck.set(BOARD));
        let (mut payout, mut values) = (Payout::default(), [None; MOST_SEATS]);
        payout
            .board
            .iter_mut()
            .zip(deck.cards(BOARD))
            .for_each(|(place, card)| *place = Some(card));
        let showing: Group = hand.live.filter(|&seat| !terms.mucked.contains(seat)).collect();
        for seat in showing {
            // A seat that is left alone wins without showing its cards.
            values[seat.index()] = Some(Value::of(board));
            if showing.has_several() {
                let hole = deck.set(Pile::Hand(seat));
                deck.show_all(Pile::Hand(seat));
                payout.shown[seat.index()] = hole;
                values[seat.index()] = Some(Value::of(hole | board));
            }
        }
        payout.shares = pots::shares(hand, &values);
        hand.stacks.iter_mut().zip(payout.shares).for_each(|(stack, share)| *stack += share);
        (hand.pot, hand.paid) = (0, BySeat::default());
        (self.played, self.last) = (self.played.saturating_add(1), Some(payout));
    }

    fn next_hand(&mut self, terms: &Terms, deck: &mut Deck<Card>) {
        let Betting { stacks, dealt, button, .. } = self.betting;
        let left: Group = dealt.filter(|seat| stacks[seat.index()] > 0).collect();
        self.is_over = self.played >= terms.hands || !left.has_several();
        if let Some(button) = left.after(button).filter(|_| !self.is_over) {
            self.betting = Betting::new(terms, stacks, button, false);
            deck.gather();
            deal_hole_cards(&self.betting, deck);
        }
    }
}

fn deal_hole_cards(hand: &Betting, deck: &mut Deck<Card>) {
    hand.dealt.round_from(hand.button).for_each(|seat| deck.deal(Pile::Hand(seat), 2));
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Table::serialize(self, serializer)
    }
}

/// A table may come from another device, so its numbers are checked.
impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Table, D::Error> {
        let table = Table::deserialize(deserializer)?;
        match table.betting.is_sound() {
            true => Ok(table),
            false => Err(de::Error::custom("the table's chips or seats are impossible")),
        }
    }
}

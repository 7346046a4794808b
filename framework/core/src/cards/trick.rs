//! One trick.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Card, CardSet, Suit};
use crate::Seat;

/// The cards that the seats have played in turn, one each.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trick {
    leader: Seat,
    seats: u8,
    /// In the order of play.
    cards: [Option<Card>; Trick::MOST_SEATS],
}

impl Trick {
    /// The largest table.
    pub const MOST_SEATS: usize = 8;

    /// An empty trick, at a table of so many seats.
    ///
    /// # Panics
    /// If there are none, or more than [`Trick::MOST_SEATS`].
    pub fn new(leader: Seat, seats: usize) -> Trick {
        assert!((1..=Trick::MOST_SEATS).contains(&seats), "a trick has 1 to 8 seats");
        Trick { leader, seats: seats as u8, cards: [None; _] }
    }

    /// Each card so far, with the seat that played it.
    #[inline]
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Card)> + Clone {
        self.cards.iter().flatten().enumerate().map(|(place, &card)| (self.seat_at(place), card))
    }

    /// Who plays next.
    #[inline]
    pub fn to_play(&self) -> Seat {
        self.seat_at(self.len())
    }

    /// How many cards it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.cards.iter().flatten().count()
    }

    /// Whether no one has played.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cards[0].is_none()
    }

    /// Whether everyone has.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.len() == usize::from(self.seats)
    }

    /// The suit of its first card.
    #[inline]
    pub fn suit_led(&self) -> Option<Suit> {
        self.cards[0].map(Card::suit)
    }

    /// The cards of a hand that follow suit, or all of them if none does.
    #[inline]
    pub fn playable(&self, hand: CardSet) -> CardSet {
        let following = self.suit_led().map(|led| hand.of_suit(led));
        following.filter(|cards| !cards.is_empty()).unwrap_or(hand)
    }

    /// Adds the next seat's card.
    ///
    /// # Panics
    /// If the trick is complete.
    #[inline]
    pub fn play(&mut self, card: Card) {
        assert!(!self.is_complete(), "every seat has played to the trick");
        self.cards[self.len()] = Some(card);
    }

    /// The best card so far, and who played it.
    #[inline]
    pub fn best(&self, trumps: Option<Suit>) -> Option<(Seat, Card)> {
        self.plays().reduce(|best, play| if play.1.beats(best.1, trumps) { play } else { best })
    }

    /// Who is winning it. Before any card, that is its leader.
    #[inline]
    pub fn winner(&self, trumps: Option<Suit>) -> Seat {
        self.best(trumps).map_or(self.leader, |(seat, _)| seat)
    }

    #[inline]
    fn seat_at(&self, place: usize) -> Seat {
        Seat(((self.leader.index() + place) % usize::from(self.seats.max(1))) as u8)
    }
}

impl fmt::Debug for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cards.iter().flatten()).finish()
    }
}

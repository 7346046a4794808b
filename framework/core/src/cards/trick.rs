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
    /// In the order of play. Only the first `played` count.
    cards: [Card; Trick::MOST_SEATS],
    played: u8,
}

impl Trick {
    /// The largest table.
    pub const MOST_SEATS: usize = 8;

    /// An empty trick, at a table of so many seats.
    ///
    /// # Panics
    /// If there are none, or more than [`Trick::MOST_SEATS`].
    #[inline]
    pub fn new(leader: Seat, seats: usize) -> Trick {
        assert!((1..=Trick::MOST_SEATS).contains(&seats), "a trick has 1 to 8 seats");
        let seats = seats as u8;
        Trick { leader: Seat(leader.0 % seats), seats, cards: [Card(0); _], played: 0 }
    }

    /// Each card so far, with the seat that played it.
    #[inline]
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Card)> + Clone {
        let cards = self.cards[..self.len()].iter();
        cards.enumerate().map(|(place, &card)| (self.seat_at(place), card))
    }

    /// Who plays next.
    #[inline]
    pub fn to_play(&self) -> Seat {
        self.seat_at(self.len())
    }

    /// How many cards it has.
    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.played).min(Trick::MOST_SEATS)
    }

    /// Whether no one has played.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.played == 0
    }

    /// Whether everyone has.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.len() == usize::from(self.seats)
    }

    /// The suit of its first card.
    #[inline]
    pub fn suit_led(&self) -> Option<Suit> {
        (!self.is_empty()).then(|| self.cards[0].suit())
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
        self.cards[self.len()] = card;
        self.played += 1;
    }

    /// The best card so far, and who played it.
    #[inline]
    pub fn best(&self, trumps: Option<Suit>) -> Option<(Seat, Card)> {
        let led = self.suit_led()?;
        let cards = CardSet::from_iter(self.cards[..self.len()].iter().copied());
        let trumped = trumps.map_or(CardSet::default(), |trumps| cards.of_suit(trumps));
        let best = if trumped.is_empty() { cards.of_suit(led) } else { trumped }.highest()?;
        // It looks at every card, because where a search stops cannot be predicted.
        let places = (0..self.len()).rev();
        let place = places.fold(0, |found, at| if self.cards[at] == best { at } else { found });
        Some((self.seat_at(place), best))
    }

    /// Who is winning it. Before any card, that is its leader.
    #[inline]
    pub fn winner(&self, trumps: Option<Suit>) -> Seat {
        self.best(trumps).map_or(self.leader, |(seat, _)| seat)
    }

    #[inline]
    fn seat_at(&self, place: usize) -> Seat {
        let (seat, seats) = (self.leader.index() + place, usize::from(self.seats));
        Seat(if seat < seats { seat } else { seat - seats } as u8)
    }
}

impl fmt::Debug for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.cards[..self.len()]).finish()
    }
}

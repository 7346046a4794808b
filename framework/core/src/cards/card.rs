//! One card.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::excerpt;

/// A suit. They are ordered as in bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "suits name themselves")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// A rank. The ace is the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "ranks name themselves")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

/// A card of the standard deck, in one byte. People type it as `QS` or `10h`, which is its `Debug`
/// form, and it is displayed as `Q♠`. Cards are ordered by suit, and then by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(pub(super) u8);

/// A text or number that stands for no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no card; write a rank and a suit, such as QS or 10h")]
pub struct NoSuchCard(String);

impl Suit {
    /// All four, from the lowest.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Its sign, such as `♠`.
    pub fn sign(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// Whether it is diamonds or hearts.
    pub fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }
}

impl Rank {
    /// All thirteen, from the two to the ace.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// What a card's corner says, such as `10` or `Q`.
    pub fn sign(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][self as usize]
    }
}

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card(13 * suit as u8 + rank as u8)
    }

    /// Its rank.
    #[inline]
    pub fn rank(self) -> Rank {
        Rank::ALL[self.index() % 13]
    }

    /// Its suit.
    #[inline]
    pub fn suit(self) -> Suit {
        Suit::ALL[self.index() / 13]
    }

    /// Its place in the deck, from 0 to 51.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it takes a trick from the card that was winning it.
    #[inline]
    pub fn beats(self, winning: Card, trumps: Option<Suit>) -> bool {
        if self.suit() == winning.suit() { self > winning } else { Some(self.suit()) == trumps }
    }
}

impl TryFrom<u8> for Card {
    type Error = NoSuchCard;

    #[inline]
    fn try_from(index: u8) -> Result<Card, NoSuchCard> {
        if index < 52 { Ok(Card(index)) } else { Err(NoSuchCard(index.to_string())) }
    }
}

impl FromStr for Card {
    type Err = NoSuchCard;

    /// Reads either form, in either case. A ten may also be `T`.
    fn from_str(text: &str) -> Result<Card, NoSuchCard> {
        let typed = text.trim().to_uppercase().replace('T', "10");
        let is_it = |card: &Card| [format!("{card:?}"), card.to_string()].contains(&typed);
        (0..52).map(Card).find(is_it).ok_or_else(|| NoSuchCard(excerpt(text)))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().sign(), self.suit().letter())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().sign(), self.suit().sign())
    }
}

//! A set of cards.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::{Card, Rank, Suit};
use crate::Rng;

/// For each byte, the places of the bits that are set.
static NTH_BIT: [[u8; 8]; 256] = {
    let (mut places, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            places[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    places
};

/// Some of the 52 cards, such as a hand, in one word. It iterates by suit, and then by rank.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CardSet(u64);

/// The cards of a [`CardSet`], in order.
#[derive(Clone, Debug)]
pub struct Cards(CardSet);

impl CardSet {
    /// The whole deck.
    pub const DECK: CardSet = CardSet((1 << 52) - 1);

    /// The set with a bit for each card's [index](Card::index).
    #[inline]
    pub const fn from_bits(bits: u64) -> CardSet {
        CardSet(bits & CardSet::DECK.0)
    }

    /// A bit for each card's index.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0 & CardSet::DECK.0
    }

    /// One of its cards, each as likely.
    #[inline]
    pub fn pick(self, rng: &mut Rng) -> Option<Card> {
        // A loop that stopped at the drawn card would be mispredicted, and take most of a playout's time.
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let pairs = self.bits() - (self.bits() >> 1 & (0x55 * EACH_BYTE));
        let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
        // Each byte counts the cards in it and in the bytes below.
        let totals = ((nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE)).wrapping_mul(EACH_BYTE);
        let drawn = rng.below((totals >> 56) as usize) as u64;
        // The drawn card is in the first byte whose total is above its number.
        let above = (totals + (0x7f - drawn) * EACH_BYTE) & (0x80 * EACH_BYTE);
        let first = (above != 0).then(|| above.trailing_zeros() - 7)?;
        let (byte, below) = (self.bits() >> first & 0xff, totals << 8 >> first & 0xff);
        Some(Card(first as u8 + NTH_BIT[byte as usize][(drawn - below) as usize]))
    }

    /// Its first card: within one suit, the lowest.
    #[inline]
    pub fn lowest(self) -> Option<Card> {
        self.into_iter().next()
    }

    /// Its last card: within one suit, the highest.
    #[inline]
    pub fn highest(self) -> Option<Card> {
        self.bits().checked_ilog2().map(|index| Card(index as u8))
    }

    /// Its cards of the same suit as this one that are higher.
    #[inline]
    pub fn above(self, card: Card) -> CardSet {
        self.of_suit(card.suit()) & CardSet(!1 << card.0)
    }

    /// Whether it has a card.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// Adds a card.
    #[inline]
    pub fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.0;
    }

    /// Takes a card out, if it is there.
    #[inline]
    pub fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.0);
    }

    /// How many cards it has.
    #[inline]
    pub fn len(self) -> usize {
        (self & CardSet::DECK).0.count_ones() as usize
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits() == 0
    }

    /// Its cards of one suit.
    #[inline]
    pub fn of_suit(self, suit: Suit) -> CardSet {
        self & CardSet(0x1fff << (13 * suit as u32))
    }

    /// Its cards of one rank.
    #[inline]
    pub fn of_rank(self, rank: Rank) -> CardSet {
        self & Suit::ALL.into_iter().map(|suit| Card::new(rank, suit)).collect()
    }
}

impl Iterator for Cards {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = Some(Card(self.0.0.trailing_zeros() as u8)).filter(|card| card.0 < 52)?;
        self.0.remove(card);
        Some(card)
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Cards;

    #[inline]
    fn into_iter(self) -> Cards {
        Cards(self)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        CardSet(cards.into_iter().fold(0, |bits, card| bits | 1 << card.0))
    }
}

/// The cards that both have.
impl BitAnd for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

/// The cards that either has.
impl BitOr for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

/// The cards that only the first has.
impl Sub for CardSet {
    type Output = CardSet;

    #[inline]
    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn a_pick_is_the_card_at_a_uniformly_drawn_place() {
        let mut rng = Seed(1).rng();
        for thinning in (0..8).cycle().take(4000) {
            let set = CardSet::from_bits((0..thinning).fold(!0, |bits, _| bits & rng.bits()));
            let expected = set.into_iter().nth(rng.clone().below(set.len()));
            assert_eq!(set.pick(&mut rng), expected, "{set:?}");
        }
    }
}

//! The best five of up to seven cards.
//!
//! It works on a word of ranks for each suit, and so needs no tables in a phone's download.

use bluffkit_core::cards::{CardSet, Rank};

/// A bit for each rank, from the two.
pub(crate) type Ranks = u32;

const RANKS: u32 = 13;
const ALL_RANKS: Ranks = (1 << RANKS) - 1;

/// The kinds of hand, from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    HighCard,
    Pair,
    TwoPair,
    Trips,
    Straight,
    Flush,
    FullHouse,
    Quads,
    StraightFlush,
}

/// A hand's worth. The greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value {
    pub(crate) category: Category,
    /// The ranks that make the category, above those that break ties.
    ranks: u32,
}

impl Value {
    /// The worth of up to seven cards.
    #[inline]
    pub(crate) fn of(cards: CardSet) -> Value {
        let value = |category, main: Ranks, kickers: Ranks| Value {
            category,
            ranks: main << RANKS | kickers,
        };
        let by_suit @ [c, d, h, s] = suits(cards);
        // Seven cards with a flush have no room for a full house or quads.
        if let Some(flush) = by_suit.into_iter().find(|&suit| has_five(suit)) {
            return match straights(flush) {
                0 => value(Category::Flush, highest(flush, 5), 0),
                tops => value(Category::StraightFlush, highest(tops, 1), 0),
            };
        }
        let any = c | d | h | s;
        let twice = (c & d) | (h & s) | ((c | d) & (h | s));
        let thrice = (c & d & (h | s)) | (h & s & (c | d));
        let (quads, trips, tops) = (c & d & h & s, highest(thrice, 1), straights(any));
        if quads != 0 {
            value(Category::Quads, quads, highest(any ^ quads, 1))
        } else if trips != 0 && twice != trips {
            value(Category::FullHouse, trips, highest(twice ^ trips, 1))
        } else if tops != 0 {
            value(Category::Straight, highest(tops, 1), 0)
        } else if trips != 0 {
            value(Category::Trips, trips, highest(any ^ trips, 2))
        } else if twice & twice.wrapping_sub(1) != 0 {
            let pairs = highest(twice, 2);
            value(Category::TwoPair, pairs, highest(any ^ pairs, 1))
        } else if twice != 0 {
            value(Category::Pair, twice, highest(any ^ twice, 3))
        } else {
            value(Category::HighCard, highest(any, 5), 0)
        }
    }

    /// The ranks that make the category: a full house's three of a kind, or a straight's top card.
    #[inline]
    pub(crate) fn main(self) -> Ranks {
        self.ranks >> RANKS
    }

    /// The hand in words, such as "a pair of nines".
    pub(crate) fn words(self) -> String {
        let name = |ranks: Ranks| {
            format!("{:?}", Rank::ALL[ranks.checked_ilog2().unwrap_or(0) as usize]).to_lowercase()
        };
        let plural = |ranks| format!("{}s", name(ranks)).replace("xs", "xes");
        let (main, top) = (self.main(), name(self.main()));
        match self.category {
            Category::HighCard => format!("{top} high"),
            Category::Pair => format!("a pair of {}", plural(main)),
            Category::TwoPair => {
                format!("two pair, {} and {}", plural(main), plural(main ^ highest(main, 1)))
            }
            Category::Trips => format!("three {}", plural(main)),
            Category::Straight => format!("a straight to the {top}"),
            Category::Flush => format!("a flush, {top} high"),
            Category::FullHouse => {
                format!("a full house, {} over {}", plural(main), plural(self.ranks & ALL_RANKS))
            }
            Category::Quads => format!("four {}", plural(main)),
            Category::StraightFlush => format!("a straight flush to the {top}"),
        }
    }
}

/// The ranks of each suit.
#[inline]
pub(crate) fn suits(cards: CardSet) -> [Ranks; 4] {
    [0, 1, 2, 3].map(|suit| (cards.bits() >> (RANKS * suit)) as Ranks & ALL_RANKS)
}

/// The top card of each straight.
#[inline]
pub(crate) fn straights(ranks: Ranks) -> Ranks {
    let ranks = with_low_ace(ranks);
    (ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4) >> 1
}

/// The ranks moved up by one, with the ace at both ends.
#[inline]
pub(crate) fn with_low_ace(ranks: Ranks) -> Ranks {
    ranks << 1 | ranks >> (RANKS - 1)
}

#[inline]
fn has_five(ranks: Ranks) -> bool {
    (0..4).fold(ranks, |left, _| left & left.wrapping_sub(1)) != 0
}

/// So many of the highest ranks, or all that there are.
#[inline]
fn highest(ranks: Ranks, count: usize) -> Ranks {
    ranks ^ (0..count).fold(ranks, |left, _| left & !(1 << (left | 1).ilog2()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bluffkit_core::Seed;
    use bluffkit_core::cards::Card;

    use super::*;

    fn value(text: &str) -> Value {
        Value::of(text.split(' ').map(|card| card.parse::<Card>().unwrap()).collect())
    }

    /// The sets of five among the lowest `count` bits, in order.
    fn fives(count: u32) -> impl Iterator<Item = u64> {
        let next = |&bits: &u64| {
            let carried = bits + (1 << bits.trailing_zeros());
            Some(carried | (bits ^ carried) >> (bits.trailing_zeros() + 2))
        };
        std::iter::successors(Some(0b11111), next).take_while(move |bits| bits >> count == 0)
    }

    #[test]
    fn the_hands_of_five_cards_come_in_the_known_numbers() {
        let (mut counts, mut distinct) = ([0; 9], BTreeSet::new());
        for value in fives(52).map(|bits| Value::of(CardSet::from_bits(bits))) {
            counts[value.category as usize] += 1;
            distinct.insert(value);
        }
        assert_eq!(counts, [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40]);
        assert_eq!(distinct.len(), 7462);
    }

    #[test]
    fn seven_cards_are_worth_their_best_five() {
        let (mut deck, mut rng) = (Vec::from_iter(CardSet::DECK), Seed(1).rng());
        for _ in 0..50_000 {
            rng.shuffle(&mut deck);
            let five =
                |bits: u64| (0..7).filter(|at| bits >> at & 1 == 1).map(|at| deck[at]).collect();
            let best = fives(7).map(|bits| Value::of(five(bits))).max();
            assert_eq!(Some(Value::of(five(0x7f))), best, "{:?}", &deck[..7]);
        }
    }

    #[test]
    fn hands_are_ordered_and_named() {
        let rising = [
            ("AS KD 9C 4H 2H", "ace high"),
            ("6S 6D 9C 4H 2H", "a pair of sixes"),
            ("6S 6D 9C 4H 3H", "a pair of sixes"),
            ("QS QD JC JH AH", "two pair, queens and jacks"),
            ("KS KD 2C 2H 3H", "two pair, kings and twos"),
            ("2S 2D 2C 4H 3H", "three twos"),
            ("AS 2D 3C 4H 5H", "a straight to the five"),
            ("6S 2D 3C 4H 5H", "a straight to the six"),
            ("7H 2H 3H 4H 5H", "a flush, seven high"),
            ("2S 2D 2C AH AS", "a full house, twos over aces"),
            ("3S 3D 3C 2H 2S", "a full house, threes over twos"),
            ("2S 2D 2C 2H 3S", "four twos"),
            ("AH 2H 3H 4H 5H", "a straight flush to the five"),
        ];
        assert!(rising.is_sorted_by(|a, b| value(a.0) < value(b.0)));
        rising.iter().for_each(|(cards, words)| assert_eq!(value(cards).words(), *words));
    }
}

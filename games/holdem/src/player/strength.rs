//! How good a hand is, by rules that are quick enough for every step of a rollout.

use bluffkit_core::cards::{Card, CardSet, Rank};

use crate::ranking::{Category, Ranks, Value, straights, suits, with_low_ace};

/// A seat's judgement of its own cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strength {
    /// About what share of all hole cards are better now, from 0 for the best hand.
    pub(crate) beaten_by: f32,
    /// About how many of the cards to come would make a straight or a flush.
    pub(crate) outs: u32,
}

impl Strength {
    #[inline]
    pub(crate) fn of(hole: CardSet, board: CardSet) -> Strength {
        match (hole.lowest(), hole.highest()) {
            (Some(first), Some(second)) if board.is_empty() => {
                Strength { beaten_by: starting(first, second), outs: 0 }
            }
            (Some(_), Some(_)) => Texture::of(board).judge(hole, board),
            _ => Strength { beaten_by: 1.0, outs: 0 },
        }
    }
}

/// For each starting hand, the share of the 1,326 with a higher [`score`], and half of those with
/// the same. A suited hand is found by its higher rank first, and any other by its lower.
static STARTING: [[f32; 13]; 13] = {
    let (mut shares, mut hand) = ([[0.0; 13]; 13], 0);
    while hand < 169 {
        let (own, mut halves, mut other) = (score(hand / 13, hand % 13), 0, 0);
        while other < 169 {
            let (row, column) = (other / 13, other % 13);
            let ways = if row == column {
                6
            } else if row > column {
                4
            } else {
                12
            };
            let theirs = score(row, column);
            halves += ways * ((theirs > own) as u32 + (theirs >= own) as u32);
            other += 1;
        }
        shares[hand / 13][hand % 13] = halves as f32 / (2.0 * 1326.0);
        hand += 1;
    }
    shares
};

/// Points for high cards, a pair, one suit, and ranks that are close enough for a straight.
const fn score(row: usize, column: usize) -> usize {
    const ACE: usize = Rank::Ace as usize;
    let (high, low) = if row > column { (row, column) } else { (column, row) };
    if high == low {
        return 76 + 5 * high;
    }
    let suited = if row > column { 11 } else { 0 };
    let close = [8, 5, 3, 1, 0][if high - low > 4 { 4 } else { high - low - 1 }];
    4 * high + 3 * low + suited + close + if high == ACE { 14 } else { 0 }
}

#[inline]
fn starting(first: Card, second: Card) -> f32 {
    let [a, b] = [first, second].map(|card| card.rank() as usize);
    let (high, low) = (a.max(b), a.min(b));
    if first.suit() == second.suit() { STARTING[high][low] } else { STARTING[low][high] }
}

/// What a board makes possible.
struct Texture {
    /// 0 on the flop, and 2 on the river.
    street: usize,
    ranks: Ranks,
    /// What it is worth by itself.
    value: Value,
    /// The most cards that it has of one suit.
    suited: u32,
    /// The most ranks that it has of one straight.
    connected: u32,
}

impl Texture {
    #[inline]
    fn of(board: CardSet) -> Texture {
        let by_suit = suits(board);
        let ranks = union(by_suit);
        let counts = by_suit.map(Ranks::count_ones);
        Texture {
            street: counts.iter().sum::<u32>().clamp(3, 5) as usize - 3,
            ranks,
            value: Value::of(board),
            suited: counts.into_iter().max().unwrap_or(0),
            connected: connected(ranks),
        }
    }

    #[inline]
    fn judge(&self, hole: CardSet, board: CardSet) -> Strength {
        let (value, held) = (Value::of(hole | board), union(suits(hole)));
        let is_own = value.category > self.value.category;
        let within = match value.category {
            Category::Quads | Category::StraightFlush if is_own => 0.001,
            Category::Quads | Category::StraightFlush => 0.15 * ranks_above(held),
            Category::FullHouse if !is_own => 0.3,
            Category::FullHouse if self.value.category == Category::Trips => {
                0.05 + 0.012 * ranks_above(held)
            }
            Category::FullHouse => 0.01,
            Category::Flush => better_flushes(hole, board, self.suited),
            Category::Straight if value == self.value => 0.4,
            Category::Straight if self.connected > 3 => {
                // A straight that ends within the board leaves room for a higher one.
                if value.main() & held == 0 { 0.13 } else { 0.06 }
            }
            Category::Straight => 0.01,
            Category::Trips if is_own && held.is_power_of_two() => 0.008,
            Category::Trips if is_own => 0.025 + 0.004 * ranks_above(held & !value.main()),
            _ => self.better_pairs(held, value),
        };
        let mut unbeaten = 1.0 - within.min(0.98);
        if value.category < Category::Flush {
            unbeaten *= [1.0, 1.0, 1.0, 0.96, 0.64, 0.5][self.suited.min(5) as usize];
        }
        if value.category < Category::Straight {
            unbeaten *= [1.0, 1.0, 1.0, 0.975, 0.79, 0.5][self.connected as usize];
        }
        let is_drawing = self.street < 2 && value.category < Category::Straight;
        Strength {
            beaten_by: 1.0 - unbeaten,
            outs: if is_drawing { self.outs(hole, board, held) } else { 0 },
        }
    }

    /// The share of hands that beat two pair or less, apart from straights and flushes.
    #[inline]
    fn better_pairs(&self, held: Ranks, value: Value) -> f32 {
        let is_pocket = held.is_power_of_two();
        let paired = if is_pocket { held } else { held & self.ranks } & value.main();
        if paired == 0 {
            let with_a_pair = [0.39, 0.49, 0.57][self.street];
            let higher = ranks_above_unless(held & !self.ranks, self.ranks) + 0.5;
            return with_a_pair + (1.0 - with_a_pair) * higher / (higher + 3.0) * 1.3;
        }
        let overcards = (self.ranks & !self.value_pairs() & above(paired)).count_ones() as f32;
        let trips = if self.value.category > Category::HighCard { 0.075 } else { 0.0 };
        if !paired.is_power_of_two() {
            return trips + [0.008, 0.014, 0.02][self.street] + 0.014 * overcards;
        }
        let pockets = 0.0055 * ranks_above_unless(paired, self.ranks);
        let kickers = if is_pocket { 0.0 } else { 0.007 * ranks_above(held & !paired) };
        trips + [0.033, 0.06, 0.095][self.street] + 0.1 * overcards + pockets + kickers
    }

    /// The ranks that the board has more than once.
    #[inline]
    fn value_pairs(&self) -> Ranks {
        let has_pairs = matches!(self.value.category, Category::Pair | Category::TwoPair);
        if has_pairs { self.value.main() } else { 0 }
    }

    #[inline]
    fn outs(&self, hole: CardSet, board: CardSet, held: Ranks) -> u32 {
        let mut by_suit = suits(hole).into_iter().zip(suits(board));
        let draws_to_flush =
            by_suit.any(|(own, shared)| own != 0 && (own | shared).count_ones() == 4);
        let ranks = (completing(self.ranks | held) & !completing(self.ranks)).count_ones();
        if draws_to_flush { 9 + 3 * ranks } else { 4 * ranks }
    }
}

/// The share of hands with a higher flush than this one.
#[inline]
fn better_flushes(hole: CardSet, board: CardSet, suited: u32) -> f32 {
    let mut by_suit = suits(hole).into_iter().zip(suits(board));
    let (own, shared) = by_suit.find(|(_, shared)| shared.count_ones() >= 3).unwrap_or_default();
    let each = if suited == 3 { 0.005 } else { 0.04 };
    0.003 + each * ranks_above_unless(own, shared)
}

#[inline]
fn union(by_suit: [Ranks; 4]) -> Ranks {
    by_suit.into_iter().fold(0, |all, suit| all | suit)
}

/// The ranks above the highest of these.
#[inline]
fn above(ranks: Ranks) -> Ranks {
    0x1fff & !1 << (ranks | 1).ilog2()
}

#[inline]
fn ranks_above(ranks: Ranks) -> f32 {
    (12 - (ranks | 1).ilog2()) as f32
}

#[inline]
fn ranks_above_unless(ranks: Ranks, taken: Ranks) -> f32 {
    (above(ranks) & !taken).count_ones() as f32
}

/// The most of these ranks that one straight has, or 0 for fewer than three.
#[inline]
fn connected(ranks: Ranks) -> u32 {
    if straights(ranks) != 0 {
        return 5;
    } else if completing(ranks) != 0 {
        return 4;
    }
    // Each bit stands for a straight, and says whether it has so many of the ranks.
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for found in (0..5).map(|place| with_low_ace(ranks) >> place) {
        (once, twice, thrice) = (once | found, twice | once & found, thrice | twice & found);
    }
    if thrice == 0 { 0 } else { 3 }
}

/// The ranks of which one more card would make a straight.
#[inline]
fn completing(ranks: Ranks) -> Ranks {
    let ranks = with_low_ace(ranks);
    let at_place = |gap: u32| {
        let others = (0..5).filter(|&place| place != gap);
        others.fold(0x3ff, |lowest, place| lowest & ranks >> place) << gap
    };
    let wanted = (0..5).map(at_place).fold(0, |all, found| all | found) & !ranks;
    wanted >> 1 | (wanted & 1) << 12
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    fn cards(text: &str) -> CardSet {
        text.split_whitespace().map(|card| card.parse::<Card>().unwrap()).collect()
    }

    #[test]
    fn starting_hands_come_in_the_usual_order() {
        let falling = ["AS AD", "QS QD", "AS KS", "AS QD", "KS JS", "8S 7S", "QS 5D", "7S 2D"];
        let shares = falling.map(|hole| Strength::of(cards(hole), cards("")).beaten_by);
        assert!(shares.is_sorted_by(|a, b| a < b), "{shares:?}");
        assert!(shares[0] < 0.005 && shares[7] > 0.9, "{shares:?}");
    }

    #[test]
    fn draws_are_counted_only_if_a_hole_card_helps() {
        let outs = |hole, board| Strength::of(cards(hole), cards(board)).outs;
        assert_eq!(outs("9H 8H", "7H 6H 2C"), 15);
        assert_eq!(outs("AS 2D", "3H 4C KD"), 4);
        assert_eq!(outs("AS KS", "QH JC 2D"), 4);
        assert_eq!(outs("KS 2S", "5H 6H 7H 8H"), 0);
        assert_eq!(outs("9H 8H", "7H 6H 2C 2D KS"), 0);
    }

    #[test]
    fn the_share_of_better_hands_is_near_the_true_one() {
        const HANDS: usize = 1500;
        let (mut deck, mut rng, mut error) = (Vec::from_iter(CardSet::DECK), Seed(2).rng(), 0.0);
        for hand in 0..HANDS {
            rng.shuffle(&mut deck);
            let (seen, rest) = deck.split_at(5 + hand % 3);
            let [hole, board] = [&seen[..2], &seen[2..]].map(|part| part.iter().copied().collect());
            let (own, mut better, mut all) = (Value::of(hole | board), 0.0, 0.0);
            for (at, &first) in rest.iter().enumerate() {
                for &second in &rest[..at] {
                    let theirs = Value::of(board | CardSet::from_iter([first, second]));
                    better += f32::from(theirs.cmp(&own) as i8 + 1) / 2.0;
                    all += 1.0;
                }
            }
            error += (Strength::of(hole, board).beaten_by - better / all).abs() / HANDS as f32;
        }
        assert!(error < 0.05, "the mean error is {error}");
    }
}

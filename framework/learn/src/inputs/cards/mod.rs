//! Finding the cards in a game that does not say it has any, and keeping count of them.
//!
//! A network that sees a card only as a code must learn, for each pair, which beats which. It learns
//! many times faster if it is told what any player notes: the highest card left in a suit, the
//! cheapest that beats the table. Random play shows enough to work that out:
//!
//! | a | is |
//! |---|---|
//! | card | an action that is open only to a seat with some one feature, and to no one once it is taken |
//! | suit | cards that are nearly always open together if they are held together, in the order of their actions |
//! | circuit | as many cards in a row as there are seats: a trick, if the game has those |

mod discovery;
mod tally;

use bluffkit_core::Action;
use bluffkit_core::game::FactName;
use nohash_hasher::IntMap;
use serde::{Deserialize, Serialize};

pub(super) use self::tally::{Outlook, Tally};
use super::vocabulary::sorted;

/// A set of cards, by their numbers.
type Cards = u128;

/// A game's cards. They are numbered suit by suit, from the lowest action in each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pack {
    suits: Vec<Cards>,
    /// The card that each action plays, by a [hash](hashed) of the action.
    #[serde(with = "sorted")]
    actions: IntMap<u64, u8>,
    /// The features that say that a card was played, and those that a seat has if it holds some.
    #[serde(with = "sorted")]
    plays: IntMap<u64, u8>,
    #[serde(with = "sorted")]
    holdings: IntMap<u64, Cards>,
    /// A feature of the percepts of a new deal, if the game does not say when a round begins.
    deal: Option<u64>,
}

fn hashed(action: Action) -> u64 {
    FactName(0).part(action.0).0
}

/// A feature of a percept, under a name that no feature of how things stand has.
fn as_news(feature: FactName) -> FactName {
    feature.part(4 << 40)
}

fn each(mut cards: Cards) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then_some(cards.trailing_zeros() as u8);
        cards &= cards.wrapping_sub(1);
        card
    })
}

impl Pack {
    fn card_of(&self, action: Action) -> Option<u8> {
        self.actions.get(&hashed(action)).copied()
    }

    /// The number of a card's suit.
    fn suit_of(&self, card: u8) -> usize {
        self.suits.iter().position(|suit| suit >> card & 1 == 1).unwrap_or(0)
    }

    fn held_by_one_with(&self, feature: FactName) -> Cards {
        self.holdings.get(&feature.0).copied().unwrap_or(0)
    }

    /// Whether all its numbers are those of cards.
    pub(super) fn is_sound(&self) -> bool {
        let mut cards = self.actions.values().chain(self.plays.values());
        (1..=tally::MOST_SUITS).contains(&self.suits.len())
            && cards.all(|&card| u32::from(card) < Cards::BITS)
    }
}

#[cfg(test)]
mod tests;

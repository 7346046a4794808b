//! Cards and tiles as numbers, and sets of them as bits.

use bluffkit_core::Action;

pub(crate) const RANKS: u8 = 13;
pub(crate) const DECK: u64 = (1 << 52) - 1;

pub(crate) fn suit(card: u8) -> u8 {
    card / RANKS
}

pub(crate) fn rank(card: u8) -> u8 {
    card % RANKS
}

pub(crate) fn of_suit(suit: u8) -> u64 {
    ((1 << RANKS) - 1) << (RANKS * suit)
}

/// The members of a set, from the lowest.
pub(crate) fn each(set: u64) -> impl Iterator<Item = u8> + Clone {
    let shrinking = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    shrinking.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
}

pub(crate) fn actions(set: u64) -> impl Iterator<Item = Action> {
    each(set).map(|card| Action(card.into()))
}

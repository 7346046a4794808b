//! The kinds of piece, and who beats whom.

use std::cmp::Ordering;

use bluffkit_core::profiling::Label;

/// A rank is a label: an index into [`RANKS`].
pub(crate) type Rank = Label;

/// Each rank's name, how many an army has, and its worth.
pub(crate) const RANKS: [(&str, u8, u8); 12] = [
    ("flag", 1, 0),
    ("mine", 4, 3),
    ("spy", 1, 4),
    ("scout", 8, 1),
    ("sapper", 4, 3),
    ("sergeant", 4, 2),
    ("lieutenant", 4, 3),
    ("captain", 4, 5),
    ("commandant", 2, 7),
    ("colonel", 2, 10),
    ("brigadier", 1, 14),
    ("chief", 1, 20),
];
pub(crate) const FLAG: Rank = Label(0);
const MINE: Rank = Label(1);
const SPY: Rank = Label(2);
pub(crate) const SCOUT: Rank = Label(3);
const SAPPER: Rank = Label(4);
const CHIEF: Rank = Label(11);

pub(crate) fn all() -> impl Iterator<Item = Rank> {
    (0..RANKS.len() as u8).map(Label)
}

pub(crate) fn name(rank: Rank) -> &'static str {
    RANKS[rank.index()].0
}

pub(crate) fn moves(rank: Rank) -> bool {
    rank > MINE
}

/// How a fight goes for the attacker. If it is equal, both fall.
pub(crate) fn fight(attacker: Rank, defender: Rank) -> Ordering {
    match (attacker, defender) {
        (SPY, CHIEF) | (SAPPER, MINE) => Ordering::Greater,
        (_, MINE) => Ordering::Less,
        _ => attacker.cmp(&defender),
    }
}

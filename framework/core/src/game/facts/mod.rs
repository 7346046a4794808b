//! What a seat is told or shown, as named numbers. A learner makes its inputs of them, so a game
//! needs no encoding of its own.
//!
//! Trained weights rest on these names. To change one is to change the weights' format.

mod typed;
mod untyped;

use serde::Serialize;

use crate::Seat;
use crate::game::Info;

/// What a [`Fact`] is about. It is a hash, which is the same on every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactName(pub u64);

impl FactName {
    /// The name of one part of what this names, such as a field or a place in a list.
    #[inline]
    pub const fn part(self, index: u64) -> FactName {
        let mixed = (self.0 ^ 0x9E37_79B9_7F4A_7C15).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 31).wrapping_add(index).wrapping_mul(0x94D0_49BB_1331_11EB);
        FactName(mixed ^ mixed >> 29)
    }

    /// The same for a part that has a word for its name.
    #[inline]
    pub fn word(self, word: &str) -> FactName {
        FactName(xxhash_rust::xxh3::xxh3_64_with_seed(word.as_bytes(), self.0))
    }
}

impl From<&str> for FactName {
    #[inline]
    fn from(word: &str) -> FactName {
        FactName(0).word(word)
    }
}

/// One named number. A fact that is simply so has the value 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// What it is about.
    pub name: FactName,
    /// A count, a code or a set of bits.
    pub value: i64,
}

/// The facts of one view or one percept. Seats in them are counted round the table from the viewer,
/// so that what is learnt in one seat serves in the others.
///
/// ```
/// use bluffkit_core::Seat;
/// use bluffkit_core::game::{Facts, Info};
///
/// let info = Info::new("Cribbage", &["Pone", "Dealer"]);
/// let chips_seen_by = |viewer, chips: [u8; 2]| {
///     let mut facts = Facts::new(&info, viewer);
///     facts.add("chips", &chips);
///     facts.sorted()
/// };
/// assert_eq!(chips_seen_by(Seat(0), [9, 4]), chips_seen_by(Seat(1), [4, 9]));
/// ```
#[derive(Clone, Debug)]
pub struct Facts {
    list: Vec<Fact>,
    viewer: Seat,
    seats: u8,
    teams: u8,
    begins_round: bool,
}

impl Facts {
    /// No facts yet, for one seat of a game.
    pub fn new(info: &Info, viewer: Seat) -> Facts {
        let teams = info.structure.as_ref().map_or(0, |structure| structure.teams.len() as u8);
        Facts {
            list: Vec::with_capacity(32),
            viewer,
            seats: info.seats.len() as u8,
            teams,
            begins_round: false,
        }
    }

    /// Empties it for another use, and keeps its buffer.
    pub fn restart(&mut self, viewer: Seat) {
        self.list.clear();
        (self.viewer, self.begins_round) = (viewer, false);
    }

    /// The seat that knows them.
    pub fn viewer(&self) -> Seat {
        self.viewer
    }

    /// How many places a seat is round the table from the viewer.
    #[inline]
    pub fn place_of(&self, seat: Seat) -> u64 {
        let (seat, seats) = (u64::from(seat.0), u64::from(self.seats));
        if seat < seats { (seat + seats - u64::from(self.viewer.0)) % seats } else { seat }
    }

    /// Adds that something is so.
    #[inline]
    pub fn flag(&mut self, name: impl Into<FactName>) {
        self.number(name, 0);
    }

    /// Adds a count, a code or a set of bits.
    #[inline]
    pub fn number(&mut self, name: impl Into<FactName>, value: i64) {
        self.list.push(Fact { name: name.into(), value });
    }

    /// Adds every field and element of a value. An array with one for each seat or team is turned
    /// so that the viewer's comes first.
    pub fn add(&mut self, name: impl Into<FactName>, value: &(impl Serialize + ?Sized)) {
        typed::add(self, name.into(), value);
    }

    /// Says that this percept ends a round after which nothing earlier is secret or matters, but for what
    /// the view has. Learners then forget the percepts before it.
    pub fn begin_round(&mut self) {
        self.begins_round = true;
    }

    /// Whether that was said.
    pub fn begins_round(&self) -> bool {
        self.begins_round
    }

    /// The facts, in the order that they were added.
    pub fn list(&self) -> &[Fact] {
        &self.list
    }

    /// The facts in an order that does not depend on that.
    pub fn sorted(&self) -> Vec<Fact> {
        let mut sorted = self.list.clone();
        sorted.sort_by_key(|fact| (fact.name, fact.value));
        sorted
    }
}

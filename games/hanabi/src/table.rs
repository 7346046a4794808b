//! What everyone sees.

use bluffkit_core::Seat;
use serde::{Deserialize, Serialize};

use crate::card::{Card, Clue, Colour, Copies, Faces};
use crate::hand::Hand;

pub(crate) const MOST_SEATS: usize = 5;
pub(crate) const HINTS: u8 = 8;
pub(crate) const LIVES: u8 = 3;
pub(crate) const CARDS: u8 = 50;
pub(crate) const BEST_SCORE: u8 = 25;

/// What everyone sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The hints that can still be given.
    pub hints: u8,
    /// The lives that are left.
    pub lives: u8,
    /// The cards that are still to be drawn.
    pub stock: u8,
    /// The turns that are left once the stock is empty.
    pub last_turns: u8,
    pub(crate) to_move: Seat,
    /// The cards in the fireworks.
    pub(crate) played: Faces,
    /// The cards that are in the stock or in a hand.
    pub(crate) left: Copies,
    pub(crate) hands: [Hand; MOST_SEATS],
    /// By seat, a bit for each position that a hint has touched since that seat last moved.
    pub(crate) just_hinted: [u8; MOST_SEATS],
}

impl Table {
    pub(crate) fn new(seats: u8) -> Table {
        Table {
            hints: HINTS,
            lives: LIVES,
            stock: CARDS,
            last_turns: seats,
            to_move: Seat(0),
            played: Faces::NONE,
            left: Copies::DECK,
            hands: Default::default(),
            just_hinted: [0; _],
        }
    }

    /// A point for each card in the fireworks, or none if the lives have run out.
    pub fn score(&self) -> u8 {
        if self.lives == 0 { 0 } else { self.played.len() as u8 }
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.last_turns == 0 || self.played == Faces::ALL
    }

    /// A firework's highest card.
    pub fn top(&self, colour: Colour) -> Option<Card> {
        (self.played & Clue::Colour(colour).faces()).cards().next_back()
    }

    #[inline]
    pub(crate) fn hand(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }

    /// The cards that would fit a firework now.
    #[inline]
    pub(crate) fn playable(&self) -> Faces {
        (self.played.successors() | Faces::ONES) & !self.played
    }

    /// The cards that a firework can still reach.
    #[inline]
    pub(crate) fn needed(&self) -> Faces {
        let left = self.left.any();
        (1..5).fold(self.playable() & left, |needed, _| needed | needed.successors() & left)
    }
}

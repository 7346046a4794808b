//! The way to write a card game.

use std::fmt::{Debug, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;

use super::{Card, Deck, News, Sight, WithDeck};
use crate::game::{Capabilities, Info};
use crate::scene::{Item, Scene};
use crate::simple::words;
use crate::{Rng, Seat};

/// A card or tile of any deck. Its `Debug` form is its name in records, it is displayed to people,
/// and its [`Item`] is its picture. [`Card`] is one.
pub trait Face: Copy + Ord + Debug + Display + Into<Item> + Send + Sync + 'static {
    /// The number of its suit or colour, if the deck has those. Profilers are told of it.
    fn family(self) -> u8 {
        0
    }
}

impl Face for Card {
    fn family(self) -> u8 {
        self.suit() as u8
    }
}

/// A game whose only secrets are cards.
///
/// The rules keep a [`Table`](CardGame::Table), which everyone sees, and move the cards of a
/// [`Deck`] between [piles](super::Pile). From that come each seat's percepts, its belief about who
/// holds what, the worlds that it searches, the leak check's twins and the evidence for profilers.
///
/// [`Registry::add_card_game`](crate::Registry::add_card_game) adds one. Seats act one at a time; for a pass
/// that they make together, have each put its cards in a face-down pile first.
pub trait CardGame: Sized + Send + Sync + 'static {
    /// What the deck is made of.
    type Card: Face;
    /// All else that there is to know, such as bids, scores and whose turn it is. Everyone sees it.
    type Table: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What a seat does. Serde must fit one into 8 bytes, which is a variant and seven small numbers.
    type Move: Copy + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// The game's title, seats and other fixed facts.
    fn info(&self) -> Info;

    /// Every card, from 1 to 128 of them. A card may come several times.
    fn deck(&self) -> impl IntoIterator<Item = Self::Card>;

    /// Orders the first deal, and returns the table.
    fn start(&self, deck: &mut Deck<Self::Card>) -> Self::Table;

    /// Who moves once all that was ordered has been dealt, or no one if the game is over.
    fn turn(&self, table: &Self::Table) -> Option<Seat>;

    /// What the seat whose turn it is may do. Two copies of a card may give one move twice.
    fn moves(
        &self,
        table: &Self::Table,
        sight: &Sight<Self::Card>,
    ) -> impl IntoIterator<Item = Self::Move>;

    /// Carries out a move.
    fn apply(
        &self,
        table: &mut Self::Table,
        deck: &mut Deck<Self::Card>,
        seat: Seat,
        chosen: Self::Move,
    );

    /// A seat's result in a finished game, from 0 (the worst) to 1 (the best).
    fn payoff(&self, table: &Self::Table, seat: Seat) -> f32;

    /// Whether the seat whose turn it is may make a move that [`moves`](CardGame::moves) leaves out,
    /// such as a bet of any size. The game must then read typed moves itself, with the capability
    /// `interpret`, and should give such a move its [`likelihood`](CardGame::likelihood).
    fn allows(&self, _table: &Self::Table, _sight: &Sight<Self::Card>, _: Self::Move) -> bool {
        false
    }

    /// Called when the last card that was ordered has been dealt. It may order more.
    fn dealt(&self, _table: &mut Self::Table, _deck: &mut Deck<Self::Card>) {}

    /// A rule of thumb: legal moves, each with the weight by which a sensible player would choose it.
    /// With one, the computer tries just these moves, even those of weight 0, plays on by the rule,
    /// and reads the others' choices by it. The rule alone is level 2.
    fn policy(
        &self,
        _table: &Self::Table,
        _sight: &Sight<Self::Card>,
    ) -> impl IntoIterator<Item = (Self::Move, f32)> {
        []
    }

    /// How likely a seat with this sight was to make a move; 0 if it could not. By default seats
    /// follow the [`policy`](CardGame::policy) seven times in ten, and otherwise move at random.
    fn likelihood(
        &self,
        table: &Self::Table,
        sight: &Sight<Self::Card>,
        chosen: Self::Move,
    ) -> f32 {
        const DOUBT: f32 = 0.3;
        let moves = distinct(self.moves(table, sight), sight.pack.kinds.has_copies);
        if !moves.contains(&chosen) {
            return 0.0;
        }
        let (mut for_it, mut total, at_random) = (0.0, 0.0, 1.0 / moves.len() as f32);
        for (open, weight) in self.policy(table, sight) {
            for_it += if open == chosen { weight } else { 0.0 };
            total += weight;
        }
        if total > 0.0 { (1.0 - DOUBT) * for_it / total + DOUBT * at_random } else { at_random }
    }

    /// In a game of several deals, the payoff that a seat can expect when the cards have just been
    /// [gathered](Deck::gather). A search by the [`policy`](CardGame::policy) then stops there.
    fn estimate(&self, _table: &Self::Table, _seat: Seat) -> Option<f32> {
        None
    }

    /// One of the [`moves`](CardGame::moves), each as likely. Write it only if that is faster.
    #[inline]
    fn random_move(
        &self,
        table: &Self::Table,
        sight: &Sight<Self::Card>,
        rng: &mut Rng,
    ) -> Self::Move {
        let moves = distinct(self.moves(table, sight), sight.pack.kinds.has_copies);
        rng.pick(&moves).expect("the seat whose turn it is has a move")
    }

    /// A move's name, which people type and records store. By default it is the words and numbers of
    /// its `Debug` form, so that `Bid(3)` is `bid 3`.
    fn notation(&self, chosen: Self::Move) -> String {
        words::notation(&chosen)
    }

    /// A picture of the game, which can start from [`Sight::hands`]. By default it is every pile,
    /// with the table's fields as text.
    fn scene(&self, table: &Self::Table, sight: &Sight<Self::Card>) -> Scene {
        Scene { reminder: words::fields(table).join("\n"), ..sight.piles() }
    }

    /// The places of that scene that a person picks to make a move, in order. With none, they are the
    /// cards that its notation names. A move with neither, or with the same as another, gets a button.
    fn places(&self, _table: &Self::Table, _sight: &Sight<Self::Card>, _: Self::Move) -> Vec<u16> {
        Vec::new()
    }

    /// A line for a seat's log.
    fn narrate(&self, news: &News<Self>) -> Option<String> {
        news.in_words()
    }

    /// Adds any other capabilities, such as a file format, or replaces one that is derived.
    fn capabilities(&self, _can: &mut Capabilities<WithDeck<Self>>) {}
}

/// The moves, each once. Only a deck with copies makes a natural listing repeat itself.
#[inline]
pub(super) fn distinct<M: PartialEq>(
    moves: impl IntoIterator<Item = M>,
    may_repeat: bool,
) -> SmallVec<[M; 64]> {
    let mut listed = SmallVec::new();
    moves.into_iter().for_each(|open| {
        if !may_repeat || !listed.contains(&open) {
            listed.push(open);
        }
    });
    listed
}

//! The cards, as the rules handle them.

use super::event::{Event, Operation};
use super::pack::{Ids, Pack};
use super::pile::{Pending, Piles};
use super::{Card, CardSet, Face, Pile, Trick};
use crate::Seat;

/// All the cards of a [`CardGame`](super::CardGame), as its rules handle them.
///
/// Each seat is told what it would see at a real table: how many cards go where, and the face of any
/// that comes from a [`Pile`] that it sees or goes to one. Anything else that the rules disclose
/// about hidden cards should be said with [`show`](Deck::show), [`count`](Deck::count),
/// [`has`](Deck::has), [`lacks`](Deck::lacks) or [`hint`](Deck::hint), so that agents can reason from it.
///
/// A method panics if it is told to move a card that is not there.
pub struct Deck<'a, C> {
    pub(super) piles: &'a mut Piles,
    pub(super) pack: &'a Pack<C>,
    /// There is none in a playout, where no one is told.
    pub(super) operations: Option<&'a mut Vec<Operation>>,
}

impl<C: Face> Deck<'_, C> {
    /// Has chance deal so many cards from the stock, or as many as are left. They come after this
    /// step, in the order of the calls, and then [`dealt`](super::CardGame::dealt) is called.
    #[inline]
    pub fn deal(&mut self, to: Pile, count: usize) {
        self.deal_from(Pile::Stock, to, count);
    }

    /// The same from any pile, as when a card is taken blind from a hand.
    #[inline]
    pub fn deal_from(&mut self, from: Pile, to: Pile, count: usize) {
        self.piles.pending.push(Pending { from, to, count: count.min(u8::MAX.into()) as u8 });
    }

    /// Moves a card. A seat that sees neither pile is not told the card, nor the move that named it.
    #[inline]
    #[track_caller]
    pub fn pass(&mut self, card: C, from: Pile, to: Pile) {
        let id = self.id_of(card, from);
        self.shift(id, from, to, true);
    }

    /// Moves the card at a position of an [ordered](Pile::is_ordered) pile, and returns it.
    #[inline]
    #[track_caller]
    pub fn pass_at(&mut self, position: usize, from: Pile, to: Pile) -> C {
        let id = self.id_at(position, from);
        self.shift(id, from, to, false);
        self.pack.card(id)
    }

    /// Moves a whole pile. To the stock, that shuffles it in.
    pub fn pass_all(&mut self, from: Pile, to: Pile) {
        let (cards, is_heap) = (self.piles.ids(from), !from.is_ordered() && !to.is_ordered());
        let operations = self.operations.take_if(|_| is_heap);
        for _ in 0..self.len(from) {
            let first = self.piles.in_order(from).next();
            first.into_iter().for_each(|id| self.shift(id, from, to, false));
        }
        if let Some(operations) = operations {
            operations.push(Operation::Joined { cards, from, to });
            self.operations = Some(operations);
        }
    }

    /// Shuffles every card back into the stock, for a new deal.
    pub fn gather(&mut self) {
        *self.piles = Piles::new(self.pack.kinds.len(), self.pack.kinds.all);
        self.note(Operation::Told(Event::Gathered));
    }

    /// Shows everyone a card, which stays where it is.
    #[track_caller]
    pub fn show(&mut self, card: C, pile: Pile) {
        let id = self.id_of(card, pile);
        self.note(Operation::Shown { cards: 1 << id, pile, to: None });
    }

    /// Shows everyone a whole pile.
    pub fn show_all(&mut self, pile: Pile) {
        self.note(Operation::Shown { cards: self.piles.ids(pile), pile, to: None });
    }

    /// Shows one seat a whole pile.
    pub fn show_to(&mut self, seat: Seat, pile: Pile) {
        self.note(Operation::Shown { cards: self.piles.ids(pile), pile, to: Some(seat) });
    }

    /// Tells everyone how many of a pile's cards pass a test, and returns that.
    #[inline]
    pub fn count(&mut self, pile: Pile, test: impl Fn(C) -> bool) -> usize {
        let count = self.cards(pile).filter(|&card| test(card)).count();
        if self.operations.is_some() {
            let cards = self.pack.passing(test);
            self.note(Operation::Told(Event::Counted { pile, cards, count: count as u8 }));
        }
        count
    }

    /// Tells everyone whether any of a pile's cards passes a test, and returns that.
    #[inline]
    pub fn has(&mut self, pile: Pile, test: impl Fn(C) -> bool) -> bool {
        let has = self.cards(pile).any(&test);
        if self.operations.is_some() {
            let cards = self.pack.passing(test);
            let event = if has {
                Event::Held { pile, cards }
            } else {
                Event::Counted { pile, cards, count: 0 }
            };
            self.note(Operation::Told(event));
        }
        has
    }

    /// Notes what a move has proved: that no card of a pile passes a test.
    #[inline]
    #[track_caller]
    pub fn lacks(&mut self, pile: Pile, test: impl Fn(C) -> bool) {
        if self.operations.is_some() {
            assert!(self.count(pile, test) == 0, "{pile:?} has a card that it is said to lack");
        }
    }

    /// Tells everyone which cards of an [ordered](Pile::is_ordered) pile pass a test, and returns a
    /// bit for each such position.
    #[inline]
    #[track_caller]
    pub fn hint(&mut self, pile: Pile, test: impl Fn(C) -> bool) -> u128 {
        assert!(pile.is_ordered(), "{pile:?} has no positions to hint at; use `count`");
        let passing = super::pack::ids(self.piles.ids(pile)).filter(|&id| test(self.pack.card(id)));
        let positions: Ids = passing.fold(0, |bits, id| bits | 1 << self.piles.position(id));
        if self.operations.is_some() {
            let cards = self.pack.passing(test);
            self.note(Operation::Told(Event::Hinted { pile, cards, positions }));
        }
        positions
    }

    /// The cards of any pile: by position if it has an order, and else sorted. Looking tells no one.
    #[inline]
    pub fn cards(&self, pile: Pile) -> impl Iterator<Item = C> + Clone + use<'_, C> {
        let pack = self.pack;
        self.piles.in_order(pile).map(|id| pack.card(id))
    }

    /// The card at a position of an [ordered](Pile::is_ordered) pile. Looking tells no one.
    #[inline]
    #[track_caller]
    pub fn card_at(&self, position: usize, pile: Pile) -> C {
        self.pack.card(self.id_at(position, pile))
    }

    /// How many cards a pile has.
    #[inline]
    pub fn len(&self, pile: Pile) -> usize {
        self.piles.len(pile)
    }

    #[inline]
    #[track_caller]
    fn id_at(&self, position: usize, pile: Pile) -> u8 {
        let Some(id) = self.piles.at(pile, position).filter(|_| pile.is_ordered()) else {
            panic!(
                "{pile:?} has no position {position}; a card that is ordered with `deal` is there only from `dealt` on"
            )
        };
        id
    }

    #[inline]
    #[track_caller]
    fn id_of(&self, card: C, pile: Pile) -> u8 {
        let Some(id) = self.pack.find(card, self.piles.ids(pile)) else {
            panic!("{pile:?} has no {card:?}")
        };
        id
    }

    #[inline(always)]
    fn shift(&mut self, id: u8, from: Pile, to: Pile, is_named: bool) {
        self.note(Operation::Passed { id, from, position: self.piles.position(id), to, is_named });
        self.piles.take(id, from);
        self.piles.put(id, to);
    }

    #[inline]
    fn note(&mut self, operation: Operation) {
        if let Some(operations) = &mut self.operations {
            operations.push(operation);
        }
    }
}

impl Deck<'_, Card> {
    /// The cards of any pile, as a set.
    #[inline]
    pub fn set(&self, pile: Pile) -> CardSet {
        self.pack.set(self.piles.ids(pile))
    }

    /// Plays the next seat's card to a trick in which seats must follow suit, and so notes a void if
    /// it does not. The card goes to `Pile::FaceUp(0)`.
    #[inline]
    #[track_caller]
    pub fn play_to_trick(&mut self, card: Card, trick: &mut Trick) {
        let hand = Pile::Hand(trick.to_play());
        let is_held = self.pack.is_standard() && self.set(hand).contains(card);
        let id = if is_held { card.0 } else { self.id_of(card, hand) };
        self.shift(id, hand, Pile::FaceUp(0), true);
        if self.operations.is_some()
            && let Some(led) = trick.suit_led().filter(|&led| led != card.suit())
        {
            self.lacks(hand, |held| held.suit() == led);
        }
        trick.play(card);
    }
}

impl Pack<Card> {
    /// Whether it has each of the 52 cards once, so that a card's id is its index.
    #[inline]
    fn is_standard(&self) -> bool {
        self.cards.len() == 52 && !self.kinds.has_copies
    }

    #[inline]
    pub(super) fn set(&self, cards: Ids) -> CardSet {
        match self.is_standard() {
            true => CardSet::from_bits(cards as u64),
            false => super::pack::ids(cards).map(|id| self.card(id)).collect(),
        }
    }
}

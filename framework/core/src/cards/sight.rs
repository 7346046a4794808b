//! The cards, as one seat sees them.

use super::pack::{Pack, ids};
use super::pile::Piles;
use super::{BACK, Card, CardSet, Face, Pile};
use crate::Seat;
use crate::scene::{Arrangement, Item, Scene, Zone};

/// What one seat sees of the cards now: the faces in some [piles](Pile), and the size of every pile.
pub struct Sight<'a, C> {
    pub(super) piles: &'a Piles,
    pub(super) pack: &'a Pack<C>,
    pub(super) names: &'a [String],
    pub(super) seat: Seat,
    /// Set for going over a finished game.
    pub(super) sees_all: bool,
}

impl<'a, C: Face> Sight<'a, C> {
    /// Whose sight it is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether it sees the faces in a pile. When a finished game is gone over, it sees them all.
    #[inline]
    pub fn sees(&self, pile: Pile) -> bool {
        self.sees_all || pile.is_seen_by(self.seat)
    }

    /// A pile's cards, by position if it has an order and else sorted; none if it does not see them.
    #[inline]
    pub fn cards(&self, pile: Pile) -> impl Iterator<Item = C> + Clone + use<'a, C> {
        let (pack, is_seen) = (self.pack, self.sees(pile));
        self.piles.in_order(pile).take_while(move |_| is_seen).map(|id| pack.card(id))
    }

    /// The same cards, sorted whatever their order. That is faster.
    #[inline]
    pub fn sorted(&self, pile: Pile) -> impl Iterator<Item = C> + Clone + use<'a, C> {
        let pack = self.pack;
        ids(if self.sees(pile) { self.piles.ids(pile) } else { 0 }).map(|id| pack.card(id))
    }

    /// The last card of a pile that it sees.
    #[inline]
    pub fn top(&self, pile: Pile) -> Option<C> {
        let last = match pile.is_ordered() {
            true => self.piles.at(pile, self.len(pile).checked_sub(1)?),
            false => ids(self.piles.ids(pile)).last(),
        };
        last.filter(|_| self.sees(pile)).map(|id| self.pack.card(id))
    }

    /// How many cards any pile has.
    #[inline]
    pub fn len(&self, pile: Pile) -> usize {
        self.piles.len(pile)
    }

    /// The cards that are in none of the piles that it sees, sorted.
    #[inline]
    pub fn unseen(&self) -> impl Iterator<Item = C> + Clone + use<'a, C> {
        let pack = self.pack;
        ids(pack.kinds.all & !self.piles.seen_by(self.seat)).map(|id| pack.card(id))
    }

    /// A pile's cards for a [`Zone`]: their faces, or else their backs.
    pub fn items(&self, pile: Pile) -> Vec<Item> {
        match self.sees(pile) {
            true => self.cards(pile).map(Into::into).collect(),
            false => vec![Item::new("", BACK); self.len(pile)],
        }
    }

    /// A scene with each seat's hand, as the zone with that seat's number.
    pub fn hands(&self) -> Scene {
        let mut scene = Scene::default();
        for (seat, name) in (0..).map(Seat).zip(self.names) {
            let items = [Pile::Hand(seat), Pile::Outward(seat)].map(|pile| self.items(pile));
            scene.add_zone(Zone::new(name, Arrangement::Fan).of(seat), items.concat());
        }
        scene
    }

    /// The same with every other pile that has cards.
    pub(super) fn piles(&self) -> Scene {
        /// A longer face-up pile shows only its top card.
        const LONGEST_ROW: usize = 6;
        let mut scene = self.hands();
        for pile in Pile::all().filter(|&pile| pile.holder().is_none() && self.len(pile) > 0) {
            let (title, arrangement) = match pile {
                Pile::FaceUp(_) if self.len(pile) <= LONGEST_ROW => ("Face up", Arrangement::Row),
                Pile::FaceUp(_) => ("Face up", Arrangement::Stack),
                Pile::Stock => ("Stock", Arrangement::Stack),
                _ => ("Face down", Arrangement::Stack),
            };
            scene.add_zone(Zone::new(title, arrangement), self.items(pile));
        }
        scene
    }
}

impl Sight<'_, Card> {
    /// The cards of a pile, as a set. It is empty if the seat does not see them.
    #[inline]
    pub fn set(&self, pile: Pile) -> CardSet {
        self.pack.set(if self.sees(pile) { self.piles.ids(pile) } else { 0 })
    }

    /// The seat's hand.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.set(Pile::Hand(self.seat))
    }
}

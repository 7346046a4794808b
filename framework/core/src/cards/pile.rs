//! The places where cards lie.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::pack::{Ids, MOST_CARDS, ids};
use crate::Seat;

const SEATS: u8 = 10;
const FACE_UP: u8 = 16;
const FACE_DOWN: u8 = 27;
const PILES: usize = (1 + 2 * SEATS + FACE_UP + FACE_DOWN) as usize;

/// A place where cards lie. Its kind says who sees them. Everyone sees how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Pile {
    /// The shuffled cards, which no one sees. All of them begin here.
    Stock,
    /// The cards that only this seat sees. The first ten seats can have one.
    Hand(Seat),
    /// A hand that is held facing outwards, as in Hanabi: all but this seat see it. It keeps its order.
    Outward(Seat),
    /// One of 16 piles that everyone sees. It keeps its order.
    FaceUp(u8),
    /// One of 27 piles that no one sees.
    FaceDown(u8),
}

impl Pile {
    /// Whether a seat sees its cards.
    #[inline]
    pub fn is_seen_by(self, seat: Seat) -> bool {
        match self {
            Pile::Stock | Pile::FaceDown(_) => false,
            Pile::Hand(holder) => holder == seat,
            Pile::Outward(holder) => holder != seat,
            Pile::FaceUp(_) => true,
        }
    }

    /// Whether its cards have positions, from 0 for the one that has been there longest.
    #[inline]
    pub fn is_ordered(self) -> bool {
        matches!(self, Pile::Outward(_) | Pile::FaceUp(_))
    }

    /// The seat that holds it.
    pub fn holder(self) -> Option<Seat> {
        match self {
            Pile::Hand(seat) | Pile::Outward(seat) => Some(seat),
            _ => None,
        }
    }

    pub(super) fn all() -> impl Iterator<Item = Pile> + Clone {
        let seats = (0..SEATS).map(Seat);
        let hands = seats.clone().map(Pile::Hand).chain(seats.map(Pile::Outward));
        let middle = (0..FACE_UP).map(Pile::FaceUp).chain((0..FACE_DOWN).map(Pile::FaceDown));
        [Pile::Stock].into_iter().chain(hands).chain(middle)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(match self {
            Pile::Stock => 0,
            Pile::Hand(Seat(seat @ ..SEATS)) => 1 + seat,
            Pile::Outward(Seat(seat @ ..SEATS)) => 1 + SEATS + seat,
            Pile::FaceUp(number @ ..FACE_UP) => 1 + 2 * SEATS + number,
            Pile::FaceDown(number @ ..FACE_DOWN) => 1 + 2 * SEATS + FACE_UP + number,
            _ => panic!("a deck has 10 hands, 16 face-up piles and 27 face-down ones"),
        })
    }
}

impl From<Pile> for u8 {
    fn from(pile: Pile) -> u8 {
        pile.index() as u8
    }
}

impl TryFrom<u8> for Pile {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Pile, Self::Error> {
        Pile::all().nth(index.into()).ok_or("there is no such pile")
    }
}

/// Cards that chance is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pending {
    pub(super) from: Pile,
    pub(super) to: Pile,
    pub(super) count: u8,
}

/// Where each card is. In a seat's view the piles that it does not see have only their sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piles {
    cards: [Ids; PILES],
    sizes: [u8; PILES],
    /// By card, where its pile is ordered.
    positions: [u8; MOST_CARDS],
    /// What is still to be dealt, in order.
    pub(super) pending: SmallVec<[Pending; 16]>,
    /// The cards that the first order has moved so far.
    pub(super) fresh: Ids,
}

impl Piles {
    /// A stock of so many cards, of which these are known.
    pub(super) fn new(size: usize, stock: Ids) -> Piles {
        let (cards, sizes, positions) = ([0; _], [0; _], [0; _]);
        let mut piles = Piles { cards, sizes, positions, pending: SmallVec::new(), fresh: 0 };
        (piles.cards[0], piles.sizes[0]) = (stock, size as u8);
        piles
    }

    #[inline]
    pub(super) fn ids(&self, pile: Pile) -> Ids {
        self.cards[pile.index()]
    }

    #[inline]
    pub(super) fn len(&self, pile: Pile) -> usize {
        self.sizes[pile.index()].into()
    }

    /// The cards whose place is known.
    pub(super) fn placed(&self) -> Ids {
        self.cards.iter().fold(0, |all, cards| all | cards)
    }

    /// The cards that a seat sees.
    pub(super) fn seen_by(&self, seat: Seat) -> Ids {
        let outward = 1 + usize::from(SEATS);
        let open = self.cards[outward..][..(SEATS + FACE_UP).into()].iter();
        open.fold(self.ids(Pile::Hand(seat)), |all, cards| all | cards)
            & !self.ids(Pile::Outward(seat))
    }

    /// A card's position, which is 0 in a pile with no order.
    #[inline]
    pub(super) fn position(&self, id: u8) -> u8 {
        self.positions[usize::from(id)]
    }

    #[inline]
    pub(super) fn at(&self, pile: Pile, position: usize) -> Option<u8> {
        ids(self.ids(pile)).find(|&id| usize::from(self.position(id)) == position)
    }

    /// A pile's known cards: by position, or else from the lowest.
    #[inline]
    pub(super) fn in_order(&self, pile: Pile) -> impl Iterator<Item = u8> + Clone + use<'_> {
        let (mut left, mut position) = (self.ids(pile), 0);
        std::iter::from_fn(move || {
            let id = ids(left).find(|&id| self.position(id) == position)?;
            left &= !(1 << id);
            position += u8::from(pile.is_ordered());
            Some(id)
        })
    }

    /// Takes out a card, and closes the gap.
    #[inline(always)]
    pub(super) fn take(&mut self, id: u8, pile: Pile) {
        self.cards[pile.index()] &= !(1 << id);
        self.resize(pile, -1);
        if pile.is_ordered() {
            let gap = std::mem::take(&mut self.positions[usize::from(id)]);
            if usize::from(gap) < self.len(pile) {
                self.shift(pile, gap, -1);
            }
        }
    }

    /// Adds a card at the end.
    #[inline(always)]
    pub(super) fn put(&mut self, id: u8, pile: Pile) {
        self.fill(id, pile, self.sizes[pile.index()]);
        self.resize(pile, 1);
    }

    /// Undoes [`Piles::take`].
    pub(super) fn insert(&mut self, id: u8, pile: Pile, position: u8) {
        if pile.is_ordered() {
            self.shift(pile, position, 1);
        }
        self.fill(id, pile, position);
        self.resize(pile, 1);
    }

    /// Says which card lies in a place that was only counted.
    #[inline]
    pub(super) fn fill(&mut self, id: u8, pile: Pile, position: u8) {
        self.cards[pile.index()] |= 1 << id;
        self.positions[usize::from(id)] = if pile.is_ordered() { position } else { 0 };
    }

    /// Counts unknown cards in or out.
    #[inline]
    pub(super) fn resize(&mut self, pile: Pile, change: i16) {
        let size = &mut self.sizes[pile.index()];
        *size = (i16::from(*size) + change).clamp(0, MOST_CARDS as i16) as u8;
    }

    fn shift(&mut self, pile: Pile, first: u8, change: i8) {
        for id in ids(self.ids(pile)) {
            let position = &mut self.positions[usize::from(id)];
            *position = position.wrapping_add_signed(if *position >= first { change } else { 0 });
        }
    }
}

//! What one seat of a card game has been told, and what it keeps of that.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::belief::JointBelief;
use super::event::Event;
use super::pack::{Kinds, ids};
use super::pile::Piles;
use super::{CardGame, Pile, Sight, WithDeck};
use crate::Seat;

/// How many steps a view remembers, for reading the others' choices.
const MEMORY: usize = 96;

/// What a seat is told of one move, or of the cards that were dealt to one pile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardPercept<Table, Move> {
    /// Who moved, unless cards were dealt.
    pub mover: Option<Seat>,
    /// The move, unless it names a card that this seat may not see.
    pub chosen: Option<Move>,
    pub(super) events: Vec<Event>,
    /// The table afterwards.
    pub table: Table,
    pub(super) is_dealing: bool,
}

/// All that a seat of a [`CardGame`] knows. [`WithDeck::sight_in`] has its cards.
#[derive(Clone, Debug, PartialEq)]
pub struct CardView<Table, Move> {
    /// Whose it is.
    pub seat: Seat,
    /// What everyone sees.
    pub table: Table,
    pub(super) piles: Piles,
    pub(super) is_dealing: bool,
    pub(super) hidden: JointBelief,
    /// The latest steps, as far back as they can be undone in any world that fits.
    pub(super) past: Vec<PastStep<Table, Move>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PastStep<Table, Move> {
    /// Another seat's move, with the table before it.
    pub(super) choice: Option<(Seat, Move, Table)>,
    pub(super) events: Vec<Event>,
}

impl<Table: Clone, Move: Copy> CardView<Table, Move> {
    pub(super) fn new(seat: Seat, table: Table, kinds: &Kinds) -> Self {
        let (piles, hidden) = (Piles::new(kinds.len(), 0), JointBelief::new(kinds));
        CardView { seat, table, piles, is_dealing: false, hidden, past: Vec::new() }
    }

    pub(super) fn observe(&mut self, percept: &CardPercept<Table, Move>, kinds: &Kinds) {
        let before = std::mem::replace(&mut self.table, percept.table.clone());
        self.is_dealing = percept.is_dealing;
        let mut can_be_undone = true;
        for &event in &percept.events {
            // No world says which of a heap's cards came last.
            can_be_undone &= match event {
                Event::Passed { kind: None, to, .. } | Event::Joined { to, .. } => {
                    to.is_ordered() || self.piles.len(to) == 0
                }
                _ => event != Event::Gathered,
            };
            self.hidden.observe(event, self.seat, kinds);
            self.follow(event, kinds);
        }
        if !can_be_undone {
            return self.past.clear();
        }
        let choice = percept.mover.filter(|&mover| mover != self.seat).zip(percept.chosen);
        if choice.is_some() || !self.past.is_empty() {
            let choice = choice.map(|(mover, chosen)| (mover, chosen, before));
            self.past.drain(..usize::from(self.past.len() == MEMORY));
            self.past.push(PastStep { choice, events: percept.events.clone() });
        }
    }

    /// Moves the cards that the seat sees, and counts the others.
    fn follow(&mut self, event: Event, kinds: &Kinds) {
        let piles = &mut self.piles;
        match event {
            Event::Passed { kind, from, position, to } => {
                let copies = kind.map_or(0, |kind| kinds.copies(kind));
                match ids(piles.ids(from) & copies).find(|&id| piles.position(id) == position) {
                    Some(id) => piles.take(id, from),
                    None => piles.resize(from, -1),
                }
                match ids(copies & !piles.placed()).next().filter(|_| to.is_seen_by(self.seat)) {
                    Some(id) => piles.put(id, to),
                    None => piles.resize(to, 1),
                }
            }
            Event::Joined { from, to, count } => {
                piles.resize(from, -i16::from(count));
                piles.resize(to, count.into());
            }
            Event::Gathered => *piles = Piles::new(kinds.len(), 0),
            Event::Shown { .. }
            | Event::Counted { .. }
            | Event::Held { .. }
            | Event::Hinted { .. } => {}
        }
    }
}

impl<G: CardGame> WithDeck<G> {
    /// The cards of a view.
    pub fn sight_in<'a>(&'a self, view: &'a CardView<G::Table, G::Move>) -> Sight<'a, G::Card> {
        self.sight_of(&view.piles, view.seat)
    }

    /// Whether a view's seat is to move.
    pub fn has_turn(&self, view: &CardView<G::Table, G::Move>) -> bool {
        !view.is_dealing && self.game.turn(&view.table) == Some(view.seat)
    }

    /// The chance that a pile has a card, by all that a seat has seen but not by how the others chose.
    pub fn chance(&self, view: &CardView<G::Table, G::Move>, card: G::Card, pile: Pile) -> f64 {
        let Some(kind) = self.pack.find(card, self.pack.kinds.all) else { return 0.0 };
        view.chances(&self.pack.kinds, |other| other == pile)[usize::from(kind)]
    }

    pub(super) fn moves_in(&self, view: &CardView<G::Table, G::Move>) -> SmallVec<[G::Move; 64]> {
        match self.has_turn(view) {
            true => self.moves_of(&view.table, &self.sight_in(view)),
            false => SmallVec::new(),
        }
    }
}

impl<Table, Move> CardView<Table, Move> {
    /// For each kind, the chance that some piles have a copy. It is exact for a card with no copies.
    pub(super) fn chances(&self, kinds: &Kinds, piles: impl Fn(Pile) -> bool) -> Vec<f64> {
        let mut chances = self.hidden.chances(kinds, &piles);
        for id in Pile::all().filter(|&pile| piles(pile)).flat_map(|pile| ids(self.piles.ids(pile)))
        {
            chances[usize::from(kinds.of(id))] = 1.0;
        }
        chances
    }
}

//! One joint belief over where the cards are that a seat does not see.
//!
//! The places of those cards form *groups*: so many places in one pile, and the cards that can lie
//! in them. A void or a hint narrows a group. A [`Case`] is a list of groups, in which every way of
//! filling them is as likely as any other. When a card leaves a hand of several groups, such as cards
//! that were held at a void and cards drawn since, the belief splits into a case for each.

mod case;
mod counting;

pub(super) use counting::{Census, Slot};

use self::case::{Case, Group};
use super::Pile;
use super::event::Event;
use super::pack::{Ids, Kinds, ids};
use crate::{Rng, Seat};

/// Beyond so many cases the belief keeps only which cards each pile can have.
const MOST_CASES: usize = 96;

/// It has no case only if the seat was told what cannot be.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Whereabouts {
    cases: Vec<Case>,
}

impl Whereabouts {
    /// With every card in the stock.
    pub(super) fn new(kinds: &Kinds) -> Whereabouts {
        let stock =
            Group { pile: Pile::Stock, position: 0, cards: kinds.all, size: kinds.len() as u8 };
        Whereabouts { cases: vec![Case { groups: vec![stock], hidden: kinds.all, weight: 1.0 }] }
    }

    pub(super) fn observe(&mut self, event: Event, seat: Seat, kinds: &Kinds) {
        let is_hidden = |pile: Pile| !pile.is_seen_by(seat);
        match event {
            Event::Passed { kind: Some(kind), from, position, to } => {
                if is_hidden(from) {
                    self.split(|case, out| case.expose(kinds.copies(kind), from, position, out));
                }
                if is_hidden(to) {
                    self.split(|case, out| out.extend(case.hide(kinds.copies(kind), to)));
                }
            }
            Event::Passed { kind: None, from, position, to } => {
                self.split(|case, out| case.pass_unseen(from, position, to, out));
            }
            Event::Joined { from, to, .. } => self.split(|mut case, out| {
                case.groups.iter_mut().filter(|g| g.pile == from).for_each(|g| g.pile = to);
                out.push(case);
            }),
            Event::Shown { kind, pile, copies } => {
                let cards = kinds.copies(kind);
                self.split(|case, out| {
                    let counts = copies..=cards.count_ones() as u8;
                    counts.for_each(|count| case.clone().count(pile, cards, count, out));
                });
            }
            Event::Counted { pile, cards, count } if is_hidden(pile) => {
                self.split(|case, out| case.count(pile, cards, count, out));
            }
            Event::Hinted { pile, cards, positions } => self.split(|mut case, out| {
                for group in case.groups.iter_mut().filter(|group| group.pile == pile) {
                    let is_hinted = positions.unbounded_shr(group.position.into()) & 1 == 1;
                    group.cards &= if is_hinted { cards } else { !cards };
                }
                out.push(case);
            }),
            Event::Counted { .. } => {}
            Event::Gathered => *self = Whereabouts::new(kinds),
        }
        if self.cases.len() > MOST_CASES {
            self.cases = Vec::from_iter(Case::covering(&self.cases, kinds).tidied());
        }
    }

    /// Replaces each case by those that follow from it, and adds up any that are the same.
    fn split(&mut self, follow: impl Fn(Case, &mut Vec<Case>)) {
        let mut next = Vec::new();
        self.cases.drain(..).for_each(|case| follow(case, &mut next));
        self.cases.extend(next.into_iter().filter_map(Case::tidied));
        self.cases.sort_by(|a, b| a.groups.cmp(&b.groups));
        self.cases.dedup_by(|later, kept| {
            let is_same = later.groups == kept.groups;
            kept.weight += if is_same { later.weight } else { 0.0 };
            is_same
        });
        let heaviest = self.cases.iter().map(|case| case.weight).fold(0.0, f64::max);
        self.cases.iter_mut().for_each(|case| case.weight /= heaviest);
    }

    /// Each case that can be, counted. Its cards are renamed to `hidden`, which has the same kinds.
    pub(super) fn censuses(&self, hidden: Ids) -> Vec<Census> {
        let fitting =
            self.cases.iter().filter(|case| case.hidden.count_ones() == hidden.count_ones());
        fitting.map(|case| Census::of(&case.renamed(hidden))).filter(|c| c.mass > 0.0).collect()
    }

    /// For each kind, the chance that some of the hidden piles have a copy.
    pub(super) fn chances(&self, kinds: &Kinds, piles: impl Fn(Pile) -> bool) -> Vec<f64> {
        let censuses = self.censuses(self.cases.first().map_or(0, |case| case.hidden));
        let total: f64 = censuses.iter().map(|census| census.mass).sum();
        let mut chances = vec![0.0; kinds.len()];
        for census in &censuses {
            let each = census.chances(&piles);
            for kind in kinds.among(kinds.all) {
                let none: f64 =
                    ids(kinds.copies(kind)).map(|id| 1.0 - each[usize::from(id)]).product();
                chances[usize::from(kind)] += (1.0 - none) * census.mass / total;
            }
        }
        chances
    }
}

/// Draws a case by its probability, fills its slots, and returns its index.
pub(super) fn draw(censuses: &[Census], cards: &mut Vec<u8>, rng: &mut Rng) -> usize {
    let case = rng.weighted(censuses.iter().map(|census| census.mass));
    censuses[case].draw(cards, rng);
    case
}

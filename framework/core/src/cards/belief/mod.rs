//! One joint belief over where the cards are that a seat does not see.
//!
//! The places of those cards form *groups*: so many places in one pile, and the cards that can lie
//! in them. A void or a hint narrows a group. A [`Case`] is a list of groups, in which every way of
//! filling them is as likely as any other. When a card leaves a hand of several groups, such as cards
//! that were held at a void and cards drawn since, the belief splits into a case for each.

mod case;
mod counting;

pub(super) use counting::{CountedCase, Slot};

use self::case::{Case, Group};
use super::Pile;
use super::event::Event;
use super::pack::{Ids, Kinds, ids};
use crate::{Rng, Seat};

/// Beyond so many cases the belief keeps one that covers them all.
const MOST_CASES: usize = 64;
/// The entries that the cases' tables may have between them: for a turn's draws, and for the chances
/// that follow each percept.
const ENTRIES_TO_DRAW: usize = 1 << 16;
const ENTRIES_FOR_CHANCES: usize = 1 << 12;

/// It has no case only if the seat was told what cannot be.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct JointBelief {
    cases: Vec<Case>,
}

impl JointBelief {
    /// With every card in the stock.
    pub(super) fn new(kinds: &Kinds) -> JointBelief {
        let stock =
            Group { pile: Pile::Stock, position: 0, cards: kinds.all, size: kinds.len() as u8 };
        JointBelief { cases: vec![Case { groups: vec![stock], hidden: kinds.all, weight: 1.0 }] }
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
                self.has_at_least(pile, kinds.copies(kind), copies)
            }
            Event::Held { pile, cards } if is_hidden(pile) => {
                self.has_at_least(pile, cards & kinds.all, 1)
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
            Event::Counted { .. } | Event::Held { .. } => {}
            Event::Gathered => *self = JointBelief::new(kinds),
        }
        if self.cases.len() > MOST_CASES {
            let cover = Case::covering(&self.cases).tidied();
            self.cases = Vec::from_iter(cover.map(|case| Case { weight: 1.0, ..case }));
        }
    }

    fn has_at_least(&mut self, pile: Pile, cards: Ids, least: u8) {
        self.split(|case, out| {
            let sure =
                case.groups.iter().filter(|group| group.pile == pile && group.cards & !cards == 0);
            if sure.map(|group| group.size).sum::<u8>() >= least {
                return out.push(case);
            }
            let counts = least..=cards.count_ones() as u8;
            counts.for_each(|count| case.clone().count(pile, cards, count, out));
        });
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

    /// The hidden cards that a pile cannot have, and those that it must. It is quick, and may miss
    /// what follows only from counting.
    pub(super) fn certainties(&self, pile: Pile) -> [Ids; 2] {
        self.cases.iter().fold([Ids::MAX; 2], |[lacks, has], case| {
            let groups = case.groups.iter().filter(|group| group.pile == pile);
            let possible = groups.clone().fold(0, |cards, group| cards | group.cards);
            let known = groups.filter(|group| group.is_known());
            [
                lacks & case.hidden & !possible,
                has & known.fold(0, |cards, group| cards | group.cards),
            ]
        })
    }

    /// Each case that can be, counted. Its cards are renamed to `hidden`, which has the same kinds.
    pub(super) fn counted(&self, hidden: Ids) -> Vec<CountedCase> {
        self.counted_in(ENTRIES_TO_DRAW, hidden)
    }

    fn counted_in(&self, entries: usize, hidden: Ids) -> Vec<CountedCase> {
        let fitting =
            self.cases.iter().filter(|case| case.hidden.count_ones() == hidden.count_ones());
        let counted =
            fitting.map(|case| CountedCase::of(&case.renamed(hidden), entries / self.cases.len()));
        counted.filter(|case| case.mass > 0.0).collect()
    }

    /// For each kind, the chance that some of the hidden piles have a copy.
    pub(super) fn chances(&self, kinds: &Kinds, piles: impl Fn(Pile) -> bool) -> Vec<f64> {
        let counted =
            self.counted_in(ENTRIES_FOR_CHANCES, self.cases.first().map_or(0, |case| case.hidden));
        let total: f64 = counted.iter().map(|case| case.mass).sum();
        let mut chances = vec![0.0; kinds.len()];
        for case in &counted {
            let each = case.chances(&piles);
            for kind in kinds.among(kinds.all) {
                let none: f64 =
                    ids(kinds.copies(kind)).map(|id| 1.0 - each[usize::from(id)]).product();
                chances[usize::from(kind)] += (1.0 - none) * case.mass / total;
            }
        }
        chances
    }
}

/// Draws a case by its probability, fills its slots, and returns its index.
pub(super) fn draw(counted: &[CountedCase], cards: &mut Vec<u8>, rng: &mut Rng) -> usize {
    let case = rng.weighted(counted.iter().map(|case| case.mass));
    counted[case].draw(cards, rng);
    case
}

//! One list of groups, and how each event changes it.

use crate::cards::Pile;
use crate::cards::pack::{Ids, ids};

/// Places in one pile that can have the same cards. In an ordered pile each place is a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub(super) pile: Pile,
    pub(super) position: u8,
    pub(super) cards: Ids,
    pub(super) size: u8,
}

impl Group {
    /// Whether it must have every card that it can.
    pub(super) fn is_known(&self) -> bool {
        self.cards.count_ones() == self.size.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    pub(super) groups: Vec<Group>,
    /// The cards that fill them. Two cases may have different copies of a card.
    pub(super) hidden: Ids,
    /// The relative probability of each way of sharing those cards among the groups.
    pub(super) weight: f64,
}

impl Case {
    /// One of these copies comes out of a pile.
    pub(super) fn expose(self, copies: Ids, from: Pile, position: u8, out: &mut Vec<Case>) {
        let is_alike =
            |a: u8, b: u8| self.groups.iter().all(|g| (g.cards >> a ^ g.cards >> b) & 1 == 0);
        for source in self.groups_at(from, position) {
            let copies = copies & self.groups[source].cards;
            for id in ids(copies) {
                // Copies that can be in the same places lead to the same case, so the last stands for all.
                let alike = ids(copies).filter(|&other| is_alike(id, other));
                if alike.clone().last() == Some(id) {
                    let mut case = self.without_place(source);
                    case.hidden &= !(1 << id);
                    case.weight *= alike.count() as f64;
                    out.push(case);
                }
            }
        }
    }

    /// One of these copies goes out of sight.
    pub(super) fn hide(mut self, copies: Ids, to: Pile) -> Option<Case> {
        let id = ids(copies & !self.hidden).next()?;
        self.hidden |= 1 << id;
        self.add_place(to, 1 << id);
        Some(self)
    }

    /// A card goes from one pile to another, unseen.
    pub(super) fn pass_unseen(self, from: Pile, position: u8, to: Pile, out: &mut Vec<Case>) {
        for source in self.groups_at(from, position) {
            let mut case = self.without_place(source);
            case.add_place(to, self.groups[source].cards);
            out.push(case);
        }
    }

    /// A pile has exactly so many of some cards: each of its groups parts into those and the rest.
    pub(super) fn count(self, pile: Pile, cards: Ids, count: u8, out: &mut Vec<Case>) {
        let is_mixed = |g: &Group| g.pile == pile && g.cards & cards != 0 && g.cards & !cards != 0;
        let sure = self.groups.iter().filter(|g| g.pile == pile && g.cards & !cards == 0);
        let Some(left) = count.checked_sub(sure.map(|group| group.size).sum()) else { return };
        let Some(index) = self.groups.iter().position(is_mixed) else {
            return out.extend((left == 0).then_some(self));
        };
        let group = self.groups[index];
        for size in 0..=left.min(group.size) {
            let mut case = self.clone();
            case.groups[index] = Group { cards: group.cards & cards, size, ..group };
            case.groups.push(Group {
                cards: group.cards & !cards,
                size: group.size - size,
                ..group
            });
            case.count(pile, cards, count, out);
        }
    }

    /// The same in its one plainest form, unless it is plainly impossible.
    pub(super) fn tidied(mut self) -> Option<Case> {
        self.groups.retain(|group| group.size > 0);
        self.groups.iter_mut().for_each(|group| group.cards &= self.hidden);
        loop {
            self.groups.sort();
            self.join_groups();
            let known = self.groups.iter().filter(|g| g.is_known()).fold(0, |all, g| all | g.cards);
            let mut has_changed = false;
            for group in self.groups.iter_mut().filter(|group| !group.is_known()) {
                has_changed |= group.cards & known != 0;
                group.cards &= !known;
            }
            let places: u32 = self.groups.iter().map(|group| u32::from(group.size)).sum();
            let reached = self.groups.iter().fold(0, |all, group| all | group.cards);
            let is_short = |group: &Group| group.cards.count_ones() < group.size.into();
            if reached != self.hidden
                || places != reached.count_ones()
                || self.groups.iter().any(is_short)
            {
                return None;
            } else if !has_changed {
                self.groups.sort();
                return Some(self);
            }
        }
    }

    /// Makes one group of those in a heap that can have the same cards, or whose cards are known.
    fn join_groups(&mut self) {
        for index in (0..self.groups.len()).rev() {
            let group = self.groups[index];
            let is_apart = |other: &Group| other.is_known() && other.cards & group.cards == 0;
            let joins = |other: &&mut Group| {
                (other.pile, other.position) == (group.pile, group.position)
                    && (other.cards == group.cards || group.is_known() && is_apart(other))
            };
            let Some(other) = self.groups[..index].iter_mut().find(joins) else { continue };
            if other.cards == group.cards {
                // Each way of filling the whole stands for this many ways of filling the two.
                self.weight *= binomial(other.size.saturating_add(group.size), group.size);
            }
            other.cards |= group.cards;
            other.size = other.size.saturating_add(group.size);
            self.groups.remove(index);
        }
    }

    /// One case that allows all that these do, and little more. Each place of the first is widened by
    /// the place of each other case that is most like it.
    pub(super) fn covering(cases: &[Case]) -> Case {
        let places = |case: &Case| {
            let groups = case.renamed(cases[0].hidden).groups.into_iter();
            Vec::from_iter(groups.flat_map(|g| vec![Group { size: 1, ..g }; g.size.into()]))
        };
        let mut groups = places(&cases[0]);
        for mut others in cases[1..].iter().map(places) {
            groups.sort_by_key(|group| group.cards.count_ones());
            for group in &mut groups {
                let is_there = |&at: &usize| {
                    (others[at].pile, others[at].position) == (group.pile, group.position)
                };
                let unlikeness = |&at: &usize| (others[at].cards ^ group.cards).count_ones();
                if let Some(at) = (0..others.len()).filter(is_there).min_by_key(unlikeness) {
                    group.cards |= others.swap_remove(at).cards;
                }
            }
        }
        Case { groups, hidden: cases[0].hidden, weight: 1.0 }
    }

    /// The same with other copies of the same cards.
    pub(super) fn renamed(&self, hidden: Ids) -> Case {
        if hidden == self.hidden {
            return self.clone();
        }
        let rename = |cards: Ids| {
            ids(self.hidden)
                .zip(ids(hidden))
                .fold(0, |all, (old, new)| all | (cards >> old & 1) << new)
        };
        let groups = self.groups.iter().map(|&group| Group { cards: rename(group.cards), ..group });
        Case { groups: groups.collect(), hidden, weight: self.weight }
    }

    fn groups_at(&self, pile: Pile, position: u8) -> impl Iterator<Item = usize> {
        let is_there = move |g: &Group| (g.pile, g.position) == (pile, position);
        (0..self.groups.len()).filter(move |&index| is_there(&self.groups[index]))
    }

    fn without_place(&self, index: usize) -> Case {
        let (mut case, Group { pile, position, .. }) = (self.clone(), self.groups[index]);
        case.groups[index].size -= 1;
        let later = case.groups.iter_mut().filter(|g| g.pile == pile && g.position > position);
        later.for_each(|group| group.position -= 1);
        case
    }

    fn add_place(&mut self, pile: Pile, cards: Ids) {
        let before =
            self.groups.iter().filter(|g| g.pile == pile && pile.is_ordered() && g.size > 0);
        self.groups.push(Group { pile, position: before.count() as u8, cards, size: 1 });
    }
}

pub(super) fn binomial(all: u8, some: u8) -> f64 {
    (0..some).fold(1.0, |ways, taken| ways * f64::from(all - taken) / f64::from(taken + 1))
}

//! Counting the ways to fill a case's groups, and drawing one with no bias.
//!
//! Groups that can have the same cards form a *class*. A table has, for every amount of room in each
//! class, the ways to fill just that room with the lowest cards. The highest of those cards goes to one
//! of the classes that allow it, so each entry is a sum of earlier ones. A draw walks the table
//! backwards.

use super::case::{Case, binomial};
use crate::Rng;
use crate::cards::Pile;
use crate::cards::pack::{Ids, MOST_CARDS, ids};

/// A table that would be larger has its two most alike classes joined, and a draw that then breaks
/// an exclusion is made again, up to so many times.
const LARGEST_TABLE: usize = 1 << 17;
const REDRAWS: usize = 200;

/// The place of one hidden card.
#[derive(Clone, Copy, Debug)]
pub(in crate::cards) struct Slot {
    pub(in crate::cards) pile: Pile,
    pub(in crate::cards) position: u8,
    cards: Ids,
}

impl Slot {
    pub(in crate::cards) fn allows(&self, id: u8) -> bool {
        self.cards >> id & 1 == 1
    }
}

/// A case, counted.
pub(in crate::cards) struct Census {
    /// Class by class.
    pub(in crate::cards) slots: Vec<Slot>,
    /// The case's relative probability.
    pub(super) mass: f64,
    classes: Vec<Class>,
    cards: Vec<u8>,
    ways: Vec<f64>,
}

struct Class {
    cards: Ids,
    slots: Vec<Slot>,
    /// What one more place in it adds to an index of the table.
    stride: usize,
}

impl Census {
    pub(super) fn of(case: &Case) -> Census {
        let (mut classes, mut mass) = (Vec::<Class>::new(), case.weight);
        for group in &case.groups {
            let slot = Slot { pile: group.pile, position: group.position, cards: group.cards };
            classes.push(Class {
                cards: group.cards,
                slots: vec![slot; group.size.into()],
                stride: 0,
            });
        }
        while let Some((unlike, first, second)) = most_alike(&classes) {
            let entries =
                classes.iter().map(|class| class.slots.len() + 1).fold(1, usize::saturating_mul);
            if unlike > 0 && entries <= LARGEST_TABLE {
                break;
            }
            let Class { cards, slots, .. } = classes.remove(second);
            classes[first].cards |= cards;
            classes[first].slots.extend(&slots);
            mass *= binomial(classes[first].slots.len() as u8, slots.len() as u8);
        }
        let mut entries = 1;
        for class in &mut classes {
            class.stride = entries;
            entries *= class.slots.len() + 1;
        }
        let slots = classes.iter().flat_map(|class| &class.slots).copied().collect();
        let mut census =
            Census { slots, mass, classes, cards: ids(case.hidden).collect(), ways: vec![1.0] };
        let mut room = vec![0; census.classes.len()];
        for index in 1..entries {
            for (room, class) in room.iter_mut().zip(&census.classes) {
                *room = if *room == class.slots.len() { 0 } else { *room + 1 };
                if *room > 0 {
                    break;
                }
            }
            let ways = census.homes(index, &room).sum();
            census.ways.push(ways);
        }
        census.mass *= census.ways[entries - 1];
        census
    }

    /// For each class, the ways to fill this room in which it has the highest card.
    fn homes(&self, index: usize, room: &[usize]) -> impl Iterator<Item = f64> + Clone {
        let card = self.cards[room.iter().sum::<usize>() - 1];
        self.classes.iter().zip(room).map(move |(class, &room)| {
            if room > 0 && class.cards >> card & 1 == 1 {
                self.ways[index - class.stride]
            } else {
                0.0
            }
        })
    }

    /// Replaces `cards` with one for each slot.
    pub(super) fn draw(&self, cards: &mut Vec<u8>, rng: &mut Rng) {
        cards.resize(self.slots.len(), 0);
        let sizes = || self.classes.iter().map(|class| class.slots.len());
        for _ in 0..REDRAWS {
            let (mut room, mut index) =
                (smallvec::SmallVec::<[usize; 16]>::from_iter(sizes()), self.ways.len() - 1);
            for &card in self.cards.iter().rev() {
                let class =
                    if room.len() == 1 { 0 } else { rng.weighted(self.homes(index, &room)) };
                room[class] -= 1;
                index -= self.classes[class].stride;
                cards[sizes().take(class).sum::<usize>() + room[class]] = card;
            }
            sizes().fold(0, |first, size| {
                rng.shuffle(&mut cards[first..first + size]);
                first + size
            });
            if self.slots.iter().zip(&*cards).all(|(slot, &card)| slot.allows(card)) {
                return;
            }
        }
    }

    /// For each card, the chance that it is in one of some piles.
    pub(super) fn chances(&self, piles: impl Fn(Pile) -> bool) -> [f64; MOST_CARDS] {
        let share = |class: &Class| {
            class.slots.iter().filter(|slot| piles(slot.pile)).count() as f64
                / class.slots.len() as f64
        };
        let shares = Vec::from_iter(self.classes.iter().map(share));
        let (mut chances, mut reached) = ([0.0; MOST_CARDS], vec![0.0; self.ways.len()]);
        reached[self.ways.len() - 1] = 1.0;
        let mut room = Vec::new();
        for index in (1..self.ways.len()).rev() {
            if reached[index] == 0.0 {
                continue;
            }
            room.clear();
            room.extend(
                self.classes.iter().map(|class| index / class.stride % (class.slots.len() + 1)),
            );
            let card = usize::from(self.cards[room.iter().sum::<usize>() - 1]);
            for (class, ways) in
                self.homes(index, &room).enumerate().filter(|&(_, ways)| ways > 0.0)
            {
                let chance = reached[index] * ways / self.ways[index];
                reached[index - self.classes[class].stride] += chance;
                chances[card] += chance * shares[class];
            }
        }
        chances
    }
}

/// The fewest cards in which two classes differ, and those two, in order.
fn most_alike(classes: &[Class]) -> Option<(u32, usize, usize)> {
    let pairs = (0..classes.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.map(|(a, b)| ((classes[a].cards ^ classes[b].cards).count_ones(), a, b)).min()
}

//! Counting the ways to fill a case's groups, and drawing one with no bias.
//!
//! Groups that can have the same cards form a *class*. A table has, for every amount of room in each
//! class, the ways to fill just that room with the lowest cards. The highest of those cards goes to one
//! of the classes that allow it, so each entry is a sum of earlier ones. A draw walks the table
//! backwards.
//!
//! A table that would be too large has its two most alike classes joined. A draw that then breaks an
//! exclusion is made again, and in the end mended, so it always fits.

use super::case::{Case, binomial};
use crate::Rng;
use crate::cards::Pile;
use crate::cards::pack::{Ids, MOST_CARDS, ids};

const REDRAWS: usize = 8;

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
pub(in crate::cards) struct CountedCase {
    /// Class by class, and then those whose cards are known.
    pub(in crate::cards) slots: Vec<Slot>,
    /// The case's relative probability.
    pub(super) mass: f64,
    classes: Vec<Class>,
    /// The cards to be shared among the classes, and the known ones.
    cards: Vec<u8>,
    known: Vec<u8>,
    ways: Vec<f64>,
}

struct Class {
    cards: Ids,
    slots: Vec<Slot>,
    /// What one more place in it adds to an index of the table.
    stride: usize,
}

impl CountedCase {
    /// Counts a case in a table of at most so many entries, or as few as one class needs.
    pub(super) fn of(case: &Case, largest: usize) -> CountedCase {
        let (mut classes, mut mass) = (Vec::<Class>::new(), case.weight);
        let (mut known, mut known_slots, mut unknown) = (Vec::new(), Vec::new(), case.hidden);
        for group in &case.groups {
            let slot = Slot { pile: group.pile, position: group.position, cards: group.cards };
            if group.is_known() && group.cards & !unknown == 0 {
                known.extend(ids(group.cards));
                known_slots.resize(known.len(), slot);
                unknown &= !group.cards;
                continue;
            }
            classes.push(Class {
                cards: group.cards,
                slots: vec![slot; group.size.into()],
                stride: 0,
            });
        }
        let mut is_exact = true;
        while let Some((unlike, first, second)) = most_alike(&classes) {
            let entries =
                classes.iter().map(|class| class.slots.len() + 1).fold(1, usize::saturating_mul);
            if unlike > 0 && entries <= largest {
                break;
            }
            is_exact &= unlike == 0;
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
        let slots =
            classes.iter().flat_map(|class| &class.slots).copied().chain(known_slots).collect();
        let (cards, ways) = (ids(unknown).collect(), vec![1.0]);
        let mut case = CountedCase { slots, mass, classes, cards, known, ways };
        let mut room = vec![0; case.classes.len()];
        for index in 1..entries {
            for (room, class) in room.iter_mut().zip(&case.classes) {
                *room = if *room == class.slots.len() { 0 } else { *room + 1 };
                if *room > 0 {
                    break;
                }
            }
            let ways = case.homes(index, &room).sum();
            case.ways.push(ways);
        }
        let is_possible =
            is_exact || mend(&case.slots, &mut [&case.cards[..], &case.known].concat());
        case.mass *= if is_possible { case.ways[entries - 1] } else { 0.0 };
        case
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
        cards.clear();
        cards.resize(self.cards.len(), 0);
        cards.extend(&self.known);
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
        mend(&self.slots, cards);
    }

    /// For each card, the chance that it is in one of some piles.
    pub(super) fn chances(&self, piles: impl Fn(Pile) -> bool) -> [f64; MOST_CARDS] {
        // Of a class's places that allow a card, the share that is in those piles.
        let share = |class: &Class, card: u8| {
            let open = class.slots.iter().filter(|slot| slot.allows(card));
            open.clone().filter(|slot| piles(slot.pile)).count() as f64 / open.count().max(1) as f64
        };
        let shares =
            |&card: &u8| Vec::from_iter(self.classes.iter().map(|class| share(class, card)));
        let shares = Vec::from_iter(self.cards.iter().map(shares));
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
            let place = room.iter().sum::<usize>() - 1;
            for (class, ways) in
                self.homes(index, &room).enumerate().filter(|&(_, ways)| ways > 0.0)
            {
                let chance = reached[index] * ways / self.ways[index];
                reached[index - self.classes[class].stride] += chance;
                chances[usize::from(self.cards[place])] += chance * shares[place][class];
            }
        }
        for (slot, &card) in self.slots[self.cards.len()..].iter().zip(&self.known) {
            chances[usize::from(card)] = piles(slot.pile).into();
        }
        chances
    }
}

/// The fewest cards in which two classes differ, and those two, in order.
fn most_alike(classes: &[Class]) -> Option<(u32, usize, usize)> {
    let pairs = (0..classes.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.map(|(a, b)| ((classes[a].cards ^ classes[b].cards).count_ones(), a, b)).min()
}

/// Moves cards along augmenting paths until each slot allows its card, and says whether that can be.
fn mend(slots: &[Slot], cards: &mut [u8]) -> bool {
    /// Finds a slot for a card, by finding another for the card that is there.
    fn seat(card: u8, slots: &[Slot], held: &mut [Option<u8>], tried: &mut Ids) -> bool {
        let open = |at: &usize| slots[*at].allows(card);
        if let Some(at) = (0..slots.len()).filter(open).find(|&at| held[at].is_none()) {
            held[at] = Some(card);
            return true;
        }
        (0..slots.len()).filter(open).any(|at| {
            let is_new = *tried >> at & 1 == 0;
            *tried |= 1 << at;
            let has_moved = is_new && held[at].is_some_and(|other| seat(other, slots, held, tried));
            held[at] = if has_moved { Some(card) } else { held[at] };
            has_moved
        })
    }
    let fitting = |(slot, &card): (&Slot, &u8)| slot.allows(card).then_some(card);
    let mut held = Vec::from_iter(slots.iter().zip(&*cards).map(fitting));
    let misplaced =
        Vec::from_iter(cards.iter().copied().filter(|&card| !held.contains(&Some(card))));
    let is_mended = misplaced.into_iter().all(|card| seat(card, slots, &mut held, &mut 0));
    cards.iter_mut().zip(held).for_each(|(card, held)| *card = held.unwrap_or(*card));
    is_mended
}

#[cfg(test)]
mod tests {
    use super::super::case::Group;
    use super::*;
    use crate::{Seat, Seed};

    #[test]
    fn a_table_that_is_too_small_still_gives_only_worlds_that_fit() {
        // Each place allows one more card than the place before it.
        let pile = Pile::Outward(Seat(0));
        let group =
            |position: u8| Group { pile, position, cards: (4 << position.min(10)) - 1, size: 1 };
        let case =
            Case { groups: (0..12).map(group).collect(), hidden: (1 << 12) - 1, weight: 1.0 };
        assert_eq!(CountedCase::of(&case, usize::MAX).mass, 2048.0);
        let (counted, mut rng, mut cards) = (CountedCase::of(&case, 1), Seed(1).rng(), Vec::new());
        for _ in 0..100 {
            counted.draw(&mut cards, &mut rng);
            assert!(counted.slots.iter().zip(&cards).all(|(slot, &card)| slot.allows(card)));
            assert_eq!(cards.iter().fold(0, |all, card| all | 1 << card), case.hidden);
        }
    }
}

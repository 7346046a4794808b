//! One seat's information sets, laid out for vectors and threads.
//!
//! Sets of one depth with as many actions lie side by side in a *block*, which has a vector for each
//! action. Blocks lie in *parts*, parents first. The first part is the trunk, and each other is a
//! group of subtrees that hang from it, and that a thread can work on alone. Such a part begins
//! with room for a copy of the trunk's slots.

use std::ops::Range;

use bluffkit_core::Action;
use bluffkit_core::game::InfoKey;

use super::explorer::{Found, FoundSet};
use super::trail::Trail;
use crate::slots::{LANES, NOWHERE, START, Slots};

/// A part has about so many sequences or more, and there are at most so many beside the trunk. They
/// do not follow the number of threads, because the order of every sum follows them.
const PART: usize = 8000;
const MOST_PARTS: usize = 16;
/// A subtree with more than this share of a part is split, and its top goes to the trunk.
const SUBTREES_PER_PART: usize = 8;

/// An information set with a choice.
#[derive(Clone, Copy)]
pub(crate) struct InfoSet {
    pub(crate) key: InfoKey,
    /// The slot of the seat's last choice before it.
    pub(crate) parent: u32,
    /// The slot of its first action.
    pub(crate) first: u32,
    pub(crate) arity: u32,
    first_action: u32,
    /// A history that leads to it.
    pub(crate) witness: Option<u32>,
}

impl InfoSet {
    #[inline]
    pub(crate) fn slots(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        let first = self.first;
        (0..self.arity).map(move |action| first + LANES as u32 * action)
    }
}

/// Its vectors and its parents' slots are counted from the start of its part.
pub(crate) struct Block {
    pub(crate) parents: [u32; LANES],
    pub(crate) vectors: Range<usize>,
}

pub(crate) struct Part {
    pub(crate) vectors: Range<usize>,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) struct Treeplex {
    /// Parents come before their children.
    pub(crate) sets: Vec<InfoSet>,
    pub(crate) parts: Vec<Part>,
    /// How many more information sets offer no choice.
    pub(crate) forced: usize,
    actions: Vec<Action>,
}

impl Treeplex {
    /// Lays out what was found, and also returns the slot of each of its sequences.
    pub(super) fn new(found: Found, trail: &Trail) -> (Treeplex, Vec<u32>) {
        let Found { sets, actions, forced, .. } = found;
        let parents = parent_sets(&sets, actions.len());
        let part_of = parts(&sets, &parents, trail);
        let (mut depths, mut order) = (Vec::<u16>::new(), Vec::with_capacity(sets.len()));
        for (index, set) in sets.iter().enumerate() {
            depths.push(parents[index].map_or(0, |parent| depths[parent] + 1));
            let shape = u64::from(part_of[index]) << 48
                | u64::from(depths[index]) << 32
                | u64::from(set.arity);
            order.push((shape, trail.kinship(set.witness), set.key, index as u32));
        }
        order.sort_unstable();

        let trunk = Part { vectors: 0..1, blocks: Vec::new() };
        let mut treeplex = Treeplex {
            sets: Vec::with_capacity(sets.len()),
            parts: vec![trunk],
            forced: forced.len(),
            actions,
        };
        let mut slots = vec![START; treeplex.actions.len()];
        let mut last_part = 0;
        for members in order.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(LANES)) {
            let part = part_of[members[0].3 as usize];
            if std::mem::replace(&mut last_part, part) != part {
                let (start, trunk) = (treeplex.vectors(), treeplex.parts[0].vectors.len());
                treeplex.parts.push(Part { vectors: start..start + trunk, blocks: Vec::new() });
            }
            treeplex.add_block(members.iter().map(|member| &sets[member.3 as usize]), &mut slots);
        }
        (treeplex, slots)
    }

    fn add_block<'a>(&mut self, members: impl Iterator<Item = &'a FoundSet>, slots: &mut [u32]) {
        let last = self.parts.len() - 1;
        let part = &mut self.parts[last];
        let (part_start, start) = ((part.vectors.start * LANES) as u32, part.vectors.end);
        let mut parents = [NOWHERE; LANES];
        for (lane, found) in members.enumerate() {
            let FoundSet { key, arity, witness, first: first_action, .. } = *found;
            let (parent, first) = (slots[found.parent as usize], (start * LANES + lane) as u32);
            let set = InfoSet { key, parent, first, arity, first_action, witness };
            set.slots()
                .zip(&mut slots[first_action as usize..])
                .for_each(|(slot, place)| *place = slot);
            // A parent in the trunk has the same number in the part's copy of that.
            parents[lane] = parent.checked_sub(part_start).unwrap_or(parent);
            part.vectors.end = start + arity as usize;
            self.sets.push(set);
        }
        part.blocks
            .push(Block { parents, vectors: start - part.vectors.start..part.vectors.len() });
    }

    pub(crate) fn vectors(&self) -> usize {
        self.parts.last().map_or(0, |part| part.vectors.end)
    }

    pub(crate) fn zeros(&self) -> Slots {
        Slots::zeros(self.vectors())
    }

    /// An information set's actions, in the order of its slots.
    pub(crate) fn actions(&self, set: &InfoSet) -> &[Action] {
        &self.actions[set.first_action as usize..][..set.arity as usize]
    }

    /// A seat's *plan*: the probability that it makes all the choices of each sequence, if it
    /// makes each with the probability that a function gives for its set and slot.
    pub(crate) fn plan(&self, probability: impl Fn(&InfoSet, u32) -> f64) -> Slots {
        let mut plan = self.zeros();
        plan[START] = 1.0;
        for set in &self.sets {
            let reach = plan[set.parent];
            set.slots().for_each(|slot| plan[slot] = reach * probability(set, slot));
        }
        plan
    }

    /// Each action's share of its set's weights, or an equal one where those are all 0.
    pub(crate) fn shares(&self, weights: &Slots) -> Slots {
        let mut shares = self.zeros();
        for set in &self.sets {
            let sum: f64 = set.slots().map(|slot| weights[slot]).sum();
            for slot in set.slots() {
                shares[slot] =
                    if sum.is_normal() { weights[slot] / sum } else { 1.0 / f64::from(set.arity) };
            }
        }
        shares
    }

    pub(crate) fn equal_shares(&self) -> Slots {
        self.shares(&self.zeros())
    }

    /// Adds to what each sequence yields at once all that follows it, when a function says what an
    /// information set is worth. The empty sequence then has the worth of the whole game.
    pub(crate) fn back_up(
        &self,
        utilities: &mut Slots,
        worth: impl Fn(&InfoSet, &Slots) -> f64,
    ) -> f64 {
        for set in self.sets.iter().rev() {
            utilities[set.parent] += worth(set, utilities);
        }
        utilities[START]
    }

    /// The same for a seat that always does what is best.
    pub(crate) fn back_up_best(&self, utilities: &mut Slots) -> f64 {
        self.back_up(utilities, |set, utilities| utilities[best_slot(set, utilities)])
    }
}

/// The first of a set's slots with the most.
pub(crate) fn best_slot(set: &InfoSet, utilities: &Slots) -> u32 {
    set.slots()
        .fold(set.first, |best, slot| if utilities[slot] > utilities[best] { slot } else { best })
}

/// The place of each set's parent set.
fn parent_sets(sets: &[FoundSet], sequences: usize) -> Vec<Option<usize>> {
    let mut owners = vec![0; sequences];
    for (index, set) in (0u32..).zip(sets) {
        owners[set.first as usize..][..set.arity as usize].fill(index);
    }
    let owner =
        |set: &FoundSet| (set.parent != START).then(|| owners[set.parent as usize] as usize);
    sets.iter().map(owner).collect()
}

/// The part of each set.
fn parts(sets: &[FoundSet], parents: &[Option<usize>], trail: &Trail) -> Vec<u8> {
    let mut sizes = Vec::from_iter(sets.iter().map(|set| set.arity as usize));
    let (total, mut part_of) = (sizes.iter().sum::<usize>(), vec![0; sets.len()]);
    if total < 2 * PART {
        return part_of;
    }
    let count = 1 << (total / PART).min(MOST_PARTS).ilog2();
    for (index, parent) in parents.iter().enumerate().rev() {
        parent.iter().for_each(|&parent| sizes[parent] += sizes[index]);
    }
    let is_trunk = |index: usize| sizes[index] > total / (count * SUBTREES_PER_PART);
    let is_root = |&index: &usize| !is_trunk(index) && parents[index].is_none_or(is_trunk);
    let mut roots = Vec::from_iter((0..sets.len()).filter(is_root));
    roots.sort_unstable_by_key(|&root| (trail.kinship(sets[root].witness), sets[root].key));
    let (beyond_trunk, mut before) = (roots.iter().map(|&root| sizes[root] as u64).sum::<u64>(), 0);
    for root in roots {
        part_of[root] = 1 + (before * count as u64 / beyond_trunk) as u8;
        before += sizes[root] as u64;
    }
    for (index, parent) in parents.iter().enumerate() {
        if let Some(parent) = parent.filter(|&parent| !is_trunk(parent)) {
            part_of[index] = part_of[parent];
        }
    }
    part_of
}

//! Adding up utilities on a walk, for a game whose endings are too many to keep.

use bluffkit_core::Seat;
use bluffkit_core::game::InfoKey;
use nohash_hasher::IntMap;

use super::treeplex::Treeplex;
use crate::slots::{LANES, Slots};
use crate::walk::{Decision, Halt, Sharing, Visitor, Walkable};
use crate::{Progress, Resources, SolveError};

/// Adds one ending to each seat's utilities.
#[inline(always)]
pub(super) fn add_ending(
    utilities: &mut [Slots],
    plans: &[Slots],
    sequences: &[u32],
    chance: f64,
    value: impl Fn(Seat) -> f64,
) {
    if let ([first, second], &[own, other]) = (&mut *utilities, sequences) {
        first[own] += chance * plans[1][other] * value(Seat(0));
        second[other] += chance * plans[0][own] * value(Seat(1));
        return;
    }
    for (seat, utilities) in utilities.iter_mut().enumerate() {
        let others = (0..plans.len()).filter(|&other| other != seat);
        let weight = others.fold(chance, |weight, other| weight * plans[other][sequences[other]]);
        utilities[sequences[seat]] += weight * value(Seat(seat as u8));
    }
}

pub(super) fn weigh(
    walkable: &Walkable,
    seats: &[Treeplex],
    plans: &[Slots],
    walkers: usize,
    resources: &Resources,
) -> Result<Vec<Slots>, SolveError> {
    let firsts = resources
        .map(seats, |seat| IntMap::from_iter(seat.sets.iter().map(|set| (set.key.0, set.first))));
    let zeros = || Vec::from_iter(seats.iter().map(Treeplex::zeros));
    let weighers = (0..walkers).map(|_| Weigher { firsts: &firsts, plans, utilities: zeros() });
    let (weighers, _) =
        walkable.walk(weighers.collect(), Sharing::AsTheyCome, Progress::Weighing, resources)?;
    let sum = weighers.into_iter().map(|weigher| weigher.utilities).reduce(|mut sum, more| {
        sum.iter_mut().zip(&more).for_each(|(sum, more)| sum.add(more, 1.0));
        sum
    });
    Ok(sum.unwrap_or_else(zeros))
}

struct Weigher<'a> {
    /// The first slot of each seat's information sets.
    firsts: &'a [IntMap<u64, u32>],
    plans: &'a [Slots],
    utilities: Vec<Slots>,
}

impl Visitor for Weigher<'_> {
    const STRIDE: u32 = LANES as u32;

    /// Where two seats never go, no one seat can go by changing its mind.
    #[inline(always)]
    fn enter(&mut self, _: Option<u32>, _: &[InfoKey], sequences: &[u32]) -> bool {
        let reaches = self.plans.iter().zip(sequences).map(|(plan, &sequence)| plan[sequence]);
        reaches.filter(|&reach| reach == 0.0).count() < 2
    }

    #[inline(always)]
    fn decide(&mut self, turn: Decision<'_>) -> Result<Option<u32>, Halt> {
        if turn.actions.len() == 1 {
            return Ok(None);
        }
        let first = self.firsts[turn.seat.index()].get(&turn.key.0);
        first.map(|&first| Some(first)).ok_or(Halt::OtherActions(turn.seat))
    }

    #[inline(always)]
    fn end(&mut self, sequences: &[u32], chance: f64, value: impl Fn(Seat) -> f64) {
        add_ending(&mut self.utilities, self.plans, sequences, chance, value);
    }

    /// Exploring has allowed for it.
    fn bytes(&self) -> usize {
        0
    }
}

//! Finding a game's information sets and endings, on one walk.

use std::collections::hash_map::Entry;

use bluffkit_core::game::InfoKey;
use bluffkit_core::{Action, Seat};
use nohash_hasher::IntMap;

use super::Endings;
use super::trail::{Trail, mix};
use crate::walk::{Decision, Halt, Visitor};

/// What a sequence, an information set and a seat's side of an ending take in the end, for a solver
/// and for a measurement that keeps no endings.
const BYTES_TO_SOLVE: [usize; 3] = [110, 100, 36];
const BYTES_TO_MEASURE: [usize; 3] = [48, 80, 0];
/// How many pairs of a state and a key are remembered, where equal states are merged.
const REMEMBERED: usize = 1 << 24;

/// One seat's information sets, in the order found.
pub(super) struct Found {
    pub(super) sets: Vec<FoundSet>,
    /// The action of each sequence. The first is the empty sequence, and has none.
    pub(super) actions: Vec<Action>,
    places: IntMap<u64, u32>,
    /// The keys of the turns that offer no choice.
    pub(super) forced: nohash_hasher::IntSet<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct FoundSet {
    pub(super) key: InfoKey,
    pub(super) parent: u32,
    pub(super) first: u32,
    pub(super) arity: u32,
    pub(super) witness: Option<u32>,
}

impl Found {
    fn new() -> Found {
        Found {
            sets: Vec::new(),
            actions: vec![Action(0)],
            places: IntMap::default(),
            forced: Default::default(),
        }
    }

    /// The first sequence of an information set, which is added if it is new.
    #[inline]
    fn meet(
        &mut self,
        (seat, key, parent): (Seat, InfoKey, u32),
        actions: &[Action],
        witness: impl FnOnce() -> Option<u32>,
    ) -> Result<u32, Halt> {
        match self.places.entry(key.0) {
            Entry::Occupied(place) => {
                let set = &self.sets[*place.get() as usize];
                if set.parent != parent {
                    Err(Halt::Forgets(seat))
                } else if !self.actions[set.first as usize..][..set.arity as usize]
                    .iter()
                    .eq(actions)
                {
                    Err(Halt::OtherActions(seat))
                } else {
                    Ok(set.first)
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.sets.len() as u32);
                let (first, arity) = (self.actions.len() as u32, actions.len() as u32);
                self.sets.push(FoundSet { key, parent, first, arity, witness: witness() });
                self.actions.extend_from_slice(actions);
                Ok(first)
            }
        }
    }

    /// Takes in what another thread found, and returns the new number of each of its sequences. A
    /// fault comes with its witness.
    pub(super) fn absorb(
        &mut self,
        seat: Seat,
        other: Found,
        shift: u32,
    ) -> Result<Vec<u32>, (Halt, Option<u32>)> {
        let mut numbers = vec![0];
        for set in &other.sets {
            let actions = &other.actions[set.first as usize..][..set.arity as usize];
            let witness = set.witness.map(|last| last + shift);
            let first =
                self.meet((seat, set.key, numbers[set.parent as usize]), actions, || witness);
            let first = first.map_err(|halt| (halt, witness))?;
            numbers.extend(first..first + set.arity);
        }
        self.forced.extend(other.forced);
        Ok(numbers)
    }

    /// The witness of an information set that elsewhere offers no choice, if there is one.
    pub(super) fn sometimes_forced(&self) -> Option<Option<u32>> {
        self.sets.iter().find(|set| self.forced.contains(&set.key.0)).map(|set| set.witness)
    }
}

pub(super) struct Explorer {
    pub(super) seats: Vec<Found>,
    pub(super) trail: Trail,
    /// They are not kept for a game in which they would not fit.
    pub(super) endings: Option<Endings>,
    /// Hashes of a state and a key from which a seat's information sets have all been found.
    explored: Vec<u64>,
}

impl Explorer {
    pub(super) fn new(seats: usize, endings: Option<Endings>, is_merged: bool) -> Explorer {
        let explored = vec![0; if is_merged && endings.is_none() { REMEMBERED } else { 0 }];
        Explorer {
            seats: (0..seats).map(|_| Found::new()).collect(),
            trail: Trail::default(),
            endings,
            explored,
        }
    }
}

impl Visitor for Explorer {
    const STRIDE: u32 = 1;

    #[inline(always)]
    fn enter(&mut self, state: Option<u32>, keys: &[InfoKey], sequences: &[u32]) -> bool {
        let Some(state) = state.filter(|_| !self.explored.is_empty()) else { return true };
        let mut is_new = false;
        for (key, &sequence) in keys.iter().zip(sequences) {
            let hash = mix(key.0, u64::from(state) << 32 | u64::from(sequence));
            is_new |=
                std::mem::replace(&mut self.explored[hash as usize % REMEMBERED], hash) != hash;
        }
        is_new
    }

    #[inline]
    fn decide(&mut self, turn: Decision<'_>) -> Result<Option<u32>, Halt> {
        let Decision { seat, key, parent, actions, path } = turn;
        let found = &mut self.seats[seat.index()];
        if actions.len() == 1 {
            found.forced.insert(key.0);
            return Ok(None);
        }
        found.meet((seat, key, parent), actions, || self.trail.keep(path)).map(Some)
    }

    #[inline(always)]
    fn end(&mut self, sequences: &[u32], chance: f64, value: impl Fn(Seat) -> f64) {
        if let Some(endings) = &mut self.endings {
            endings.chances.push(chance);
            for (seat, &sequence) in (0..).map(Seat).zip(sequences) {
                endings.sequences.push(sequence);
                endings.values.push(value(seat));
            }
        }
    }

    fn bytes(&self) -> usize {
        let [sequence, set, ending] =
            if self.endings.is_some() { BYTES_TO_SOLVE } else { BYTES_TO_MEASURE };
        let of_seat = |found: &Found| {
            sequence * found.actions.len() + set * found.sets.len() + 16 * found.forced.len()
        };
        let sides = self.endings.as_ref().map_or(0, |endings| endings.sequences.len());
        self.seats.iter().map(of_seat).sum::<usize>() + ending * sides + self.trail.bytes()
    }
}

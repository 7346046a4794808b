//! Monte Carlo CFR, by external sampling. Each seat in turn tries all its own actions, against one
//! draw of chance's and of the others'. Iteration t has the weight t, in regrets and in the average.

use std::collections::hash_map::Entry;
use std::ops::Range;

use bluffkit_core::game::InfoKey;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Seed};
use nohash_hasher::IntMap;
use serde::{Deserialize, Serialize};

use crate::table::Draft;
use crate::walk::{Cursor, DEEPEST, Halt, Live};
use crate::{PolicyTable, Resources, Strategy, Tree};

/// What an information set and an action take, with room for their tables to grow.
const BYTES: [usize; 2] = [64, 56];
/// The host is asked whether to stop after so many steps.
const BETWEEN_CHECKS: u64 = 1 << 12;

#[derive(Serialize, Deserialize)]
pub(crate) struct Sampler {
    seed: Seed,
    iterations: u64,
    /// Each information set that has been met, with its seat and its place in `tallies`.
    sets: IntMap<u64, (Seat, Range<usize>)>,
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Tally {
    action: Action,
    regret: f64,
    average: f64,
}

impl Sampler {
    pub(crate) fn new(seed: Seed) -> Sampler {
        Sampler { seed, iterations: 0, sets: IntMap::default(), tallies: Vec::new() }
    }

    /// How many information sets with a choice it has met.
    pub(crate) fn met(&self) -> usize {
        self.sets.len()
    }

    /// The least memory that one iteration takes, if a seat's own choices lead to so many places.
    pub(crate) fn least_bytes(own_choices: f64) -> f64 {
        own_choices * BYTES[1] as f64
    }

    fn bytes(&self) -> usize {
        BYTES[0] * self.sets.len() + BYTES[1] * self.tallies.len()
    }

    /// Runs so many iterations. One that is halted leaves what it has learnt so far.
    pub(crate) fn iterate(
        &mut self,
        game: &Ruleset,
        iterations: u64,
        resources: &Resources,
    ) -> Result<(), Halt> {
        let (mut cursor, seats) = (Live::new(game), game.info().all_seats());
        let mut keys = Vec::from_iter(seats.map(InfoKey::start));
        for _ in 0..iterations {
            let mut rng = self.seed.derive("iteration", self.iterations).rng();
            self.iterations += 1;
            for learner in seats {
                let (cursor, keys, rng) = (&mut cursor, &mut keys, &mut rng);
                let mut pass = Pass {
                    sampler: self,
                    cursor,
                    keys,
                    seats: game.seats(),
                    rng,
                    learner,
                    steps: 0,
                    resources,
                };
                pass.visit(Live::ROOT, 1.0)?;
            }
        }
        Ok(())
    }

    fn average(&self, key: InfoKey) -> &[Tally] {
        self.sets.get(&key.0).map_or(&[], |(_, places)| &self.tallies[places.clone()])
    }

    pub(crate) fn strategy(&self, tree: &Tree) -> Strategy {
        Strategy::from_fn(tree, |_, key, _| {
            self.average(key).iter().map(|tally| tally.average).collect()
        })
    }

    pub(crate) fn table(&self, game: &Ruleset) -> PolicyTable {
        let (mut draft, mut sets) = (Draft::new(game), Vec::from_iter(&self.sets));
        sets.sort_unstable_by_key(|&(key, _)| key);
        for (&key, &(seat, _)) in sets {
            let tallies = self.average(InfoKey(key));
            let total: f64 = tallies.iter().map(|tally| tally.average).sum();
            if total > 0.0 {
                draft.add(
                    seat,
                    InfoKey(key),
                    tallies.iter().map(|tally| (tally.action, tally.average / total, None)),
                );
            }
        }
        draft.finish()
    }
}

/// One seat's part of an iteration.
struct Pass<'a> {
    sampler: &'a mut Sampler,
    cursor: &'a mut Live,
    /// Each seat's key at each depth.
    keys: &'a mut Vec<InfoKey>,
    seats: usize,
    rng: &'a mut Rng,
    learner: Seat,
    steps: u64,
    resources: &'a Resources<'a>,
}

impl Pass<'_> {
    /// The learner's result from a node, which its own play reaches with some probability.
    fn visit(&mut self, node: u32, reach: f64) -> Result<f64, Halt> {
        let Some(by) = self.cursor.open(node) else {
            return Ok(self.cursor.value(node, self.learner));
        };
        self.check(node)?;
        let count = self.cursor.actions(node).len();
        let Some(seat) = by.seat().filter(|_| count > 1) else {
            let odds = (0..count).map(|index| self.cursor.probability(node, index));
            let index = if count > 1 { self.rng.weighted(odds) } else { 0 };
            return self.take(node, by, index, reach);
        };
        let places = self.places(node, seat)?;
        let shares = shares(&self.sampler.tallies[places.clone()]);
        let weight = self.sampler.iterations as f64;
        // Of two seats, one is drawn as often as its own play leads here, which is just what the
        // average needs. Otherwise the learner's own reach has to do.
        if (seat == self.learner) != (self.seats == 2) {
            let weight = if seat == self.learner { weight * reach } else { weight };
            let tallies = self.sampler.tallies[places.clone()].iter_mut();
            tallies.zip(&shares).for_each(|(tally, share)| tally.average += weight * share);
        }
        if seat != self.learner {
            let index = self.rng.weighted(shares.iter().copied());
            return self.take(node, by, index, reach);
        }
        let results = (0..count).map(|index| self.take(node, by, index, reach * shares[index]));
        let results = results.collect::<Result<Vec<_>, _>>()?;
        let value: f64 = results.iter().zip(&shares).map(|(result, share)| result * share).sum();
        for (tally, result) in self.sampler.tallies[places].iter_mut().zip(results) {
            tally.regret += weight * (result - value);
        }
        Ok(value)
    }

    fn take(&mut self, node: u32, by: Mover, index: usize, reach: f64) -> Result<f64, Halt> {
        let next = (node as usize + 1) * self.seats;
        self.keys.truncate(next);
        self.keys.extend_from_within(next - self.seats..);
        let child = self.cursor.step(node, by, index, &mut self.keys[next..]);
        self.visit(child, reach)
    }

    fn places(&mut self, node: u32, seat: Seat) -> Result<Range<usize>, Halt> {
        let (Sampler { sets, tallies, .. }, actions) =
            (&mut *self.sampler, self.cursor.actions(node));
        match sets.entry(self.keys[node as usize * self.seats + seat.index()].0) {
            Entry::Occupied(known) => {
                let places = known.get().1.clone();
                let is_same = tallies[places.clone()].iter().map(|tally| &tally.action).eq(actions);
                if is_same { Ok(places) } else { Err(Halt::OtherActions(seat)) }
            }
            Entry::Vacant(new) => {
                let start = tallies.len();
                tallies.extend(actions.iter().map(|&action| Tally {
                    action,
                    regret: 0.0,
                    average: 0.0,
                }));
                Ok(new.insert((seat, start..tallies.len())).1.clone())
            }
        }
    }

    fn check(&mut self, node: u32) -> Result<(), Halt> {
        self.steps += 1;
        if self.cursor.actions(node).is_empty() {
            Err(Halt::NoAction)
        } else if node as usize == DEEPEST {
            Err(Halt::Endless)
        } else if self.sampler.bytes() > self.resources.memory {
            Err(Halt::Full)
        } else if self.steps.is_multiple_of(BETWEEN_CHECKS) && self.resources.host.is_stopping() {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }
}

/// Regret matching: each action in proportion to its positive regret.
fn shares(tallies: &[Tally]) -> Vec<f64> {
    let total: f64 = tallies.iter().map(|tally| tally.regret.max(0.0)).sum();
    let share = |tally: &Tally| {
        if total > 0.0 { tally.regret.max(0.0) / total } else { 1.0 / tallies.len() as f64 }
    };
    tallies.iter().map(share).collect()
}

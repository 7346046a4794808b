//! The sampler for a game that has none: a particle filter over one seat's percepts.
//!
//! It takes the other seats to move uniformly. Each deal does a bounded amount of work, so the
//! pool for a turn grows as the search goes on, in these ways:
//!
//! - A particle of the last turn is played on at random, and kept if it tells the seat what the
//!   seat was told. That is exact. Where too few pass, each step is chosen among those that fit.
//! - While none passes, the particle that explains the most is repaired: one of its hidden steps is
//!   changed, the rest are replayed, and the result is kept if it explains no less, and
//!   misses the next percept by no more bits.
//! - The same change, made to particles that fit, keeps them from all descending from one.

use bluffkit_core::game::{Guess, InfoKey, World};
use bluffkit_core::{Rng, Ruleset, Seat};

use crate::retrace::{Particle, TraceOptions, Tracer};

/// The most particles that are kept for a turn.
const POOL: usize = 512;
/// The steps that each deal may spend on a pool that is not empty, and on renewing one that is full.
const ALLOWANCE: [u64; 2] = [64, 4];
/// Exact draws go on while they take at most about this many tries for each particle.
const PATIENCE: usize = 32;
/// A repair that has gained nothing in this many tries is given up.
const STALE: usize = 400;

pub(crate) struct Particles {
    tracer: Tracer,
    /// Those that fit every percept.
    pool: Vec<Particle>,
    /// Those of the last turn that had any.
    ancestors: Vec<Particle>,
    generation: usize,
    /// The nearest miss, and the tries since it last got nearer.
    nearest: Option<(Particle, usize)>,
    /// The exact draws made for this turn, and those that passed.
    exact: (usize, usize),
    /// The tracer's work may go up to here.
    allowed: u64,
    dealt: Box<dyn World>,
}

impl Particles {
    pub(crate) fn new(game: &Ruleset, seat: Seat) -> Particles {
        Particles {
            tracer: Tracer::new(game, seat),
            pool: Vec::new(),
            ancestors: Vec::new(),
            generation: 0,
            nearest: None,
            exact: (0, 0),
            allowed: 0,
            dealt: game.start(),
        }
    }

    pub(crate) fn observe(&mut self, percept: &[u8]) {
        self.tracer.observe(percept);
        self.exact = (0, 0);
        if !self.pool.is_empty() {
            (self.ancestors, self.nearest) = (std::mem::take(&mut self.pool), None);
            self.generation += 1;
        }
    }

    /// A world, and the key of each other seat in it. Of a few particles, it takes the
    /// one with the highest merit, if there is such a measure.
    pub(crate) fn deal(
        &mut self,
        merit: Option<impl FnMut(&dyn World) -> usize>,
        keys: &mut Vec<InfoKey>,
        rng: &mut Rng,
    ) -> Option<&mut (dyn World + 'static)> {
        const FEW: usize = 8;
        // Neither is a debt carried into an empty pool, nor is unspent work saved up.
        if self.pool.is_empty() || self.allowed > self.tracer.work {
            self.allowed = self.tracer.work;
        }
        self.allowed += ALLOWANCE[usize::from(self.pool.len() == POOL)];
        let is_due = self.tracer.work < self.allowed;
        let fresh = is_due.then(|| self.find(None, rng)).flatten().map(|_| self.pool.len() - 1);
        let mut chosen = self.pool.get(fresh.unwrap_or_else(|| rng.below(self.pool.len())))?;
        if let Some(mut merit) = merit {
            let others = (1..FEW).map(|_| &self.pool[rng.below(self.pool.len())]);
            chosen = others.chain([chosen]).max_by_key(|particle| merit(&*particle.world))?;
        }
        keys.clone_from(&chosen.told);
        self.dealt = chosen.world.fork();
        Some(&mut *self.dealt)
    }

    /// A world with exactly the guessed labels, in a game that hides nothing else. One particle
    /// is enough for that, and it is traced with those labels.
    pub(crate) fn deal_labelled(
        &mut self,
        guess: &Guess,
        rng: &mut Rng,
    ) -> Option<&mut (dyn World + 'static)> {
        if self.pool.is_empty() {
            self.find(Some(guess), rng);
        }
        self.dealt = self.pool.first()?.world.fork();
        self.tracer.relabel(&mut *self.dealt, guess);
        Some(&mut *self.dealt)
    }

    fn ancestor(&self, is_fresh: bool, rng: &mut Rng) -> Particle {
        let drawn = self.ancestors.get(rng.below(self.ancestors.len())).filter(|_| !is_fresh);
        drawn.cloned().unwrap_or_else(|| self.tracer.start())
    }

    /// Makes one try at adding to the pool.
    fn find(&mut self, labels: Option<&Guess>, rng: &mut Rng) -> Option<()> {
        let is_exact = labels.is_none() && self.exact.0 < PATIENCE * (1 + self.exact.1);
        let model = match &self.nearest {
            _ if !self.pool.is_empty() => {
                let varies = (self.generation > 1 || !is_exact) && rng.chance(0.5);
                varies.then(|| &self.pool[rng.below(self.pool.len())])
            }
            Some((nearest, _)) if !is_exact && rng.chance(0.8) => Some(nearest),
            _ => None,
        };
        let change = model.and_then(|model| Some((&model.steps, any_loose_step(model, rng)?)));
        let (mut particle, options) = match change {
            Some((script, change)) => {
                (self.tracer.start(), TraceOptions { script, change, insists: true, labels })
            }
            None => {
                let is_fresh =
                    !is_exact && self.pool.is_empty() && self.nearest.is_some() && rng.chance(0.25);
                (
                    self.ancestor(is_fresh, rng),
                    TraceOptions { insists: !is_exact, labels, ..TraceOptions::default() },
                )
            }
        };
        let (fits, was_exact) = (self.tracer.trace(&mut particle, options, rng), !options.insists);
        self.exact.0 += usize::from(was_exact);
        self.exact.1 += usize::from(was_exact && fits);
        if !fits {
            self.note_miss(particle);
            return None;
        }
        if self.pool.len() == POOL {
            self.pool.swap_remove(rng.below(POOL));
        }
        self.pool.push(particle);
        Some(())
    }

    fn note_miss(&mut self, miss: Particle) {
        let merit =
            |particle: &Particle| (particle.explained, std::cmp::Reverse(particle.missed_by));
        self.nearest = match self.nearest.take() {
            Some((old, tries)) if tries < STALE && merit(&miss) <= merit(&old) => {
                Some((if merit(&miss) == merit(&old) { miss } else { old }, tries + 1))
            }
            _ => Some((miss, 0)),
        };
    }
}

/// Half the time it is one of the latest, which have the least hanging on them.
fn any_loose_step(particle: &Particle, rng: &mut Rng) -> Option<usize> {
    let mut loose = (0..particle.steps.len()).rev().filter(|&step| particle.steps[step].is_loose);
    let count = loose.clone().count();
    let reach = if rng.chance(0.5) { count } else { 1 + rng.below(count) };
    loose.nth(rng.below(reach))
}

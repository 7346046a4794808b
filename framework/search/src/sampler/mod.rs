//! The sampler for a game that has none: a particle filter over one seat's percepts.
//!
//! It takes the other seats to move uniformly. Each deal does a bounded amount of work, so the
//! pool for a turn grows as the search goes on, in these ways:
//!
//! - A particle of the last turn is played on at random, and kept if it tells the seat what the
//!   seat was told. That is exact. Where too few pass, each step is chosen among those that fit.
//! - While none passes, the particle that explains the most is *repaired*. One of its hidden steps is
//!   changed, the rest are replayed, and the result is kept if it is no further from fitting. A card
//!   that the change takes from a later step is swapped with the one that it frees.
//! - The same changes, made to particles that fit and accepted by Metropolis's rule, keep them from
//!   all descending from one.

mod miss;
mod particle;
mod script;
mod tracer;

use std::cmp::Reverse;

use bluffkit_core::game::{Guess, History, InfoKey, World};
use bluffkit_core::{Rng, Ruleset, Seat};

use particle::Particle;
use script::Script;
use tracer::{TraceOptions, Tracer};

/// The most particles that are kept for a turn.
const POOL: usize = 512;
/// The steps that a deal may spend on a pool that is empty, that is still short of variety, and that has enough.
const ALLOWANCE: [u64; 3] = [1024, 256, 4];
/// A variation is so like its model that it takes this many to add as much as a particle that was played on.
const VARIATIONS: usize = 8;
/// Exact draws go on while they take at most about this many tries for each particle.
const PATIENCE: usize = 32;
/// A repair that has gained nothing in this many tries is given up.
const STALE: usize = 2000;
/// A repair changes its way after this many.
const PHASE: usize = 32;
/// About how many variations are made of each other, before they start from another particle.
const CHAIN: usize = 128;
/// The most steps of a particle that fits that are changed at once.
const MOST_CHANGES: usize = 6;

pub(crate) struct Particles {
    tracer: Tracer,
    /// Those that fit every percept.
    pool: Vec<Particle>,
    /// Those of the last turn that had any.
    ancestors: Vec<Particle>,
    generation: usize,
    /// The nearest miss, and the tries since it last got nearer.
    nearest: Option<(Particle, usize)>,
    /// Whether a repair measures a miss in bits. It turns to the other measure when it goes stale.
    counts_bits: bool,
    /// The particle in the pool from which the next one is varied.
    head: usize,
    /// The one that was added last.
    latest: usize,
    /// How many steps the next variation changes. It grows while variations fit.
    boldness: usize,
    /// The exact draws made for this turn, and those that passed.
    exact: (usize, usize),
    /// The same for all tries at playing on, exact or not.
    extended: (usize, usize),
    /// What this turn's particles are worth, in variations.
    variety: usize,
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
            counts_bits: false,
            head: 0,
            latest: 0,
            boldness: 1,
            exact: (0, 0),
            extended: (0, 0),
            variety: 0,
            allowed: 0,
            dealt: game.start(),
        }
    }

    pub(crate) fn observe(&mut self, percept: &[u8]) {
        self.tracer.observe(percept);
        (self.exact, self.extended, self.head, self.variety) = ((0, 0), (0, 0), 0, 0);
        if !self.pool.is_empty() {
            (self.ancestors, self.nearest) = (std::mem::take(&mut self.pool), None);
            (self.generation, self.counts_bits) = (self.generation + 1, false);
        }
    }

    /// Works on the pool for one deal, and returns whether any particle fits.
    pub(crate) fn grow(&mut self, rng: &mut Rng) -> bool {
        let until = self.tracer.work + ALLOWANCE[0];
        while self.pool.is_empty() && self.tracer.work < until {
            self.find(None, rng);
            self.tracer.work += 1;
            self.allowed = self.tracer.work;
        }
        // Unspent work is not saved up.
        let has_enough = |variety| variety >= POOL * VARIATIONS;
        self.allowed = self.allowed.min(self.tracer.work)
            + ALLOWANCE[1 + usize::from(has_enough(self.variety))];
        for _ in 0..VARIATIONS {
            if self.pool.is_empty() || self.tracer.work >= self.allowed {
                break;
            }
            let before = self.variety;
            self.find(None, rng);
            if has_enough(self.variety) || self.variety >= before + VARIATIONS {
                break;
            }
        }
        !self.pool.is_empty()
    }

    /// A world from the pool, and the key of each other seat in it. Of a few particles, it takes the
    /// one with the highest merit, if there is such a measure.
    pub(crate) fn deal(
        &mut self,
        merit: Option<impl FnMut(&dyn World) -> usize>,
        keys: &mut Vec<InfoKey>,
        rng: &mut Rng,
    ) -> Option<&mut (dyn World + 'static)> {
        const FEW: usize = 8;
        // While the pool grows, the latest have been dealt the least.
        let reach = if self.pool.len() < POOL { self.pool.len().min(FEW) } else { POOL };
        let mut chosen = self.pool.iter().rev().nth(rng.below(reach))?;
        if let Some(mut merit) = merit {
            let others = (1..FEW).map(|_| &self.pool[rng.below(self.pool.len())]);
            chosen = others.chain([chosen]).max_by_key(|particle| merit(&*particle.world))?;
        }
        keys.clone_from(&chosen.told);
        self.dealt = chosen.world.fork();
        Some(&mut *self.dealt)
    }

    /// The steps of a particle that has just been found or varied.
    pub(crate) fn history(&mut self, rng: &mut Rng) -> Option<History> {
        /// Its caller does far more with a history than a playout does with a world, so it is worth
        /// more work to have one that is unlike the last.
        const EFFORT: u64 = 2048;
        let (until, before) = (self.tracer.work + EFFORT, self.variety);
        while self.tracer.work < until && self.variety < before + 2 * VARIATIONS {
            self.find(None, rng);
            self.tracer.work += 1;
        }
        let particle = self.pool.get(self.latest)?;
        Some(particle.steps.iter().map(|step| (step.by, step.action)).collect())
    }

    /// The nearest miss, played on to the seat's turn by the steps that miss the least.
    pub(crate) fn deal_nearest(
        &mut self,
        keys: &mut Vec<InfoKey>,
        rng: &mut Rng,
    ) -> Option<&mut (dyn World + 'static)> {
        let mut particle = self.nearest.as_ref()?.0.clone();
        self.tracer.force(&mut particle, rng).then_some(())?;
        (self.dealt, *keys) = (particle.world, particle.told);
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

    /// Makes one try at adding to the pool.
    fn find(&mut self, labels: Option<&Guess>, rng: &mut Rng) {
        let is_exact = labels.is_none() && self.exact.0 < PATIENCE * (1 + self.exact.1);
        if self.pool.is_empty() {
            if !is_exact && self.nearest.is_some() && rng.chance(0.7) {
                return self.repair(labels, rng);
            }
        } else if self.generation > 1 || !is_exact {
            // Playing on gets up to half of the tries, and fewer the more seldom it fits.
            let (tries, fits) = self.extended;
            if !rng.chance(0.5 * (fits + 1) as f64 / (tries + 1) as f64) {
                return self.vary(rng);
            }
        }
        self.extend(is_exact, labels, rng);
    }

    /// Plays on from a particle of the last turn, or now and then from the start.
    fn extend(&mut self, is_exact: bool, labels: Option<&Guess>, rng: &mut Rng) {
        let is_fresh =
            !is_exact && self.pool.is_empty() && self.nearest.is_some() && rng.chance(0.1);
        let ancestor = self.ancestors.get(rng.below(self.ancestors.len())).filter(|_| !is_fresh);
        let mut particle = ancestor.cloned().unwrap_or_else(|| self.tracer.start());
        let fits = self.tracer.trace(
            &mut particle,
            Script::empty(),
            TraceOptions { insists: !is_exact, labels },
            rng,
        );
        self.extended = (self.extended.0 + 1, self.extended.1 + usize::from(fits));
        self.exact.0 += usize::from(is_exact);
        self.exact.1 += usize::from(is_exact && fits);
        if fits {
            self.variety += VARIATIONS;
            self.add(particle, rng);
        } else if self
            .nearest
            .as_ref()
            .is_none_or(|(nearest, _)| nearest.explained < particle.explained)
        {
            self.nearest = Some((particle, 0));
        }
    }

    fn repair(&mut self, labels: Option<&Guess>, rng: &mut Rng) {
        let Some((nearest, tries)) = self.nearest.take() else { return };
        // Three cards may have to go round, where no two can be swapped.
        let count = 1 + usize::from(tries > 2 * PHASE && rng.chance(0.25));
        let (changed, fits) = change(&mut self.tracer, &nearest, count, labels, rng);
        if fits {
            self.add(changed, rng);
            return;
        }
        let merit = |particle: &Particle| {
            (particle.explained, Reverse(particle.miss.size(self.counts_bits)))
        };
        let gain = merit(&changed).cmp(&merit(&nearest));
        // A seat that must follow suit cannot do what it did until it has lost every card of that
        // suit. So in every other phase, a mover may not gain actions that are all wrong.
        let is_widening = tries / PHASE % 2 == 1 && changed.wrong_actions > nearest.wrong_actions;
        let gives_up = tries >= STALE && 2 * changed.explained >= nearest.explained;
        self.counts_bits = self.counts_bits != gives_up && changed.explained <= nearest.explained;
        self.nearest = Some(if gain.is_gt() || gives_up {
            (changed, 0)
        } else if gain.is_eq() && !is_widening {
            (changed, tries + 1)
        } else {
            (nearest, tries + 1)
        });
    }

    /// Takes one step of a Markov chain over the particles that fit.
    fn vary(&mut self, rng: &mut Rng) {
        if rng.below(CHAIN) == 0 {
            self.head = rng.below(self.pool.len());
        }
        let head = &self.pool[self.head];
        let (changed, fits) = change(&mut self.tracer, head, self.boldness, None, rng);
        self.boldness =
            if fits { MOST_CHANGES.min(self.boldness + 1) } else { self.boldness.div_ceil(2) };
        if fits {
            self.variety += 1;
            let next = if rng.chance(changed.odds_against(head)) { changed } else { head.clone() };
            self.head = self.add(next, rng);
        }
    }

    /// Puts a particle in the pool, and returns its place.
    fn add(&mut self, particle: Particle, rng: &mut Rng) -> usize {
        if self.pool.len() < POOL {
            self.latest = self.pool.len();
            self.pool.push(particle);
        } else {
            self.latest = rng.below(POOL);
            self.pool[self.latest] = particle;
        }
        self.latest
    }
}

/// Replays a particle with up to `count` of its loose steps drawn again, and says whether the result fits.
fn change(
    tracer: &mut Tracer,
    model: &Particle,
    count: usize,
    labels: Option<&Guess>,
    rng: &mut Rng,
) -> (Particle, bool) {
    let loose =
        Vec::from_iter((0..model.steps.len()).rev().filter(|&place| model.steps[place].is_loose));
    // Often it is one of the latest, which have the least hanging on them.
    let reach =
        if rng.chance(0.75) { loose.len() } else { loose.len().min(1 + rng.below(loose.len())) };
    let redrawn = Vec::from_iter((0..count).filter_map(|_| rng.pick(&loose[..reach])));
    let script =
        if redrawn.is_empty() { Script::empty() } else { Script::new(&model.steps, &redrawn) };
    let mut changed = tracer.start();
    let fits = tracer.trace(&mut changed, script, TraceOptions { insists: true, labels }, rng);
    (changed, fits)
}

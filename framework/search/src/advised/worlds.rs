//! The worlds of one move, each weighted by how likely the other seats' choices in it were.

use bluffkit_core::game::{Capability, History, InfoKey};
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat};
use nohash_hasher::IntSet;

use super::Adviser;
use super::situation::{Simulator, Situation};
use crate::sampler::Particles;

/// So many worlds are invented before the first simulation, then one for every few, up to a limit.
const FIRST: usize = 6;
const SIMULATIONS_EACH: usize = 3;
const MOST: usize = 2048;
/// How many histories a game is asked for at once.
const BATCH: usize = 8;
/// The share of choices that another seat is taken to make at random, since it may not be our like.
const DOUBT: f64 = 0.05;
/// Choices before the last so many steps are not weighed.
const WEIGHED_STEPS: usize = 96;
/// No training meets a world that is less likely than this.
const TOO_RARE: f64 = 1e-13;
/// The weights are flattened until the worlds are worth at least this share of their number.
const LEAST_EFFECTIVE: f64 = 0.15;

pub(super) struct Worlds<A: Adviser> {
    game: Ruleset,
    seat: Seat,
    particles: Particles,
    /// The start of a round, where the game can retrace from there; the percepts since; and how many
    /// of those lead to the start of the latest round.
    origin: Option<Situation<A::Memory>>,
    percepts: Vec<Vec<u8>>,
    bygone: usize,
    retraced: Vec<History>,
    /// This move's worlds, each with the logarithm of its weight.
    pool: Vec<(Situation<A::Memory>, f64)>,
    /// The running sums of the flattened weights, as far as the pool went when they were last worked out.
    sums: Vec<f64>,
    effective_size: f64,
    /// The different worlds that are not too rare to count, and their probability together in self-play.
    counted: IntSet<u64>,
    reach: f64,
    most: usize,
    tries: usize,
    simulations: usize,
}

impl<A: Adviser> Worlds<A> {
    pub(super) fn new(game: &Ruleset, seat: Seat, most: usize) -> Self {
        Worlds {
            game: game.clone(),
            seat,
            particles: Particles::new(game, seat),
            origin: None,
            percepts: Vec::new(),
            bygone: 0,
            retraced: Vec::new(),
            pool: Vec::new(),
            sums: Vec::new(),
            effective_size: 0.0,
            counted: IntSet::default(),
            reach: 0.0,
            most: most.min(MOST),
            tries: 0,
            simulations: 0,
        }
    }

    pub(super) fn observe(&mut self, percept: &[u8], begins_round: bool) {
        self.particles.observe(percept);
        if self.game.can(Capability::Retrace) {
            self.percepts.push(percept.to_vec());
            self.bygone = if begins_round { self.percepts.len() } else { self.bygone };
        }
        self.retraced.clear();
        self.pool.clear();
        self.sums.clear();
        self.counted.clear();
        (self.tries, self.simulations, self.reach) = (0, 0, 0.0);
    }

    /// Whether it has looked for a world for this move, and found none.
    pub(super) fn is_blind(&self) -> bool {
        self.tries > 0 && self.pool.is_empty()
    }

    /// The seat's key now, once there is a world.
    pub(super) fn root_key(&self) -> Option<InfoKey> {
        self.pool.first().map(|(situation, _)| situation.keys[self.seat.index()])
    }

    /// How many worlds of equal weight the pool is worth.
    pub(super) fn effective_size(&self) -> f64 {
        self.effective_size
    }

    /// At least this share of the policy's own games, or of its rounds, lead to what the seat knows now.
    pub(super) fn reach(&self) -> f64 {
        self.reach
    }

    /// Where nothing is hidden, one world is all that there is.
    pub(super) fn wants_another(&self, is_open: bool) -> bool {
        let wanted = (FIRST + self.simulations / SIMULATIONS_EACH).min(self.most);
        self.pool.is_empty() || (!is_open && self.tries < wanted)
    }

    /// The world for a simulation. Successive rounds spread evenly over the weights.
    pub(super) fn take_turn(&mut self, round: u64) -> &Situation<A::Memory> {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        self.simulations += 1;
        let point = (round.wrapping_mul(GOLDEN) >> 11) as f64 / (1u64 << 53) as f64;
        let total = self.sums[self.sums.len() - 1];
        &self.pool[self.sums.partition_point(|&sum| sum <= point * total).min(self.sums.len() - 1)]
            .0
    }

    /// Makes one try at a new world. `memory` is the seat's own, which is the same in all.
    pub(super) fn add(&mut self, simulator: &mut Simulator<A>, memory: &A::Memory, rng: &mut Rng) {
        self.tries += 1;
        // A particle's steps were drawn evenly from each seat's actions, which its weight must undo.
        let (mut situation, history, was_drawn) = match self.retrace(simulator, rng) {
            Some((origin, history)) => (origin, history, false),
            None => match self.particles.history(rng) {
                Some(history) => (simulator.start(&self.game), history, true),
                None => return,
            },
        };
        let first_weighed = history.len().saturating_sub(WEIGHED_STEPS);
        let (mut log_weight, mut reach, mut name) = (0.0, 1.0, InfoKey::default());
        for (index, step) in history.into_iter().enumerate() {
            let is_weighed = index >= first_weighed && !simulator.settings.is_open;
            let by_policy = step.0.seat().filter(|&seat| seat != self.seat && is_weighed);
            if let Some(chance) =
                by_policy.and_then(|seat| simulator.chance_of(&situation, seat, step.1))
            {
                let (chance, count) = (f64::from(chance), simulator.actions.len() as f64);
                let doubted = (1.0 - DOUBT) * chance + DOUBT / count;
                log_weight += libm::log(if was_drawn { doubted * count } else { doubted });
                reach *= chance;
            } else if reach > TOO_RARE {
                reach *= chance_at_random(&situation, step, &mut simulator.actions);
            }
            name = name.after(&step.1.0.to_le_bytes());
            simulator.apply(&mut situation, step, Some(self.seat));
        }
        if reach > TOO_RARE && self.counted.insert(name.0) {
            self.reach += reach;
        }
        situation.memories[self.seat.index()].clone_from(memory);
        self.pool.push((situation, log_weight));
        if self.pool.len() > self.sums.len() + self.sums.len() / 8 {
            self.weigh();
        }
    }

    /// A history of this round from the game itself, and the situation that it starts from.
    fn retrace(
        &mut self,
        simulator: &mut Simulator<A>,
        rng: &mut Rng,
    ) -> Option<(Situation<A::Memory>, History)> {
        self.game.can(Capability::Retrace).then_some(())?;
        let origin = self.origin.get_or_insert_with(|| simulator.start(&self.game));
        if self.bygone > 0 {
            let bygone = &self.percepts[..self.bygone];
            let history = origin.world.retrace(self.seat, bygone, BATCH, rng).pop()?;
            history.into_iter().for_each(|step| simulator.apply(origin, step, Some(self.seat)));
            self.percepts.drain(..std::mem::take(&mut self.bygone));
        }
        if self.retraced.is_empty() {
            self.retraced = origin.world.retrace(self.seat, &self.percepts, BATCH, rng);
        }
        self.retraced.pop().map(|history| (origin.clone(), history))
    }

    /// With few worlds and many choices to explain, one world would have all the weight.
    fn weigh(&mut self) {
        let top = self.pool.iter().map(|&(_, weight)| weight).fold(f64::MIN, f64::max);
        let mut power = 1.0;
        loop {
            let (mut sum, mut squares) = (0.0, 0.0);
            self.sums.clear();
            for (_, log_weight) in &self.pool {
                let weight = libm::exp(power * (log_weight - top));
                (sum, squares) = (sum + weight, squares + weight * weight);
                self.sums.push(sum);
            }
            self.effective_size = sum * sum / squares;
            if self.effective_size >= LEAST_EFFECTIVE * self.pool.len() as f64 {
                return;
            }
            power *= 0.8;
        }
    }
}

/// The probability of a step of chance, or of a seat that chooses evenly.
fn chance_at_random<M>(
    situation: &Situation<M>,
    (by, action): (Mover, Action),
    open: &mut Vec<Action>,
) -> f64 {
    situation.world.actions(by, open);
    let weight =
        |action| if by == Mover::Chance { situation.world.weight(action).into() } else { 1.0 };
    weight(action) / open.iter().copied().map(weight).sum::<f64>()
}

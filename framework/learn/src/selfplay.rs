//! Training a [`Network`] by playing: an actor and a critic, with TD(λ) returns.
//!
//! Two terms shape the policy besides its winnings. Entropy keeps it mixed. *Reticence* pulls it
//! towards what it would do with other secrets, so that a move gives a secret away only where
//! that is worth something.
//!
//! Games are played in a fixed number of shards whose gradients are added in order, so the weights
//! follow from the seed alone.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Rng, Seat};

use crate::network::{Adam, Encoding, Floats, Network, Scores, Shape, Trace, softmax};

const SHARDS: usize = 4;
/// A shard plays whole games until it has made this many decisions.
const SHARD_DECISIONS: usize = 600;
/// How many earlier networks are kept as opponents, and how many steps apart.
const ELDERS: (usize, u64) = (8, 1000);

/// A game's side of training: its encoding, and who plays whom.
pub trait League: Sync {
    /// The shape of the encoding.
    fn shape(&self) -> Shape;

    /// Plays one game, in which the pupil takes at least one seat, and returns each seat's reward,
    /// from -1 to 1.
    fn play(&self, pupil: &mut Pupil<'_>, rng: &mut Rng) -> Vec<f32>;
}

/// How to learn. A pair goes from its first value to its second over the training.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// How many decisions to learn from.
    pub decisions: u64,
    /// Adam's step size.
    pub rate: [f32; 2],
    /// The reward for each nat of the policy's entropy.
    pub entropy: [f32; 2],
    /// The cost of each nat by which the policy depends on the seat's secrets.
    pub reticence: [f32; 2],
    /// How much a reward is worth one decision earlier.
    pub discount: f32,
    /// TD's λ.
    pub lambda: f32,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            decisions: 10_000_000,
            rate: [0.0015, 2e-5],
            entropy: [0.02, 0.005],
            reticence: [0.0; 2],
            discount: 0.997,
            lambda: 0.8,
        }
    }
}

/// One of the pupil's decisions, kept until the game ends.
#[derive(Default)]
struct Lesson {
    seat: u8,
    encoding: Encoding,
    trace: Trace,
    policy: Vec<f32>,
    /// The logits with other secrets.
    twin: Vec<f32>,
    taken: usize,
}

struct Shard {
    rng: Rng,
    gradient: Floats,
    lessons: Vec<Lesson>,
    scratch: (Trace, Scores),
    decisions: u64,
}

/// The network in training, as a [`League`] meets it.
pub struct Pupil<'a> {
    floats: &'a Floats,
    elders: &'a [Network],
    shard: &'a mut Shard,
    taken: usize,
}

impl Pupil<'_> {
    /// Draws one of the encoding's actions, and learns from it when the game ends. `twin` is the
    /// same position and actions with other secrets of the seat's own, if it has any.
    pub fn choose(
        &mut self,
        seat: Seat,
        encoding: &Encoding,
        twin: Option<&Encoding>,
        rng: &mut Rng,
    ) -> usize {
        let Shard { lessons, scratch: (trace, _), .. } = &mut *self.shard;
        lessons.resize_with(lessons.len().max(self.taken + 1), Lesson::default);
        let lesson = &mut lessons[self.taken];
        self.taken += 1;
        self.floats.forward(encoding, &mut lesson.trace);
        // Looking at every other twin, with twice the weight, is nearly as good and cheaper.
        let twin = twin.filter(|_| rng.chance(0.5));
        twin.into_iter().for_each(|twin| self.floats.forward(twin, trace));
        lesson.twin.clone_from(&twin.map_or(&lesson.trace, |_| trace).logits);
        lesson.encoding.copy(encoding);
        lesson.policy.clone_from(&lesson.trace.logits);
        softmax(&mut lesson.policy);
        (lesson.seat, lesson.taken) = (seat.0, draw(&lesson.policy, rng));
        lesson.taken
    }

    /// Draws an action as an earlier network would; any number picks one. Logits are multiplied
    /// by `sharpness`. Nothing is learnt from it.
    pub fn recall(
        &mut self,
        elder: usize,
        sharpness: f32,
        encoding: &Encoding,
        rng: &mut Rng,
    ) -> usize {
        let scores = &mut self.shard.scratch.1;
        self.elders[elder % self.elders.len()].judge(encoding, scores);
        scores.logits().iter_mut().for_each(|logit| *logit *= sharpness);
        softmax(scores.logits());
        draw(scores.logits(), rng)
    }

    fn learn(&mut self, rewards: Vec<f32>, recipe: &Recipe, progress: f32) {
        let (entropy, reticence) = (at(recipe.entropy, progress), at(recipe.reticence, progress));
        let (mut returns, mut slopes) = (rewards, Vec::new());
        for lesson in self.shard.lessons[..self.taken].iter().rev() {
            let Lesson { encoding, trace, policy, twin, .. } = lesson;
            let ahead = &mut returns[usize::from(lesson.seat)];
            let advantage = *ahead - trace.value;
            *ahead = recipe.discount * (trace.value + recipe.lambda * advantage);

            // Constants in a cost cancel against its mean, so logits serve as log-probabilities.
            let costs = trace.logits.iter().zip(twin);
            slopes.clear();
            slopes.extend(costs.map(|(own, twin)| entropy * own + 2.0 * reticence * (own - twin)));
            let mean: f32 = slopes.iter().zip(policy).map(|(cost, share)| cost * share).sum();
            for (slope, share) in slopes.iter_mut().zip(policy) {
                *slope = -share * (advantage + *slope - mean);
            }
            slopes[lesson.taken] += advantage;
            self.floats.backward(encoding, trace, advantage, &slopes, &mut self.shard.gradient);
        }
    }
}

fn draw(policy: &[f32], rng: &mut Rng) -> usize {
    rng.weighted(policy.iter().map(|&share| share.into()))
}

fn at([first, last]: [f32; 2], progress: f32) -> f32 {
    first + (last - first) * progress
}

/// Trains a new network.
pub fn train(league: &impl League, recipe: &Recipe, training: &Training) -> Network {
    let (shape, seed) = (league.shape(), training.seed);
    let mut floats = Floats::random(shape, &mut seed.derive("weights", 0).rng());
    let (mut adam, mut gradient) = (Adam::new(shape), Floats::zeros(shape));
    let shard = |index| Shard {
        rng: seed.derive("shard", index as u64).rng(),
        gradient: Floats::zeros(shape),
        lessons: Vec::new(),
        scratch: Default::default(),
        decisions: 0,
    };
    let (mut shards, mut elders): ([Shard; SHARDS], _) = (std::array::from_fn(shard), Vec::new());
    for step in 0u64.. {
        let done: u64 = shards.iter().map(|shard| shard.decisions).sum();
        training.monitor.progress(done, recipe.decisions, "decisions");
        if done >= recipe.decisions {
            break;
        }
        if step.is_multiple_of(ELDERS.1) {
            elders.insert(0, Network::from_floats(&floats));
            elders.truncate(ELDERS.0);
        }
        let progress = (done as f64 / recipe.decisions as f64) as f32;
        let play = |shard: &mut Shard| {
            let (mut rng, mut made) = (shard.rng.clone(), 0);
            while made < SHARD_DECISIONS {
                let mut pupil = Pupil { floats: &floats, elders: &elders, shard, taken: 0 };
                let rewards = league.play(&mut pupil, &mut rng);
                pupil.learn(rewards, recipe, progress);
                made += pupil.taken.max(1);
            }
            (shard.rng, shard.decisions) = (rng, shard.decisions + made as u64);
        };
        training.host.run_all(shards.iter_mut().map(|s| Box::new(|| play(s)) as Job).collect());
        shards.iter_mut().for_each(|shard| gradient.absorb(&mut shard.gradient));
        adam.step(&mut floats, &mut gradient, at(recipe.rate, progress));
    }
    Network::from_floats(&floats)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bluffkit_core::Seed;
    use bluffkit_core::playing::Host;

    use super::*;
    use crate::network::ONE;

    /// One decision: naming the seat's secret bit earns 0.5, and action 2 loses.
    struct Confess;

    fn holding(secret: usize) -> Encoding {
        let mut encoding = Encoding::default();
        encoding.input(secret as u16, ONE);
        (0..3).for_each(|key| encoding.action(&[(key, ONE)]));
        encoding
    }

    impl League for Confess {
        fn shape(&self) -> Shape {
            Shape { version: 1, inputs: 2, keys: 3 }
        }

        fn play(&self, pupil: &mut Pupil<'_>, rng: &mut Rng) -> Vec<f32> {
            let secret = rng.below(2);
            let taken = pupil.choose(Seat(0), &holding(secret), Some(&holding(1 - secret)), rng);
            vec![if taken == 2 { -1.0 } else { 0.5 * f32::from(taken == secret) }]
        }
    }

    struct Backwards;

    impl Host for Backwards {
        fn now(&self) -> std::time::Duration {
            std::time::Duration::ZERO
        }

        fn run_all(&self, jobs: Vec<Job<'_>>) {
            jobs.into_iter().rev().for_each(|job| job());
        }
    }

    #[test]
    fn it_learns_what_pays_and_reticence_keeps_a_secret() {
        let learn = |reticence| {
            let recipe = Recipe {
                decisions: 400_000,
                rate: [0.004, 0.0005],
                reticence: [reticence; 2],
                ..Recipe::default()
            };
            let training = Training::new(Seed(1), Arc::new(Backwards));
            let mut scores = Scores::default();
            let value = train(&Confess, &recipe, &training).judge(&holding(1), &mut scores);
            softmax(scores.logits());
            (value, scores.logits().to_vec())
        };
        let (value, frank) = learn(0.0);
        assert!(frank[1] > 0.95 && (value - 0.5).abs() < 0.1, "{value} {frank:?}");
        let (_, guarded) = learn(1.0);
        assert!((0.3..0.8).contains(&guarded[1]) && guarded[2] < 0.05, "{guarded:?}");
    }
}

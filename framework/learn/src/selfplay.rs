//! Training a [`Network`] by playing: an actor and a critic, with TD(λ) returns.
//!
//! Two terms shape the policy besides its winnings. Entropy keeps it mixed. *Reticence* pulls it
//! towards what it would do with other secrets, so that a move gives a secret away only where
//! that is worth something.
//!
//! A game may instead have the network [foresee](Trainee::foresee) how it will end, and choose its moves
//! by that.
//!
//! Games are played in a fixed number of shards whose gradients are added in order, so the weights
//! follow from the seed alone.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Rng, Seat, Wire};

use crate::network::{Adam, Encoding, Floats, Network, Scores, Shape, Trace, softmax};

const SHARDS: usize = 4;
/// How many earlier networks are kept.
const PAST_NETWORKS: usize = 8;

/// A game's side of training: its encoding, and who plays whom.
pub trait League: Sync {
    /// The shape of the encoding.
    fn shape(&self) -> Shape;

    /// Plays one game, in which the trainee takes at least one seat, and returns each seat's reward,
    /// from -1 to 1, if the trainee chose for it.
    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32>;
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
    /// Each step, a shard plays whole games until it has made this many decisions.
    pub batch: usize,
    /// How many steps apart the earlier networks are.
    pub generation: u64,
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
            batch: 600,
            generation: 1000,
        }
    }
}

/// One of the trainee's decisions, kept until the game ends.
#[derive(Default)]
struct Sample {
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
    samples: Vec<Sample>,
    forecasts: Vec<Sample>,
    scratch: (Trace, Scores),
    decisions: u64,
}

/// The network in training, as a [`League`] meets it.
pub struct Trainee<'a> {
    floats: &'a Floats,
    past_networks: &'a [Network],
    shard: &'a mut Shard,
    recipe: &'a Recipe,
    taken: usize,
    foreseen: usize,
}

/// Room for the sample with this number, which it counts.
fn next<'a>(samples: &'a mut Vec<Sample>, number: &mut usize) -> &'a mut Sample {
    *number += 1;
    samples.resize_with(samples.len().max(*number), Sample::default);
    &mut samples[*number - 1]
}

impl Sample {
    fn open(&mut self, floats: &Floats, encoding: &Encoding) {
        floats.forward(encoding, &mut self.trace);
        self.encoding.copy(encoding);
        self.policy.clone_from(&self.trace.logits);
        softmax(&mut self.policy);
    }
}

impl Trainee<'_> {
    /// Draws one of the encoding's actions, and learns from it when the game ends. `twin` is the
    /// same position and actions with other secrets of the seat's own, if it has any.
    pub fn choose(
        &mut self,
        seat: Seat,
        encoding: &Encoding,
        twin: Option<&Encoding>,
        rng: &mut Rng,
    ) -> usize {
        let Shard { samples, scratch: (trace, _), .. } = &mut *self.shard;
        let sample = next(samples, &mut self.taken);
        sample.open(self.floats, encoding);
        // Looking at every other twin, with twice the weight, is nearly as good and cheaper.
        let twin = twin.filter(|_| rng.chance(0.5));
        twin.into_iter().for_each(|twin| self.floats.forward(twin, trace));
        sample.twin.clone_from(&twin.map_or(&sample.trace, |_| trace).logits);
        (sample.seat, sample.taken) = (seat.0, draw(&sample.policy, rng));
        sample.taken
    }

    /// Draws an action as an earlier network would; any number picks one. Logits are multiplied
    /// by `sharpness`. Nothing is learnt from it.
    pub fn recall(
        &mut self,
        past_network: usize,
        sharpness: f32,
        encoding: &Encoding,
        rng: &mut Rng,
    ) -> usize {
        let scores = &mut self.shard.scratch.1;
        self.past_networks[past_network % self.past_networks.len()].judge(encoding, scores);
        scores.logits().iter_mut().for_each(|logit| *logit *= sharpness);
        softmax(scores.logits());
        draw(scores.logits(), rng)
    }

    /// The network as it was at most a [generation](Recipe::generation) ago.
    pub fn latest(&self) -> &Network {
        &self.past_networks[0]
    }

    /// Learns the chances of the game's endings from this position. They are the encoding's actions,
    /// in the same order throughout a game. It counts as a decision.
    pub fn foresee(&mut self, encoding: &Encoding) {
        next(&mut self.shard.forecasts, &mut self.foreseen).open(self.floats, encoding);
    }

    /// Says which of those endings came, once in a game.
    pub fn conclude(&mut self, ending: usize) {
        let (forecasts, mut slopes) = (&self.shard.forecasts[..self.foreseen], Vec::new());
        let endings = forecasts.first().map_or(0, |first| first.policy.len());
        let mut ahead = Vec::from_iter((0..endings).map(|index| f32::from(index == ending)));
        for Sample { encoding, trace, policy, .. } in forecasts.iter().rev() {
            slopes.clear();
            for (ahead, chance) in ahead.iter_mut().zip(policy) {
                slopes.push(*ahead - chance);
                *ahead = chance + self.recipe.lambda * (*ahead - chance);
            }
            self.floats.backward(encoding, trace, 0.0, &slopes, &mut self.shard.gradient);
        }
    }

    fn learn(&mut self, rewards: Vec<f32>, progress: f32) {
        let recipe = self.recipe;
        let (entropy, reticence) = (at(recipe.entropy, progress), at(recipe.reticence, progress));
        let (mut returns, mut slopes) = (rewards, Vec::new());
        for sample in self.shard.samples[..self.taken].iter().rev() {
            let Sample { encoding, trace, policy, twin, .. } = sample;
            let ahead = &mut returns[usize::from(sample.seat)];
            let advantage = *ahead - trace.value;
            *ahead = recipe.discount * (trace.value + recipe.lambda * advantage);

            // Constants in a cost cancel against its mean, so logits serve as log-probabilities.
            let costs = trace.logits.iter().zip(twin);
            slopes.clear();
            slopes.extend(
                costs.map(|(logit, twin)| entropy * logit + 2.0 * reticence * (logit - twin)),
            );
            let mean: f32 = slopes.iter().zip(policy).map(|(cost, share)| cost * share).sum();
            for (slope, share) in slopes.iter_mut().zip(policy) {
                *slope = -share * (advantage + *slope - mean);
            }
            slopes[sample.taken] += advantage;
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

/// The next step; the weights; the optimiser; each shard's generator and decisions; the past
/// networks.
type Checkpoint = (u64, Vec<f32>, Adam, [([u64; 4], u64); SHARDS], Vec<Vec<u8>>);

/// Trains a new network, or says what the training has that self-play cannot use.
pub fn train(
    league: &impl League,
    recipe: &Recipe,
    training: &Training,
) -> Result<Network, String> {
    if !training.examples.is_empty() || training.start.is_some() || training.opponent.is_some() {
        return Err("it learns by self-play alone; `imitator` learns from a player".into());
    }
    let (shape, seed) = (league.shape(), training.seed);
    let mut floats = Floats::random(shape, &mut seed.derive("weights", 0).rng());
    let (mut adam, mut gradient) = (Adam::new(shape), Floats::zeros(shape));
    let shard = |index| Shard {
        rng: seed.derive("shard", index as u64).rng(),
        gradient: Floats::zeros(shape),
        samples: Vec::new(),
        forecasts: Vec::new(),
        scratch: Default::default(),
        decisions: 0,
    };
    let (mut shards, mut past_networks): ([Shard; SHARDS], _) =
        (std::array::from_fn(shard), Vec::new());
    let mut first = 0;
    if let Some(bytes) = &training.resumed {
        let damaged = |error| format!("its checkpoint is {error}");
        let (weights, places, saved);
        (first, weights, adam, places, saved) = Checkpoint::decode(bytes).map_err(damaged)?;
        floats.weights.iter_mut().zip(weights).for_each(|(weight, saved)| *weight = saved);
        for (shard, (rng, decisions)) in shards.iter_mut().zip(places) {
            (shard.rng, shard.decisions) = (Rng::from_state(rng), decisions);
        }
        past_networks = saved
            .iter()
            .map(|bytes| Network::load(bytes, shape))
            .collect::<Result<_, _>>()
            .map_err(damaged)?;
    }
    for step in first.. {
        let done: u64 = shards.iter().map(|shard| shard.decisions).sum();
        training.monitor.progress(done, recipe.decisions, "decisions");
        if done >= recipe.decisions {
            break;
        }
        if step.is_multiple_of(recipe.generation) {
            past_networks.insert(0, Network::from_floats(&floats));
            past_networks.truncate(PAST_NETWORKS);
        }
        let progress = (done as f64 / recipe.decisions as f64) as f32;
        let play = |shard: &mut Shard| {
            let (mut rng, mut made) = (shard.rng.clone(), 0);
            while made < recipe.batch {
                let mut trainee = Trainee {
                    floats: &floats,
                    past_networks: &past_networks,
                    shard,
                    recipe,
                    taken: 0,
                    foreseen: 0,
                };
                let rewards = league.play(&mut trainee, &mut rng);
                trainee.learn(rewards, progress);
                made += (trainee.taken + trainee.foreseen).max(1);
            }
            (shard.rng, shard.decisions) = (rng, shard.decisions + made as u64);
        };
        training.host.run_all(shards.iter_mut().map(|s| Box::new(|| play(s)) as Job).collect());
        shards.iter_mut().for_each(|shard| gradient.absorb(&mut shard.gradient));
        adam.step(&mut floats, &mut gradient, at(recipe.rate, progress));
        training.monitor.checkpoint(&|| {
            let places = shards.each_ref().map(|shard| (shard.rng.state(), shard.decisions));
            let past_networks = past_networks.iter().map(Network::save).collect();
            Checkpoint::to_wire(&(
                step + 1,
                floats.weights.to_vec(),
                adam.clone(),
                places,
                past_networks,
            ))
        });
    }
    Ok(Network::from_floats(&floats))
}

#[cfg(test)]
mod tests;

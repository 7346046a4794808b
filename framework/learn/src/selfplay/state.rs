//! All that a training has come to, and its checkpoint.

use std::time::Duration;

use bluffkit_core::{Seed, Wire, WireError};

use super::recipe::at;
use super::{Design, Recipe, SHARDS, Trained};
use crate::network::{Adam, Gradient, HEAVIEST, Network, Perceptron, Stride};

/// How many earlier networks are kept.
const PAST_NETWORKS: usize = 8;
/// How much of the advantages' spread is kept at a step.
const STEADINESS: f32 = 0.98;

/// A shard's generator, and the decisions that it has made.
pub(super) type Place = ([u64; 4], u64);

/// The next step, the weights, the optimiser, the shards and the past networks.
type Checkpoint = (u64, Vec<f32>, Adam, [Place; SHARDS], Vec<Vec<u8>>);
/// What follows that where the weights are averaged: those, the spread, the time, the points of the
/// curves, and the progress.
type Averaged = (Vec<f32>, f32, Duration, u8, f32);

pub(super) struct State {
    step: u64,
    pub(super) network: Perceptron,
    adam: Adam,
    pub(super) places: [Place; SHARDS],
    pub(super) past_networks: Vec<Network>,
    pub(super) average: Option<Perceptron>,
    /// The root mean square of the latest advantages.
    pub(super) spread: f32,
    pub(super) spent: Duration,
    pub(super) points: u8,
    /// How far the training had come at the last step.
    progress: f32,
}

impl State {
    /// The state in a checkpoint, or with none that of a new training.
    pub(super) fn open(
        network: Perceptron,
        design: &Design,
        recipe: &Recipe,
        seed: Seed,
        checkpoint: Option<&[u8]>,
    ) -> Result<State, String> {
        let mut state = State {
            step: 0,
            adam: Adam::new(&network),
            places: Default::default(),
            past_networks: Vec::new(),
            average: recipe.damping.map(|_| network.clone()),
            network,
            spread: 0.0,
            spent: Duration::ZERO,
            points: 0,
            progress: 0.0,
        };
        state.reseed(seed);
        if let Some(bytes) = checkpoint {
            state.resume(bytes, design).map_err(|error| format!("its checkpoint is {error}"))?;
        }
        Ok(state)
    }

    pub(super) fn reseed(&mut self, seed: Seed) {
        for (shard, (rng, _)) in (0..).zip(&mut self.places) {
            *rng = seed.derive("shard", shard).rng().state();
        }
    }

    /// Moves what has been learnt some share of the way to what another worker has.
    pub(super) fn approach(&mut self, other: &State, share: f32) {
        self.network.approach(&other.network, share);
        if let (Some(ours), Some(theirs)) = (&mut self.average, &other.average) {
            ours.approach(theirs, share);
        }
        let moments =
            self.adam.moments.iter_mut().flatten().zip(other.adam.moments.iter().flatten());
        for (ours, theirs) in moments.chain([(&mut self.spread, &other.spread)]) {
            *ours += share * (theirs - *ours);
        }
    }

    pub(super) fn into_trained(self, recipe: &Recipe) -> Trained {
        Trained {
            decisions: self.decisions(),
            spread: self.spread,
            temperature: recipe.pulls(1.0, self.spread).entropy,
            network: self.average.unwrap_or(self.network),
        }
    }

    pub(super) fn decisions(&self) -> u64 {
        self.places.iter().map(|&(_, decisions)| decisions).sum()
    }

    /// The weights that the training would end with now.
    pub(super) fn best(&self) -> &Perceptron {
        self.average.as_ref().unwrap_or(&self.network)
    }

    pub(super) fn keep_past_network(&mut self, design: &Design, recipe: &Recipe) {
        if recipe.generation > 0 && self.step.is_multiple_of(recipe.generation) {
            self.past_networks.insert(0, Network::rounded(design.shape, &self.network));
            self.past_networks.truncate(PAST_NETWORKS);
        }
    }

    /// Takes in each shard's sum of squared advantages, and their number.
    pub(super) fn note_advantages(&mut self, shards: impl Iterator<Item = (f32, u32)>) {
        let (squares, count) = shards.fold((0.0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let (latest, kept) = (squares / count.max(1) as f32, STEADINESS.min(self.step as f32));
        self.spread = (kept * self.spread * self.spread + (1.0 - kept) * latest).sqrt();
    }

    pub(super) fn step(
        &mut self,
        gradient: &mut Gradient,
        recipe: &Recipe,
        [progress, stage]: [f32; 2],
    ) {
        self.spread = self.spread.max(recipe.damping.map_or(0.0, |damping| damping.least_spread));
        let rate = at(recipe.rate, stage);
        let stride = Stride { rate, keep: [recipe.momentum, 0.995], decay: 0.0, limit: HEAVIEST };
        self.adam.step(&mut self.network, gradient, stride);
        if let Some((average, damping)) = self.average.as_mut().zip(recipe.damping) {
            // Early on it spans less, or it would be mostly the first weights.
            let span = (damping.averaging * progress).max(f32::MIN_POSITIVE);
            let share = ((progress - self.progress) / span).clamp(0.0, 1.0);
            average.approach(&self.network, share);
        }
        (self.step, self.progress) = (self.step + 1, progress);
    }

    pub(super) fn save(&self) -> Vec<u8> {
        let past_networks = self.past_networks.iter().map(Network::save).collect();
        let weights = self.network.weights().to_vec();
        let saved: Checkpoint = (self.step, weights, self.adam.clone(), self.places, past_networks);
        let mut bytes = saved.to_wire();
        if let Some(average) = &self.average {
            let weights = average.weights().to_vec();
            Averaged::encode(
                &(weights, self.spread, self.spent, self.points, self.progress),
                &mut bytes,
            );
        }
        bytes
    }

    fn resume(&mut self, bytes: &[u8], design: &Design) -> Result<(), WireError> {
        let restore = |network: &mut Perceptron, saved: Vec<f32>| {
            let fits = saved.len() == network.weights().len();
            fits.then(|| network.weights_mut().copy_from_slice(&saved))
                .ok_or_else(|| WireError::new("it has the wrong number of weights"))
        };
        let saved = match &mut self.average {
            None => Checkpoint::decode(bytes)?,
            Some(average) => {
                let (saved, weights);
                (saved, (weights, self.spread, self.spent, self.points, self.progress)) =
                    <(Checkpoint, Averaged)>::decode(bytes)?;
                restore(average, weights)?;
                saved
            }
        };
        let (weights, past_networks);
        (self.step, weights, self.adam, self.places, past_networks) = saved;
        let past_networks = past_networks.iter().map(|bytes| Network::load(bytes, design.shape));
        self.past_networks = past_networks.collect::<Result<_, _>>()?;
        restore(&mut self.network, weights)
    }
}

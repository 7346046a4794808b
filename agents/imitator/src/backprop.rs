//! Back-propagation of the cross-entropy, by Adam with weight decay.
//!
//! Each batch is cut into a fixed number of shards whose gradients are added in order, so the
//! weights follow from the seed alone.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Wire, WireError};
use bluffkit_learn::network::softmax;
use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, Sample};
use crate::layered::Layered;
use crate::network::{Buffers, Network};

const SHARDS: usize = 8;
/// A batch has this many states, or fewer where an epoch would be only a few steps.
const BATCH: usize = 256;
const LEAST_STEPS: usize = 20;
/// How much of each of Adam's moments is kept at a step.
const KEEP: [f32; 2] = [0.9, 0.999];

pub(crate) struct Hyperparameters {
    pub(crate) epochs: u64,
    pub(crate) rate: f32,
    pub(crate) decay: f32,
}

#[derive(Serialize, Deserialize)]
struct State {
    epoch: u64,
    network: Layered,
    moments: Vec<[f32; 2]>,
    /// How much of each moment is still its starting zero.
    unseen: [f32; 2],
    /// The least loss on the validation games so far, and the network that had it.
    best: Option<(f64, Layered)>,
}

#[derive(Default)]
struct Shard {
    gradient: Vec<f32>,
    buffers: Buffers,
    slopes: Vec<f32>,
    blame: Vec<f32>,
    hits: u64,
}

impl Shard {
    fn learn(&mut self, network: &Layered, Sample { encoding, taken }: &Sample) {
        network.evaluate(encoding, &mut self.buffers);
        self.hits += u64::from(taken[self.buffers.likeliest()]);
        self.slopes.clone_from(&self.buffers.logits);
        softmax(&mut self.slopes);
        let times = taken.iter().sum::<u32>() as f32;
        self.slopes
            .iter_mut()
            .zip(taken)
            .for_each(|(slope, &count)| *slope = count as f32 - times * *slope);
        network.backward(
            encoding,
            &self.buffers,
            &self.slopes,
            &mut self.blame,
            &mut self.gradient,
        );
    }
}

impl State {
    fn step(&mut self, shards: &mut [Shard], rate: f32, decay: f32) {
        let [first, others @ ..] = shards else { return };
        for other in others {
            let pairs = first.gradient.iter_mut().zip(&mut other.gradient);
            pairs.for_each(|(sum, part)| *sum += std::mem::take(part));
        }
        self.unseen =
            [0, 1].map(|i| Some(self.unseen[i] * KEEP[i]).filter(|&u| u > 1e-9).unwrap_or(0.0));
        let stride = rate * (1.0 - self.unseen[1]).sqrt() / (1.0 - self.unseen[0]);
        let each = self.network.weights.iter_mut().zip(&mut first.gradient).zip(&mut self.moments);
        for ((weight, slope), [mean, square]) in each {
            let slope = std::mem::take(slope);
            *mean = flushed(*mean + (1.0 - KEEP[0]) * (slope - *mean));
            *square = flushed(*square + (1.0 - KEEP[1]) * (slope * slope - *square));
            *weight =
                flushed(*weight * (1.0 - rate * decay) + stride * *mean / (square.sqrt() + 1e-3));
        }
    }
}

/// Keeps what is never used out of the slow subnormal range.
fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

fn loss(network: &Layered, dataset: &Dataset) -> f64 {
    let (mut buffers, mut sum) = (Buffers::default(), 0.0);
    for Sample { encoding, taken } in &dataset.states {
        network.evaluate(encoding, &mut buffers);
        softmax(&mut buffers.logits);
        for (&share, &count) in buffers.logits.iter().zip(taken).filter(|(_, count)| **count > 0) {
            sum -= f64::from(count) * libm::log(f64::from(share).max(1e-9));
        }
    }
    sum
}

/// The network after the epoch that best foresaw the validation games, or with none, the last.
pub(crate) fn train(
    network: Layered,
    [dataset, validation]: [&Dataset; 2],
    hyperparameters: &Hyperparameters,
    training: &Training,
) -> Result<Layered, WireError> {
    let length = network.weights.len();
    let fresh =
        State { epoch: 0, network, moments: vec![[0.0; 2]; length], unseen: [1.0; 2], best: None };
    let mut state = training.resumed.as_deref().map_or(Ok(fresh), State::decode)?;
    let mut shards =
        [(); SHARDS].map(|()| Shard { gradient: vec![0.0; length], ..Shard::default() });
    let (monitor, batch) =
        (&training.monitor, (dataset.states.len() / LEAST_STEPS).clamp(SHARDS, BATCH));
    while state.epoch < hyperparameters.epochs {
        monitor.progress(state.epoch, hyperparameters.epochs, "epochs");
        let mut order = Vec::from_iter(&dataset.states);
        training.seed.derive("epoch", state.epoch).rng().shuffle(&mut order);
        let rate =
            hyperparameters.rate * (1.0 - state.epoch as f32 / hyperparameters.epochs as f32);
        for batch in order.chunks(batch) {
            let (network, parts) = (&state.network, batch.chunks(batch.len().div_ceil(SHARDS)));
            let jobs = shards.iter_mut().zip(parts).map(|(shard, part)| {
                Box::new(|| part.iter().for_each(|sample| shard.learn(network, sample))) as Job
            });
            training.host.run_all(jobs.collect());
            state.step(&mut shards, rate, hyperparameters.decay);
        }
        state.epoch += 1;
        let hits: u64 = shards.iter_mut().map(|shard| std::mem::take(&mut shard.hits)).sum();
        monitor.point("agreement in training", state.epoch, hits as f64 / dataset.decisions as f64);
        if validation.decisions > 0 {
            monitor.point(
                "agreement in validation",
                state.epoch,
                validation.agreement(&state.network),
            );
            let loss = loss(&state.network, validation);
            if state.best.as_ref().is_none_or(|(least, _)| loss < *least) {
                state.best = Some((loss, state.network.clone()));
                monitor.fact("the epoch that is kept", state.epoch);
            }
        }
        monitor.checkpoint(&|| state.to_wire());
    }
    Ok(state.best.map_or(state.network, |(_, network)| network))
}

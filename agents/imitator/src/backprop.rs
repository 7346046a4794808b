//! Back-propagation of the cross-entropy, by Adam with weight decay.
//!
//! Each batch is cut into a fixed number of shards whose gradients are added in order, so the
//! weights follow from the seed alone.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Wire, WireError};
use bluffkit_learn::network::{Adam, Gradient, Stride, softmax};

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

struct State {
    epoch: u64,
    network: Layered,
    adam: Adam,
    /// The least loss on the validation games so far, and the network that had it.
    best: Option<(f64, Layered)>,
}

/// The same, with Adam's moments in pairs and then what is unseen of them.
type Checkpoint = (u64, Layered, Vec<[f32; 2]>, [f32; 2], Option<(f64, Layered)>);

/// For each pair of moments in a checkpoint, its weight's place. A row there is padded to a multiple
/// of 64 that is above its units.
fn moment_places(network: &Layered) -> impl Iterator<Item = Option<usize>> {
    network.rows().into_iter().flat_map(|(places, units)| {
        (0..(units + 1).next_multiple_of(64)).map(move |at| places.get(at).copied())
    })
}

impl State {
    fn new(network: Layered) -> State {
        State { epoch: 0, adam: Adam::new(&network.0), network, best: None }
    }

    fn save(&self) -> Vec<u8> {
        let Adam { moments: [means, squares], unseen } = &self.adam;
        let pair = |place: Option<usize>| place.map_or([0.0; 2], |at| [means[at], squares[at]]);
        let moments = moment_places(&self.network).map(pair).collect();
        Checkpoint::to_wire(&(
            self.epoch,
            self.network.clone(),
            moments,
            *unseen,
            self.best.clone(),
        ))
    }

    fn open(bytes: &[u8]) -> Result<State, WireError> {
        let (epoch, network, moments, unseen, best) = Checkpoint::decode(bytes)?;
        let mut adam = Adam { unseen, ..Adam::new(&network.0) };
        for (place, [mean, square]) in moment_places(&network).zip(moments) {
            if let Some(at) = place {
                (adam.moments[0][at], adam.moments[1][at]) = (mean, square);
            }
        }
        Ok(State { epoch, network, adam, best })
    }

    fn step(&mut self, shards: &mut [Shard], rate: f32, decay: f32) {
        let [first, others @ ..] = shards else { return };
        others.iter_mut().for_each(|other| first.gradient.absorb(&mut other.gradient));
        let stride = Stride { rate, keep: KEEP, decay, limit: f32::INFINITY };
        self.adam.step(&mut self.network.0, &mut first.gradient, stride);
    }
}

struct Shard {
    gradient: Gradient,
    buffers: Buffers,
    hits: u64,
}

impl Shard {
    fn learn(&mut self, network: &Layered, Sample { encoding, taken }: &Sample) {
        network.evaluate(encoding, &mut self.buffers);
        self.hits += u64::from(taken[self.buffers.likeliest()]);
        let Buffers { logits: slopes, trace, .. } = &mut self.buffers;
        softmax(slopes);
        let times = taken.iter().sum::<u32>() as f32;
        slopes
            .iter_mut()
            .zip(taken)
            .for_each(|(slope, &count)| *slope = count as f32 - times * *slope);
        self.gradient.add(&network.0, (encoding, trace), slopes, (0, &[]));
    }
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
    let mut state = training.resumed.as_deref().map_or(Ok(State::new(network)), State::open)?;
    let mut shards = [(); SHARDS].map(|()| Shard {
        gradient: Gradient::new(&state.network.0),
        buffers: Buffers::default(),
        hits: 0,
    });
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
        monitor.checkpoint(&|| state.save());
    }
    Ok(state.best.map_or(state.network, |(_, network)| network))
}

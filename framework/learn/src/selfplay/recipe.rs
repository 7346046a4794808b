//! What is learnt, and how.

use std::time::Duration;

use bluffkit_core::Seed;
use serde::{Deserialize, Serialize};

use crate::network::{CEILING, NARROW, Perceptron, Shape, WIDE};

/// A network's layers, and what its outputs mean: the keys, then the values, then the secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// Its inputs and keys.
    pub shape: Shape,
    /// The units in each hidden layer.
    pub hidden: Vec<usize>,
    /// The size of each layer's first weights.
    pub spreads: Vec<f32>,
    /// For how many seats it foresees the reward, from its own round the table.
    pub values: usize,
    /// The hidden state that it learns to guess. Each is a seat, counted from its own, and one of the inputs
    /// that this seat has.
    pub secrets: Vec<(u8, u16)>,
}

impl Design {
    /// The one that can be played in integers. Its last layer starts small, so that the first policy
    /// is nearly uniform.
    pub fn compact(shape: Shape) -> Design {
        let (hidden, spreads) = (vec![WIDE, NARROW], vec![0.2, 0.15, 0.01]);
        Design { shape, hidden, spreads, values: 1, secrets: Vec::new() }
    }

    /// The inputs, the units of each hidden layer, and the outputs.
    pub fn sizes(&self) -> Vec<usize> {
        let outputs = usize::from(self.shape.keys) + self.values + self.secrets.len();
        [&[self.shape.inputs.into()], &self.hidden[..], &[outputs]].concat()
    }

    /// A network that has learnt nothing.
    pub fn network(&self, seed: Seed) -> Perceptron {
        let rng = &mut seed.derive("weights", 0).rng();
        Perceptron::zeros(&self.sizes(), CEILING).randomised(&self.spreads, rng)
    }
}

/// How to learn. A pair goes from its first value to its second over the training.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// How many decisions to learn from.
    pub decisions: u64,
    /// How many the network has learnt from before. The pairs then go on from where one long training would be.
    pub earlier: u64,
    /// The most CPU time to take. With it the weights no longer follow from the seed.
    pub cpu_time: Option<Duration>,
    /// Adam's step size.
    pub rate: [f32; 2],
    /// How much of a step is carried into the next. Where strategies beat each other in a circle, it
    /// widens the circle.
    pub momentum: f32,
    /// The reward for each nat of the policy's entropy, which keeps it mixed.
    pub entropy: [f32; 2],
    /// The cost of each nat by which the policy depends on the seat's secrets, so that a move gives
    /// one away only where that is worth something.
    pub reticence: [f32; 2],
    /// What takes the place of `entropy` in a recipe that must serve any game.
    pub damping: Option<Damping>,
    /// How much a reward is worth one decision earlier.
    pub discount: f32,
    /// TD's λ.
    pub lambda: f32,
    /// Each step, a shard plays whole games until it has made this many decisions.
    pub batch: usize,
    /// How many steps apart the earlier networks are, if any are kept.
    pub generation: u64,
}

/// What keeps self-play from going round in circles. Weights are in units of the advantages' spread, so
/// that they mean the same at any stakes, and a pair shrinks by one factor at each step.
#[derive(Clone, Copy, Debug)]
pub struct Damping {
    /// The reward for each nat of entropy: mirror descent's pull towards a uniform magnet.
    pub entropy: [f32; 2],
    /// The weight of a log barrier. Entropy alone lets a bad action's odds fall exponentially, and then
    /// it is never tried again when the opponent's play has made it good.
    pub barrier: [f32; 2],
    /// The weight of imitating a game's rule of thumb. It shrinks fastest at first.
    pub rule: [f32; 2],
    /// The least that the spread is taken to be. Two copies of one fixed plan may tie every game, and
    /// then nothing would be left to pull them from it.
    pub least_spread: f32,
    /// The weight of guessing the secrets.
    pub secrets: f32,
    /// Where λ ends. Early on a low one gives credit sooner, and later a high one keeps the critic's
    /// errors out of the equilibrium.
    pub lambda: f32,
    /// The weights that are kept are a running average over this share of the training so far.
    pub averaging: f32,
}

/// The weights of all that is learnt beside winning, and λ, at one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Pulls {
    pub(super) entropy: f32,
    pub(super) reticence: f32,
    pub(super) barrier: f32,
    pub(super) rule: f32,
    pub(super) secrets: f32,
    pub(super) lambda: f32,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            decisions: 10_000_000,
            earlier: 0,
            cpu_time: None,
            rate: [0.0015, 2e-5],
            momentum: 0.9,
            entropy: [0.02, 0.005],
            reticence: [0.0; 2],
            damping: None,
            discount: 0.997,
            lambda: 0.8,
            batch: 600,
            generation: 1000,
        }
    }
}

impl Recipe {
    /// How far a training has come, from 0 to 1.
    pub(super) fn progress(&self, decisions: u64, spent: Duration) -> f32 {
        let by_time = self.cpu_time.map_or(0.0, |time| spent.div_duration_f64(time));
        (decisions as f64 / self.decisions as f64).max(by_time).min(1.0) as f32
    }

    /// The same for this training and the earlier ones together.
    pub(super) fn stage(&self, progress: f32, decisions: u64) -> f32 {
        if self.earlier == 0 {
            return progress;
        }
        let (earlier, whole) = (self.earlier as f32, decisions as f32 / progress.max(1e-9));
        (earlier + progress * whole) / (earlier + whole)
    }

    pub(super) fn is_over(&self, decisions: u64, spent: Duration) -> bool {
        decisions >= self.decisions || self.cpu_time.is_some_and(|time| spent >= time)
    }

    /// What is done, the whole, and their unit.
    pub(super) fn extent(&self, decisions: u64, spent: Duration) -> (u64, u64, &'static str) {
        match self.cpu_time {
            Some(time) => (spent.min(time).as_secs(), time.as_secs().max(1), "CPU seconds"),
            None => (decisions, self.decisions, "decisions"),
        }
    }

    pub(super) fn pulls(&self, progress: f32, spread: f32) -> Pulls {
        let reticence = at(self.reticence, progress);
        let Some(Damping { entropy, barrier, rule, secrets, lambda, .. }) = self.damping else {
            return Pulls {
                entropy: at(self.entropy, progress),
                reticence,
                lambda: self.lambda,
                ..Pulls::default()
            };
        };
        let shrunk =
            |[first, last]: [f32; 2], share| spread * first * libm::powf(last / first, share);
        Pulls {
            entropy: shrunk(entropy, progress),
            reticence,
            barrier: shrunk(barrier, progress),
            rule: shrunk(rule, progress.sqrt()),
            secrets: spread * secrets,
            lambda: at([self.lambda, lambda], progress),
        }
    }
}

pub(super) fn at([first, last]: [f32; 2], progress: f32) -> f32 {
    first + (last - first) * progress
}

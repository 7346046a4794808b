//! Kingma and Ba's optimiser, with decoupled weight decay. It climbs the gradient.

use serde::{Deserialize, Serialize};

use super::{Gradient, Perceptron};
use crate::widest;

/// What the optimiser remembers of earlier gradients.
#[derive(Clone, Serialize, Deserialize)]
pub struct Adam {
    /// For each weight, the running mean of its slope, and of that slope's square.
    pub moments: [Vec<f32>; 2],
    /// How much of each moment is still its starting zero.
    pub unseen: [f32; 2],
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// About how far a weight may move.
    pub rate: f32,
    /// How much of each moment is kept.
    pub keep: [f32; 2],
    /// The share of each weight that is lost, for each unit of the rate.
    pub decay: f32,
    /// The largest size of a weight.
    pub limit: f32,
}

impl Adam {
    /// The optimiser of a network that has taken no step yet.
    pub fn new(network: &Perceptron) -> Adam {
        Adam { moments: [(); 2].map(|()| vec![0.0; network.weights.len()]), unseen: [1.0; 2] }
    }

    /// Takes one step, and leaves the gradient at zero.
    pub fn step(&mut self, network: &mut Perceptron, gradient: &mut Gradient, stride: Stride) {
        let Stride { rate, keep, decay, limit } = stride;
        self.unseen =
            [0, 1].map(|i| Some(self.unseen[i] * keep[i]).filter(|&u| u > 1e-9).unwrap_or(0.0));
        let kept = 1.0 - rate * decay;
        let rate = rate * (1.0 - self.unseen[1]).sqrt() / (1.0 - self.unseen[0]);
        let [means, squares] = &mut self.moments;
        let each = network.weights.iter_mut().zip(gradient.sums()).zip(means).zip(squares);
        widest(
            #[inline(always)]
            || {
                for (((weight, slope), mean), square) in each {
                    // The tiny term keeps unused weights and their moments out of the slow subnormal range.
                    let slope = std::mem::take(slope) + 1e-12;
                    *mean += (1.0 - keep[0]) * (slope - *mean);
                    *square += (1.0 - keep[1]) * (slope * slope - *square);
                    let moved = *weight * kept + rate * *mean / (square.sqrt() + 1e-3);
                    *weight = moved.max(-limit).min(limit);
                }
            },
        );
    }
}

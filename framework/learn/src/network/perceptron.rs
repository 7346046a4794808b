//! The network in floats.

use std::ops::Range;

use aligned_vec::{AVec, avec};
use bluffkit_core::Rng;

use super::kernels::{Term, activate, add_rows};
use super::{BLOCK, Encoding, ONE};
use crate::widest;

/// Sparse inputs, any hidden layers of rectified units, and outputs, of which the first are the
/// scores of an [`Encoding`]'s keys.
#[derive(Clone)]
pub struct Perceptron {
    pub(super) layers: Vec<Layer>,
    /// The most that a unit can give.
    pub(super) ceiling: f32,
    /// Aligned to cache lines, which halves the cost of reading a row.
    pub(super) weights: AVec<f32>,
}

/// A matrix with a row for each of its inputs, and then one for the bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// How many units feed it.
    pub inputs: usize,
    /// How many it feeds.
    pub outputs: usize,
    start: usize,
}

impl Layer {
    /// The length of a row, which is padded to whole blocks.
    pub(super) fn width(self) -> usize {
        self.outputs.next_multiple_of(BLOCK)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + (self.inputs + 1) * self.width()
    }

    /// Where one row is among the [weights](Perceptron::weights), without its padding.
    pub fn row(self, input: usize) -> Range<usize> {
        let first = self.start + input * self.width();
        first..first + self.outputs
    }
}

/// One forward pass, with what the backward pass needs of it.
#[derive(Clone, Default)]
pub struct Trace {
    /// One for each of the encoding's actions.
    pub logits: Vec<f32>,
    /// The last layer's, with padding.
    pub outputs: Vec<f32>,
    /// Each layer's inputs that are not zero, with the bias last.
    pub(super) active: Vec<Vec<Term>>,
}

impl Perceptron {
    /// A network with so many inputs, units in each hidden layer, and outputs.
    pub fn zeros(sizes: &[usize], ceiling: f32) -> Perceptron {
        let mut end = 0;
        let layers = Vec::from_iter(sizes.windows(2).map(|pair| {
            let layer = Layer { inputs: pair[0], outputs: pair[1], start: end };
            end = layer.range().end;
            layer
        }));
        Perceptron { layers, ceiling, weights: avec![0.0; end] }
    }

    /// Draws each layer's weights evenly from minus its spread to its spread.
    pub fn randomised(mut self, spreads: &[f32], rng: &mut Rng) -> Perceptron {
        for (layer, spread) in self.layers.iter().zip(spreads) {
            self.weights[layer.range()].fill_with(|| spread * (2.0 * rng.unit() as f32 - 1.0));
        }
        self
    }

    /// Its layers, from the inputs on.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The sizes that it was made with.
    pub fn sizes(&self) -> Vec<usize> {
        let outputs = self.layers.iter().map(|layer| layer.outputs);
        self.layers.iter().take(1).map(|layer| layer.inputs).chain(outputs).collect()
    }

    /// Every layer's rows, end to end.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The same, to change.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// Moves each weight some share of the way to that of another network of its sizes.
    pub fn approach(&mut self, other: &Perceptron, share: f32) {
        let pairs = self.weights.iter_mut().zip(&*other.weights);
        widest(
            #[inline(always)]
            || {
                for (weight, target) in pairs {
                    *weight += share * (target - *weight);
                }
            },
        );
    }

    /// Runs it on an encoding.
    ///
    /// # Panics
    /// If that has an input or a key beyond its sizes.
    pub fn forward(&self, encoding: &Encoding, trace: &mut Trace) {
        let (Trace { logits, outputs, active }, scale) = (trace, f32::from(ONE));
        active.resize_with(self.layers.len(), Vec::new);
        active[0].clear();
        active[0]
            .extend(encoding.inputs().iter().map(|&(at, x)| (at.into(), f32::from(x) / scale)));
        active[0].push((self.layers[0].inputs as u32, 1.0));
        widest(
            #[inline(always)]
            || {
                for (index, layer) in self.layers.iter().enumerate() {
                    if index > 0 {
                        activate(&outputs[..layer.inputs], self.ceiling, &mut active[index]);
                    }
                    outputs.clear();
                    outputs.resize(layer.width(), 0.0);
                    add_rows(&self.weights[layer.range()], &active[index], outputs);
                }
            },
        );
        let score = |&(key, x): &(u16, i8)| outputs[usize::from(key)] * f32::from(x);
        logits.clear();
        logits.extend(encoding.actions().map(|keys| keys.iter().map(score).sum::<f32>() / scale));
    }
}

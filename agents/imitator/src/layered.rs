//! A network of layers: the framework's perceptron, with the order in which `imitator` stores its weights.

use bluffkit_core::Rng;
use bluffkit_core::game::Encoding;
use bluffkit_learn::network::Perceptron;
use serde::{Deserialize, Serialize};

use crate::network::{Buffers, Network};

/// The most weights that a network may have.
pub(crate) const MOST_WEIGHTS: usize = 4_000_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Layered(pub(crate) Perceptron);

/// The inputs, each hidden layer's units and the keys; and the weights, row by row.
type Stored = (Vec<usize>, Vec<f32>);

/// How many weights, with biases, layers of these sizes have.
pub(crate) fn weight_count(sizes: &[usize]) -> usize {
    sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
}

impl Layered {
    pub(crate) fn zeros(sizes: &[usize]) -> Layered {
        Layered(Perceptron::zeros(sizes, f32::INFINITY))
    }

    /// Adds to each weight a number from `-spread` to `spread`.
    pub(crate) fn shaken(mut self, spread: f32, rng: &mut Rng) -> Layered {
        for place in self.places() {
            self.0.weights_mut()[place] += spread * (2.0 * rng.unit() as f32 - 1.0);
        }
        self
    }

    /// Where the weights of each stored row are, and how many units the row is about. Into a hidden layer
    /// there is a row for each unit before it, and then there is one for each key.
    pub(crate) fn rows(&self) -> Vec<(Vec<usize>, usize)> {
        let [hidden @ .., last] = self.0.layers() else { return Vec::new() };
        let inward = hidden.iter().flat_map(|layer| {
            (0..=layer.inputs).map(|input| (layer.row(input).collect(), layer.outputs))
        });
        let of_key = |key| {
            ((0..=last.inputs).map(|input| last.row(input).start + key).collect(), last.inputs)
        };
        inward.chain((0..last.outputs).map(of_key)).collect()
    }

    /// Where the weights are that are not padding, in the order that they are stored.
    pub(crate) fn places(&self) -> Vec<usize> {
        self.rows().into_iter().flat_map(|(places, _)| places).collect()
    }

    pub(crate) fn sizes(&self) -> Vec<usize> {
        self.0.sizes()
    }

    /// Its numbers of inputs and keys.
    pub(crate) fn ends(&self) -> [usize; 2] {
        let sizes = self.sizes();
        [sizes[0], sizes[sizes.len() - 1]]
    }
}

impl Network for Layered {
    fn evaluate(&self, encoding: &Encoding, buffers: &mut Buffers) {
        self.0.forward(encoding, &mut buffers.trace);
        buffers.logits.clone_from(&buffers.trace.logits);
    }
}

impl From<Layered> for Stored {
    fn from(network: Layered) -> Stored {
        let weights = network.places().into_iter().map(|place| network.0.weights()[place]);
        (network.sizes(), weights.collect())
    }
}

impl TryFrom<Stored> for Layered {
    type Error = &'static str;

    fn try_from((sizes, weights): Stored) -> Result<Layered, Self::Error> {
        let are_sane = sizes.len() >= 2 && sizes.iter().all(|&size| size < u16::MAX.into());
        if !are_sane || weight_count(&sizes) != weights.len() {
            return Err("it has the wrong number of weights");
        }
        let mut network = Layered::zeros(&sizes);
        for (place, weight) in network.places().into_iter().zip(weights) {
            network.0.weights_mut()[place] = weight;
        }
        Ok(network)
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::game::ONE;

    use super::*;

    #[test]
    fn the_papers_network_has_its_number_of_weights() {
        let network = Layered::zeros(&[147, 49, 4]);
        assert_eq!((weight_count(&network.sizes()), network.places().len()), (7452, 7452));
    }

    #[test]
    fn stored_weights_are_by_input_into_a_hidden_layer_and_by_key_out_of_it() {
        // The input feeds two units with 1 and 2, and the second has a bias of 1. So they give 1 and 3.
        let weights = vec![1.0, 2.0, 0.0, 1.0, 10.0, 100.0, 0.5, -1.0, 0.0, 0.0];
        let (mut encoding, mut buffers) = (Encoding::default(), Buffers::default());
        encoding.input(0, ONE);
        (0..2).for_each(|key| encoding.action(&[(key, ONE)]));
        Layered::try_from((vec![1, 2, 2], weights)).unwrap().evaluate(&encoding, &mut buffers);
        assert_eq!(buffers.logits, [310.5, -1.0]);
    }
}

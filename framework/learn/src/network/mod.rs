//! The one network that is trained by gradient, with its optimiser.
//!
//! ```text
//! sparse inputs -> hidden layers -> a score for each key, and any other outputs
//! ```
//!
//! An action's logit is the sum of the scores of its [keys](Encoding).
//!
//! A [`Perceptron`] may have any sizes. One of a [`Shape`], with 256 and 64 units and a value, can
//! also be played in integers, as a [`Network`]. Its units are clipped to 0..2 and its weights to ±1, so
//! that both fit in a byte.

mod adam;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod gradient;
mod integer;
mod kernels;
mod perceptron;

pub use adam::{Adam, Stride};
pub use bluffkit_core::game::{Encoding, ONE};
pub use gradient::Gradient;
pub use integer::{Kernel, Network, Scores};
pub use perceptron::{Layer, Perceptron, Trace};
use serde::{Deserialize, Serialize};

/// The most that a unit can give, and the largest weight: what fits in a byte.
pub(crate) const CEILING: f32 = 127.0 / 64.0;
pub(crate) const HEAVIEST: f32 = 127.0 / 128.0;
pub(crate) const WIDE: usize = 256;
pub(crate) const NARROW: usize = 64;
/// The outputs of a layer are worked on in blocks of this many.
pub(crate) const BLOCK: usize = 64;

/// How many inputs and keys a game's encoding has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// Raised whenever an input or a key changes its meaning.
    pub version: u16,
    /// The number of inputs.
    pub inputs: u16,
    /// The number of keys.
    pub keys: u16,
}

impl Shape {
    /// The keys, and then the value, in whole blocks.
    fn outputs(self) -> usize {
        (usize::from(self.keys) + 1).next_multiple_of(BLOCK)
    }

    /// Each layer's rows and columns. The last row is the bias.
    fn layers(self) -> [(usize, usize); 3] {
        [(usize::from(self.inputs) + 1, WIDE), (WIDE + 1, NARROW), (NARROW + 1, self.outputs())]
    }

    fn weights(self) -> usize {
        self.layers().iter().map(|(rows, columns)| rows * columns).sum()
    }

    fn split<T>(self, weights: &[T]) -> [&[T]; 3] {
        let mut rest = weights;
        self.layers().map(|(rows, columns)| rest.split_off(..rows * columns).unwrap_or_default())
    }
}

/// Turns logits into probabilities.
pub fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - top));
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= sum);
}

#[cfg(test)]
mod tests {
    use bluffkit_core::{Rng, Seed};

    use super::*;

    const SHAPE: Shape = Shape { version: 1, inputs: 90, keys: 70 };

    fn any_encoding(rng: &mut Rng) -> Encoding {
        let mut entry = |count: u16| (rng.below(count.into()) as u16, rng.below(33) as i8 - ONE);
        let mut encoding = Encoding::default();
        (0..30).map(|_| entry(SHAPE.inputs)).for_each(|(at, value)| encoding.input(at, value));
        (0..5).for_each(|_| encoding.action(&[entry(SHAPE.keys), entry(SHAPE.keys)]));
        encoding
    }

    fn any_floats(spread: f32, rng: &mut Rng) -> Perceptron {
        Perceptron::zeros(&[90, WIDE, NARROW, 71], CEILING).randomised(&[spread; 3], rng)
    }

    #[test]
    fn every_kernel_gives_the_same_bits_even_with_the_largest_weights() {
        let rng = &mut Seed(1).rng();
        for spread in [0.1, 0.3, 5.0] {
            let network = Network::rounded(SHAPE, &any_floats(spread, rng));
            for encoding in (0..200).map(|_| any_encoding(rng)) {
                let judge = |kernel| {
                    let mut scores = Scores::with(kernel);
                    (network.judge(&encoding, &mut scores), scores.logits().to_vec())
                };
                assert_eq!(judge(Kernel::Best), judge(Kernel::Portable));
            }
        }
    }

    #[test]
    fn integers_follow_the_floats_and_survive_saving() {
        let rng = &mut Seed(2).rng();
        let floats = any_floats(0.15, rng);
        let saved = Network::rounded(SHAPE, &floats).save();
        let network = Network::load(&saved, SHAPE).unwrap();
        let (mut trace, mut scores, mut largest) = (Trace::default(), Scores::default(), 0.0f32);
        for encoding in (0..100).map(|_| any_encoding(rng)) {
            floats.forward(&encoding, &mut trace);
            assert!((network.judge(&encoding, &mut scores) - trace.outputs[70]).abs() < 0.04);
            for (quantised, exact) in scores.logits().iter().zip(&trace.logits) {
                assert!((quantised - exact).abs() < 0.06);
                largest = largest.max(exact.abs());
            }
        }
        assert!(largest > 0.3);
        assert!(Network::load(&saved, Shape { version: 2, ..SHAPE }).is_err());
        assert!(Network::load(&saved[..saved.len() - 1], SHAPE).is_err());
    }

    #[test]
    fn the_gradient_of_a_batch_is_the_slope_of_its_outputs_in_any_topology() {
        let rng = &mut Seed(3).rng();
        for sizes in [&[90, 71][..], &[90, WIDE, NARROW, 71], &[90, 64, 20, 70, 71]] {
            let network = Perceptron::zeros(sizes, CEILING).randomised(&[0.2; 4], rng);
            // More samples than wait for one batch.
            let encodings = Vec::from_iter((0..150).map(|_| any_encoding(rng)));
            let (mut trace, mut gradient) = (Trace::default(), Gradient::new(&network));
            for encoding in &encodings {
                network.forward(encoding, &mut trace);
                gradient.add(&network, (encoding, &trace), &[0.0, -1.0], (70, &[2.0]));
            }
            let sums = gradient.sums();
            let length = sums.iter().map(|sum| sum * sum).sum::<f32>().sqrt();
            let mut height = |step: f32| {
                let mut moved = network.clone();
                let pairs = moved.weights_mut().iter_mut().zip(&*sums);
                pairs.for_each(|(weight, sum)| *weight += step * sum / length);
                let output = |encoding| {
                    moved.forward(encoding, &mut trace);
                    2.0 * trace.outputs[70] - trace.logits[1]
                };
                encodings.iter().map(output).sum::<f32>()
            };
            let slope = (height(1e-3) - height(-1e-3)) / 2e-3;
            assert!((slope / length - 1.0).abs() < 0.02, "{sizes:?}: {slope} for {length}");
        }
    }
}

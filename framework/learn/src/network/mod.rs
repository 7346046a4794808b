//! A small network for the value of a position and a policy over its actions.
//!
//! ```text
//! sparse inputs -> 256 units -> 64 units -> the value, and a score for each key
//! ```
//!
//! An action's logit is the sum of the scores of its [keys](Encoding).
//!
//! It is trained in floats and played in integers. Units are clipped to 0..2 and weights to ±1, so
//! that both fit in a byte.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod float;
mod integer;

pub use bluffkit_core::game::{Encoding, ONE};
pub(crate) use float::{Adam, Floats, Trace};
pub use integer::{Kernel, Network, Scores};
use serde::{Deserialize, Serialize};

const WIDE: usize = 256;
const NARROW: usize = 64;
/// The outputs of a layer are worked on in blocks of this many.
const BLOCK: usize = 64;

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

    fn any_floats(spread: f32, rng: &mut Rng) -> Floats {
        let mut floats = Floats::zeros(SHAPE);
        floats.weights.fill_with(|| spread * (2.0 * rng.unit() as f32 - 1.0));
        floats
    }

    #[test]
    fn every_kernel_gives_the_same_bits_even_with_the_largest_weights() {
        let rng = &mut Seed(1).rng();
        for spread in [0.1, 0.3, 5.0] {
            let network = Network::from_floats(&any_floats(spread, rng));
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
        let saved = Network::from_floats(&floats).save();
        let network = Network::load(&saved, SHAPE).unwrap();
        let (mut trace, mut scores, mut largest) = (Trace::default(), Scores::default(), 0.0f32);
        for encoding in (0..100).map(|_| any_encoding(rng)) {
            floats.forward(&encoding, &mut trace);
            assert!((network.judge(&encoding, &mut scores) - trace.value).abs() < 0.04);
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
    fn the_gradient_is_the_slope_of_the_outputs() {
        let rng = &mut Seed(3).rng();
        let (floats, encoding) = (any_floats(0.2, rng), any_encoding(rng));
        let (mut trace, mut gradient) = (Trace::default(), Floats::zeros(SHAPE));
        floats.forward(&encoding, &mut trace);
        floats.backward(&encoding, &trace, 2.0, &[0.0, -1.0, 0.0, 0.0, 0.0], &mut gradient);
        let height = |step: f32| {
            let (mut moved, mut trace) = (floats.clone(), Trace::default());
            moved.weights.iter_mut().zip(&*gradient.weights).for_each(|(w, g)| *w += step * g);
            moved.forward(&encoding, &mut trace);
            2.0 * trace.value - trace.logits[1]
        };
        let expected: f32 = gradient.weights.iter().map(|g| g * g).sum();
        assert!(((height(1e-5) - height(-1e-5)) / 2e-5 / expected - 1.0).abs() < 0.02);
    }
}

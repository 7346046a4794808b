//! A network of layers: sparse inputs, any hidden layers of rectified units, and a score for each key.
//!
//! A layer's units are padded to whole blocks, and the unit after its last is always 1, for the
//! next layer's biases. So every step is a whole number of vectors, added in a fixed order.

use aligned_vec::{AVec, avec};
use bluffkit_core::Rng;
use bluffkit_core::game::{Encoding, ONE};
use bluffkit_learn::widest;
use serde::{Deserialize, Serialize};

use crate::network::{Buffers, Network};

const BLOCK: usize = 64;
const LANES: usize = 16;
/// The most weights that a network may have.
pub(crate) const MOST_WEIGHTS: usize = 4_000_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Layered {
    /// The inputs, each hidden layer's units, and the keys.
    sizes: Vec<usize>,
    /// Into a hidden layer, a row for each unit before it. Then a row for each key.
    pub(crate) weights: AVec<f32>,
}

/// The sizes, and the weights without padding.
type Stored = (Vec<usize>, Vec<f32>);

fn padded(units: usize) -> usize {
    (units + 1).next_multiple_of(BLOCK)
}

/// Each layer's rows, the weights in use in a row, and a row's padded length.
fn matrices(sizes: &[usize]) -> impl Iterator<Item = [usize; 3]> {
    sizes.windows(2).enumerate().map(|(layer, pair)| match layer + 2 < sizes.len() {
        true => [pair[0] + 1, pair[1], padded(pair[1])],
        false => [pair[1], pair[0] + 1, padded(pair[0])],
    })
}

/// How many weights, with biases, layers of these sizes have.
pub(crate) fn weight_count(sizes: &[usize]) -> usize {
    matrices(sizes).map(|[rows, used, _]| rows * used).sum()
}

impl Layered {
    pub(crate) fn zeros(sizes: &[usize]) -> Layered {
        let length = matrices(sizes).map(|[rows, _, length]| rows * length).sum();
        Layered { sizes: sizes.into(), weights: avec![0.0; length] }
    }

    /// Adds to each weight a number from `-spread` to `spread`.
    pub(crate) fn shaken(mut self, spread: f32, rng: &mut Rng) -> Layered {
        for place in self.places() {
            self.weights[place] += spread * (2.0 * rng.unit() as f32 - 1.0);
        }
        self
    }

    /// Where the weights are that are not padding.
    pub(crate) fn places(&self) -> Vec<usize> {
        let (mut places, mut start) = (Vec::new(), 0);
        for [rows, used, length] in matrices(&self.sizes) {
            places.extend((0..rows).flat_map(|row| (start + row * length..).take(used)));
            start += rows * length;
        }
        places
    }

    pub(crate) fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Its numbers of inputs and keys.
    pub(crate) fn ends(&self) -> [usize; 2] {
        [self.sizes[0], self.sizes[self.sizes.len() - 1]]
    }

    /// The sizes of the layers that are held in [`Buffers::units`]: the hidden ones, or else the inputs.
    #[inline(always)]
    fn held(&self) -> &[usize] {
        &self.sizes[usize::from(self.sizes.len() > 2)..self.sizes.len() - 1]
    }

    #[inline(always)]
    fn inputs<'a>(
        &self,
        encoding: &'a Encoding,
    ) -> impl Iterator<Item = (usize, f32)> + Clone + use<'a> {
        let given =
            encoding.inputs().iter().map(|&(at, x)| (at.into(), f32::from(x) / f32::from(ONE)));
        given.chain([(self.sizes[0], 1.0)])
    }

    #[inline(always)]
    fn forward(&self, encoding: &Encoding, Buffers { units, logits }: &mut Buffers) {
        units.resize(self.held().iter().map(|&size| padded(size)).sum(), 0.0);
        let (mut weights, mut rest, mut last) = (&self.weights[..], &mut units[..], &[][..]);
        if self.sizes.len() == 2 {
            rest.fill(0.0);
            self.inputs(encoding).for_each(|(at, x)| rest[at] += x);
            last = rest;
        } else {
            for pair in self.sizes[..self.sizes.len() - 1].windows(2) {
                let (layer, matrix);
                (layer, rest) = rest.split_at_mut(padded(pair[1]));
                (matrix, weights) = weights.split_at((pair[0] + 1) * layer.len());
                match last.is_empty() {
                    true => rectify(matrix, self.inputs(encoding), layer),
                    false => rectify(matrix, active(last), layer),
                }
                layer[pair[1]] = 1.0;
                last = layer;
            }
        }
        logits.clear();
        for keys in encoding.actions() {
            let mut sums = [0.0; LANES];
            for &(key, x) in keys {
                let terms = products(&weights[usize::from(key) * last.len()..], last);
                for lane in 0..LANES {
                    sums[lane] += terms[lane] * f32::from(x);
                }
            }
            logits.push(total(sums) / f32::from(ONE));
        }
    }

    /// Adds to `gradient` that of the logits, each times its slope. `buffers` is as `evaluate` left it.
    pub(crate) fn backward(
        &self,
        encoding: &Encoding,
        buffers: &Buffers,
        slopes: &[f32],
        blame: &mut Vec<f32>,
        gradient: &mut [f32],
    ) {
        blame.clear();
        blame.resize(buffers.units.len(), 0.0);
        widest(
            #[inline(always)]
            || {
                let held = self.held();
                let mut width = padded(held[held.len() - 1]);
                let mut first_unit = buffers.units.len() - width;
                let mut first_weight = self.weights.len() - self.ends()[1] * width;
                for (keys, slope) in encoding.actions().zip(slopes) {
                    for &(key, x) in keys {
                        let (row, slope) = (
                            first_weight + usize::from(key) * width,
                            slope * f32::from(x) / f32::from(ONE),
                        );
                        add(&mut gradient[row..][..width], &buffers.units[first_unit..], slope);
                        add(&mut blame[first_unit..], &self.weights[row..][..width], slope);
                    }
                }
                for (layer, pair) in self.sizes[..self.sizes.len() - 1].windows(2).enumerate().rev()
                {
                    let (earlier, layer_blame) = blame.split_at_mut(first_unit);
                    let layer_blame = &mut layer_blame[..width];
                    for (slope, &unit) in layer_blame.iter_mut().zip(&buffers.units[first_unit..]) {
                        *slope = if unit > 0.0 { *slope } else { 0.0 };
                    }
                    layer_blame[pair[1]] = 0.0;
                    first_weight -= (pair[0] + 1) * width;
                    if layer == 0 {
                        for (at, x) in self.inputs(encoding) {
                            add(
                                &mut gradient[first_weight + at * width..][..width],
                                layer_blame,
                                x,
                            );
                        }
                        break;
                    }
                    first_unit -= padded(pair[0]);
                    for (at, x) in active(&buffers.units[first_unit..][..=pair[0]]) {
                        let row = first_weight + at * width;
                        add(&mut gradient[row..][..width], layer_blame, x);
                        earlier[first_unit + at] =
                            total(products(&self.weights[row..], layer_blame));
                    }
                    width = padded(pair[0]);
                }
            },
        );
    }
}

impl Network for Layered {
    fn evaluate(&self, encoding: &Encoding, buffers: &mut Buffers) {
        widest(
            #[inline(always)]
            || self.forward(encoding, buffers),
        );
    }
}

#[inline(always)]
fn active(units: &[f32]) -> impl Iterator<Item = (usize, f32)> + Clone {
    units.iter().copied().enumerate().filter(|&(_, x)| x != 0.0)
}

#[inline(always)]
fn rectify(matrix: &[f32], inputs: impl Iterator<Item = (usize, f32)> + Clone, units: &mut [f32]) {
    let (blocks, units) = (matrix.as_chunks::<BLOCK>().0, units.as_chunks_mut::<BLOCK>().0);
    let width = units.len();
    for (column, out) in units.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for (row, x) in inputs.clone() {
            let block = &blocks[row * width + column];
            for lane in 0..BLOCK {
                sums[lane] += x * block[lane];
            }
        }
        for lane in 0..BLOCK {
            out[lane] = if sums[lane] > 0.0 { sums[lane] } else { 0.0 };
        }
    }
}

/// A dot product, but for adding up its lanes.
#[inline(always)]
fn products(a: &[f32], b: &[f32]) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums
}

#[inline(always)]
fn total(lanes: [f32; LANES]) -> f32 {
    // Out of the optimiser's sight, which would otherwise narrow the loops before it to suit.
    let lanes = std::hint::black_box(lanes);
    let four: [f32; 4] =
        std::array::from_fn(|at| (lanes[at] + lanes[at + 4]) + (lanes[at + 8] + lanes[at + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

impl From<Layered> for Stored {
    fn from(network: Layered) -> Stored {
        let weights = network.places().into_iter().map(|place| network.weights[place]).collect();
        (network.sizes, weights)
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
        network
            .places()
            .into_iter()
            .zip(weights)
            .for_each(|(at, weight)| network.weights[at] = weight);
        Ok(network)
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::{Seed, Wire};

    use super::*;

    fn any_encoding(rng: &mut Rng) -> Encoding {
        let mut entry = |count| (rng.below(count) as u16, rng.below(33) as i8 - ONE);
        let mut encoding = Encoding::default();
        (0..30).map(|_| entry(90)).for_each(|(at, value)| encoding.input(at, value));
        (0..3).for_each(|_| encoding.action(&[entry(7), entry(7)]));
        encoding
    }

    #[test]
    fn the_papers_network_has_its_number_of_weights() {
        let network = Layered::zeros(&[147, 49, 4]);
        assert_eq!((weight_count(network.sizes()), network.places().len()), (7452, 7452));
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_logits_in_any_topology() {
        let rng = &mut Seed(1).rng();
        for sizes in [&[90, 7][..], &[90, 49, 7], &[90, 64, 20, 70, 7]] {
            let (network, encoding) = (Layered::zeros(sizes).shaken(0.3, rng), any_encoding(rng));
            let (mut buffers, mut gradient) =
                (Buffers::default(), vec![0.0; network.weights.len()]);
            network.evaluate(&encoding, &mut buffers);
            network.backward(
                &encoding,
                &buffers,
                &[2.0, 0.0, -1.0],
                &mut Vec::new(),
                &mut gradient,
            );
            let mut height = |step: f32| {
                // Saving drops the padding, so a gradient that strayed there would be missed.
                let mut moved = network.clone();
                moved.weights.iter_mut().zip(&gradient).for_each(|(w, g)| *w += step * g);
                Layered::decode(&moved.to_wire()).unwrap().evaluate(&encoding, &mut buffers);
                2.0 * buffers.logits[0] - buffers.logits[2]
            };
            let expected: f32 = gradient.iter().map(|g| g * g).sum();
            let found = (height(1e-5) - height(-1e-5)) / 2e-5;
            assert!((found / expected - 1.0).abs() < 0.02, "{sizes:?}: {found} {expected}");
        }
    }
}

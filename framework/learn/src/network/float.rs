//! The network in floats, for training.

use aligned_vec::{AVec, avec};
use bluffkit_core::Rng;

use super::{BLOCK, Encoding, NARROW, ONE, Shape, WIDE};
use crate::widest;

/// The most that a unit can give, and the largest weight: what fits in a byte.
const CEILING: f32 = 127.0 / 64.0;
const HEAVIEST: f32 = 127.0 / 128.0;

/// A layer's inputs that are not zero, with the bias last.
type Active = Vec<(usize, f32)>;

/// Weights, or a gradient of them.
#[derive(Clone)]
pub(crate) struct Floats {
    pub(super) shape: Shape,
    /// Aligned to cache lines, which halves the cost of reading a row.
    pub(crate) weights: AVec<f32>,
}

/// One forward pass, with what the backward pass needs of it.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) value: f32,
    pub(crate) logits: Vec<f32>,
    active: [Active; 3],
    outputs: Vec<f32>,
}

impl Floats {
    pub(crate) fn zeros(shape: Shape) -> Floats {
        Floats { shape, weights: avec![0.0; shape.weights()] }
    }

    /// The last layer starts small, so that the first policy is nearly uniform.
    pub(crate) fn random(shape: Shape, rng: &mut Rng) -> Floats {
        let spreads = shape.layers().into_iter().zip([0.2, 0.15, 0.01]);
        let each = spreads.flat_map(|((rows, columns), s)| std::iter::repeat_n(s, rows * columns));
        Floats {
            shape,
            weights: AVec::from_iter(0, each.map(|s| s * (2.0 * rng.unit() as f32 - 1.0))),
        }
    }

    pub(crate) fn forward(&self, encoding: &Encoding, trace: &mut Trace) {
        let ([first, second, third], scale) = (self.shape.split(&self.weights), f32::from(ONE));
        let Trace { active: [inputs, wide, narrow], outputs, .. } = trace;
        inputs.clear();
        inputs.extend(encoding.inputs().iter().map(|&(at, x)| (at.into(), f32::from(x) / scale)));
        inputs.push((self.shape.inputs.into(), 1.0));
        outputs.resize(self.shape.outputs(), 0.0);
        widest(
            #[inline(always)]
            || {
                let mut sums = [0.0; WIDE];
                multiply(first, inputs, &mut sums);
                activate(&sums, wide);
                multiply(second, wide, &mut sums[..NARROW]);
                activate(&sums[..NARROW], narrow);
                multiply(third, narrow, outputs);
            },
        );
        let score = |&(key, x): &(u16, i8)| outputs[usize::from(key)] * f32::from(x);
        trace.value = outputs[usize::from(self.shape.keys)];
        trace.logits.clear();
        trace.logits.extend(encoding.actions().map(|k| k.iter().map(score).sum::<f32>() / scale));
    }

    /// Adds to `gradient` that of the value and the logits, each times its slope.
    pub(crate) fn backward(
        &self,
        encoding: &Encoding,
        trace: &Trace,
        value_slope: f32,
        logit_slopes: &[f32],
        gradient: &mut Floats,
    ) {
        let mut outputs = vec![0.0; self.shape.outputs()];
        outputs[usize::from(self.shape.keys)] = value_slope;
        for (keys, slope) in encoding.actions().zip(logit_slopes) {
            let slope = slope / f32::from(ONE);
            keys.iter().for_each(|&(key, x)| outputs[usize::from(key)] += slope * f32::from(x));
        }
        let [first, second, third] = self.shape.split(&self.weights);
        let (to_first, rest) = gradient.weights.split_at_mut(first.len());
        let (to_second, to_third) = rest.split_at_mut(second.len());
        widest(
            #[inline(always)]
            || {
                let (mut narrow, mut wide) = ([0.0; NARROW], [0.0; WIDE]);
                spread(to_third, &trace.active[2], &outputs);
                pull_back(third, &trace.active[2], &outputs, &mut narrow);
                spread(to_second, &trace.active[1], &narrow);
                pull_back(second, &trace.active[1], &narrow, &mut wide);
                spread(to_first, &trace.active[0], &wide);
            },
        );
    }

    /// Adds another gradient to this one, and leaves the other at zero.
    pub(crate) fn absorb(&mut self, other: &mut Floats) {
        let pairs = self.weights.iter_mut().zip(&mut *other.weights);
        pairs.for_each(|(sum, other)| *sum += std::mem::take(other));
    }
}

#[inline(always)]
fn multiply(weights: &[f32], active: &Active, sums: &mut [f32]) {
    let (blocks, sums) = (weights.as_chunks::<BLOCK>().0, sums.as_chunks_mut::<BLOCK>().0);
    let width = sums.len();
    for (column, out) in sums.iter_mut().enumerate() {
        let mut sum = [0.0; BLOCK];
        for &(row, x) in active {
            let block = &blocks[row * width + column];
            for lane in 0..BLOCK {
                sum[lane] += x * block[lane];
            }
        }
        *out = sum;
    }
}

#[inline(always)]
fn activate(sums: &[f32], active: &mut Active) {
    active.resize(sums.len() + 1, (0, 0.0));
    // With no branch, which would be wrong half the time.
    let mut count = 0;
    for (unit, &sum) in sums.iter().enumerate() {
        active[count] = (unit, sum.min(CEILING));
        count += usize::from(sum > 0.0);
    }
    active[count] = (sums.len(), 1.0);
    active.truncate(count + 1);
}

#[inline(always)]
fn spread(gradient: &mut [f32], active: &Active, slopes: &[f32]) {
    let (blocks, slopes) = (gradient.as_chunks_mut::<BLOCK>().0, slopes.as_chunks::<BLOCK>().0);
    for (column, &block_slopes) in slopes.iter().enumerate() {
        for &(row, x) in active {
            let block = &mut blocks[row * slopes.len() + column];
            for lane in 0..BLOCK {
                block[lane] += x * block_slopes[lane];
            }
        }
    }
}

#[inline(always)]
fn pull_back(weights: &[f32], active: &Active, slopes: &[f32], earlier: &mut [f32]) {
    let (blocks, slopes) = (weights.as_chunks::<BLOCK>().0, slopes.as_chunks::<BLOCK>().0);
    for &(row, x) in &active[..active.len() - 1] {
        let mut sums = [0.0; BLOCK];
        for (block, block_slopes) in blocks[row * slopes.len()..].iter().zip(slopes) {
            for lane in 0..BLOCK {
                sums[lane] += block[lane] * block_slopes[lane];
            }
        }
        // Out of the optimiser's sight, which would otherwise narrow the loop to suit the fold.
        let sums = fold::<32, 16>(fold::<BLOCK, 32>(sums));
        let sums = fold::<8, 4>(fold::<16, 8>(std::hint::black_box(sums)));
        earlier[row] = if x < CEILING { (sums[0] + sums[2]) + (sums[1] + sums[3]) } else { 0.0 };
    }
}

#[inline(always)]
fn fold<const WHOLE: usize, const HALF: usize>(sums: [f32; WHOLE]) -> [f32; HALF] {
    let mut folded = [0.0; HALF];
    for lane in 0..HALF {
        folded[lane] = sums[lane] + sums[lane + HALF];
    }
    folded
}

/// Kingma and Ba's optimiser, climbing the gradient.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Adam {
    moments: [Vec<f32>; 2],
    /// How much of each moment is still its starting zero.
    unseen: [f32; 2],
}

impl Adam {
    const KEEP: [f32; 2] = [0.9, 0.995];

    pub(crate) fn new(shape: Shape) -> Adam {
        Adam { moments: [(); 2].map(|()| vec![0.0; shape.weights()]), unseen: [1.0; 2] }
    }

    /// Takes one step, and leaves the gradient at zero.
    pub(crate) fn step(&mut self, floats: &mut Floats, gradient: &mut Floats, rate: f32) {
        self.unseen = [0, 1]
            .map(|i| Some(self.unseen[i] * Adam::KEEP[i]).filter(|&u| u > 1e-9).unwrap_or(0.0));
        let rate = rate * (1.0 - self.unseen[1]).sqrt() / (1.0 - self.unseen[0]);
        let [means, squares] = &mut self.moments;
        let each = floats.weights.iter_mut().zip(&mut *gradient.weights).zip(means).zip(squares);
        widest(
            #[inline(always)]
            || {
                for (((weight, slope), mean), square) in each {
                    // The tiny term keeps unused weights' moments out of the slow subnormal range.
                    let slope = std::mem::take(slope) + 1e-12;
                    *mean += (1.0 - Adam::KEEP[0]) * (slope - *mean);
                    *square += (1.0 - Adam::KEEP[1]) * (slope * slope - *square);
                    let step = rate * *mean / (square.sqrt() + 1e-3);
                    *weight = (*weight + step).clamp(-HEAVIEST, HEAVIEST);
                }
            },
        );
    }
}

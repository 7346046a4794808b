//! Back-propagation.
//!
//! Each sample's slopes are pulled back at once, but the sums for the weights wait for a batch.
//! A row of the gradient is then read and written once for all the samples that touch it.

use aligned_vec::{AVec, avec};

use super::kernels::{Term, add_rows, multiply_rows, total};
use super::{Encoding, Layer, ONE, Perceptron, Trace};
use crate::widest;

/// So many samples' slopes fit in a core's own cache.
const BATCH: usize = 128;

/// A sum of gradients of a [`Perceptron`]'s outputs.
pub struct Gradient {
    sums: AVec<f32>,
    batches: Vec<Batch>,
    waiting: usize,
    products: Vec<[f32; 16]>,
}

/// One layer's part of the samples that wait.
struct Batch {
    layer: Layer,
    /// A row for each sample: the slopes at the layer's outputs.
    slopes: AVec<f32>,
    /// For each of the layer's rows, the samples in which its input was not zero.
    users: Vec<Vec<Term>>,
}

impl Batch {
    #[inline(always)]
    fn slopes_of(&mut self, sample: usize) -> &mut [f32] {
        &mut self.slopes[sample * self.layer.width()..][..self.layer.width()]
    }
}

impl Gradient {
    /// A gradient of zero for networks with the sizes of this one.
    pub fn new(network: &Perceptron) -> Gradient {
        let batch = |&layer: &Layer| Batch {
            layer,
            slopes: avec![0.0; BATCH * layer.width()],
            users: vec![Vec::new(); layer.inputs + 1],
        };
        let batches = network.layers.iter().map(batch).collect();
        Gradient {
            sums: avec![0.0; network.weights.len()],
            batches,
            waiting: 0,
            products: Vec::new(),
        }
    }

    /// Adds the gradient of each logit times its slope, and the same for the outputs from `first_other` on.
    pub fn add(
        &mut self,
        network: &Perceptron,
        (encoding, trace): (&Encoding, &Trace),
        logit_slopes: &[f32],
        (first_other, other_slopes): (usize, &[f32]),
    ) {
        let (sample, batches, products) = (self.waiting, &mut self.batches[..], &mut self.products);
        let outputs = batches[batches.len() - 1].slopes_of(sample);
        outputs.fill(0.0);
        outputs[first_other..][..other_slopes.len()].copy_from_slice(other_slopes);
        for (keys, slope) in encoding.actions().zip(logit_slopes) {
            let slope = slope / f32::from(ONE);
            keys.iter().for_each(|&(key, x)| outputs[usize::from(key)] += slope * f32::from(x));
        }
        widest(
            #[inline(always)]
            || {
                let mut batches = batches;
                while let [earlier @ .., batch] = batches {
                    let active = &trace.active[earlier.len()];
                    for &(row, x) in active {
                        batch.users[row as usize].push((sample as u32, x));
                    }
                    if let Some(before) = earlier.last_mut() {
                        let matrix = &network.weights[batch.layer.range()];
                        let (slopes, pulled) = (batch.slopes_of(sample), before.slopes_of(sample));
                        pulled.fill(0.0);
                        multiply_rows(matrix, &active[..active.len() - 1], slopes, products);
                        for (&(row, x), product) in active.iter().zip(&*products) {
                            pulled[row as usize] =
                                if x < network.ceiling { total(product) } else { 0.0 };
                        }
                    }
                    batches = earlier;
                }
            },
        );
        self.waiting += 1;
        if self.waiting == BATCH {
            self.sums();
        }
    }

    /// The sum for each of the network's weights.
    pub fn sums(&mut self) -> &mut [f32] {
        if std::mem::take(&mut self.waiting) > 0 {
            widest(
                #[inline(always)]
                || {
                    for Batch { layer, slopes, users } in &mut self.batches {
                        let rows = self.sums[layer.range()].chunks_exact_mut(layer.width());
                        for (row, users) in rows.zip(users) {
                            if !users.is_empty() {
                                add_rows(slopes, users, row);
                                users.clear();
                            }
                        }
                    }
                },
            );
        }
        &mut self.sums
    }

    /// Adds another gradient to this one, and leaves the other at zero.
    pub fn absorb(&mut self, other: &mut Gradient) {
        let pairs = self.sums().iter_mut().zip(other.sums());
        widest(
            #[inline(always)]
            || {
                for (sum, other) in pairs {
                    *sum += std::mem::take(other);
                }
            },
        );
    }
}

//! Bayesian learning of choices.
//!
//! An option with features `x` is taken with probability proportional to `exp(w · x)`. The belief
//! about `w` is a Gaussian: each batch of choices is folded in by Newton's method and Laplace's
//! approximation, so nothing but a mean and a precision matrix is kept.

use serde::{Deserialize, Serialize};

use crate::dot;
use crate::linear::{Cholesky, Symmetric};

/// Observed choices. Add each one's options, and then say which was taken.
#[derive(Default)]
pub struct Choices {
    entries: Vec<(u32, f32)>,
    /// Where each option's entries end.
    options: Vec<usize>,
    /// The part of each option's utility that no weight bears on.
    offsets: Vec<f32>,
    /// Where each choice's options end, the option taken, and the choice's weight.
    choices: Vec<(usize, usize, f32)>,
}

impl Choices {
    /// Adds an option, as the indices and values of its features.
    pub fn option(&mut self, features: impl IntoIterator<Item = (usize, f32)>) {
        self.option_from(0.0, features);
    }

    /// Adds an option whose utility starts from `offset`.
    pub fn option_from(&mut self, offset: f32, features: impl IntoIterator<Item = (usize, f32)>) {
        self.offsets.push(offset);
        let nonzero = features.into_iter().filter(|&(_, value)| value != 0.0);
        self.entries.extend(nonzero.map(|(index, value)| (index as u32, value)));
        self.options.push(self.entries.len());
    }

    /// Closes a choice among the options added since the last, of which this one was taken.
    pub fn taken(&mut self, option: usize, weight: f32) {
        let first = self.choices.last().map_or(0, |&(end, ..)| end);
        self.choices.push((self.options.len(), first + option, weight));
    }

    fn features(&self, option: usize) -> &[(u32, f32)] {
        &self.entries
            [option.checked_sub(1).map_or(0, |last| self.options[last])..self.options[option]]
    }

    /// The log-likelihood of `weights`, its gradient, and minus its Hessian.
    fn fit(&self, weights: &[f32]) -> (f64, Vec<f32>, Symmetric) {
        let size = weights.len();
        let (mut total, mut gradient, mut hessian) = (0.0, vec![0.0; size], Symmetric::zeros(size));
        let (mut first, mut shares, mut mean) = (0, Vec::new(), vec![0.0; size]);
        for &(end, taken, weight) in &self.choices {
            let options = std::mem::replace(&mut first, end)..end;
            let utility = |o: usize| {
                self.offsets[o]
                    + self.features(o).iter().map(|&(i, x)| weights[i as usize] * x).sum::<f32>()
            };
            shares.clear();
            shares.extend(options.clone().map(utility));
            let top = shares.iter().copied().fold(f32::MIN, f32::max);
            shares.iter_mut().for_each(|share| *share = libm::expf(*share - top));
            let sum: f32 = shares.iter().sum();
            total += f64::from(weight * (utility(taken) - top - libm::logf(sum)));

            mean.fill(0.0);
            // Options that would hardly ever be taken add nothing worth their cost.
            for (option, share) in options.zip(&shares).filter(|&(_, &share)| share > 1e-4 * sum) {
                let (features, share) = (self.features(option), share / sum);
                for &(i, x) in features {
                    mean[i as usize] += share * x;
                    let (row, scaled) = (hessian.row_mut(i as usize), weight * share * x);
                    for &(j, y) in features.iter().filter(|&&(j, _)| j <= i) {
                        row[j as usize] += scaled * y;
                    }
                }
            }
            self.features(taken).iter().for_each(|&(i, x)| gradient[i as usize] += weight * x);
            for (i, &x) in mean.iter().enumerate().filter(|&(_, &x)| x != 0.0) {
                gradient[i] -= weight * x;
                hessian
                    .row_mut(i)
                    .iter_mut()
                    .zip(&mean)
                    .for_each(|(entry, y)| *entry -= weight * x * y);
            }
        }
        (total, gradient, hessian)
    }
}

/// What is believed about the weights before any choice is seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prior {
    mean: Vec<f32>,
    precision: Symmetric,
}

impl Prior {
    /// Weights that are independent, around 0, with this variance.
    pub fn independent(size: usize, variance: f32) -> Prior {
        Prior {
            mean: vec![0.0; size],
            precision: Symmetric::from_fn(size, |i, j| f32::from(i == j) / variance),
        }
    }

    /// A row of weights for each label, around 0. A feature's weights have a part that all labels
    /// share, and a part of their own, with these variances.
    pub fn by_label(labels: usize, features: usize, shared: f32, per_label: f32) -> Prior {
        let coupling = shared / (per_label * (per_label + labels as f32 * shared));
        let entry = |i, j| {
            f32::from(i == j) / per_label - coupling * f32::from(i % features == j % features)
        };
        let size = labels * features;
        Prior { mean: vec![0.0; size], precision: Symmetric::from_fn(size, entry) }
    }

    /// The prior for a newcomer to a population with these weights: their mean, and their
    /// covariance plus `novelty` times this prior's, to allow for players unlike any of them.
    pub fn pooled(&self, members: &[&[f32]], novelty: f32) -> Prior {
        let (size, count) = (self.mean.len(), members.len().max(1) as f32);
        let mean: Vec<f32> =
            (0..size).map(|i| members.iter().map(|m| m[i]).sum::<f32>() / count).collect();
        let base = self.precision.clone().inverse(size);
        let covariance = Symmetric::from_fn(size, |i, j| {
            let products = members.iter().map(|m| (m[i] - mean[i]) * (m[j] - mean[j]));
            products.sum::<f32>() / count + novelty * base.at(i, j)
        });
        Prior { precision: covariance.inverse(size), mean }
    }

    /// Whether it is for this many weights.
    pub fn has_size(&self, size: usize) -> bool {
        self.mean.len() == size && self.precision.has_size(size)
    }

    /// The prior in a quarter of the bytes. Its mean stays exact.
    pub fn pack(&self) -> PackedPrior {
        /// With so many, the spread in any direction changes by a hundredth or two.
        const STEPS: f32 = 128.0;
        let size = self.mean.len();
        let (unit, factor) = self.precision.clone().cholesky(size).rounded(size, STEPS);
        PackedPrior { mean: self.mean.clone(), unit, factor }
    }
}

/// A [`Prior`] for a file. The precision is kept as its Cholesky factor, in small whole numbers:
/// rounding the matrix itself could leave it indefinite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedPrior {
    mean: Vec<f32>,
    unit: f32,
    factor: Vec<i32>,
}

impl PackedPrior {
    /// The prior, unless the sizes of its mean and precision disagree.
    pub fn unpack(self) -> Option<Prior> {
        let factor = Cholesky(self.factor.iter().map(|&entry| self.unit * entry as f32).collect());
        Some(Prior { precision: factor.product(self.mean.len())?, mean: self.mean })
    }
}

/// What choices have added to a [`Prior`], which is kept apart so that they can fade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posterior {
    mean: Vec<f32>,
    /// The choices' log-likelihood, as the quadratic `pull · w - w · precision · w / 2`.
    precision: Symmetric,
    pull: Vec<f32>,
}

impl Posterior {
    /// No choices yet.
    pub fn new(prior: &Prior) -> Posterior {
        let size = prior.mean.len();
        Posterior {
            mean: prior.mean.clone(),
            precision: Symmetric::zeros(size),
            pull: vec![0.0; size],
        }
    }

    /// The most probable weights.
    pub fn mean(&self) -> &[f32] {
        &self.mean
    }

    /// Whether it can go with this prior.
    pub fn fits(&self, prior: &Prior) -> bool {
        let size = prior.mean.len();
        (self.mean.len(), self.pull.len()) == (size, size) && self.precision.has_size(size)
    }

    /// Makes the choices so far count for only this share. The mean follows at the next `learn`.
    pub fn fade(&mut self, share: f32) {
        self.precision.0.iter_mut().chain(&mut self.pull).for_each(|entry| *entry *= share);
    }

    /// Folds in choices, until a Newton step would gain less than `tolerance` nats.
    pub fn learn(&mut self, prior: &Prior, choices: &Choices, tolerance: f32) {
        const MOST_STEPS: usize = 30;
        let add = |a: &[f32], b: &[f32], times: f32| -> Vec<f32> {
            a.iter().zip(b).map(|(a, b)| a + times * b).collect()
        };
        let known = self.precision.clone().plus(&prior.precision);
        let pull = add(&self.pull, &prior.precision.times(&prior.mean), 1.0);
        let (mut weights, mut step) = (self.mean.clone(), vec![0.0; self.mean.len()]);
        let (mut best, mut local) = (f64::MIN, None);
        for _ in 0..MOST_STEPS {
            let trial = add(&weights, &step, 1.0);
            let (likelihood, gradient, hessian) = choices.fit(&trial);
            let resisted = known.times(&trial);
            let height = likelihood + f64::from(dot(&trial, &add(&pull, &resisted, -0.5)));
            if height.is_nan() || height < best {
                step.iter_mut().for_each(|step| *step /= 2.0);
                continue;
            }
            let slope = add(&add(&gradient, &pull, 1.0), &resisted, -1.0);
            step = hessian.clone().plus(&known).cholesky(slope.len()).solve(slope.clone());
            (weights, best, local) = (trial, height, Some((gradient, hessian)));
            if dot(&slope, &step) / 2.0 < tolerance {
                break;
            }
        }
        if let Some((gradient, hessian)) = local {
            self.pull = add(&self.pull, &add(&gradient, &hessian.times(&weights), 1.0), 1.0);
            self.precision = hessian.plus(&self.precision);
            self.mean = add(&weights, &step, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::{Rng, Seed};

    use super::*;

    fn simulate(truth: [f32; 3], count: usize, rng: &mut Rng) -> Choices {
        let mut choices = Choices::default();
        for _ in 0..count {
            let options = [(); 4].map(|()| [(); 3].map(|()| 2.0 * rng.unit() as f32));
            options.iter().for_each(|option| choices.option(option.iter().copied().enumerate()));
            choices
                .taken(rng.weighted(options.iter().map(|o| f64::from(dot(o, &truth)).exp())), 1.0);
        }
        choices
    }

    #[test]
    fn a_packed_prior_leads_to_nearly_the_same_weights() {
        let members: [&[f32]; 3] = [&[2.0, -1.0, 0.3], &[-3.0, 1.4, 0.0], &[0.5, 0.1, 0.2]];
        let exact = Prior::independent(3, 0.5).pooled(&members, 0.5);
        let choices = simulate([2.0, -1.0, 0.0], 10, &mut Seed(1).rng());
        let [exact, packed] = [exact.clone(), exact.pack().unpack().unwrap()].map(|prior| {
            let mut posterior = Posterior::new(&prior);
            posterior.learn(&prior, &choices, 1e-3);
            posterior.mean
        });
        assert!(crate::squared_distance(&exact, &packed) < 1e-3, "{exact:?} {packed:?}");
    }

    #[test]
    fn a_packed_prior_of_the_wrong_size_is_refused() {
        let packed = PackedPrior { mean: vec![0.0; 4], ..Prior::independent(3, 1.0).pack() };
        assert_eq!(packed.unpack(), None);
    }

    #[test]
    fn batch_by_batch_it_finds_the_weights_and_with_fading_follows_a_change() {
        let (prior, mut rng) = (Prior::independent(3, 4.0), Seed(1).rng());
        let mut posterior = Posterior::new(&prior);
        for (truth, fade) in [([2.0, -1.0, 0.0], 1.0), ([-2.0, 0.5, 1.0], 0.9)] {
            for _ in 0..80 {
                posterior.fade(fade);
                posterior.learn(&prior, &simulate(truth, 100, &mut rng), 0.5);
            }
            assert!(crate::squared_distance(posterior.mean(), &truth) < 0.06, "{posterior:?}");
        }
    }
}

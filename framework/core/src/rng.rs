//! Randomness that repeats on every target.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The root of a stream of random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// An independent seed for a named purpose. The step is one-way (SHA-256), so a seat's seed
    /// says nothing about the match's or another seat's.
    pub fn derive(self, purpose: &str, index: u64) -> Seed {
        let digest = Sha256::new()
            .chain_update(self.0.to_le_bytes())
            .chain_update(index.to_le_bytes())
            .chain_update(purpose)
            .finalize();
        Seed(u64::from_le_bytes(std::array::from_fn(|i| digest[i])))
    }

    /// The generator that this seed starts.
    pub fn rng(self) -> Rng {
        // SplitMix64, as the generator's authors advise.
        Rng([1, 2, 3, 4].map(|step: u64| {
            let word = self.0.wrapping_add(step.wrapping_mul(0x9E37_79B9_7F4A_7C15));
            let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            word ^ word >> 31
        }))
    }
}

/// The pinned generator, xoshiro256++. Each draw takes one 64-bit word, whatever the target.
///
/// It is written out here because its state must cross to plugins, and `rand_xoshiro` hides that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng([u64; 4]);

impl Rng {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 17, (d ^ b).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// Its whole state.
    #[inline]
    pub fn state(&self) -> [u64; 4] {
        self.0
    }

    /// The generator that goes on from a state.
    #[inline]
    pub fn from_state(state: [u64; 4]) -> Rng {
        Rng(state)
    }

    /// A number from 0 to `count - 1`, with a bias below `count` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `items`, unless there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// An index, drawn in proportion to its weight.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut chosen = 0;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            chosen = index;
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_draws_what_the_reference_crate_does() {
        use rand_xoshiro::rand_core::{RngCore, SeedableRng};

        for seed in [0, 1, u64::MAX] {
            let mut reference = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut ours = Seed(seed).rng();
            assert!((0..100).all(|_| ours.bits() == reference.next_u64()));
        }
    }

    #[test]
    fn weighted_draws_follow_the_weights_and_never_take_a_zero() {
        let (mut rng, mut counts) = (Seed(1).rng(), [0u32; 4]);
        for _ in 0..40_000 {
            counts[rng.weighted([0.0, 1.0, 3.0, 0.0].into_iter())] += 1;
        }
        assert_eq!((counts[0], counts[3]), (0, 0));
        assert!(counts[1].abs_diff(10_000) < 400, "{counts:?}");
    }

    #[test]
    fn derived_seeds_differ_by_purpose_and_by_index() {
        let seed = Seed(7);
        assert_ne!(seed.derive("seat", 0), seed.derive("seat", 1));
        assert_ne!(seed.derive("seat", 0), seed.derive("chance", 0));
        assert_ne!(seed.derive("seat", 0), Seed(8).derive("seat", 0));
    }
}

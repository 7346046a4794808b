//! The integer network with AVX2, which multiplies 32 pairs of bytes at once.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16,
    _mm256_set1_epi32,
};

use bytemuck::cast;

use super::integer::{Dense, activate};
use super::{BLOCK, NARROW, Network, WIDE};

#[target_feature(enable = "avx2")]
pub(super) fn run(network: &Network, inputs: &[(u16, i8)], outputs: &mut [i32]) {
    let (mut sums, mut narrow) = ([0; NARROW], [0; NARROW]);
    multiply(&network.second, &network.wide(inputs), &mut sums);
    for unit in 0..NARROW {
        narrow[unit] = activate(sums[unit]);
    }
    multiply(&network.third, &narrow, outputs);
}

#[target_feature(enable = "avx2")]
fn multiply(layer: &Dense, inputs: &[u8], sums: &mut [i32]) {
    let (mut active, mut count) = ([(0, 0); WIDE / 4], 0);
    for (group, &four) in inputs.as_chunks::<4>().0.iter().enumerate() {
        active[count] = (group as u32, i32::from_le_bytes(four));
        count += usize::from(four != [0; 4]);
    }
    let (weights, biases) = (layer.weights.as_chunks::<BLOCK>().0, layer.biases.as_chunks().0);
    for (column, out) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut totals: [__m256i; BLOCK / 8] = cast::<[i32; BLOCK], _>(biases[column]);
        for &(group, four) in &active[..count] {
            let block = weights[group as usize * biases.len() + column].as_chunks::<8>().0;
            for (total, &eight_weights) in totals.iter_mut().zip(block) {
                // Two products of at most 127 × 127 cannot saturate 16 bits.
                let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), cast(eight_weights));
                *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
        *out = cast(totals);
    }
}

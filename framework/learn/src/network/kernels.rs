//! The inner loops. Inputs and rectified units are mostly zero, so a layer is a weighted sum of a
//! few rows, and so is its gradient over a batch.
//!
//! Each is written for a block of lanes, which the compiler keeps in the vectors of AVX-512, AVX2,
//! NEON or WebAssembly. No sum is fused or reordered, so all give the same bits.

use super::BLOCK;
use crate::vectors::has_many_registers;

/// A row of a matrix, and its weight in a sum.
pub(super) type Term = (u32, f32);

/// Adds to `sums` some rows of a matrix that is as wide as they are.
#[inline(always)]
pub(super) fn add_rows(matrix: &[f32], terms: &[Term], sums: &mut [f32]) {
    let (width, mut done) = (sums.len(), 0);
    // The more of a row is read at once, the better the cache foresees it.
    if has_many_registers() {
        done += add_columns::<{ 4 * BLOCK }>(matrix, width, terms, sums);
        done += add_columns::<{ 2 * BLOCK }>(&matrix[done..], width, terms, &mut sums[done..]);
    }
    add_columns::<BLOCK>(&matrix[done..], width, terms, &mut sums[done..]);
}

/// Does that for as many sums as fill whole blocks of this size, and says how many those are.
#[inline(always)]
fn add_columns<const LANES: usize>(
    matrix: &[f32],
    width: usize,
    terms: &[Term],
    sums: &mut [f32],
) -> usize {
    let blocks = sums.as_chunks_mut::<LANES>().0;
    for (column, out) in blocks.iter_mut().enumerate() {
        let (mut sum, matrix) = (*out, &matrix[column * LANES..]);
        for &(row, x) in terms {
            let block = &matrix[row as usize * width..][..LANES];
            // A loop of a few vectors is unrolled, and its sums then stay in registers.
            for part in 0..LANES / BLOCK {
                for lane in part * BLOCK..(part + 1) * BLOCK {
                    sum[lane] += x * block[lane];
                }
            }
        }
        *out = sum;
    }
    blocks.len() * LANES
}

/// Replaces `active` with the units that are above zero, and then the bias.
#[inline(always)]
pub(super) fn activate(sums: &[f32], ceiling: f32, active: &mut Vec<Term>) {
    active.resize(sums.len() + 1, (0, 0.0));
    // With no branch, which would be wrong half the time.
    let mut count = 0;
    for (unit, &sum) in (0..).zip(sums) {
        active[count] = (unit, if sum < ceiling { sum } else { ceiling });
        count += usize::from(sum > 0.0);
    }
    active[count] = (sums.len() as u32, 1.0);
    active.truncate(count + 1);
}

/// Replaces `products` with those of some rows of a matrix and a vector, each still in sixteen parts.
#[inline(always)]
pub(super) fn multiply_rows(
    matrix: &[f32],
    rows: &[Term],
    vector: &[f32],
    products: &mut Vec<[f32; 16]>,
) {
    let (blocks, vector) = (matrix.as_chunks::<16>().0, vector.as_chunks::<16>().0);
    products.resize(rows.len(), [0.0; 16]);
    for (product, &(row, _)) in products.iter_mut().zip(rows) {
        let row = blocks[row as usize * vector.len()..][..vector.len()].as_chunks::<4>().0;
        let [mut first, mut second, mut third, mut fourth] = [[0.0; 16]; 4];
        for (weights, factors) in row.iter().zip(vector.as_chunks::<4>().0) {
            first = multiply_add(first, weights[0], factors[0]);
            second = multiply_add(second, weights[1], factors[1]);
            third = multiply_add(third, weights[2], factors[2]);
            fourth = multiply_add(fourth, weights[3], factors[3]);
        }
        for lane in 0..16 {
            product[lane] = (first[lane] + third[lane]) + (second[lane] + fourth[lane]);
        }
    }
}

#[inline(always)]
fn multiply_add(mut sums: [f32; 16], weights: [f32; 16], factors: [f32; 16]) -> [f32; 16] {
    for lane in 0..16 {
        sums[lane] += weights[lane] * factors[lane];
    }
    sums
}

/// The sum of a product's parts.
#[inline(always)]
pub(super) fn total(parts: &[f32; 16]) -> f32 {
    let four: [f32; 4] =
        std::array::from_fn(|at| (parts[at] + parts[at + 8]) + (parts[at + 4] + parts[at + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

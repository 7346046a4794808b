//! Vectors and symmetric matrices.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Adds up `term` over two slices in eight running totals: a fixed order that also vectorises.
#[inline(always)]
fn fold<T: Copy + Default + AddAssign>(a: &[T], b: &[T], term: impl Fn(T, T) -> T) -> T {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) =
        (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut totals = [T::default(); 8];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        (0..8).for_each(|lane| totals[lane] += term(a[lane], b[lane]));
    }
    let mut sum = T::default();
    a_rest.iter().zip(b_rest).for_each(|(&a, &b)| sum += term(a, b));
    totals.into_iter().for_each(|total| sum += total);
    sum
}

/// The dot product of `a` with as much of `b`.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    fold(a, b, |a, b| a * b)
}

/// The squared Euclidean distance.
#[inline]
pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    fold(a, b, |a, b| (a - b) * (a - b))
}

/// A symmetric matrix, stored as its lower triangle row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Symmetric(pub(crate) Vec<f32>);

const fn start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Symmetric {
    pub(crate) fn from_fn(size: usize, entry: impl Fn(usize, usize) -> f32) -> Symmetric {
        let entry = &entry;
        Symmetric((0..size).flat_map(|i| (0..=i).map(move |j| entry(i, j))).collect())
    }

    pub(crate) fn zeros(size: usize) -> Symmetric {
        Symmetric(vec![0.0; start(size)])
    }

    pub(crate) fn has_size(&self, size: usize) -> bool {
        self.0.len() == start(size)
    }

    pub(crate) fn at(&self, i: usize, j: usize) -> f32 {
        self.0[start(i.max(j)) + i.min(j)]
    }

    /// Row `i`, as far as the diagonal.
    pub(crate) fn row_mut(&mut self, i: usize) -> &mut [f32] {
        &mut self.0[start(i)..=start(i) + i]
    }

    pub(crate) fn plus(mut self, other: &Symmetric) -> Symmetric {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other);
        self
    }

    pub(crate) fn times(&self, vector: &[f32]) -> Vec<f32> {
        let mut product = vec![0.0; vector.len()];
        for (i, &x) in vector.iter().enumerate() {
            let row = &self.0[start(i)..=start(i) + i];
            product[..i].iter_mut().zip(row).for_each(|(sum, entry)| *sum += entry * x);
            product[i] = dot(row, vector);
        }
        product
    }

    /// Factors a positive definite matrix.
    pub(crate) fn cholesky(mut self, size: usize) -> Cholesky {
        for i in 0..size {
            let (done, rest) = self.0.split_at_mut(start(i));
            for j in 0..i {
                let above = &done[start(j)..=start(j) + j];
                rest[j] = (rest[j] - dot(&rest[..j], above)) / above[j];
            }
            // Rounding can eat all of a pivot where features repeat each other.
            let pivot = (rest[i] - dot(&rest[..i], rest)).max(1e-6 * rest[i]).max(1e-12);
            rest[i] = pivot.sqrt();
        }
        Cholesky(self.0)
    }

    pub(crate) fn inverse(self, size: usize) -> Symmetric {
        let factor = self.cholesky(size);
        let column = |i| factor.solve((0..size).map(|j| f32::from(i == j)).collect());
        Symmetric((0..size).flat_map(|i| column(i).into_iter().take(i + 1)).collect())
    }
}

/// The lower triangle `L` of a matrix `L Lᵀ`.
pub(crate) struct Cholesky(pub(crate) Vec<f32>);

impl Cholesky {
    /// A unit, and each entry as a whole number of it. The smallest pivot is `steps` units.
    pub(crate) fn rounded(&self, size: usize, steps: f32) -> (f32, Vec<i32>) {
        let unit = (0..size).map(|i| self.0[start(i) + i]).fold(f32::MAX, f32::min) / steps;
        (unit, self.0.iter().map(|entry| libm::roundf(entry / unit) as i32).collect())
    }

    /// The matrix `L Lᵀ`, if it has this size.
    pub(crate) fn product(&self, size: usize) -> Option<Symmetric> {
        let row = |i: usize| &self.0[start(i)..=start(i) + i];
        let has_size = self.0.len() as u64 == size as u64 * (size as u64 + 1) / 2;
        has_size.then(|| Symmetric::from_fn(size, |i, j| dot(row(j), row(i))))
    }

    pub(crate) fn solve(&self, mut x: Vec<f32>) -> Vec<f32> {
        let row = |i: usize| &self.0[start(i)..=start(i) + i];
        for i in 0..x.len() {
            x[i] = (x[i] - dot(&x[..i], row(i))) / row(i)[i];
        }
        for i in (0..x.len()).rev() {
            x[i] /= row(i)[i];
            let solved = x[i];
            x[..i].iter_mut().zip(row(i)).for_each(|(x, entry)| *x -= entry * solved);
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_undoes_its_inverse() {
        let matrix = Symmetric::from_fn(19, |i, j| f32::from(i == j) + 1.0 / (1 + i + j) as f32);
        let vector: Vec<f32> = (0..19).map(|i| i as f32 - 7.0).collect();
        let back = matrix.times(&matrix.clone().inverse(19).times(&vector));
        assert!(squared_distance(&back, &vector) < 1e-8);
    }
}

//! The RBF machine, by sequential minimal optimisation with second-order selection of pairs (Fan,
//! Chen and Lin, 2005).

use std::rc::Rc;

use bluffkit_learn::{Dataset, squared_distance};

use crate::Machine;

const TOLERANCE: f32 = 1e-3;
/// The cache of kernel rows holds at most this many numbers.
const CACHE: usize = 1 << 25;

pub(crate) fn default_gamma(data: &Dataset) -> f32 {
    let values = || data.rows().flatten().map(|&x| f64::from(x));
    let count = values().count().max(1) as f64;
    let mean = values().sum::<f64>() / count;
    let variance = values().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count;
    if variance > 0.0 { (1.0 / (data.features() as f64 * variance)) as f32 } else { 1.0 }
}

pub(crate) fn similarities(data: &Dataset, row: &[f32], gamma: f32) -> Vec<f32> {
    data.rows().map(|other| libm::expf(-gamma * squared_distance(other, row))).collect()
}

/// The kernel matrix, whose rows are worked out when first needed.
pub(crate) struct Kernel<'a> {
    data: &'a Dataset,
    gamma: f32,
    rows: Vec<Option<Rc<[f32]>>>,
    cached: usize,
}

impl<'a> Kernel<'a> {
    pub(crate) fn new(data: &'a Dataset, gamma: f32) -> Kernel<'a> {
        Kernel { data, gamma, rows: vec![None; data.truth().len()], cached: 0 }
    }

    fn row(&mut self, index: usize) -> Rc<[f32]> {
        if let Some(row) = &self.rows[index] {
            return row.clone();
        }
        let row: Rc<[f32]> = similarities(self.data, self.data.row(index), self.gamma).into();
        self.cached += row.len();
        self.rows[index] = (self.cached <= CACHE).then(|| row.clone());
        row
    }

    /// A weight for each row: its dual variable times its sign.
    pub(crate) fn fit(&mut self, signs: &[f32], c: f32) -> Machine {
        let count = signs.len();
        let most: Vec<f32> = signs.iter().map(|sign| (sign * c).max(0.0)).collect();
        // What each row's sign is still short of, without the bias.
        let (mut weights, mut short) = (vec![0.0f32; count], signs.to_vec());
        let mut bias = signs[0];
        for _ in 0..100 * count + 10_000 {
            let can_rise = (0..count).filter(|&i| weights[i] < most[i]);
            let Some(i) = can_rise.max_by(|&a, &b| short[a].total_cmp(&short[b])) else { break };
            let near_i = self.row(i);
            let curve = |j: usize| (2.0 - 2.0 * near_i[j]).max(1e-9);
            let (mut lowest, mut best) = (short[i], (0.0, i));
            for j in (0..count).filter(|&j| weights[j] > most[j] - c && short[j] < short[i]) {
                lowest = lowest.min(short[j]);
                let gain = (short[i] - short[j]) * (short[i] - short[j]) / curve(j);
                if gain > best.0 {
                    best = (gain, j);
                }
            }
            bias = short[i].midpoint(lowest);
            if short[i] - lowest < TOLERANCE {
                break;
            }
            let j = best.1;
            let (rise, fall) = (most[i] - weights[i], weights[j] - (most[j] - c));
            let step = ((short[i] - short[j]) / curve(j)).min(rise).min(fall);
            weights[i] = if step == rise { most[i] } else { weights[i] + step };
            weights[j] = if step == fall { most[j] - c } else { weights[j] - step };
            for ((short, to_i), to_j) in short.iter_mut().zip(&*near_i).zip(&*self.row(j)) {
                *short -= step * (to_i - to_j);
            }
        }
        Machine { weights, bias }
    }
}

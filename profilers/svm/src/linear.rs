//! The linear machine, by dual coordinate descent (Hsieh and others, 2008).
//!
//! The bias is the weight of a constant feature, so it is regularised like the others.

use bluffkit_core::Seed;
use bluffkit_learn::{Dataset, dot};

use crate::Machine;

const TOLERANCE: f32 = 1e-3;
const MOST_PASSES: usize = 5000;

pub(crate) fn fit(data: &Dataset, signs: &[f32], c: f32) -> Machine {
    let mut machine = Machine { weights: vec![0.0; data.features()], bias: 0.0 };
    let norms: Vec<f32> = data.rows().map(|row| dot(row, row) + 1.0).collect();
    let (mut alphas, mut rng) = (vec![0.0f32; signs.len()], Seed(0).rng());
    let (mut active, mut bound) = (Vec::from_iter(0..signs.len()), f32::MAX);
    for pass in 1..=MOST_PASSES {
        let (was_whole, mut worst) = (active.len() == signs.len(), 0.0f32);
        rng.shuffle(&mut active);
        active.retain(|&i| {
            let slope = signs[i] * (dot(&machine.weights, data.row(i)) + machine.bias) - 1.0;
            if (alphas[i] == 0.0 && slope >= 0.0) || (alphas[i] == c && slope <= 0.0) {
                // A row that is firmly at its bound is set aside for a while.
                return slope.abs() < bound;
            }
            worst = worst.max(slope.abs());
            let new = (alphas[i] - slope / norms[i]).clamp(0.0, c);
            let change = signs[i] * (new - std::mem::replace(&mut alphas[i], new));
            machine
                .weights
                .iter_mut()
                .zip(data.row(i))
                .for_each(|(weight, x)| *weight += change * x);
            machine.bias += change;
            true
        });
        bound = worst;
        if worst < TOLERANCE && was_whole {
            break;
        }
        if worst < TOLERANCE || pass % 100 == 0 {
            active = Vec::from_iter(0..signs.len());
        }
    }
    machine
}

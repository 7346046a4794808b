//! How near a goal is, by reading its gates as fuzzy ones.
//!
//! A fact is 0.9 or 0.1, NOT is one less the value, and AND is the cube of its inputs' mean.

use super::Net;
use super::circuit::Wire;
use super::program::Layer;
use crate::machine::Position;

/// A larger network would take too much of a move's time.
const MOST_INPUTS: usize = 150_000;

/// The slope of a role's best goal along each fact, scaled so that the steepest is 1.
pub(super) fn slopes(net: &Net, role: usize, position: &Position) -> Option<Vec<f32>> {
    let &(_, _, goal) = net.goals.iter().rfind(|goal| goal.0 == role && goal.2 != Wire::FALSE)?;
    let programs = [Layer::Look, Layer::Goals].map(|layer| &net.programs[layer as usize]);
    (programs.iter().map(|program| program.cost()).sum::<usize>() <= MOST_INPUTS).then_some(())?;
    let gates = || programs.iter().flat_map(|program| program.gates());

    let mut values = vec![0.1f32; net.nodes];
    position.iter().for_each(|&fact| values[1 + fact as usize] = 0.9);
    let mean = |values: &[f32], wires: &[Wire]| {
        let read = |wire: &Wire| (f32::from(wire.is_negated()) - values[wire.node()]).abs();
        wires.iter().map(read).sum::<f32>() / wires.len() as f32
    };
    for (node, wires) in gates() {
        let mean = mean(&values, wires);
        values[node] = 0.05 + 0.9 * mean * mean * mean;
    }
    let sign = |wire: Wire| if wire.is_negated() { -1.0 } else { 1.0 };
    let mut slopes = vec![0.0f64; net.nodes];
    slopes[goal.node()] = sign(goal);
    for (node, wires) in gates().rev() {
        if slopes[node] != 0.0 {
            let mean = f64::from(mean(&values, wires));
            let slope = slopes[node] * 2.7 * mean * mean / wires.len() as f64;
            wires.iter().for_each(|&wire| slopes[wire.node()] += sign(wire) * slope);
        }
    }
    let slopes = &slopes[1..=net.facts.len()];
    let steepest = slopes.iter().fold(0.0, |most, slope| slope.abs().max(most));
    steepest.is_normal().then(|| slopes.iter().map(|slope| (slope / steepest) as f32).collect())
}

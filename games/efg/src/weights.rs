//! From a chance node's probabilities to whole weights.

use crate::number::{Number, gcd, shortest};

/// What weights add up to when exact ones would not fit. It is just under 2³¹, and every number up
/// to 22 divides it, so a sixth that was written to 16 places comes out exact all the same.
const SCALE: u64 = 2_095_133_040;
/// No rounding excuses a sum that is further from 1 than this.
const MOST_ROUNDING: f64 = 0.025;
/// Programs print more digits than their arithmetic had.
const LEAST_ROUNDING: f64 = 1e-6;

/// Weights in the same proportions as some probabilities, or why those are not a distribution.
pub(crate) fn weights(probabilities: &[Number]) -> Result<Vec<u32>, String> {
    if let Some(negative) = probabilities.iter().find(|number| number.value < 0.0) {
        return Err(format!("it has the probability {}; give one from 0 to 1", negative.value));
    }
    let sum: f64 = probabilities.iter().map(|number| number.value).sum();
    if (sum - 1.0).abs() >= tolerance(probabilities) {
        let sum = shortest(sum, 1e-13);
        return Err(format!(
            "its probabilities add up to {sum}; make them add up to 1, with fractions such as 1/3 if need be"
        ));
    }
    let scaled = |number: &Number| {
        // Whatever can happen in the file can happen in the game.
        ((number.value / sum * SCALE as f64).round() as u64).max(u64::from(number.value > 0.0))
    };
    let weights = exact(probabilities)
        .unwrap_or_else(|| in_lowest_terms(probabilities.iter().map(scaled).collect()));
    Ok(weights.into_iter().map(|weight| weight as u32).collect())
}

/// How far from 1 the sum can be through rounding alone.
fn tolerance(probabilities: &[Number]) -> f64 {
    let places = probabilities.iter().filter_map(|number| number.last_place);
    let Some(finest) = places.clone().reduce(f64::min) else { return 1e-10 };
    // Three places or more may have been cut short, as in 0.666. With fewer, a slip is likelier.
    let each = if finest < 0.005 { finest } else { finest * 0.499 };
    (each * places.count() as f64).clamp(LEAST_ROUNDING, MOST_ROUNDING)
}

/// The numerators over a common denominator, if their sum fits in 32 bits.
fn exact(probabilities: &[Number]) -> Option<Vec<u64>> {
    let ratios = probabilities.iter().map(|number| number.ratio).collect::<Option<Vec<_>>>()?;
    let common = ratios
        .iter()
        .try_fold(1, |common, &(_, below)| (common / gcd(common, below)).checked_mul(below))?;
    let numerators = ratios.iter().map(|&(above, below)| above.checked_mul(common / below));
    let weights = in_lowest_terms(numerators.collect::<Option<_>>()?);
    let total = weights.iter().try_fold(0u64, |total, &weight| total.checked_add(weight))?;
    (total <= u32::MAX.into()).then_some(weights)
}

fn in_lowest_terms(mut weights: Vec<u64>) -> Vec<u64> {
    let divisor = weights.iter().copied().fold(0, gcd).max(1);
    weights.iter_mut().for_each(|weight| *weight /= divisor);
    weights
}

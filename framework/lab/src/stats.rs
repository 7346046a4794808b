//! Means with their uncertainty.

use bluffkit_core::Seed;
use serde::Serialize;

/// The standard normal's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 2000;

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The interval, unless there is too little data for one.
    pub interval: Option<[f64; 2]>,
}

/// The mean of some values; 0 if there are none.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The mean of independent values, with a percentile bootstrap interval.
pub fn bootstrap(values: &[f64], seed: Seed) -> Estimate {
    let mut rng = seed.derive("bootstrap", 0).rng();
    let count = values.len();
    let interval = (count > 1).then(|| {
        let resample = |_| (0..count).map(|_| values[rng.below(count)]).sum::<f64>() / count as f64;
        let mut means: Vec<f64> = (0..RESAMPLES).map(resample).collect();
        means.sort_by(f64::total_cmp);
        [means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]]
    });
    Estimate { mean: mean(values), interval }
}

/// The mean of independent scores from 0 to 1, with a normal interval.
///
/// As in Agresti and Coull's interval, about two imaginary wins and two losses are added first,
/// so that a clean sweep of a few games does not claim certainty.
pub fn score(values: &[f64]) -> Estimate {
    let interval = (!values.is_empty()).then(|| {
        let (extra, count) = (Z * Z / 2.0, values.len() as f64 + Z * Z);
        let centre = (values.iter().sum::<f64>() + extra) / count;
        let squares = (values.iter().map(|value| value * value).sum::<f64>() + extra) / count;
        let margin = Z * ((squares - centre * centre) / count).sqrt();
        [(centre - margin).max(0.0), (centre + margin).min(1.0)]
    });
    Estimate { mean: mean(values), interval }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let mut rng = Seed(3).rng();
        let mut covered = [0; 2];
        for trial in 0..400 {
            let values: Vec<f64> = (0..80).map(|_| f64::from(u8::from(rng.chance(0.3)))).collect();
            for (count, estimate) in
                covered.iter_mut().zip([score(&values), bootstrap(&values, Seed(trial))])
            {
                let [low, high] = estimate.interval.unwrap();
                *count += u32::from((low..=high).contains(&0.3));
            }
        }
        assert!(covered.iter().all(|count| (364..=394).contains(count)), "{covered:?}");
    }

    #[test]
    fn a_short_sweep_leaves_doubt() {
        let [low, high] = score(&[1.0; 4]).interval.unwrap();
        assert!(low < 0.5 && high == 1.0, "{low}");
    }
}

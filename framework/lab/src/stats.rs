//! Means with their uncertainty.

use bluffkit_core::Seed;
use serde::Serialize;

/// The standard normal's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 2000;
/// From this many independent values, their own spread can be trusted.
pub(crate) const MANY: usize = 20;

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The interval, unless there is too little data for one.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The same on another scale, given a function that rises in a straight line.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Estimate {
        Estimate { mean: scale(self.mean), interval: self.interval.map(|ends| ends.map(&scale)) }
    }

    /// The same, for a quantity that cannot leave these bounds.
    pub fn within(self, least: f64, most: f64) -> Estimate {
        Estimate {
            interval: self.interval.map(|ends| ends.map(|end| end.clamp(least, most))),
            ..self
        }
    }

    /// The mean, and then the interval in brackets, each multiplied by `scale`.
    pub fn show(self, scale: f64, decimals: usize) -> String {
        let show = |value: f64| {
            let text = format!("{:.decimals$}", value * scale);
            // What rounds to nothing has no sign.
            if text.contains(|digit| ('1'..='9').contains(&digit)) {
                text
            } else {
                text.replace('-', "")
            }
        };
        let interval =
            self.interval.map(|[low, high]| format!(" ({} to {})", show(low), show(high)));
        show(self.mean) + &interval.unwrap_or_default()
    }
}

/// The mean of some values; 0 if there are none.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Student's 97.5th percentile for a sample of `count`, which is at least 2.
fn student(count: usize) -> f64 {
    distrs::StudentsT::ppf(0.975, (count - 1) as f64)
}

pub(crate) fn middle_95(mut values: Vec<f64>) -> [f64; 2] {
    values.sort_by(f64::total_cmp);
    [values[values.len() / 40], values[values.len() - 1 - values.len() / 40]]
}

/// The mean of independent values, with a percentile bootstrap interval. That is too narrow for
/// a handful of values, so it is widened as Student's interval is against the normal one.
pub(crate) fn bootstrap(values: &[f64], seed: Seed) -> Estimate {
    let (mut rng, count, mean) = (seed.derive("bootstrap", 0).rng(), values.len(), mean(values));
    let interval = (count > 1).then(|| {
        let resample = |_| (0..count).map(|_| values[rng.below(count)]).sum::<f64>() / count as f64;
        let widen = student(count) / Z * (count as f64 / (count - 1) as f64).sqrt();
        middle_95((0..RESAMPLES).map(resample).collect()).map(|end| mean + widen * (end - mean))
    });
    // A few equal values do not prove that there is no variance.
    Estimate { mean, interval: interval.filter(|[low, high]| high - low > 1e-12 || count >= MANY) }
}

/// One sum over another, given both for each of some independent groups, with Student's interval.
pub fn ratio(groups: &[[f64; 2]]) -> Option<Estimate> {
    let groups = Vec::from_iter(groups.iter().filter(|[_, whole]| *whole > 0.0));
    let [part, whole] = [0, 1].map(|at| groups.iter().map(|group| group[at]).sum::<f64>());
    let (mean, count) = (part / whole, groups.len());
    let squares: f64 = groups.iter().map(|[part, whole]| (part - mean * whole).powi(2)).sum();
    let margin = (count > 1)
        .then(|| student(count) * (squares * count as f64 / (count - 1) as f64).sqrt() / whole);
    (count > 0)
        .then(|| Estimate { mean, interval: margin.map(|margin| [mean - margin, mean + margin]) })
}

/// The interval of the mean of scores from 0 to 1, given the means of their independent groups.
///
/// It is Student's interval on the groups, but no narrower than Wilson's on the games where the
/// groups are few, and never narrower than a clean sweep of that many games would leave.
pub fn score_interval(scores: &[f64], groups: &[f64]) -> Option<[f64; 2]> {
    let (centre, count) = (mean(scores), groups.len());
    let squares: f64 = groups.iter().map(|group| (group - centre).powi(2)).sum();
    let margin =
        (count > 1).then(|| student(count) * (squares / (count * (count - 1)) as f64).sqrt())?;
    let games = scores.len() as f64;
    let variance = if count < MANY { centre * (1.0 - centre) } else { 0.0 };
    let [wilson_low, wilson_high] = [-Z, Z].map(|z| {
        let spread = (games * variance + Z * Z / 4.0).sqrt();
        (games * centre + Z * Z / 2.0 + z * spread) / (games + Z * Z)
    });
    Some([wilson_low.min(centre - margin).max(0.0), wilson_high.max(centre + margin).min(1.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let (mut rng, mut covered) = (Seed(3).rng(), [0; 4]);
        for trial in (0..400).map(Seed) {
            let groups: Vec<f64> = (0..80).map(|_| f64::from(u8::from(rng.chance(0.3)))).collect();
            let few = [(); 5].map(|()| 0.6 * rng.unit());
            // Each group is two games with the same result.
            let intervals = [
                score_interval(&groups.repeat(2), &groups),
                bootstrap(&groups, trial).interval,
                bootstrap(&few, trial).interval,
                ratio(&Vec::from_iter(
                    (1..).map(f64::from).zip(&groups).map(|(size, score)| [score * size, size]),
                ))
                .unwrap()
                .interval,
            ];
            for (count, [low, high]) in covered.iter_mut().zip(intervals.map(Option::unwrap)) {
                *count += u32::from((low..=high).contains(&0.3));
            }
        }
        assert!(covered.iter().all(|count| (360..=394).contains(count)), "{covered:?}");
    }

    #[test]
    fn a_short_sweep_leaves_doubt() {
        let [low, high] = score_interval(&[1.0; 4], &[1.0; 2]).unwrap();
        assert!(low < 0.55 && high == 1.0, "{low}");
    }
}

//! Ratings by the Bradley-Terry model.

/// The score expected from being this many points ahead.
pub(super) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -lead / 400.0))
}

/// What one payoff scores against another, from 0 to 1. Where the two add up to 1 it is the payoff
/// itself, so that a big win counts for more than a small one, as it does in an agent's score.
pub(super) fn points(payoff: f32, opponents: f32) -> f64 {
    (1.0 + f64::from(payoff) - f64::from(opponents)) / 2.0
}

/// Each agent's rating above the last one's, where `points[a][b]` is what `a` scored against `b`.
///
/// Each pair gets one imaginary draw, so that an agent who won everything has a finite rating.
pub(super) fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0f64; points.len()];
    for _ in 0..2000 {
        let mut change = 0.0f64;
        for a in 0..points.len() {
            let others = || (0..points.len()).filter(|&b| b != a);
            let scored: f64 = others().map(|b| points[a][b] + 0.5).sum();
            let met =
                |b: usize| (points[a][b] + points[b][a] + 1.0) / (strengths[a] + strengths[b]);
            let new = scored / others().map(met).sum::<f64>();
            change = change.max((new / std::mem::replace(&mut strengths[a], new) - 1.0).abs());
        }
        if change < 1e-7 {
            break;
        }
    }
    strengths
        .iter()
        .map(|strength| 400.0 * libm::log10(strength / strengths[points.len() - 1]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_are_recovered_from_their_expected_scores() {
        let truth = [250.0, -100.0, 0.0];
        let points = truth.map(|a| truth.map(|b| 1e5 * expected_score(a - b)).to_vec());
        assert!(
            ratings(&points).iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.1)
        );
    }
}

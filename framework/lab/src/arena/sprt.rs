//! Wald's sequential test, in the normal approximation, on the scores of whole rounds.

use serde::Serialize;

/// The bound on the log-likelihood ratio for error rates of 5% each way: ln(0.95 / 0.05).
const BOUND: f64 = 2.944_438_979_166_440_3;

/// Two guesses at how many Elo points the first agent is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    /// The lower.
    pub elo0: f64,
    /// The higher.
    pub elo1: f64,
}

/// Where a sequential test ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The two guesses.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of the higher to the lower.
    pub llr: f64,
    /// How far from 0 that had to get.
    pub bound: f64,
    /// The guess accepted, unless the games ran out first.
    pub accepted: Option<f64>,
}

pub(super) struct Running {
    test: Sprt,
    rounds: usize,
    sum: f64,
    squares: f64,
}

impl Running {
    pub(super) fn new(test: Sprt) -> Running {
        Running { test, rounds: 0, sum: 0.0, squares: 0.0 }
    }

    pub(super) fn add_round(&mut self, score: f64) {
        (self.rounds, self.sum, self.squares) =
            (self.rounds + 1, self.sum + score, self.squares + score * score);
    }

    pub(super) fn games(&self) -> usize {
        2 * self.rounds
    }

    pub(super) fn is_decided(&self) -> bool {
        self.verdict().accepted.is_some()
    }

    pub(super) fn verdict(&self) -> Verdict {
        let [low, high] = [self.test.elo0, self.test.elo1].map(super::elo::expected_score);
        // An imaginary won round and a lost one keep the variance honest while rounds are few.
        let count = self.rounds as f64 + 2.0;
        let variance = (self.squares + 1.0) / count - ((self.sum + 1.0) / count).powi(2);
        let llr = (high - low) * (self.sum - self.rounds as f64 * low.midpoint(high)) / variance;
        let accepted =
            (llr.abs() >= BOUND).then_some(if llr > 0.0 { self.test.elo1 } else { self.test.elo0 });
        Verdict { test: self.test, llr, bound: BOUND, accepted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_errs_no_more_than_about_one_time_in_twenty() {
        let mut rng = bluffkit_core::Seed(1).rng();
        for truth in [0.0, 50.0] {
            let mut trial = || {
                let mut test = Running::new(Sprt { elo0: 0.0, elo1: 50.0 });
                while !test.is_decided() {
                    let wins =
                        [(); 2].map(|()| rng.chance(super::super::elo::expected_score(truth)));
                    test.add_round(f64::from(u8::from(wins[0]) + u8::from(wins[1])) / 2.0);
                }
                test.verdict().accepted
            };
            let errors = (0..1000).filter(|_| trial() != Some(truth)).count();
            assert!((20..70).contains(&errors), "{errors}");
        }
    }
}

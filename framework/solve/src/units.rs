//! Payoffs in a game's own stakes.

use bluffkit_core::Ruleset;

/// What a game's values are counted in: its stakes, or else payoffs from 0 to 1.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Units {
    /// The worst result.
    pub least: f64,
    /// The best less the worst.
    pub range: f64,
    /// Their name in the plural, if the game has stakes.
    pub name: Option<String>,
}

impl Units {
    /// Those of a game.
    pub fn of(game: &Ruleset) -> Units {
        match game.info().structure.as_ref().and_then(|declared| declared.stakes.as_ref()) {
            Some(stakes) => {
                let [least, most] = [stakes.least, stakes.most].map(f64::from);
                Units { least, range: most - least, name: Some(stakes.unit.clone()) }
            }
            None => Units { least: 0.0, range: 1.0, name: None },
        }
    }

    /// What a payoff stands for. It has only 24 bits, so one that is as near to a whole number as
    /// those allow is taken to be that.
    #[inline]
    pub(crate) fn value(&self, payoff: f32) -> f64 {
        let value = self.least + f64::from(payoff) * self.range;
        let whole = (value + 0.5f64.copysign(value)) as i64 as f64;
        if (value - whole).abs() <= f64::from(f32::EPSILON) * self.range { whole } else { value }
    }

    /// The payoff that stands for a value.
    pub(crate) fn payoff(&self, value: f64) -> f64 {
        (value - self.least) / self.range
    }
}

//! How a seat plays at one moment.

use crate::{Action, Rng};

/// A seat's probabilities over its legal actions. Any that it does not list has none.
///
/// ```
/// use bluffkit_core::{Action, playing::Policy};
///
/// let policy = Policy::from_weights([(Action(0), 3.0), (Action(1), 1.0)]).unwrap();
/// assert_eq!(policy.probability(Action(0)), 0.75);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Policy(Vec<(Action, f64)>);

impl Policy {
    /// Always this action.
    pub fn certain(action: Action) -> Policy {
        Policy(vec![(action, 1.0)])
    }

    /// Each of some actions alike, if there are any.
    pub fn uniform(actions: &[Action]) -> Option<Policy> {
        Policy::from_weights(actions.iter().map(|&action| (action, 1.0)))
    }

    /// Actions in proportion to their weights, which add up where one is given twice. It is `None`
    /// if a weight is negative or no number, or if none is above 0.
    pub fn from_weights(weights: impl IntoIterator<Item = (Action, f64)>) -> Option<Policy> {
        let mut weights = Vec::from_iter(weights.into_iter().filter(|&(_, weight)| weight != 0.0));
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        if !total.is_normal() || weights.iter().any(|&(_, weight)| weight < 0.0) {
            return None;
        }
        weights.sort_by_key(|&(action, _)| action);
        let share = |alike: &[(Action, f64)]| {
            (alike[0].0, alike.iter().map(|pair| pair.1).sum::<f64>() / total)
        };
        Some(Policy(weights.chunk_by(|a, b| a.0 == b.0).map(share).collect()))
    }

    /// The probability of an action.
    pub fn probability(&self, action: Action) -> f64 {
        self.0.binary_search_by_key(&action, |&(listed, _)| listed).map_or(0.0, |at| self.0[at].1)
    }

    /// Each action that it may play, with its probability.
    pub fn iter(&self) -> impl Iterator<Item = (Action, f64)> + Clone + '_ {
        self.0.iter().copied()
    }

    /// Draws an action.
    pub fn sample(&self, rng: &mut Rng) -> Action {
        self.0[rng.weighted(self.iter().map(|(_, probability)| probability))].0
    }
}

//! How far each seat seems to play by the rule, from the moves that everyone has seen.
//!
//! A search that took everyone to follow the rule would bluff a player who never folds, and fold to
//! one who always bets. So a seat may also be a *caller* or a *raiser*, who pay no heed to their
//! cards, and each move shifts the odds by Bayes' rule.

use serde::{Deserialize, Serialize};

use super::Odds;
use crate::Move;

/// How a caller and a raiser choose: when there is nothing to call, and when there is.
const CALLER: [Odds; 2] = [Odds::new(0.0, 0.9, 0.1), Odds::new(0.05, 0.9, 0.05)];
const RAISER: [Odds; 2] = [Odds::new(0.0, 0.2, 0.8), Odds::new(0.1, 0.2, 0.7)];
/// The steps in which the logarithm of the odds is counted.
const STEPS: f32 = 8.0;

/// The evidence that a seat is a caller, and that it is a raiser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Style {
    caller: i8,
    raiser: i8,
}

impl Style {
    /// Weighs a move. Each step is the logarithm of how much more often that style makes it than the
    /// rule does, cut by a quarter since one hand's moves all come from the same cards.
    #[inline]
    pub(crate) fn note(&mut self, chosen: Move, faced_a_bet: bool) {
        let (caller, raiser) = match chosen {
            Move::Fold => (-12, -8),
            Move::Check => (2, -6),
            Move::Call => (5, -4),
            Move::Raise(_) if faced_a_bet => (-8, 7),
            Move::Raise(_) => (-8, 4),
        };
        // People change their ways, so the evidence is never allowed to grow decisive.
        let add = |evidence: i8, step| evidence.saturating_add(step).clamp(-8, 36);
        *self = Style { caller: add(self.caller, caller), raiser: add(self.raiser, raiser) };
    }

    /// The chances of this seat's next move, given those by the rule.
    #[inline]
    pub(super) fn blend(self, by_rule: Odds, faces_a_bet: bool) -> Odds {
        let odds = |prior: f32, evidence: i8| prior * libm::expf(f32::from(evidence) / STEPS);
        let (caller, raiser) = (odds(0.25, self.caller), odds(0.1, self.raiser));
        let mixed = |of: fn(Odds) -> f32| {
            let at = usize::from(faces_a_bet);
            (of(by_rule) + caller * of(CALLER[at]) + raiser * of(RAISER[at]))
                / (1.0 + caller + raiser)
        };
        Odds::new(mixed(|odds| odds.fold), mixed(|odds| odds.stay), mixed(|odds| odds.raise))
    }
}

//! How every seat plays everywhere, and what that is worth.

use bluffkit_core::game::InfoKey;
use bluffkit_core::{Action, Seat};
use serde::Serialize;

use crate::slots::{START, Slots};
use crate::tree::treeplex::{Treeplex, best_slot};
use crate::{Resources, SolveError, Tree};

/// Every seat's probabilities in each of its information sets. It belongs to one [`Tree`].
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    pub(crate) shares: Vec<Slots>,
}

/// What a [`Strategy`] is worth, in the game's [units](crate::Units).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Worth {
    /// What each seat gets when all follow it.
    pub values: Vec<f64>,
    /// What each gets if it alone plays its best response.
    pub best_responses: Vec<f64>,
}

impl Worth {
    /// The sum of what the seats could gain, each by changing its own play. It is 0 at an equilibrium.
    pub fn nash_conv(&self) -> f64 {
        let gains = self.best_responses.iter().zip(&self.values).map(|(best, value)| best - value);
        gains.sum::<f64>().max(0.0)
    }

    /// That sum, over the number of seats.
    pub fn exploitability(&self) -> f64 {
        self.nash_conv() / self.values.len() as f64
    }
}

impl Strategy {
    /// Every action alike.
    pub fn uniform(tree: &Tree) -> Strategy {
        Strategy { shares: tree.seats.iter().map(Treeplex::equal_shares).collect() }
    }

    /// In proportion to the weights that a function gives an information set's actions. Where it
    /// gives none, every action is alike.
    pub fn from_fn(
        tree: &Tree,
        mut weights: impl FnMut(Seat, InfoKey, &[Action]) -> Vec<f64>,
    ) -> Strategy {
        let shares = (0..).map(Seat).zip(&tree.seats).map(|(number, seat)| {
            let mut all = seat.zeros();
            for set in &seat.sets {
                set.slots()
                    .zip(weights(number, set.key, seat.actions(set)))
                    .for_each(|(slot, weight)| all[slot] = weight);
            }
            seat.shares(&all)
        });
        Strategy { shares: shares.collect() }
    }

    /// The one that has these plans.
    pub(crate) fn of_plans(tree: &Tree, plans: &[Slots]) -> Strategy {
        Strategy {
            shares: tree.seats.iter().zip(plans).map(|(seat, plan)| seat.shares(plan)).collect(),
        }
    }

    pub(crate) fn plans(&self, tree: &Tree) -> Vec<Slots> {
        self.trembling_plans(tree, 0.0)
    }

    /// The plans of seats that slip to a random action so often, and so reach everything.
    pub(crate) fn trembling_plans(&self, tree: &Tree, slips: f64) -> Vec<Slots> {
        let plan = |(seat, shares): (&Treeplex, &Slots)| {
            seat.plan(|set, slot| shares[slot] * (1.0 - slips) + slips / f64::from(set.arity))
        };
        tree.seats.iter().zip(&self.shares).map(plan).collect()
    }

    /// What it is worth, exactly.
    pub fn worth(&self, tree: &Tree, resources: &Resources) -> Result<Worth, SolveError> {
        let plans = self.plans(tree);
        Ok(respond(tree, &plans, tree.utilities(&plans, resources)?).0)
    }
}

/// What some plans are worth, given their utilities, and each seat's best response.
pub(crate) fn respond(
    tree: &Tree,
    plans: &[Slots],
    mut utilities: Vec<Slots>,
) -> (Worth, Strategy) {
    let values = utilities.iter().zip(plans).map(|(utilities, plan)| utilities.dot(plan)).collect();
    let shares = tree
        .seats
        .iter()
        .zip(&mut utilities)
        .map(|(seat, utilities)| best_response(seat, utilities));
    let strategy = Strategy { shares: shares.collect() };
    let best_responses = utilities.iter().map(|backed_up| backed_up[START]).collect();
    (Worth { values, best_responses }, strategy)
}

/// The shares of a seat that always does what is best. It backs the utilities up.
pub(crate) fn best_response(seat: &Treeplex, utilities: &mut Slots) -> Slots {
    seat.back_up_best(utilities);
    let mut shares = seat.zeros();
    seat.sets.iter().for_each(|set| shares[best_slot(set, utilities)] = 1.0);
    shares
}

//! The restricted Nash response (Johanson, Zinkevich and Bowling, 2007): the equilibrium of a game in
//! which the opponent must follow a model in some share of the games, and is free in the rest.

use serde::Serialize;

use crate::cfr::{Problem, Restriction};
use crate::run::Run;
use crate::walk::explain;
use crate::{Ending, Method, Point, Resources, Settings, Size, SolveError, Strategy, Tree, Worth};

/// A strategy for both seats that leans towards beating a model.
#[non_exhaustive]
pub struct Response {
    /// What it wins and risks.
    pub trade: Trade,
    /// The strategy.
    pub strategy: Strategy,
    /// What that is worth against itself and against a best response.
    pub worth: Worth,
    /// The iterations for both seats.
    pub iterations: u64,
    /// How the first seat's restricted game was solved.
    pub curve: Vec<Point>,
    /// Why the solver stopped, for the seat that fared worse.
    pub ending: Ending,
}

/// What a response wins and what it risks, on average over both seats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trade {
    /// The share of games in which the opponent was taken to follow the model.
    pub trust: f64,
    /// What it wins from the model, beyond an even share of the stakes.
    pub winnings: f64,
    /// What a best response wins from it, likewise.
    pub exploitability: f64,
}

/// Finds the response to a model for each `trust`: at 0 it is an equilibrium, and at 1 a best response.
pub fn restricted_responses(
    tree: &Tree,
    model: &Strategy,
    trusts: &[f64],
    settings: &Settings,
    resources: &Resources,
) -> Result<Vec<Response>, SolveError> {
    if tree.endings.is_none() || !tree.is_two_seat_zero_sum() {
        return Err(SolveError::Unfit(
            "a safe response needs a zero-sum game for two that is small enough to solve",
        ));
    } else if settings.method == Method::MonteCarlo {
        return Err(SolveError::Unfit(
            "a safe response needs a method that goes through the whole tree",
        ));
    } else if !trusts.iter().all(|trust| (0.0..=1.0).contains(trust)) {
        return Err(SolveError::Unfit("trust runs from 0 to 1"));
    }
    let (mut problem, model) = (Problem::new(tree, resources), model.plans(tree));
    let against_model = tree.utilities(&model, resources)?;
    let respond = |&trust: &f64| {
        let (mut shares, mut runs, mut ending) = (Vec::new(), Vec::new(), Ending::Target);
        for believer in 0..2 {
            problem.restriction =
                Some(Restriction { believer, model: model[1 - believer].clone(), trust });
            let mut run = Run::new(Some(tree), settings);
            match run.go_on(tree.game(), Some(&problem), settings, resources) {
                Ok(Ending::Target) => {}
                Ok(Ending::Interrupted) => return Err(SolveError::Stopped),
                Ok(other) => ending = other,
                Err(halt) => {
                    return Err(explain(halt, tree.game(), None, Size::default(), resources));
                }
            }
            shares.push(run.strategy(tree).shares.swap_remove(believer));
            runs.push(run);
        }
        let strategy = Strategy { shares };
        let worth = strategy.worth(tree, resources)?;
        let won: f64 = strategy
            .plans(tree)
            .iter()
            .zip(&against_model)
            .map(|(plan, utilities)| plan.dot(utilities))
            .sum();
        let winnings = (won - worth.values.iter().sum::<f64>()) / 2.0;
        let trade = Trade { trust, winnings, exploitability: worth.exploitability() };
        let iterations = runs.iter().map(Run::iterations).sum();
        Ok(Response {
            trade,
            strategy,
            worth,
            iterations,
            curve: runs.swap_remove(0).curve,
            ending,
        })
    };
    trusts.iter().map(respond).collect()
}

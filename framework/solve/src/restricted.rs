//! The restricted Nash response (Johanson, Zinkevich and Bowling, 2007): the equilibrium of a game in
//! which the opponent must follow a model in some share of the games, and is free in the rest.

use serde::Serialize;

use crate::cfr::{Problem, Restriction};
use crate::run::Run;
use crate::settings::Goal;
use crate::slots::Slots;
use crate::walk::explain;
use crate::{Ending, Method, Point, Resources, Settings, Size, SolveError, Strategy, Tree, Worth};

/// Each seat gets at most so many iterations, unless a number is given.
const MOST_ITERATIONS: u64 = 10_000_000;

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
/// The time is for them all. If it runs out or the host stops the work, later ones are left out.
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
            "`mccfr` cannot find a safe response; choose another method",
        ));
    } else if !trusts.iter().all(|trust| (0.0..=1.0).contains(trust)) {
        return Err(SolveError::Unfit("trust runs from 0 to 1"));
    }
    let (mut problem, model) = (Problem::new(tree, resources), model.plans(tree));
    let against_model = tree.utilities(&model, resources)?;
    let (goal, mut responses) = (settings.goal(tree.game(), Some(tree), resources), Vec::new());
    for &trust in trusts {
        let (runs, ending) = solve_both(&mut problem, &model, trust, (settings, goal), resources)?;
        let shares =
            runs.iter().enumerate().map(|(seat, run)| run.strategy(tree).shares.swap_remove(seat));
        let strategy = Strategy { shares: shares.collect() };
        let (worth, plans) = (strategy.worth(tree, resources)?, strategy.plans(tree));
        let won: f64 =
            plans.iter().zip(&against_model).map(|(plan, utilities)| plan.dot(utilities)).sum();
        let winnings = (won - worth.values.iter().sum::<f64>()) / 2.0;
        let trade = Trade { trust, winnings, exploitability: worth.exploitability() };
        let (iterations, [first, _]) = (runs.iter().map(Run::iterations).sum(), runs);
        let is_cut_short = matches!(ending, Ending::Interrupted | Ending::Time);
        if responses.is_empty() || !is_cut_short {
            responses.push(Response {
                trade,
                strategy,
                worth,
                iterations,
                curve: first.curve,
                ending,
            });
        }
        if is_cut_short {
            break;
        }
    }
    Ok(responses)
}

/// Solves each seat's restricted game. They take turns, so that neither has nothing when stopped.
fn solve_both(
    problem: &mut Problem,
    model: &[Slots],
    trust: f64,
    (settings, goal): (&Settings, Goal),
    resources: &Resources,
) -> Result<([Run; 2], Ending), SolveError> {
    let (tree, most) = (problem.tree, goal.iterations.unwrap_or(MOST_ITERATIONS));
    let (mut runs, mut leg) = ([(); 2].map(|()| Run::new(Some(tree), settings)), goal);
    loop {
        let (until, mut ending) = (
            runs.iter().map(Run::iterations).fold(8, u64::max).saturating_mul(2).min(most),
            Ending::Target,
        );
        leg.iterations = Some(until);
        for (believer, run) in runs.iter_mut().enumerate() {
            problem.restriction =
                Some(Restriction { believer, model: model[1 - believer].clone(), trust });
            match run.go_on(tree.game(), Some(problem), leg, resources) {
                Ok(Ending::Target) => {}
                Ok(other) => ending = other,
                Err(halt) => {
                    return Err(explain(halt, tree.game(), None, Size::default(), resources));
                }
            }
        }
        if ending != Ending::Iterations || until == most {
            return Ok((runs, ending));
        }
    }
}

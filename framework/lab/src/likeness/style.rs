//! Comparing whole games by the game's measures.

use bluffkit_core::parts::Example;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::{Registry, Ruleset, Seat, Turn};
use rayon::prelude::*;
use serde::Serialize;

use super::{Comparison, Teacher};
use crate::stats::{Estimate, bootstrap, mean};
use crate::{Entrant, LabError, play};

/// How one player or agent plays, over the games that were played out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Style {
    /// Their name.
    pub name: String,
    /// How many games that was.
    pub games: usize,
    /// Their payoff.
    pub score: Estimate,
    /// Their mean on each measure.
    pub means: Vec<f64>,
    /// How far they are from each player: the root mean square, over the measures, of the difference
    /// between their means. Its unit is the measure's standard deviation over all the players' games.
    pub distances: Vec<f64>,
}

/// A game's payoff, and then its measures.
type Row = Vec<f64>;

fn row(example: &Example, measures: usize) -> Option<Row> {
    let (world, seat) = (example.last_world(), example.seat);
    let all = || {
        [world.payoff(seat)]
            .into_iter()
            .chain((0..measures).map(|which| world.measure(which, seat)))
    };
    (world.turn() == Turn::Over).then(|| all().map(f64::from).collect())
}

fn played(
    comparison: &Comparison,
    registry: &Registry,
    game: &Ruleset,
    (name, plan): &(String, AgentPlan),
    number: usize,
) -> Result<Example, LabError> {
    let Comparison { opponent, seed, .. } = comparison;
    let seat = Seat((number % game.seats()) as u8);
    let fitted = |plan| comparison.fitted(registry, plan, game);
    let entrant = |at| match opponent.as_ref().filter(|_| at != seat) {
        Some(opponent) => Entrant::new(opponent.spec().name(), &fitted(opponent)?, game),
        None => Entrant::new(name, &fitted(plan)?, game),
    };
    let mut entrants: Vec<_> = game.info().all_seats().map(entrant).collect::<Result<_, _>>()?;
    let record = play(game, &mut entrants, 0, number as u64, seed.derive("style", number as u64))?;
    Ok(Example { game: game.clone(), history: record.verify(game)?, seat })
}

pub(super) fn compare(
    comparison: &Comparison,
    registry: &Registry,
    step: &(dyn Fn() + Sync),
) -> Result<Vec<Style>, LabError> {
    let (measures, players) = (comparison.game.aids().measures.len(), comparison.teachers.len());
    let mut all: Vec<(&String, Vec<Row>)> = Vec::new();
    for teacher in &comparison.teachers {
        all.push((
            &teacher.name,
            teacher.games().filter_map(|example| row(example, measures)).collect(),
        ));
    }
    // Each set of options gets the share of the games that it has among the players'.
    let games = Vec::from_iter(comparison.teachers.iter().flat_map(Teacher::games));
    for agent in &comparison.agents {
        let rows = (0..comparison.games).into_par_iter().map(|number| {
            let like = games.get(number * games.len() / comparison.games);
            played(
                comparison,
                registry,
                like.map_or(&comparison.game, |example| &example.game),
                agent,
                number,
            )
            .map(|example| row(&example, measures))
            .inspect(|_| step())
        });
        all.push((&agent.0, rows.filter_map(Result::transpose).collect::<Result<_, _>>()?));
    }

    let column = |rows: &[Row], at: usize| Vec::from_iter(rows.iter().map(|row| row[at]));
    let pooled = Vec::from_iter(all[..players].iter().flat_map(|(_, rows)| rows.clone()));
    let variance = |values: Vec<f64>| {
        let centre = mean(&values);
        mean(&Vec::from_iter(values.iter().map(|value| (value - centre).powi(2))))
    };
    let variances = Vec::from_iter((1..=measures).map(|at| variance(column(&pooled, at))));
    let means = |rows: &[Row]| Vec::from_iter((1..=measures).map(|at| mean(&column(rows, at))));
    let distance = |a: &[f64], b: &[f64]| {
        let varied = a.iter().zip(b).zip(&variances).filter(|(_, variance)| **variance > 0.0);
        mean(&Vec::from_iter(varied.map(|((a, b), variance)| (a - b).powi(2) / variance))).sqrt()
    };
    let style = |(name, rows): &(&String, Vec<Row>)| Style {
        name: String::clone(name),
        games: rows.len(),
        score: bootstrap(&column(rows, 0), comparison.seed).within(0.0, 1.0),
        distances: all[..players]
            .iter()
            .map(|(_, player_rows)| distance(&means(rows), &means(player_rows)))
            .collect(),
        means: means(rows),
    };
    Ok(all.iter().map(style).collect())
}

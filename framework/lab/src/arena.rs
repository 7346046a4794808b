//! Many games between agents.

use std::cmp::Ordering;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::records::{Record, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed};
use rayon::prelude::*;

use crate::stats::{self, Estimate};
use crate::{Entrant, LabError, play};

/// One agent's results.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// Games won, drawn and lost.
    pub results: [usize; 3],
    /// Its mean payoff.
    pub score: Estimate,
}

/// Plays `games` games on the current thread pool, and returns each agent's results.
///
/// The agents move round the table by one seat each game, and each round of seatings shares a
/// seed, so that they all meet the same luck.
pub fn run(
    game: &Ruleset,
    agents: &[(String, AgentPlan)],
    games: usize,
    seed: Seed,
    finished: &(dyn Fn(&Record) + Sync),
) -> Result<Vec<Tally>, LabError> {
    let seats = game.seats();
    let one = |index: usize| {
        let entrant = |(name, plan): &(String, AgentPlan)| Entrant::new(name, plan, game);
        let mut entrants: Vec<_> = agents.iter().map(entrant).collect::<Result<_, _>>()?;
        entrants.rotate_right(index % agents.len().max(1));
        let id = RecordId::from_bytes(format!("{seed:?} {index}").as_bytes());
        let record = play(game, &mut entrants, id, seed.derive("round", (index / seats) as u64))?;
        finished(&record);
        let seat = |agent: usize| Seat(((agent + index) % seats) as u8);
        Ok((0..seats).map(seat).map(|s| (record.standing(s), record.scores[s.index()])).collect())
    };
    let results: Vec<Vec<(Ordering, f32)>> =
        (0..games).into_par_iter().map(one).collect::<Result<_, LabError>>()?;
    let tally = |agent: usize| {
        let count = |order| results.iter().filter(|game| game[agent].0 == order).count();
        let scores: Vec<f64> = results.iter().map(|game| game[agent].1.into()).collect();
        let results = [Ordering::Greater, Ordering::Equal, Ordering::Less].map(count);
        Tally { results, score: stats::score(&scores) }
    };
    Ok((0..seats).map(tally).collect())
}

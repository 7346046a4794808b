//! Counting what happens when one agent plays every seat.

use std::collections::BTreeMap;

use bluffkit_core::game::Outcome;
use bluffkit_core::playing::{AgentPlan, Host, Seating};
use bluffkit_core::{Match, Mover, Ruleset, Seat, Seed};
use bluffkit_solve::Units;
use rayon::prelude::*;
use serde::Serialize;

use crate::LabError;
use crate::stats::{Estimate, mean, ratio, score_interval};

/// How one seat fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatResult {
    /// Its name.
    pub seat: String,
    /// Its mean result, in the game's stakes.
    pub value: Estimate,
    /// That, less the mean of the table.
    pub advantage: Estimate,
    /// The share of games that it won.
    pub wins: Estimate,
}

/// How often an action was chosen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActionUse {
    /// Its notation.
    pub action: String,
    /// The turns on which it was one of several.
    pub offered: u64,
    /// Those on which it was taken.
    pub chosen: u64,
    /// Those on which a random player would have taken it.
    pub by_chance: f64,
}

struct Played {
    scores: Vec<f32>,
    moves: usize,
}

#[derive(Default)]
pub(super) struct Tally {
    games: Vec<Played>,
    actions: BTreeMap<String, ActionUse>,
}

fn estimate(values: impl Iterator<Item = f64>) -> Estimate {
    ratio(&Vec::from_iter(values.map(|value| [value, 1.0])))
        .unwrap_or(Estimate { mean: 0.0, interval: None })
}

fn share(events: impl Iterator<Item = bool>) -> Estimate {
    let events = Vec::from_iter(events.map(f64::from));
    Estimate { mean: mean(&events), interval: score_interval(&events, &events) }
}

impl Tally {
    pub(super) fn of(
        game: &Ruleset,
        agent: &AgentPlan,
        games: usize,
        seed: Seed,
        host: &dyn Host,
    ) -> Result<Tally, LabError> {
        /// So many histories are held at once.
        const BATCH: usize = 256;
        let (mut tally, mut open) = (Tally::default(), Vec::new());
        let play = |number| {
            let failed = |error| LabError::of_match(error, |_| agent.spec().name().into());
            let seatings = game.info().all_seats().map(|_| Seating::from(agent));
            let mut played =
                Match::new(game, seed.derive("game", number as u64), seatings).map_err(failed)?;
            played.run(host).map_err(failed)?;
            Ok(played.referee().history().cloned().unwrap_or_default())
        };
        for first in (0..games).step_by(BATCH) {
            let histories = (first..games.min(first + BATCH)).into_par_iter().map(play);
            for history in histories.collect::<Result<Vec<_>, LabError>>()? {
                let (mut world, mut moves) = (game.start(), 0);
                for (by, action) in history {
                    if by != Mover::Chance {
                        moves += 1;
                        world.actions(by, &mut open);
                        for &offered in open.iter().filter(|_| open.len() > 1) {
                            tally.count(game.name(by, offered), offered == action, open.len());
                        }
                    }
                    world.advance(by, action);
                }
                let scores = game.info().all_seats().map(|seat| world.payoff(seat)).collect();
                tally.games.push(Played { scores, moves });
            }
        }
        Ok(tally)
    }

    fn count(&mut self, name: String, is_chosen: bool, choices: usize) {
        let unused = |name: &String| ActionUse {
            action: name.clone(),
            offered: 0,
            chosen: 0,
            by_chance: 0.0,
        };
        let used = self.actions.entry(name).or_insert_with_key(unused);
        (used.offered, used.chosen) = (used.offered + 1, used.chosen + u64::from(is_chosen));
        used.by_chance += 1.0 / choices as f64;
    }

    pub(super) fn seats(&self, game: &Ruleset) -> Vec<SeatResult> {
        let units = Units::of(game);
        let result = |seat: Seat| {
            let own = |played: &Played| f64::from(played.scores[seat.index()]);
            let table = |played: &Played| {
                mean(&Vec::from_iter(played.scores.iter().map(|&score| score.into())))
            };
            let has_won =
                |played: &Played| game.structure().outcome(&played.scores, seat) == Outcome::Win;
            SeatResult {
                seat: game.info().seat_name(seat),
                value: estimate(
                    self.games.iter().map(|played| units.least + units.range * own(played)),
                ),
                advantage: estimate(
                    self.games.iter().map(|played| units.range * (own(played) - table(played))),
                ),
                wins: share(self.games.iter().map(has_won)),
            }
        };
        game.info().all_seats().map(result).collect()
    }

    pub(super) fn length(&self) -> Estimate {
        estimate(self.games.iter().map(|played| played.moves as f64))
    }

    pub(super) fn length_range(&self) -> [usize; 2] {
        let mut lengths = Vec::from_iter(self.games.iter().map(|played| played.moves));
        lengths.sort_unstable();
        [lengths.len() / 20, lengths.len() * 19 / 20]
            .map(|at| lengths.get(at).copied().unwrap_or(0))
    }

    pub(super) fn draws(&self, game: &Ruleset) -> Option<Estimate> {
        let is_drawn = |played: &Played| {
            game.info()
                .all_seats()
                .all(|seat| game.structure().outcome(&played.scores, seat) != Outcome::Win)
        };
        (game.structure().sides(game.seats()).len() > 1)
            .then(|| share(self.games.iter().map(is_drawn)))
    }

    pub(super) fn actions(&self) -> Vec<ActionUse> {
        let mut actions = Vec::from_iter(self.actions.values().cloned());
        let rate = |used: &ActionUse| used.chosen as f64 / used.offered as f64;
        actions.sort_by(|a, b| rate(a).total_cmp(&rate(b)).then(b.offered.cmp(&a.offered)));
        actions
    }
}

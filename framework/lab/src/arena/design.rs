//! A tournament as plain data.

use std::ops::Range;

use bluffkit_core::{Seed, Spec};
use serde::{Deserialize, Serialize};

use super::{Learning, Outcome, Played, Verdict, standings};
use crate::shard::Shard;

/// All that decides a [`Tournament`](super::Tournament)'s games, and all that scoring them needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Design {
    /// The game.
    pub game: Spec,
    /// How many seats it has.
    pub seats: usize,
    /// Each agent's name, and the agent with every option spelt out.
    pub agents: Vec<(String, Spec)>,
    /// How many games each lineup plays.
    pub games: usize,
    /// The seed of them all.
    pub seed: Seed,
    /// How profiles build up, if they do.
    pub learning: Option<Learning>,
    /// Whether the outcome holds every record.
    pub keeps_records: bool,
}

impl Design {
    /// Each set of agents that shares a table, as indices in rising order.
    pub(crate) fn lineups(&self) -> Vec<Vec<usize>> {
        (0..self.seats).fold(vec![Vec::new()], |shorter, _| {
            let extend = |lineup: Vec<usize>| {
                let first = lineup.last().map_or(0, |last| last + 1);
                (first..self.agents.len()).map(move |agent| [&lineup[..], &[agent]].concat())
            };
            shorter.into_iter().flat_map(extend).collect()
        })
    }

    /// A shard's runs of games that must be played in order, each with its lineup.
    pub(super) fn matches(
        &self,
        shard: Shard,
    ) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (games, (length, lineups, jobs)) = (self.games, self.jobs());
        shard.jobs(jobs).map(move |job| {
            let first = job / lineups * length;
            (job % lineups, first..games.min(first + length))
        })
    }

    /// The length of a match, and the numbers of lineups and of all their matches.
    fn jobs(&self) -> (usize, usize, usize) {
        let length = self.learning.map_or(1, |own| own.length.min(self.games).max(1));
        let lineups = self.lineups().len();
        (length, lineups, self.games.div_ceil(length).saturating_mul(lineups))
    }

    /// How many games a shard has.
    pub fn games_of(&self, shard: Shard) -> usize {
        let (length, lineups, jobs) = self.jobs();
        // Only each lineup's last match may be short.
        let (own, last) = (shard.jobs(jobs), jobs.saturating_sub(lineups));
        let short = (own.start.max(last)..own.end).len();
        (own.len() - short) * length + short * (self.games.saturating_sub(1) % length + 1)
    }

    pub(super) fn fits(&self, game: &Played) -> bool {
        [game.scores.len(), game.efforts.len()] == [self.seats; 2]
            && game.scores.iter().all(|score| (0.0..=1.0).contains(score))
    }

    /// Whether some games, in order of lineup and index, are just those of a shard.
    pub(crate) fn are_the_games_of(&self, shard: Shard, games: &[Played]) -> bool {
        let each =
            self.matches(shard).flat_map(|(lineup, games)| games.map(move |own| (lineup, own)));
        let mut expected = Vec::from_iter(each.take(games.len() + 1));
        expected.sort_unstable();
        (1..=self.agents.len()).contains(&self.seats)
            && self.learning.is_none_or(|own| own.history < own.length.min(self.games))
            && games.iter().map(|own| (own.lineup, own.index)).eq(expected)
            && games.iter().all(|own| self.fits(own))
    }

    pub(crate) fn outcome(&self, mut games: Vec<Played>, sprt: Option<Verdict>) -> Outcome {
        games.sort_by_key(|own| (own.lineup, own.index));
        standings::outcome(self, games, sprt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_have_each_game_once_and_know_how_many() {
        for (games, length, count) in [(10, 1, 4), (10, 4, 5), (3, 7, 2), (8, 4, 50)] {
            let design = Design {
                game: Spec::named("any"),
                seats: 2,
                agents: vec![(String::new(), Spec::named("any")); 3],
                games,
                seed: Seed(0),
                learning: Some(Learning { length, history: 0 }),
                keeps_records: false,
            };
            let mut all = Vec::new();
            for shard in (0..count).filter_map(|number| Shard::new(number, count)) {
                let before = all.len();
                all.extend(design.matches(shard).flat_map(|(at, own)| own.map(move |n| (at, n))));
                assert_eq!(all.len() - before, design.games_of(shard));
            }
            all.sort_unstable();
            assert!(all.into_iter().eq((0..3).flat_map(|at| (0..games).map(move |n| (at, n)))));
        }
    }
}

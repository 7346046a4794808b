//! A tournament as plain data.

use std::collections::BTreeMap;
use std::ops::Range;

use bluffkit_core::game::{self, Interests, Structure};
use bluffkit_core::{Seat, Seats, Seed, Spec};
use serde::{Deserialize, Serialize};

use super::{Learning, Outcome, Played, Verdict, standings};
use crate::shard::Shard;

/// All that decides a [`Tournament`](super::Tournament)'s games, and all that scoring them needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Design {
    /// The game.
    pub game: Spec,
    /// How many agents share a table: one for each seat, or one for each team.
    pub seats: usize,
    /// The game's structure.
    #[serde(default = "Structure::general")]
    pub structure: Structure,
    /// The seats that each of those agents takes, if it is a team's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<Seat>>,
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
    /// The seats that the agent with this place in its lineup has in the game with this index.
    pub(super) fn side(&self, place: usize, index: usize) -> Seats {
        let mixes_partners = self.teams.is_empty() && !self.structure.teams.is_empty();
        // After each round of the table, all but the first agent move on by one more seat.
        let place = match place.checked_sub(1).filter(|_| mixes_partners) {
            Some(behind) => 1 + (behind + index / self.seats) % (self.seats - 1),
            None => place,
        };
        let side = (place + index) % self.seats;
        match self.teams.get(side) {
            Some(team) => team.iter().copied().collect(),
            None => Seats::from_iter([Seat(side as u8)]),
        }
    }

    /// The first of those.
    pub(super) fn seat(&self, place: usize, index: usize) -> Seat {
        self.side(place, index).first().unwrap_or(Seat(0))
    }

    fn table_size(&self) -> usize {
        self.seats.max(self.teams.iter().map(Vec::len).sum())
    }

    /// Whether the game is for several seats that all have the same payoff.
    pub(super) fn shares_one_score(&self) -> bool {
        self.structure.interests == Interests::Cooperative && self.table_size() > 1
    }

    /// Whether two games of a round have the same agents in the same seats, as twins can.
    pub(super) fn repeats_a_seating(&self, lineup: &[usize], round: usize) -> bool {
        let seating = |index| {
            let agents = lineup.iter().map(|&agent| &self.agents[agent].1).enumerate();
            BTreeMap::from_iter(agents.map(|(place, agent)| (self.seat(place, index).0, agent)))
        };
        // Each game turns the last one's seating by one place, so any repeat is also of the first.
        let first = round * self.seats;
        (first + 1..first + self.seats).any(|index| seating(index) == seating(first))
    }

    /// What a game was for the agent with this place in its lineup.
    pub(super) fn outcome_for(&self, game: &Played, place: usize) -> game::Outcome {
        let mut by_seat = vec![0.0; self.table_size()];
        for (place, &score) in game.scores.iter().enumerate() {
            self.side(place, game.index).for_each(|seat| by_seat[seat.index()] = score);
        }
        self.structure.outcome(&by_seat, self.seat(place, game.index))
    }

    /// Whether the agents with these places played against each other in a game, and not together.
    pub(super) fn are_rivals(&self, game: &Played, [first, second]: [usize; 2]) -> bool {
        let team = self.structure.team_of(self.seat(first, game.index), self.table_size());
        !team.contains(self.seat(second, game.index))
    }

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
        let length = self.learning.map_or(1, |learning| learning.length.min(self.games).max(1));
        let lineups = self.lineups().len();
        (length, lineups, self.games.div_ceil(length).saturating_mul(lineups))
    }

    /// How many games a shard has.
    pub fn games_of(&self, shard: Shard) -> usize {
        let (length, lineups, jobs) = self.jobs();
        // Only each lineup's last match may be short.
        let (assigned, last) = (shard.jobs(jobs), jobs.saturating_sub(lineups));
        let short = (assigned.start.max(last)..assigned.end).len();
        (assigned.len() - short) * length + short * (self.games.saturating_sub(1) % length + 1)
    }

    pub(super) fn fits(&self, game: &Played) -> bool {
        [game.scores.len(), game.efforts.len()] == [self.seats; 2]
            && game.hands > 0
            && game.scores.iter().all(|score| (0.0..=1.0).contains(score))
    }

    /// Whether some games, in order of lineup and index, are just those of a shard.
    pub(crate) fn are_the_games_of(&self, shard: Shard, games: &[Played]) -> bool {
        let each =
            self.matches(shard).flat_map(|(lineup, games)| games.map(move |index| (lineup, index)));
        let mut expected = Vec::from_iter(each.take(games.len() + 1));
        expected.sort_unstable();
        let mut named = self.teams.iter().chain(&self.structure.teams).flatten();
        (1..=self.agents.len()).contains(&self.seats)
            && self.table_size() <= Seat::LIMIT
            && named.all(|seat| seat.index() < self.table_size())
            && self
                .learning
                .is_none_or(|learning| learning.history < learning.length.min(self.games))
            && games.iter().map(|game| (game.lineup, game.index)).eq(expected)
            && games.iter().all(|game| self.fits(game))
    }

    pub(crate) fn outcome(&self, mut games: Vec<Played>, sprt: Option<Verdict>) -> Outcome {
        games.sort_by_key(|game| (game.lineup, game.index));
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
                structure: Structure::zero_sum(),
                teams: Vec::new(),
                agents: vec![(String::new(), Spec::named("any")); 3],
                games,
                seed: Seed(0),
                learning: Some(Learning { length, history: 0 }),
                keeps_records: false,
            };
            let mut all = Vec::new();
            for shard in (0..count).filter_map(|number| Shard::new(number, count)) {
                let before = all.len();
                all.extend(
                    design.matches(shard).flat_map(|(at, indices)| indices.map(move |n| (at, n))),
                );
                assert_eq!(all.len() - before, design.games_of(shard));
            }
            all.sort_unstable();
            assert!(all.into_iter().eq((0..3).flat_map(|at| (0..games).map(move |n| (at, n)))));
        }
    }
}

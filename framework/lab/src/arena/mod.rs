//! Many games between agents.
//!
//! Agents move round the table by one seat each game. A *round* is one game in each seating, and
//! its games share a seed, so every agent meets the same luck. With more agents than seats, every
//! *lineup* of them plays.
//!
//! Where a game has teams and there are fewer agents than seats, each agent takes a whole team's seats.
//!
//! Each game has a seed of its own where sharing would mislead: see `Tournament::shares_luck`.

mod design;
mod elo;
mod sprt;
mod standings;
mod summary;
mod winnings;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bluffkit_core::playing::{AgentPlan, Effort};
use bluffkit_core::records::Record;
use bluffkit_core::{Ruleset, Seat, Seed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use design::Design;
pub use sprt::{Sprt, Verdict};
pub use standings::{Outcome, Pairing, Standing, Tally};
pub use winnings::{Period, Winnings};

use crate::play::play_counting_hands;
use crate::shard::{Piece, Shard, Work};
use crate::{Entrant, Inputs, LabError};

/// Games to be played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Tournament {
    /// The game.
    pub game: Ruleset,
    /// The agents, each with its name.
    pub agents: Vec<(String, AgentPlan)>,
    /// How many games each lineup plays.
    pub games: usize,
    /// The seed of them all.
    pub seed: Seed,
    /// Without this, every game starts from empty profiles.
    pub learning: Option<Learning>,
    /// A test that ends the games early once it is decided.
    pub sprt: Option<Sprt>,
    /// Whether the outcome is to hold every record.
    pub keeps_records: bool,
}

/// How profiles build up. The games of one match are played in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Learning {
    /// After this many games the profiles are emptied and a new match begins.
    pub length: usize,
    /// This many games at the start of each match are not scored.
    pub history: usize,
}

impl Learning {
    /// Matches of this length, each with so many games that are not scored.
    pub fn new(length: usize, history: usize) -> Learning {
        Learning { length, history }
    }
}

/// One finished game: all that is needed to go on without playing it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    lineup: usize,
    index: usize,
    /// In the order of the lineup, whatever the seats were.
    scores: Vec<f32>,
    /// In the same order.
    efforts: Vec<Effort>,
    /// How many hands it had.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    hands: u32,
    /// The record, if it is to be kept or learnt from.
    record: Option<Record>,
}

fn one() -> u32 {
    1
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

/// Told of each game as it ends, in no fixed order. An error stops the tournament.
pub type Watch<'a> = &'a (dyn Fn(&Played) -> Result<(), String> + Sync);

struct Progress {
    played: BTreeMap<(usize, usize), Played>,
    test: Option<sprt::Running>,
}

impl Tournament {
    /// A tournament with no learning and no early end.
    pub fn new(game: &Ruleset, agents: Vec<(String, AgentPlan)>, games: usize, seed: Seed) -> Self {
        Tournament {
            game: game.clone(),
            agents,
            games,
            seed,
            learning: None,
            sprt: None,
            keeps_records: false,
        }
    }

    /// Its settings as plain data.
    pub fn design(&self) -> Design {
        let (structure, seats) = (self.game.structure().clone(), self.game.seats());
        let sides = structure.sides(seats).into_iter().filter(|_| self.agents.len() < seats);
        let teams: Vec<Vec<Seat>> = sides.map(Vec::from_iter).collect();
        Design {
            game: self.game.spec().clone(),
            seats: if teams.is_empty() { seats } else { teams.len() },
            structure,
            teams,
            agents: self.agents.iter().map(|(name, plan)| (name.clone(), plan.spec())).collect(),
            games: self.games,
            seed: self.seed,
            learning: self.learning,
            keeps_records: self.keeps_records,
        }
    }

    /// The files that it reads, as they are now.
    pub fn inputs(&self) -> Inputs {
        Inputs::of(&self.game, self.agents.iter().map(|(_, plan)| plan), [])
    }

    /// Whether the games of a lineup's round share a seed. They do not if anything is remembered
    /// from one to the next, since an agent's own secrets are then its opponent's; nor if a seating
    /// comes twice, since that would be one game played twice.
    fn shares_luck(&self, design: &Design, lineup: &[usize], round: usize) -> bool {
        let remembers = lineup.iter().any(|&agent| self.agents[agent].1.keeps_state());
        !(remembers || self.learning.is_some() || design.repeats_a_seating(lineup, round))
    }

    /// Says that some seats have no agent, and what to do about it.
    fn too_few_agents(&self, seats: usize) -> String {
        let (game, agents) = (self.game.id(), self.agents.len());
        let smaller = match self.game.spec().option("seats") {
            Some(_) if agents >= 2 => {
                format!(", or ask for a smaller table, as in `{game}(seats: {agents})`")
            }
            _ => String::new(),
        };
        format!(
            "`{game}` needs at least {seats} agents, one for each seat; \
             name {} more (an agent may be named again){smaller}",
            seats - agents
        )
    }

    /// Checks that the settings make sense together.
    pub fn check(&self) -> Result<(), LabError> {
        let design = self.design();
        let (seats, agents) = (design.seats, self.agents.len());
        let unscored = |learning: Learning| learning.history >= learning.length.min(self.games);
        Err(LabError::Design(match () {
            () if agents < seats => self.too_few_agents(seats),
            () if self.learning.is_some_and(unscored) => {
                "the history leaves no game to score".into()
            }
            () if self.sprt.is_some() && design.shares_one_score() => format!(
                "a sequential test compares rivals, and the seats of `{}` share one score",
                self.game.id()
            ),
            () if self.sprt.is_some() && (agents, seats) != (2, 2) => {
                "a sequential test compares two agents in a game for two".into()
            }
            () if self.sprt.is_some()
                && self.game.structure().sides(self.game.seats()).len() != 2 =>
            {
                "a sequential test needs a game of two sides".into()
            }
            () if self.sprt.is_some() && self.learning.is_some() => {
                "a sequential test needs independent games, so no learning".into()
            }
            () => return Ok(()),
        }))
    }

    /// Plays the games that are not among `earlier`, on the current thread pool. With budgets of
    /// nodes, the outcome depends neither on the pool nor on interruptions.
    pub fn run(&self, earlier: Vec<Played>, watch: Watch<'_>) -> Result<Outcome, LabError> {
        let Progress { mut played, test } = self.play_shard(Shard::WHOLE, earlier, watch)?;
        if let Some(test) = test.as_ref().filter(|test| test.is_decided()) {
            played.retain(|&(_, index), _| index < test.games());
        }
        Ok(self.design().outcome(played.into_values().collect(), test.map(|test| test.verdict())))
    }

    /// The same for one shard of the games, to be [merged](crate::shard::merge) with the others.
    pub fn run_shard(
        &self,
        shard: Shard,
        earlier: Vec<Played>,
        watch: Watch<'_>,
    ) -> Result<Piece, LabError> {
        if self.sprt.is_some() {
            return Err(LabError::Design("a sequential test cannot be split into shards".into()));
        }
        let inputs = self.inputs();
        let games =
            self.play_shard(shard, earlier, watch)?.played.into_values().map(|mut played| {
                played.record.take_if(|_| !self.keeps_records);
                played
            });
        let work = Work::Arena { design: self.design(), games: games.collect() };
        Ok(Piece::new(shard, work, inputs.without_outputs()))
    }

    fn play_shard(
        &self,
        shard: Shard,
        earlier: Vec<Played>,
        watch: Watch<'_>,
    ) -> Result<Progress, LabError> {
        self.check()?;
        let (design, test) = (self.design(), self.sprt.map(sprt::Running::new));
        let (lineups, progress) =
            (design.lineups(), Mutex::new(Progress { played: BTreeMap::new(), test }));
        let fits = |p: &Played| p.lineup < lineups.len() && p.index < self.games && design.fits(p);
        earlier.into_iter().filter(fits).for_each(|played| lock(&progress).add(played));

        let undecided = |_: &_| lock(&progress).test.as_ref().is_none_or(|test| !test.is_decided());
        design.matches(shard).take_while(undecided).par_bridge().try_for_each(
            |(lineup, indices)| {
                self.play_match(lineup, &lineups[lineup], indices, &progress, watch)
            },
        )?;
        Ok(progress.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play_match(
        &self,
        lineup: usize,
        agents: &[usize],
        indices: std::ops::Range<usize>,
        progress: &Mutex<Progress>,
        watch: Watch<'_>,
    ) -> Result<(), LabError> {
        let earlier = |index| lock(progress).played.get(&(lineup, index)).cloned();
        if indices.clone().all(|index| earlier(index).is_some()) {
            return Ok(());
        }
        let design = self.design();
        // For each agent, one copy for each seat of the largest team.
        let (seats, copies) = (design.seats, design.teams.iter().map(Vec::len).max().unwrap_or(1));
        let crew = |&agent: &usize| -> Result<Vec<Entrant>, LabError> {
            let (name, plan) = &self.agents[agent];
            (0..copies).map(|_| Entrant::new(name, plan, &self.game)).collect()
        };
        let mut crews: Vec<_> = agents.iter().map(crew).collect::<Result<_, _>>()?;
        for index in indices {
            let placed = crews
                .iter_mut()
                .enumerate()
                .flat_map(|(place, crew)| design.side(place, index).zip(crew));
            let mut entrants = Vec::from_iter(BTreeMap::from_iter(placed).into_values());
            let record = match earlier(index).and_then(|played| played.record) {
                Some(record) => record,
                None => {
                    let met = self.learning.map_or(index, |learning| index % learning.length);
                    let round = index / seats;
                    let shares_luck = self.shares_luck(&design, agents, round);
                    let (unit, number) =
                        if shares_luck { ("round", round) } else { ("game", index) };
                    // Sharing a seed between lineups would repeat an agent's secret choices.
                    let seed = self.seed.derive(unit, (lineup as u64) << 32 | number as u64);
                    let (record, hands) = play_counting_hands(
                        &self.game,
                        &mut entrants,
                        met as u64,
                        index as u64,
                        seed,
                    )?;
                    let score = |place| record.scores[design.seat(place, index).index()];
                    let effort = |place| {
                        design.side(place, index).map(|seat| entrants[seat.index()].effort()).sum()
                    };
                    let (scores, efforts) =
                        ((0..seats).map(score).collect(), (0..seats).map(effort).collect());
                    let kept =
                        (self.keeps_records || self.learning.is_some()).then(|| record.clone());
                    let mut played = Played { lineup, index, scores, efforts, hands, record: kept };
                    watch(&played).map_err(LabError::Design)?;
                    played.record.take_if(|_| !self.keeps_records);
                    lock(progress).add(played);
                    record
                }
            };
            for (seat, entrant) in
                (0..).map(Seat).zip(&mut entrants).filter(|_| self.learning.is_some())
            {
                entrant.learn(&record, seat)?;
            }
        }
        Ok(())
    }
}

impl Progress {
    fn add(&mut self, played: Played) {
        self.played.insert((played.lineup, played.index), played);
        // The test takes whole rounds in order, so that where it stops is not a matter of timing.
        while let Some(test) = self.test.as_mut().filter(|test| !test.is_decided()) {
            let score = |game| {
                let scores = &self.played.get(&(0, test.games() + game))?.scores;
                Some(elo::points(scores[0], scores[1]))
            };
            let (Some(first), Some(second)) = (score(0), score(1)) else { break };
            test.add_round(first.midpoint(second));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! How like some players some agents are: move by move in the players' games, and over games of their own.

mod agreement;
mod style;
mod teacher;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::records::SeenGames;
use bluffkit_core::{Registry, Ruleset, Seed};
use serde::Serialize;

pub use agreement::{Agreement, KINDS};
pub use style::Style;
pub use teacher::Teacher;

use crate::LabError;

/// A comparison that is yet to be run.
#[non_exhaustive]
pub struct Comparison {
    /// The game that the agents are given for. They play by the options of the players' games.
    pub game: Ruleset,
    /// The players.
    pub teachers: Vec<Teacher>,
    /// The agents, with their names.
    pub agents: Vec<(String, AgentPlan)>,
    /// How many games each agent plays, if the game has measures of style.
    pub games: usize,
    /// Who fills any other seats in those. Without one, a game of several seats is not played.
    pub opponent: Option<AgentPlan>,
    /// The source of all its randomness.
    pub seed: Seed,
}

/// What a [`Comparison`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Likeness {
    /// For each player, how well their moves are foreseen.
    pub players: Vec<PlayerAgreement>,
    /// The names of the game's measures.
    pub measures: Vec<String>,
    /// Each player's style and then each agent's, if they played.
    pub styles: Vec<Style>,
}

/// How well one player's moves in the test games are predicted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerAgreement {
    /// The player.
    pub name: String,
    /// Whether they are an agent.
    pub simulated: bool,
    /// How many games may have been learnt from, and how many were tested.
    pub games: [usize; 2],
    /// The decisions in all of those games, and the distinct states among them.
    pub states: Option<[usize; 2]>,
    /// The block of the encoding that tells states apart: its first.
    pub block: Option<String>,
    /// How many decisions there were of each of the [`KINDS`].
    pub decisions: [u64; 4],
    /// The baselines, and then each agent.
    pub agreement: Vec<Agreement>,
}

impl Comparison {
    /// A comparison in which each agent plays 100 games, if the game has one seat.
    ///
    /// Where the agents' weights have learnt from a player, that player's test is every game that
    /// none of them has seen, however the games were split before.
    pub fn new(
        game: &Ruleset,
        mut teachers: Vec<Teacher>,
        agents: Vec<(String, AgentPlan)>,
        seed: Seed,
    ) -> Self {
        let mut learnt = SeenGames::default();
        agents.iter().for_each(|(_, plan)| learnt.extend(&plan.provenance().games));
        teachers.iter_mut().for_each(|teacher| teacher.test_outside(&learnt));
        Comparison { game: game.clone(), teachers, agents, games: 100, opponent: None, seed }
    }

    /// One of the agents, for a game that may have other options.
    fn fitted(
        &self,
        registry: &Registry,
        plan: &AgentPlan,
        game: &Ruleset,
    ) -> Result<AgentPlan, LabError> {
        let is_same = game.spec() == self.game.spec();
        Ok(if is_same { plan.clone() } else { registry.agent(game, &plan.spec())? })
    }

    fn plays(&self) -> bool {
        let can_seat = self.opponent.is_some() || self.game.seats() == 1;
        self.games > 0 && can_seat && !self.game.aids().measures.is_empty()
    }

    /// How often [`Comparison::run`] says that a game is done.
    pub fn steps(&self) -> usize {
        let played = if self.plays() { self.games * self.agents.len() } else { 0 };
        self.teachers.iter().map(Teacher::tested).sum::<usize>() + played
    }

    /// Runs it on the current thread pool.
    pub fn run(&self, registry: &Registry, step: &(dyn Fn() + Sync)) -> Result<Likeness, LabError> {
        let players =
            self.teachers.iter().map(|teacher| agreement::test(self, registry, teacher, step));
        let players = players.collect::<Result<_, _>>()?;
        let styles = if self.plays() { style::compare(self, registry, step)? } else { Vec::new() };
        Ok(Likeness { players, measures: self.game.aids().measures, styles })
    }
}

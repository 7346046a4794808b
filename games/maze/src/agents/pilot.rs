//! The default agent. It tries each way in short playouts, steered by rule of thumb, in worlds dealt
//! from its view.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentError, Progress};
use bluffkit_core::{Action, Agent, Game, PartError, Registry, Rng, Seed, Wire};

use super::weights::Weights;
use crate::position::Position;
use crate::rules::steering;
use crate::tile::Direction;
use crate::{Maze, Percept, View};

/// The ticks of a playout.
const HORIZON: u16 = 32;
/// What a life is worth, in points; and a power pill that is still to be eaten.
const LIFE: i64 = 1200;
const POWER_IN_HAND: i64 = 260;
/// By how many points a way must beat the rule of thumb's. Without it, luck would make it dither.
const MARGIN: i64 = 30;

/// Adds the agent `pilot`.
pub fn pilot(registry: &mut Registry) -> Result<(), PartError> {
    let part = AgentPart::new("pilot", "Tries each way in short playouts", |options, setup| {
        let (game, playouts) =
            (Maze::read(setup.game.options())?, options.within("playouts", 1..=100_000)?);
        let (view, rng) = (game.view(setup.seat), setup.seed.rng());
        Ok(Box::new(Pilot { game, view, rng, playouts, played: 0, trials: Default::default() })
            as _)
    });
    registry.add_agent(
        part.only_for("maze")
            .option("playouts", "24", "the most that it plays each way")
            .thinking(),
    )
}

struct Pilot {
    game: Maze,
    view: View,
    rng: Rng,
    playouts: i64,
    played: i64,
    trials: [Trial; 4],
}

/// The sums over one way's playouts.
#[derive(Clone, Copy, Default)]
struct Trial {
    worth: i64,
    points: i64,
    catches: i64,
}

impl Pilot {
    /// Plays every way once, in the same world and with the same luck.
    fn try_each_way(&mut self) {
        let (game, luck) = (&self.game, Seed(self.rng.bits()));
        let Some(world) = self.view.sample(&mut self.rng) else { return };
        let before = &world.position;
        for way in game.plan.exits(before.player.tile) {
            let mut state = world.clone();
            state.steer(game, Some(way), &mut |_| {});
            state.play(game, &mut luck.rng(), |now, _| {
                let goes_on = now.lives == before.lives && now.ticks < before.ticks + HORIZON;
                goes_on.then(|| Weights::SOUND.choose(game.plan, now))
            });
            let (after, worth) = (&state.position, self.worth(&state.position));
            let trial = &mut self.trials[way.index()];
            trial.worth += worth;
            trial.points += i64::from(after.score - before.score);
            trial.catches += i64::from(after.lives < before.lives);
        }
    }

    fn worth(&self, position: &Position) -> i64 {
        let powers = position.powers(self.game.plan).count() as i64;
        i64::from(position.score) + LIFE * i64::from(position.lives) + POWER_IN_HAND * powers
    }

    fn favourite(&self) -> Option<Direction> {
        let (plan, position) = (self.game.plan, &self.view.position);
        let usual = Weights::SOUND.choose(plan, position)?;
        let bonus = |way| if way == usual { MARGIN * self.played + 1 } else { 0 };
        let ways = plan.exits(position.player.tile);
        ways.max_by_key(|&way| self.trials[way.index()].worth + bonus(way))
    }
}

impl Agent for Pilot {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.game.observe(&mut self.view, &Percept::decode(percept)?);
        (self.played, self.trials) = Default::default();
        Ok(())
    }

    fn think(&mut self, nodes: u64) -> Progress {
        for _ in 0..nodes.min((self.playouts - self.played) as u64) {
            self.try_each_way();
            self.played += 1;
        }
        if self.played == self.playouts { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.favourite().map(Action::from).ok_or(AgentError::NoAction)
    }

    fn explain(&self, action: Action) -> Option<String> {
        let trial = self.trials[steering(action)?.index()];
        let (points, risk) =
            (trial.points.checked_div(self.played)?, 100 * trial.catches / self.played);
        Some(format!(
            "In the next {HORIZON} steps it expects {points} points, and a {risk}% chance of being caught."
        ))
    }
}

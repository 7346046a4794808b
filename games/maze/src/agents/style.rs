//! Simulated players, for testing imitation. None of them models a real person.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Game, PartError, Registry, Rng, Wire};

use super::weights::Weights;
use crate::position::{Location, Position};
use crate::{Maze, Percept, View};

/// A player keeps an unseen chaser in mind while it could be in no more places than this.
const MEMORY: usize = 3;

/// Adds the simulated players.
pub fn styles(registry: &mut Registry) -> Result<(), PartError> {
    let styles = [
        ("timid", "dithers, and shies from every chaser, edible or not", Weights::TIMID),
        ("greedy", "goes for the nearest pill, and hardly ever turns back", Weights::GREEDY),
        ("hunter", "makes for the power pills, and runs the chasers down", Weights::HUNTER),
    ];
    styles.into_iter().try_for_each(|(name, about, weights)| {
        let about = format!("Simulated player: {about}");
        let part = AgentPart::new(name, &about, move |options, setup| {
            let (game, noise) =
                (Maze::read(setup.game.options())?, options.within("noise", 0.0..=1.0)?);
            let (view, rng) = (game.view(setup.seat), setup.seed.rng());
            Ok(Box::new(Simulated { game, view, weights, noise, rng }) as _)
        });
        let noise = "the share of ticks in which it takes any way on, without thinking";
        registry.add_agent(part.only_for("maze").option("noise", "0.2", noise))
    })
}

struct Simulated {
    game: Maze,
    view: View,
    weights: Weights,
    noise: f64,
    rng: Rng,
}

impl Simulated {
    /// The position, with each chaser that has just gone out of sight as near as it could be.
    fn reckon(&self) -> Position {
        let mut position = self.view.position.clone();
        let player = position.player.tile;
        for (chaser, poses) in position.chasers.iter_mut().zip(&self.view.possible_poses) {
            if chaser.place == Location::Unseen && poses.len() <= MEMORY {
                let nearest = poses.iter().min_by_key(|&pose| self.game.plan.run(pose, player));
                chaser.place = nearest.map_or(Location::Unseen, Location::At);
            }
        }
        position
    }
}

impl Agent for Simulated {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.game.observe(&mut self.view, &Percept::decode(percept)?);
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let mut onward = self.game.plan.onward(self.view.position.player);
        let way = match self.rng.chance(self.noise) {
            true => onward.nth(self.rng.below(onward.len())),
            false => self.weights.choose(self.game.plan, &self.reckon()),
        };
        way.map(Action::from).ok_or(AgentError::NoAction)
    }
}

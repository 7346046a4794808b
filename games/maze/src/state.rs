//! The referee's truth, and the course of a tick.

use bluffkit_core::Rng;

use crate::chasers::{self, Forks, Roll};
use crate::percept::Event;
use crate::position::{Location, Position};
use crate::tile::Direction;
use crate::{Maze, Percept};

/// A game of [`Maze`] as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) position: Position,
    /// The sum of the distances to the closest dangerous chaser, and the ticks that had one.
    pub(crate) berth: (u32, u32),
}

impl State {
    pub(crate) fn new(position: Position) -> State {
        State { position, berth: (0, 0) }
    }

    /// Moves the player, and then the chasers unless one has a choice to make.
    pub(crate) fn steer(
        &mut self,
        game: &Maze,
        steer: Option<Direction>,
        tell: &mut impl FnMut(Percept),
    ) {
        self.position.move_player(game.plan, steer);
        tell(Percept(Event::Steered(steer)));
        let is_forced = |index| chasers::at_junction(game.plan, &self.position, index).is_none();
        if self.position.is_midway && (0..4).all(is_forced) {
            self.chase(game, Roll::default(), tell);
        }
    }

    /// Moves the chasers, and ends the tick.
    pub(crate) fn chase(&mut self, game: &Maze, roll: Roll, tell: &mut impl FnMut(Percept)) {
        let (plan, position) = (game.plan, &mut self.position);
        for (index, chosen) in roll.0.into_iter().enumerate() {
            let chaser = position.chasers[index];
            if let Some(pose) = chaser.pose().filter(|_| position.stirs(chaser))
                && let Some(way) = chosen.or(plan.onward(pose).next())
            {
                position.chasers[index].place = Location::At(pose.step(way));
            }
        }
        let sight = game.sight(position.player.tile);
        let seen = position.chasers.map(|chaser| chaser.pose().filter(|pose| sight.has(pose.tile)));
        tell(Percept(Event::Chased(seen)));

        let gaps = position.poses(false).map(|pose| plan.distance(position.player.tile, pose.tile));
        if let Some(gap) = gaps.min() {
            self.berth = (self.berth.0 + u32::from(gap), self.berth.1 + 1);
        }
        position.conclude(plan);
    }

    /// Plays on unheard, with the steering that `policy` gives, until it gives none or the game ends.
    /// It returns the steps taken.
    pub(crate) fn play(
        &mut self,
        game: &Maze,
        rng: &mut Rng,
        mut policy: impl FnMut(&Position, &mut Rng) -> Option<Option<Direction>>,
    ) -> u64 {
        let mut steps = 0;
        while !self.position.is_over() {
            if self.position.is_midway {
                self.chase(game, Forks::of(game.plan, &self.position).draw(rng), &mut |_| {});
            } else {
                let Some(steer) = policy(&self.position, rng) else { break };
                self.steer(game, steer, &mut |_| {});
            }
            steps += 1;
        }
        steps
    }
}

//! What the player knows.

use bluffkit_core::Rng;

use crate::percept::{Event, Percept};
use crate::plan::Plan;
use crate::position::{Location, Position};
use crate::tile::{Direction, Pose, Tiles};
use crate::{Maze, State};

/// The game as the player knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(crate) position: Position,
    /// For each chaser that is unseen, everywhere that it could be.
    pub(crate) possible_poses: [PoseSet; 4],
}

/// A set of poses, as the tiles for each heading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PoseSet([Tiles; 4]);

impl PoseSet {
    fn only(pose: Pose) -> PoseSet {
        let mut poses = PoseSet::default();
        poses.0[pose.heading.index()].insert(pose.tile);
        poses
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Tiles::len).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Pose> {
        let headings = Direction::ALL.into_iter().zip(&self.0);
        headings.flat_map(|(heading, tiles)| tiles.iter().map(move |tile| Pose { tile, heading }))
    }

    fn spread(&mut self, plan: &Plan) {
        self.0 = Direction::ALL.map(|way| {
            let [ahead, right, left] = [0, 1, 3].map(|turn| &self.0[(way.index() + turn) % 4]);
            let able = ahead.merge(right, |a, b| a | b).merge(left, |a, b| a | b);
            able.merge(&plan.open[way.index()], |a, b| a & b).shifted(way)
        });
    }
}

impl View {
    pub(crate) fn new(plan: &Plan) -> View {
        View { position: Position::new(plan), possible_poses: Default::default() }
    }

    /// A percept may come from another device, so one that is out of turn is ignored.
    pub(crate) fn observe(&mut self, game: &Maze, percept: &Percept) {
        match (percept.0, self.position.is_midway) {
            _ if self.position.is_over() => {}
            (Event::Steered(steer), false) => {
                let has_moved = self.position.move_player(game.plan, steer);
                if has_moved {
                    self.possible_poses.iter_mut().for_each(|poses| poses.0.rotate_left(2));
                }
            }
            (Event::Chased(seen), true) => {
                seen.into_iter()
                    .enumerate()
                    .for_each(|(index, pose)| self.track(game, index, pose));
                self.position.conclude(game.plan);
            }
            _ => {}
        }
    }

    fn track(&mut self, game: &Maze, index: usize, seen: Option<Pose>) {
        let (chaser, poses) = (self.position.chasers[index], &mut self.possible_poses[index]);
        match (chaser.place, seen.filter(|pose| game.plan.floor.has(pose.tile))) {
            (Location::Den(_), _) => return,
            (_, Some(pose)) => return self.position.chasers[index].place = Location::At(pose),
            (Location::At(last), None) => *poses = PoseSet::only(last),
            (Location::Unseen, None) => {}
        }
        if self.position.stirs(chaser) {
            poses.spread(game.plan);
        }
        let sight = game.sight(self.position.player.tile);
        poses
            .0
            .iter_mut()
            .for_each(|tiles| *tiles = tiles.merge(sight, |possible, seen| possible & !seen));
        self.position.chasers[index].place = Location::Unseen;
    }

    /// A state with each unseen chaser in any place that it could have reached unseen, all alike.
    pub(crate) fn sample(&self, rng: &mut Rng) -> Option<State> {
        let mut position = self.position.clone();
        for (chaser, poses) in position.chasers.iter_mut().zip(&self.possible_poses) {
            if chaser.place == Location::Unseen {
                chaser.place = Location::At(poses.iter().nth(rng.below(poses.len()))?);
            }
        }
        Some(State::new(position))
    }
}

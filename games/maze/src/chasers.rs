//! How the chasers choose. None turns back of its own accord, and each may take any way on, so chance
//! is needed only at junctions.

use bluffkit_core::{Action, Rng};

use crate::plan::Plan;
use crate::position::Position;
use crate::tile::{Direction, Pose, Tile, Ways};

pub(crate) const NAMES: [&str; 4] = ["Hound", "Fox", "Moth", "Crab"];
/// How many times as likely each is to take the way that it favours as any one other; and an edible one.
const RESOLVE: [u32; 4] = [10, 7, 2, 6];
const PANIC: u32 = 3;
/// How far ahead of the player the Fox aims.
const AMBUSH: usize = 6;
/// The Crab loses its nerve this near to the player.
const SHYNESS: u8 = 7;
/// In each round of so many ticks of a life, the chasers make for their corners in the first few.
const ROUND: u16 = 120;
const LULL: u16 = 25;

/// One chaser's choice at a junction.
#[derive(Clone, Copy)]
struct Fork {
    ways: Ways,
    favourite: Direction,
    resolve: u32,
}

/// The choices that chance must make in a tick.
pub(crate) struct Forks([Option<Fork>; 4]);

/// The way that each chaser at a junction takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roll(pub(crate) [Option<Direction>; 4]);

/// A chaser's pose, if it has a choice to make in this tick.
pub(crate) fn at_junction(plan: &Plan, position: &Position, index: usize) -> Option<Pose> {
    let chaser = position.chasers[index];
    chaser.pose().filter(|&pose| position.stirs(chaser) && plan.onward(pose).len() > 1)
}

fn target(plan: &Plan, position: &Position, index: usize, from: Tile) -> Tile {
    let player = position.player;
    let ahead = |pose: Pose, _| {
        let mut ways = plan.onward(pose);
        let way = if ways.has(pose.heading) { Some(pose.heading) } else { ways.next() };
        way.map_or(pose, |way| pose.step(way))
    };
    match NAMES[index] {
        _ if position.age % ROUND < LULL => plan.corners[index],
        "Fox" => (0..AMBUSH).fold(player, ahead).tile,
        "Crab" if plan.distance(player.tile, from) <= SHYNESS => plan.corners[index],
        _ => player.tile,
    }
}

impl Forks {
    pub(crate) fn of(plan: &Plan, position: &Position) -> Forks {
        Forks(std::array::from_fn(|index| {
            let pose = at_junction(plan, position, index)?;
            let ways = plan.onward(pose);
            let gap = |to, way| plan.distance(to, pose.step(way).tile);
            if position.chasers[index].is_edible {
                let favourite = ways.max_by_key(|&way| gap(position.player.tile, way))?;
                return Some(Fork { ways, favourite, resolve: PANIC });
            }
            let target = target(plan, position, index, pose.tile);
            let favourite = ways.min_by_key(|&way| gap(target, way))?;
            Some(Fork { ways, favourite, resolve: RESOLVE[index] })
        }))
    }

    pub(crate) fn weight(&self, roll: Roll) -> u32 {
        let forks = self.0.iter().zip(roll.0).filter_map(|(fork, way)| fork.zip(way));
        forks.map(|(fork, way)| if way == fork.favourite { fork.resolve } else { 1 }).product()
    }

    pub(crate) fn draw(&self, rng: &mut Rng) -> Roll {
        Roll(self.0.map(|fork| {
            let Fork { ways, favourite, resolve } = fork?;
            let lot = rng.below(ways.len() - 1 + resolve as usize);
            Some(ways.without(favourite).nth(lot).unwrap_or(favourite))
        }))
    }
}

impl Roll {
    /// Appends every roll that is possible.
    pub(crate) fn list(plan: &Plan, position: &Position, out: &mut Vec<Action>) {
        let ways: [_; 4] = std::array::from_fn(|index| {
            at_junction(plan, position, index).map_or(Ways::default(), |pose| plan.onward(pose))
        });
        for mut number in 0..ways.iter().map(|choices| choices.len().max(1)).product() {
            let roll = ways.map(|mut choices| {
                let count = choices.len().max(1);
                let digit = number % count;
                number /= count;
                choices.nth(digit)
            });
            out.push(Roll(roll).into());
        }
    }

    /// A letter for each chaser: its way's initial, or `-`.
    pub(crate) fn write(self, out: &mut String) {
        out.extend(self.0.map(|way| way.map_or("-", |way| &way.name()[..1])));
    }
}

impl From<Roll> for Action {
    fn from(roll: Roll) -> Action {
        let bytes = roll.0.map(|way| way.map_or(4, |way| way as u8));
        Action(u32::from_le_bytes(bytes).into())
    }
}

impl From<Action> for Roll {
    fn from(action: Action) -> Roll {
        let bytes = (action.0 as u32).to_le_bytes();
        Roll(bytes.map(|byte| Direction::ALL.get(usize::from(byte)).copied()))
    }
}

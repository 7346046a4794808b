//! Choosing a way by rule of thumb. Each way is scored by what lies along it, and the weights say how
//! much each thing counts.

use crate::plan::{Lane, Plan};
use crate::position::Position;
use crate::tile::Direction;

/// Weights, in points of appeal for each tile of distance.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// How near a dangerous chaser must be to matter, and how much it then does.
    wariness: i32,
    fear: i32,
    /// The pull of the nearest pill.
    greed: i32,
    /// The pull of a power pill when chasers are about.
    ambition: i32,
    /// How far off it notices an edible chaser, and how strongly that pulls, or repels.
    reach: i32,
    appetite: i32,
    /// What turning back costs, in all. Below 0 it makes for dithering.
    momentum: i32,
}

impl Weights {
    pub(super) const TIMID: Weights = Weights {
        wariness: 24,
        fear: 3,
        greed: 4,
        ambition: 0,
        reach: 8,
        appetite: -10,
        momentum: -3,
    };
    pub(super) const GREEDY: Weights = Weights {
        wariness: 3,
        fear: 10,
        greed: 10,
        ambition: 0,
        reach: 0,
        appetite: 0,
        momentum: 2500,
    };
    pub(super) const HUNTER: Weights = Weights {
        wariness: 2,
        fear: 60,
        greed: 4,
        ambition: 10,
        reach: 40,
        appetite: 20,
        momentum: 8,
    };
    /// A little of each, for playouts.
    pub(super) const SOUND: Weights = Weights {
        wariness: 7,
        fear: 60,
        greed: 6,
        ambition: 0,
        reach: 16,
        appetite: 12,
        momentum: 14,
    };

    /// The most appealing way. Of equals, it keeps straight on.
    pub(super) fn choose(&self, plan: &Plan, position: &Position) -> Option<Direction> {
        let heading = position.player.heading;
        let worth = |&(way, lane): &(Direction, &Lane)| {
            let turning = if way == heading.back() { self.momentum } else { 0 };
            let appeal = self.lure(plan, position, lane) - self.dread(plan, position, lane);
            (appeal - turning, way == heading)
        };
        plan.lanes(position.player.tile).max_by_key(worth).map(|(way, _)| way)
    }

    fn lure(&self, plan: &Plan, position: &Position, lane: &Lane) -> i32 {
        let reach = self.reach.min(position.fright.into());
        let prey = position.poses(true).map(|pose| i32::from(lane.to(pose.tile))).min();
        let power = position.powers(plan).map(|tile| i32::from(lane.to(tile))).min();
        let power = match power {
            // A second power pill would cut the first one's feast short.
            Some(..=2) if prey.is_some() => -30 * self.ambition,
            Some(gap) if prey.is_none() && position.poses(false).count() >= 3 => {
                -gap * self.ambition
            }
            _ => 0,
        };
        let pill = i32::from(lane.to_nearest(&position.pills).min(60));
        prey.map_or(0, |gap| (reach - gap).max(0) * self.appetite) + power - pill * self.greed
    }

    fn dread(&self, plan: &Plan, position: &Position, lane: &Lane) -> i32 {
        const FATAL: i32 = 2000;
        let is_waning = position.fright <= 3;
        let threats = position.poses(false).chain(position.poses(true).filter(|_| is_waning));
        let refuge = position.powers(plan).map(|tile| lane.to(tile)).min().unwrap_or(u8::MAX);
        let junction = lane.to(lane.junction);
        let dread = threats.map(|pose| {
            let gap = lane.to(pose.tile);
            // One that is going away counts as a few tiles further off.
            let run = plan.run(pose, position.player.tile).clamp(gap, gap.saturating_add(6));
            let cuts_off = gap <= junction && run == gap
                || gap > junction && plan.run(pose, lane.junction) <= junction;
            match gap {
                1 => FATAL,
                _ if refuge <= gap / 2 => 0,
                2 if run == gap => FATAL,
                _ => {
                    let unease = (self.wariness + 1 - i32::from(run)).max(0);
                    let is_trap = cuts_off && i32::from(gap) <= 2 * self.wariness;
                    self.fear * (unease + if is_trap { self.wariness / 2 } else { 0 })
                }
            }
        });
        dread.sum()
    }
}

//! Moving about a tree by running the rules at every step.

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Ruleset, Seat};

use super::Cursor;
use crate::Units;

/// A world for each depth, which is also its node's number.
pub(crate) struct Live {
    levels: Vec<Level>,
    units: Units,
}

struct Level {
    world: Box<dyn World>,
    actions: Vec<Action>,
    /// The sum of chance's weights.
    total: f64,
}

impl Level {
    fn new(world: Box<dyn World>) -> Level {
        Level { world, actions: Vec::new(), total: 0.0 }
    }
}

impl Live {
    pub(crate) fn new(game: &Ruleset) -> Live {
        Live { levels: vec![Level::new(game.start())], units: Units::of(game) }
    }

    pub(super) fn world(&self, node: u32) -> &dyn World {
        &*self.levels[node as usize].world
    }

    /// Takes an action, and passes on what each seat is told.
    #[inline]
    pub(super) fn apply(
        &mut self,
        node: u32,
        by: Mover,
        index: usize,
        tell: &mut dyn FnMut(Seat, &[u8]),
    ) -> u32 {
        let depth = node as usize;
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::new(self.levels[depth].world.fork()));
        }
        let (above, below) = self.levels.split_at_mut(depth + 1);
        below[0].world.copy_from(&*above[depth].world);
        below[0].world.apply(by, above[depth].actions[index], tell);
        node + 1
    }
}

impl Cursor for Live {
    #[inline]
    fn open(&mut self, node: u32) -> Option<Mover> {
        let Level { world, actions, total } = &mut self.levels[node as usize];
        let by = world.turn().mover()?;
        world.actions(by, actions);
        if by == Mover::Chance {
            actions.retain(|&outcome| world.weight(outcome) > 0);
            *total = actions.iter().map(|&outcome| f64::from(world.weight(outcome))).sum();
        }
        actions.sort_unstable();
        Some(by)
    }

    #[inline]
    fn actions(&self, node: u32) -> &[Action] {
        &self.levels[node as usize].actions
    }

    fn probability(&self, node: u32, index: usize) -> f64 {
        let Level { world, actions, total } = &self.levels[node as usize];
        f64::from(world.weight(actions[index])) / total
    }

    #[inline]
    fn step(&mut self, node: u32, by: Mover, index: usize, keys: &mut [InfoKey]) -> u32 {
        self.apply(node, by, index, &mut |seat, percept| {
            if let Some(key) = keys.get_mut(seat.index()) {
                *key = key.after(percept);
            }
        })
    }

    #[inline]
    fn value(&self, node: u32, seat: Seat) -> f64 {
        self.units.value(self.world(node).payoff(seat))
    }
}

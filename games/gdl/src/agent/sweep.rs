//! For a role that plays alone, a search that visits each position once, as A* does.
//!
//! Positions that differ only in what no move affects, such as a count of the steps, are merged. That
//! can hide a better game, so the sweep offers plans and proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nohash_hasher::IntMap;

use super::plan::Plan;
use crate::machine::{Lanes, Lists, Machine, Move, Position, each};
use crate::reasoner::Stage;

pub(super) struct Sweep<M> {
    machine: M,
    lists: Lists,
    /// The bytes that it may take, and has.
    room: usize,
    used: usize,
    most_depth: u32,
    pull: Vec<f32>,
    places: Vec<Place>,
    /// The least depth at which each position was reached.
    depths: IntMap<u64, u32>,
    /// The places still to visit, by their depth less their nearness to the goal, the newest first.
    open: BinaryHeap<(Reverse<i32>, u32)>,
    /// The place in each lane, the lanes with moves left, and how many each has tried.
    visiting: Vec<u32>,
    busy: Lanes,
    tried: usize,
}

struct Place {
    parent: u32,
    by: Move,
    depth: u32,
    /// Until it is visited.
    position: Position,
}

impl<M: Machine> Sweep<M> {
    pub(super) fn new(machine: M, room: usize) -> Sweep<M> {
        let (pull, places, depths, open, visiting) = Default::default();
        Sweep {
            machine,
            lists: Lists::new(1),
            room,
            used: 0,
            most_depth: 0,
            pull,
            places,
            depths,
            open,
            visiting,
            busy: 0,
            tried: 0,
        }
    }

    pub(super) fn restart(&mut self, root: &Stage, most_steps: u32) {
        self.places.clear();
        self.depths.clear();
        self.open.clear();
        (self.used, self.busy, self.most_depth) = (0, 0, most_steps - root.steps);
        self.pull = self.machine.pull_of_goal(0, &root.position).unwrap_or_default();
        self.add(Place { parent: 0, by: 0, depth: 0, position: root.position.clone() });
    }

    /// Does a step of work, unless none is left.
    pub(super) fn tick(&mut self, plan: &mut Plan) -> bool {
        if self.busy == 0 {
            return self.visit(plan);
        }
        for lane in each(self.busy) {
            self.machine.choose(lane, self.lists.of(lane, 0)[self.tried]);
        }
        self.machine.step();
        for lane in each(self.busy) {
            let (parent, legal) = (self.visiting[lane], self.lists.of(lane, 0));
            self.busy &= !(Lanes::from(self.tried + 1 == legal.len()) << lane);
            let (by, depth) = (legal[self.tried], self.places[parent as usize].depth + 1);
            self.add(Place { parent, by, depth, position: self.machine.get(lane, true) });
        }
        self.tried += 1;
        true
    }

    fn add(&mut self, place: Place) {
        let key = self.machine.essence(&place.position);
        if self.used > self.room || self.depths.get(&key).is_some_and(|&depth| depth <= place.depth)
        {
            return;
        }
        self.depths.insert(key, place.depth);
        self.used += 4 * place.position.len() + 3 * size_of::<Place>();
        let facts =
            if self.pull.is_empty() { Vec::new() } else { self.machine.facts(&place.position) };
        let nearness: f32 = facts.iter().map(|&fact| self.pull[fact as usize]).sum();
        self.open.push((
            Reverse((16.0 * (place.depth as f32 - nearness)) as i32),
            self.places.len() as u32,
        ));
        self.places.push(place);
    }

    /// Fills the lanes with the most promising places.
    fn visit(&mut self, plan: &mut Plan) -> bool {
        self.visiting.clear();
        let mut lanes: Lanes = 0;
        for (lane, (_, place)) in
            each(self.machine.lanes()).zip(std::iter::from_fn(|| self.open.pop()))
        {
            let position = std::mem::take(&mut self.places[place as usize].position);
            self.machine.set(1 << lane, &position);
            self.visiting.push(place);
            (lanes, self.used) = (lanes | 1 << lane, self.used - 4 * position.len());
        }
        if lanes == 0 {
            return false;
        }
        let over = self.machine.look(lanes, &mut self.lists);
        let goes_on = |&lane: &usize| {
            !self.lists.is_stuck(lane)
                && self.places[self.visiting[lane] as usize].depth < self.most_depth
        };
        (self.busy, self.tried) =
            (each(lanes & !over).filter(goes_on).fold(0, |set, lane| set | 1 << lane), 0);
        let (ended, mut goals) = (lanes & !self.busy, [[0; 64]]);
        if ended != 0 {
            self.machine.goals(ended, &mut goals);
        }
        for lane in each(ended) {
            let first = Some(&self.places[self.visiting[lane] as usize]);
            let trail =
                std::iter::successors(first, |place| Some(&self.places[place.parent as usize]));
            let moves =
                Vec::from_iter(trail.take_while(|place| place.depth > 0).map(|place| place.by));
            plan.offer(goals[0][lane].into(), moves.into_iter().rev());
        }
        true
    }
}

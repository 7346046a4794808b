//! One thread's part of a walk.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use bluffkit_core::Mover;
use bluffkit_core::game::InfoKey;

use super::{Cursor, DEEPEST, Decision, Halt, Sharing, Step, Visitor, Walkable, explain};
use crate::slots::START;
use crate::{Progress, Resources, SolveError};

/// The memory is counted, and the host asked whether to stop, after so many unfinished histories.
const BETWEEN_CHECKS: u64 = 1 << 12;

/// What the walkers have in common.
pub(super) struct Shared<'a> {
    resources: &'a Resources<'a>,
    stage: fn(f64) -> Progress,
    sharing: Sharing,
    walkers: usize,
    /// The first subtree that no one has taken, and how many are finished.
    next: AtomicUsize,
    done: AtomicUsize,
    bytes: AtomicUsize,
    has_failed: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(
        resources: &'a Resources,
        stage: fn(f64) -> Progress,
        sharing: Sharing,
        walkers: usize,
        bytes: usize,
    ) -> Self {
        let [next, done, bytes] = [0, 0, bytes].map(AtomicUsize::new);
        Shared {
            resources,
            stage,
            sharing,
            walkers,
            next,
            done,
            bytes,
            has_failed: AtomicBool::new(false),
        }
    }
}

pub(super) struct Walker<'a, C, V> {
    walkable: &'a Walkable,
    shared: &'a Shared<'a>,
    index: usize,
    cursor: C,
    visitor: V,
    seats: usize,
    /// Each seat's key at each depth.
    keys: Vec<InfoKey>,
    sequences: Vec<u32>,
    path: Vec<Step>,
    subtrees_met: usize,
    histories: u64,
    decisions: u64,
    bytes: usize,
}

impl<'a, C: Cursor, V: Visitor> Walker<'a, C, V> {
    pub(super) fn new(
        walkable: &'a Walkable,
        cursor: C,
        visitor: V,
        index: usize,
        shared: &'a Shared,
    ) -> Self {
        let seats = walkable.game.seats();
        let mut keys = Vec::from_iter(walkable.game.info().all_seats().map(InfoKey::start));
        keys.resize(seats * (DEEPEST + 1), InfoKey::default());
        Walker {
            walkable,
            shared,
            index,
            cursor,
            visitor,
            seats,
            keys,
            sequences: vec![START; seats],
            path: Vec::new(),
            subtrees_met: 0,
            histories: 0,
            decisions: 0,
            bytes: 0,
        }
    }

    pub(super) fn run(mut self) -> Result<(V, u64), SolveError> {
        match self.visit_shared(C::ROOT, 1.0).and_then(|()| self.check()) {
            Ok(()) => Ok((self.visitor, self.histories)),
            Err(halt) => {
                self.shared.has_failed.store(true, Ordering::Relaxed);
                let history = Vec::from_iter(self.path.iter().map(|step| (step.by, step.action)));
                let Walkable { game, size, .. } = self.walkable;
                Err(explain(
                    halt,
                    game,
                    Some(&history),
                    size.at_least(self.histories as f64),
                    self.shared.resources,
                ))
            }
        }
    }

    /// Visits a node at or above the cut.
    fn visit_shared(&mut self, node: u32, chance: f64) -> Result<(), Halt> {
        let (depth, subtrees) = self.walkable.cut;
        if let Some(by) = self.cursor.open(node).filter(|_| self.path.len() < depth) {
            self.histories += u64::from(self.index == 0);
            return self.branch(node, by, chance, Self::visit_shared);
        }
        if self.takes_next_subtree() {
            self.visit(node, chance)?;
            let done = self.shared.done.fetch_add(1, Ordering::Relaxed) + 1;
            (self.shared.resources.progress)((self.shared.stage)(done as f64 / subtrees as f64));
        }
        Ok(())
    }

    fn takes_next_subtree(&mut self) -> bool {
        let (Shared { sharing, walkers, next, .. }, met) = (self.shared, self.subtrees_met);
        self.subtrees_met += 1;
        match sharing {
            Sharing::InOrder => met * walkers / self.walkable.cut.1 == self.index,
            Sharing::AsTheyCome => next.fetch_max(met + 1, Ordering::Relaxed) <= met,
        }
    }

    #[inline(always)]
    fn visit(&mut self, node: u32, chance: f64) -> Result<(), Halt> {
        self.histories += 1;
        match self.cursor.open(node) {
            Some(by) => self.visit_unfinished(node, by, chance),
            None => {
                self.visitor.end(&self.sequences, chance, |seat| self.cursor.value(node, seat));
                Ok(())
            }
        }
    }

    fn visit_unfinished(&mut self, node: u32, by: Mover, chance: f64) -> Result<(), Halt> {
        self.decisions += 1;
        if self.decisions.is_multiple_of(BETWEEN_CHECKS) {
            self.check()?;
        }
        let keys = &self.keys[self.path.len() * self.seats..][..self.seats];
        if !self.visitor.enter(self.walkable.is_merged().then_some(node), keys, &self.sequences) {
            return Ok(());
        }
        self.branch(node, by, chance, Self::visit)
    }

    /// Takes each action at a node, and visits what follows.
    #[inline(always)]
    fn branch(
        &mut self,
        node: u32,
        by: Mover,
        chance: f64,
        visit: impl Fn(&mut Self, u32, f64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (actions, keys_at) = (self.cursor.actions(node), self.path.len() * self.seats);
        if actions.is_empty() {
            return Err(Halt::NoAction);
        } else if self.path.len() == DEEPEST {
            return Err(Halt::Endless);
        }
        let mut choice = None;
        if let Mover::Seat(seat) = by {
            let (key, parent) = (self.keys[keys_at + seat.index()], self.sequences[seat.index()]);
            let first = self.visitor.decide(Decision {
                seat,
                key,
                parent,
                actions,
                path: &mut self.path,
            })?;
            choice = first.map(|first| (seat.index(), parent, first));
        }
        for index in 0..actions.len() {
            let odds = if by == Mover::Chance { self.cursor.probability(node, index) } else { 1.0 };
            if let Some((seat, _, first)) = choice {
                self.sequences[seat] = first + V::STRIDE * index as u32;
            }
            self.path.push(Step { by, action: self.cursor.actions(node)[index], mark: None });
            let (before, after) = self.keys[keys_at..][..2 * self.seats].split_at_mut(self.seats);
            match (before, &mut *after) {
                // This saves the usual table a call to the library.
                ([first, second], [third, fourth]) => (*third, *fourth) = (*first, *second),
                (before, after) => after.copy_from_slice(before),
            }
            let child = self.cursor.step(node, by, index, after);
            visit(self, child, chance * odds)?;
            self.path.pop();
        }
        if let Some((seat, parent, _)) = choice {
            self.sequences[seat] = parent;
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        let Shared { resources, bytes, has_failed, .. } = self.shared;
        let grown = self.visitor.bytes().saturating_sub(self.bytes);
        self.bytes += grown;
        if bytes.fetch_add(grown, Ordering::Relaxed).saturating_add(grown) > resources.memory {
            Err(Halt::Full)
        } else if has_failed.load(Ordering::Relaxed) || resources.host.is_stopping() {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }
}

//! How a lane compares the successors of some moves, a tick or more for each.

use bluffkit_core::Rng;
use bluffkit_search::portfolio::Strategy;

use super::search::{Phase, Search};
use crate::machine::{Fact, Machine, Move};

/// How many of the latest changes `exploration` avoids undoing.
const RECENT: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Lookahead {
    /// The moves still to judge, role by role, the current one last.
    trials: Vec<(usize, Move)>,
    /// What is known of the current one's merit, and the best so far of its role's.
    merit: f32,
    best: Option<f32>,
    /// Whether the current one is judged by the goal that holds after it.
    pub(super) wants_goal: bool,
    recent: Vec<Fact>,
}

impl Lookahead {
    pub(super) fn clear(&mut self) {
        self.trials.clear();
        self.recent.clear();
        (self.best, self.wants_goal) = (None, false);
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.trials.is_empty()
    }

    /// Draws some of a role's moves to judge, and returns one to stand in meanwhile.
    pub(super) fn offer(&mut self, role: usize, legal: &[Move], rng: &mut Rng) -> Move {
        let start = self.trials.len();
        self.trials.extend(legal.iter().map(|&choice| (role, choice)));
        let kept = legal.len().min(Strategy::TRIED);
        (0..kept)
            .for_each(|at| self.trials.swap(start + at, start + at + rng.below(legal.len() - at)));
        self.trials.truncate(start + kept);
        self.trials[start].1
    }
}

impl<M: Machine> Search<M> {
    pub(super) fn try_next(&mut self, lane: usize) {
        let simulation = &mut self.lanes[lane];
        let Some(&(role, tried)) = simulation.lookahead.trials.last() else {
            simulation.phase = Phase::Playout;
            return self.play(lane);
        };
        for (other, &(.., chosen)) in simulation.roles.iter().enumerate() {
            self.machine.choose(lane, if other == role { tried } else { chosen });
        }
        let (strategy, extra, _) = &mut simulation.roles[role];
        let has_weights =
            self.weights.of(*strategy, role, &self.machine, &self.root.position).is_some();
        (*extra, simulation.phase, simulation.lookahead.merit) = (*extra + 1, Phase::Trying, 0.0);
        self.orders.watch |= 1 << lane;
        // The facts that change are known without taking the step. Anything more needs it taken.
        if matches!(strategy, Strategy::Goal | Strategy::Mobility)
            || (*strategy == Strategy::Score && !has_weights)
        {
            simulation.phase = Phase::Judging(1);
            simulation.lookahead.wants_goal = *strategy != Strategy::Mobility && !has_weights;
            self.orders.stash |= 1 << lane;
            self.orders.commit |= 1 << lane;
        }
    }

    /// Looks at the facts that the lane's moves in this tick change.
    pub(super) fn note_changes(&mut self, lane: usize) {
        let (simulation, changes) = (&mut self.lanes[lane], self.changes[lane].drain(..));
        let Lookahead { trials, merit, recent, .. } = &mut simulation.lookahead;
        let Some(&(role, _)) = trials.last() else {
            recent.extend(changes.map(|(fact, _)| fact));
            recent.drain(..recent.len().saturating_sub(RECENT));
            return;
        };
        let strategy = simulation.roles[role].0;
        let weights =
            self.weights.of(strategy, role, &self.machine, &self.root.position).unwrap_or_default();
        let gain = |(fact, is_true): (Fact, bool)| match weights.get(fact as usize) {
            _ if strategy == Strategy::Exploration => {
                if recent.contains(&fact) {
                    -1.0
                } else {
                    1.0
                }
            }
            Some(&weight) => {
                if is_true {
                    weight
                } else {
                    -weight
                }
            }
            None => 0.0,
        };
        *merit = changes.map(gain).sum();
        if simulation.phase == Phase::Trying {
            self.conclude(lane);
        }
    }

    /// Looks at a position beyond the lane's own.
    pub(super) fn judge(&mut self, lane: usize, depth: u32, has_ended: bool) {
        let simulation = &mut self.lanes[lane];
        let Some(&(role, _)) = simulation.lookahead.trials.last() else { return };
        let (goal, merit) = (f32::from(self.goals[role][lane]), &mut simulation.lookahead.merit);
        simulation.roles[role].1 += 1;
        if has_ended {
            *merit += 1000.0 * (goal - 50.0);
        } else if simulation.lookahead.wants_goal {
            *merit = goal;
        } else if simulation.roles[role].0 == Strategy::Mobility {
            let count = |role: usize| self.lists.of(lane, role).len() as f32 - 1.0;
            *merit += 2.0 * count(role) - (0..simulation.roles.len()).map(count).sum::<f32>();
            // Its own mobility shows only once it has a choice again.
            if count(role) == 0.0 && (depth as usize) < simulation.roles.len() {
                for legal in (0..simulation.roles.len()).map(|role| self.lists.of(lane, role)) {
                    self.machine.choose(lane, legal[self.rng.below(legal.len())]);
                }
                simulation.phase = Phase::Judging(depth + 1);
                self.orders.commit |= 1 << lane;
                return;
            }
        }
        self.orders.restore |= 1 << lane;
        self.conclude(lane);
        if has_ended && goal == 100.0 && depth == 1 {
            let lookahead = &mut self.lanes[lane].lookahead;
            lookahead.trials.retain(|trial| trial.0 != role);
            lookahead.best = None;
        }
    }

    /// Ends the current trial.
    fn conclude(&mut self, lane: usize) {
        let simulation = &mut self.lanes[lane];
        let Lookahead { trials, merit, best, wants_goal, .. } = &mut simulation.lookahead;
        let Some((role, tried)) = trials.pop() else { return };
        if best.is_none_or(|best| *merit > best) {
            (*best, simulation.roles[role].2) = (Some(*merit), tried);
        }
        if trials.last().is_none_or(|next| next.0 != role) {
            *best = None;
        }
        (*wants_goal, simulation.phase) = (false, Phase::Trying);
    }
}

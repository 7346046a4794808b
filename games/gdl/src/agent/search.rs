//! Simulations side by side, one in each lane of a machine.
//!
//! In a tick every lane takes one step: down the tree, on through its playout, or to a successor
//! that its strategy wants to see. A lane whose game is over starts again from the root.

use std::sync::Arc;

use bluffkit_core::Rng;
use bluffkit_search::portfolio::{Bandit, History, Portfolio, Strategy};

use super::plan::Plan;
use super::tree::{Outcome, Tree, Visit};
use super::weights::Weights;
use crate::Gdl;
use crate::machine::{Fact, Lanes, Lists, Machine, Move, each};
use crate::reasoner::Stage;

pub(super) struct Search<M> {
    pub(super) game: Gdl,
    pub(super) machine: M,
    pub(super) root: Arc<Stage>,
    pub(super) rng: Rng,
    pub(super) tree: Tree,
    pub(super) bandits: Vec<Bandit>,
    /// The best whole game so far, if the role plays alone.
    pub(super) plan: Option<Plan>,
    pub(super) lanes: Vec<Lane>,
    pub(super) lists: Lists,
    /// By role and lane, in a tick that has them.
    pub(super) goals: Vec<[u8; 64]>,
    /// By lane, in this tick.
    pub(super) changes: Vec<Vec<(Fact, bool)>>,
    pub(super) orders: Orders,
    pub(super) history: History,
    pub(super) weights: Weights,
    role: usize,
    thread: [usize; 2],
    keeps_moves: bool,
    keeps_samples: bool,
    root_key: u64,
    keys: [u64; 64],
    /// The ticks that lanes have spent waiting for goals, which can be dear to work out.
    waited: usize,
    result: Vec<u32>,
    surprises: Vec<f32>,
}

/// What is to be done in this tick, and in which lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct Orders {
    pub(super) commit: Lanes,
    /// Their changes are wanted.
    pub(super) watch: Lanes,
    pub(super) stash: Lanes,
    pub(super) restore: Lanes,
    keyed: Lanes,
    restart: Lanes,
}

/// One simulation.
#[derive(Clone, Default)]
pub(super) struct Lane {
    pub(super) phase: Phase,
    /// The steps from the root.
    pub(super) plies: u32,
    path: Vec<Visit>,
    /// By role: its strategy, the ticks that it has spent on looking ahead, and its next move.
    pub(super) roles: Vec<(Strategy, u32, Move)>,
    /// The roles that have a choice in this step, as bits.
    choosing: u32,
    /// Each choice: its role, the last choice of an earlier step, and its move.
    played: Vec<(usize, Move, Move)>,
    pub(super) lookahead: super::lookahead::Lookahead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Tree,
    /// It has just taken its last step in the tree.
    Leaf,
    Playout,
    /// It is to try a move, or to play the best if all are tried.
    Trying,
    /// It stands so many steps beyond its position, to judge a move.
    Judging(u32),
}

impl<M: Machine> Search<M> {
    pub(super) fn new(
        game: &Gdl,
        machine: M,
        portfolio: &Portfolio,
        role: usize,
        thread: [usize; 2],
        rng: Rng,
    ) -> Self {
        let (roles, has) =
            (game.reasoner.roles(), |strategy| portfolio.strategies.contains(&strategy));
        let mut search = Search {
            game: game.clone(),
            root: game.first.clone(),
            rng,
            tree: Tree::new(
                portfolio.memory / if roles == 1 { 2 } else { 1 },
                portfolio.exploration,
                roles == 1,
            ),
            bandits: (0..roles)
                .map(|_| Bandit::new(portfolio.strategies.iter().copied()))
                .collect(),
            plan: (roles == 1).then(Plan::default),
            lanes: vec![Lane::default(); machine.lanes().count_ones() as usize],
            lists: Lists::new(roles),
            goals: vec![[0; 64]; roles],
            changes: vec![Vec::new(); 64],
            orders: Orders::default(),
            history: History::default(),
            weights: Weights::default(),
            role,
            thread,
            keeps_moves: has(Strategy::History),
            keeps_samples: has(Strategy::Symbols) || has(Strategy::Score),
            root_key: 0,
            keys: [0; 64],
            waited: 0,
            result: Vec::new(),
            surprises: Vec::new(),
            machine,
        };
        search.move_root(game.first.clone());
        search
    }

    /// The tree's key for the root.
    pub(super) fn root_key(&self) -> u64 {
        node_key(self.root_key, self.root.steps)
    }

    pub(super) fn is_proved(&self) -> bool {
        self.tree.peek(self.root_key()).is_some_and(|(node, _)| node.proof.is_some())
    }

    pub(super) fn move_root(&mut self, root: Arc<Stage>) {
        self.lanes.iter().for_each(|lane| self.tree.abandon(&lane.path));
        (self.root_key, self.root) = (self.machine.key(&root.position), root);
        // A proof needs no more search, so its nodes would not be reached again in time to be kept.
        if !self.is_proved() {
            self.tree.age();
        }
        self.bandits.iter_mut().for_each(Bandit::fade);
        self.history.fade();
        self.weights.renew(&self.machine, &self.game.reasoner.sheet().symbols);
        (0..self.lanes.len()).for_each(|lane| self.begin(lane));
        self.machine.set(!0, &self.root.position);
    }

    /// The roles that have edges in a position, with how many.
    pub(super) fn choosers(
        counts: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = (usize, usize)> + Clone {
        let is_forced = counts.clone().all(|count| count == 1);
        counts.enumerate().filter(move |&(role, count)| count > 1 || (is_forced && role == 0))
    }

    pub(super) fn tick(&mut self) {
        let (mut looking, mut wanting) = (0, 0);
        for (index, lane) in self.lanes.iter().enumerate() {
            looking |= Lanes::from(lane.phase != Phase::Trying) << index;
            wanting |= Lanes::from(lane.lookahead.wants_goal) << index;
        }
        let mut ended = self.machine.look(looking, &mut self.lists);
        for lane in each(looking & !ended) {
            let Lane { plies, phase, .. } = self.lanes[lane];
            let is_cut = self.root.steps + plies >= self.game.most_steps
                && !matches!(phase, Phase::Judging(_));
            ended |= Lanes::from(is_cut || self.lists.is_stuck(lane)) << lane;
        }
        wanting |= ended;
        self.waited += wanting.count_ones() as usize;
        if wanting != 0
            && (self.waited >= self.machine.cost_of_goals() || wanting == self.machine.lanes())
        {
            self.machine.goals(wanting, &mut self.goals);
            (self.waited, wanting) = (0, 0);
        }

        self.orders = Orders::default();
        for lane in each(self.machine.lanes() & !wanting) {
            let has_ended = ended >> lane & 1 == 1;
            match self.lanes[lane].phase {
                Phase::Trying => self.try_next(lane),
                Phase::Judging(depth) => self.judge(lane, depth, has_ended),
                _ if has_ended => self.finish(lane, None),
                Phase::Tree => self.descend(lane),
                Phase::Leaf | Phase::Playout => self.play_out(lane),
            }
        }
        self.machine.stash(self.orders.stash, 0);
        self.machine.step();
        if self.orders.watch != 0 {
            self.machine.changes(self.orders.watch, &mut self.changes);
            each(self.orders.watch).for_each(|lane| self.note_changes(lane));
        }
        let Orders { commit, restore, keyed, restart, .. } = self.orders;
        self.machine.commit(commit, keyed, &mut self.keys);
        self.machine.stash(0, restore);
        if restart != 0 {
            self.machine.set(restart, &self.root.position);
        }
    }

    fn begin(&mut self, lane: usize) {
        let simulation = &mut self.lanes[lane];
        (simulation.phase, simulation.plies, self.keys[lane]) = (Phase::Tree, 0, self.root_key);
        simulation.path.clear();
        simulation.played.clear();
        simulation.lookahead.clear();
        simulation.roles.clear();
        simulation.roles.extend(self.bandits.iter_mut().map(|bandit| (bandit.pick(), 0, 0)));
        self.orders.restart |= 1 << lane;
    }

    fn descend(&mut self, lane: usize) {
        let (simulation, lists) = (&mut self.lanes[lane], &self.lists);
        let roles = simulation.roles.len();
        let choosers = || Self::choosers((0..roles).map(|role| lists.of(lane, role).len()));
        let (edges, several) =
            choosers().fold((0, 0), |(edges, roles), chooser| (edges + chooser.1, roles + 1));
        let decider = choosers().next().filter(|_| several == 1).map(|(role, _)| role as u8);
        let key = node_key(self.keys[lane], self.root.steps + simulation.plies);
        let Some((node, is_new)) = self.tree.open(key, edges, decider) else {
            return self.play_out(lane);
        };
        let (mut proof, mut edge) = (self.tree.node(node).proof, self.tree.node(node).edges.start);
        simulation
            .roles
            .iter_mut()
            .enumerate()
            .for_each(|(role, player)| player.2 = lists.of(lane, role)[0]);
        let is_open = proof.is_none();
        simulation.choosing = choosers().map(|(role, _)| 1 << role).sum();
        for (role, count) in choosers().filter(|_| is_open) {
            // With several trees, each searches a share of the root's moves, and each move is in half of them.
            let [tree, trees] = self.thread;
            let is_shared =
                simulation.plies == 0 && role == self.role && trees > 1 && count >= 2 * trees;
            let is_allowed =
                |index: usize| !is_shared || (index + tree) % trees < trees.div_ceil(2);
            let (first, bandit) = (Visit { node, edge, role }, &self.bandits[role]);
            let (visit, known) = self.tree.select(first, count, bandit, is_allowed, &mut self.rng);
            simulation.roles[role].2 = lists.of(lane, role)[(visit.edge - edge) as usize];
            simulation.path.push(visit);
            (proof, edge) = (known, edge + count as u32);
        }
        if proof.is_some() {
            return self.finish(lane, proof);
        }
        if is_new && edges > 1 {
            simulation.phase = Phase::Leaf;
        } else {
            self.orders.keyed |= 1 << lane;
        }
        self.play(lane);
    }

    #[inline]
    fn play_out(&mut self, lane: usize) {
        let simulation = &mut self.lanes[lane];
        simulation.choosing = 0;
        for (role, (strategy, _, chosen)) in simulation.roles.iter_mut().enumerate() {
            let legal = self.lists.of(lane, role);
            simulation.choosing |= u32::from(legal.len() > 1) << role;
            *chosen = match *strategy {
                _ if legal.len() == 1 => legal[0],
                strategy if !strategy.guides(&mut self.rng) => legal[self.rng.below(legal.len())],
                Strategy::History => {
                    let before = simulation.played.last().map_or(0, |last| last.2 as usize);
                    let numbers = legal.iter().map(|&choice| choice as usize);
                    legal[self.history.draw(before, numbers, &mut self.rng)]
                }
                _ => simulation.lookahead.offer(role, legal, &mut self.rng),
            };
        }
        simulation.phase = Phase::Playout;
        if simulation.lookahead.is_idle() { self.play(lane) } else { self.try_next(lane) }
    }

    /// Takes the step that the lane has chosen.
    #[inline]
    pub(super) fn play(&mut self, lane: usize) {
        let simulation = &mut self.lanes[lane];
        let before = simulation.played.last().map_or(0, |last| last.2);
        for (role, &(strategy, _, chosen)) in simulation.roles.iter().enumerate() {
            self.machine.choose(lane, chosen);
            self.orders.watch |= Lanes::from(strategy == Strategy::Exploration) << lane;
            // A forced move teaches nothing, but is part of a plan.
            if self.plan.is_some() || (self.keeps_moves && simulation.choosing >> role & 1 == 1) {
                simulation.played.push((role, before, chosen));
            }
        }
        simulation.plies += 1;
        self.orders.commit |= 1 << lane;
    }

    /// Ends a simulation, where its game ended or else with a result that was proved.
    fn finish(&mut self, lane: usize, known: Option<Outcome>) {
        let (simulation, goals) = (&self.lanes[lane], &mut self.result);
        goals.clear();
        match known {
            Some(outcome) => goals.extend(self.tree.goals(outcome)),
            None => goals.extend(self.goals.iter().map(|all| u32::from(all[lane]))),
        }
        let proof = known
            .or_else(|| (simulation.phase != Phase::Playout).then(|| self.tree.outcome(goals)));
        self.tree.back_up(&simulation.path, goals, proof);
        self.surprises.clear();
        for (role, &(strategy, extra, _)) in simulation.roles.iter().enumerate() {
            let (bandit, payoff) = (&mut self.bandits[role], goals[role] as f32 / 100.0);
            bandit.learn(strategy, payoff, simulation.plies, extra);
            self.surprises.push(bandit.surprise(payoff));
        }
        for &(role, before, chosen) in &simulation.played {
            self.history.learn(before as usize, chosen as usize, self.surprises[role]);
        }
        if known.is_none() {
            self.plan.iter_mut().for_each(|plan| {
                plan.offer(goals[0], simulation.played.iter().map(|played| played.2))
            });
            if self.keeps_samples && self.weights.wants_samples() {
                self.weights.add(
                    &mut self.machine,
                    &self.game.reasoner.sheet().symbols,
                    lane,
                    goals,
                );
            }
        }
        self.begin(lane);
    }
}

fn node_key(position: u64, steps: u32) -> u64 {
    position ^ u64::from(steps + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

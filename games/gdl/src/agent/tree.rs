//! Search statistics by position, with the results that have been proved.
//!
//! Roles that move at once each have their own edges, and choose apart. A node is keyed by its
//! position and step, so paths that meet share it. When the root moves, a node is kept if it is
//! reached again before the move after.

use std::ops::Range;

use bluffkit_core::Rng;
use bluffkit_search::portfolio::Bandit;
use nohash_hasher::IntMap;

use crate::rows::Rows;

/// Every role's goal, by a number in the tree's list.
pub(super) type Outcome = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) visits: u32,
    /// The simulations that have taken it and not ended. They count against exploring it, but not in its mean.
    pending: u32,
    pub(super) mean: f32,
    /// The best payoff, if the role plays alone.
    peak: f32,
    pub(super) proof: Option<Outcome>,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) edges: Range<u32>,
    pub(super) visits: u32,
    /// The role that decides alone there, unless several choose at once.
    decider: Option<u8>,
    pub(super) proof: Option<Outcome>,
}

/// That a role took an edge.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) node: u32,
    pub(super) edge: u32,
    pub(super) role: usize,
}

#[derive(Default)]
struct Generation {
    index: IntMap<u64, u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

pub(super) struct Tree {
    current: Generation,
    old: Generation,
    outcomes: Rows,
    /// The bytes that a generation may fill. There are two, and their vectors double as they grow.
    room: usize,
    exploration: f32,
    is_solitaire: bool,
}

impl Tree {
    pub(super) fn new(memory: usize, exploration: f32, is_solitaire: bool) -> Tree {
        let (current, old, outcomes) = Default::default();
        Tree { current, old, outcomes, room: memory / 4, exploration, is_solitaire }
    }

    pub(super) fn age(&mut self) {
        std::mem::swap(&mut self.current, &mut self.old);
        self.current.index.clear();
        self.current.nodes.clear();
        self.current.edges.clear();
    }

    /// A position's node and edges, from either generation.
    pub(super) fn peek(&self, key: u64) -> Option<(&Node, &[Edge])> {
        [&self.current, &self.old].into_iter().find_map(|generation| {
            let node = &generation.nodes[*generation.index.get(&key)? as usize];
            Some((node, &generation.edges[node.edges.start as usize..node.edges.end as usize]))
        })
    }

    /// A position's node, and whether it is new; or nothing if that needs more memory.
    pub(super) fn open(
        &mut self,
        key: u64,
        edges: usize,
        decider: Option<u8>,
    ) -> Option<(u32, bool)> {
        let Generation { index, nodes, edges: all } = &mut self.current;
        if let Some(&node) = index.get(&key) {
            return Some((node, false));
        }
        let used = all.len() * size_of::<Edge>() + nodes.len() * (size_of::<Node>() + 20);
        (used < self.room).then_some(())?;
        let range = all.len() as u32..(all.len() + edges) as u32;
        let kept = self.old.index.get(&key).map(|&index| &self.old.nodes[index as usize]);
        let kept = kept.filter(|node| node.edges.len() == edges);
        match kept {
            Some(node) => {
                all.extend(&self.old.edges[node.edges.start as usize..node.edges.end as usize])
            }
            None => all.resize(range.end as usize, Edge::default()),
        }
        let (visits, proof) = kept.map_or((0, None), |node| (node.visits, node.proof));
        index.insert(key, nodes.len() as u32);
        nodes.push(Node { edges: range, visits, decider, proof });
        Some((nodes.len() as u32 - 1, kept.is_none()))
    }

    pub(super) fn node(&self, node: u32) -> &Node {
        &self.current.nodes[node as usize]
    }

    pub(super) fn outcome(&mut self, goals: &[u32]) -> Outcome {
        self.outcomes.add(goals)
    }

    pub(super) fn goals(&self, outcome: Outcome) -> &[u32] {
        self.outcomes.get(outcome)
    }

    /// Chooses by UCB among a role's `count` edges from `first`, and returns the visit with the edge's proof.
    /// The role's usual payoff stands in for the mean of an edge whose first simulation has not ended.
    pub(super) fn select(
        &mut self,
        first: Visit,
        count: usize,
        bandit: &Bandit,
        is_allowed: impl Fn(usize) -> bool,
        rng: &mut Rng,
    ) -> (Visit, Option<Outcome>) {
        let visits = self.node(first.node).visits;
        // The constant is for payoffs that are 0 as often as 1. Alone, the spread says little of the best.
        let scale = if self.is_solitaire { 1.0 } else { 2.0 * bandit.spread() };
        let width = self.exploration * scale * libm::logf(visits as f32 + 2.0).sqrt();
        let edges = &mut self.current.edges[first.edge as usize..][..count];
        let (mut best, mut highest, start) = (0, f32::MIN, rng.below(count));
        for index in (start..count).chain(0..start).filter(|&index| is_allowed(index)) {
            let Edge { visits, pending, mean, peak, proof } = edges[index];
            let value = if self.is_solitaire { 0.5 * (mean + peak) } else { mean };
            let bound = match proof {
                // Alone, nothing is learnt by playing out what is known.
                Some(_) if self.is_solitaire => -1.0,
                Some(outcome) => self.outcomes.get(outcome)[first.role] as f32 / 100.0,
                None if visits + pending == 0 => {
                    best = index;
                    break;
                }
                None => {
                    (if visits == 0 { bandit.usual() } else { value })
                        + width / ((visits + pending) as f32).sqrt()
                }
            };
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        edges[best].pending += 1;
        (Visit { edge: first.edge + best as u32, ..first }, edges[best].proof)
    }

    /// Notes a simulation's goals. `proof` is set if they follow from its last visit alone.
    pub(super) fn back_up(&mut self, path: &[Visit], goals: &[u32], mut proof: Option<Outcome>) {
        let Generation { nodes, edges, .. } = &mut self.current;
        for &Visit { node, edge, role } in path.iter().rev() {
            let (node, taken, payoff) =
                (&mut nodes[node as usize], &mut edges[edge as usize], goals[role] as f32 / 100.0);
            (node.visits, taken.visits, taken.pending) = (
                node.visits.saturating_add(1),
                taken.visits.saturating_add(1).min(1 << 30),
                taken.pending - 1,
            );
            taken.mean += (payoff - taken.mean) / taken.visits as f32;
            taken.peak = taken.peak.max(payoff);
            proof = proof.filter(|_| node.decider.is_some());
            let Some(outcome) = proof else { continue };
            taken.proof = proof;
            let goal = |outcome: Outcome| self.outcomes.get(outcome)[role];
            let all = edges[node.edges.start as usize..node.edges.end as usize].iter();
            let best = all.map(|edge| edge.proof).try_fold(outcome, |best, proved| {
                Some(std::cmp::max_by_key(proved?, best, |&proved| goal(proved)))
            });
            node.proof = node.proof.or(proof.filter(|_| goal(outcome) == 100)).or(best);
            proof = node.proof;
        }
    }

    /// Takes back the visits of a simulation that will not end.
    pub(super) fn abandon(&mut self, path: &[Visit]) {
        path.iter().for_each(|visit| self.current.edges[visit.edge as usize].pending -= 1);
    }
}

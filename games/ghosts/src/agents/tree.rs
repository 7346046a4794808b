//! Monte Carlo tree search over one seat's views, guided by the network.
//!
//! Each simulation draws the enemy's colours from the belief. The searcher chooses by PUCT, knowing
//! only its view. The enemy is not searched for: it draws its moves from the network's policy for
//! its own view, so it never sees the searcher's colours, and a bluff is worth what it should be.
//! The one exception is a win that it can force whatever those colours are, which it always takes.
//! The solver looks for both sides' forced wins, harder at positions that are visited more.

use std::ops::Range;
use std::sync::Arc;

use bluffkit_core::Rng;
use bluffkit_learn::network::{Network, Scores, softmax};
use nohash_hasher::IntMap;

use super::encoding::Encoder;
use super::odds::{Odds, on_exits};
use crate::ghost::Ghost;
use crate::moves::Step;
use crate::solver::{Position, Solver};
use crate::{Ghosts, Nature, Percept, Setup, View};

/// PUCT's constant, for values from -1 to 1.
const EXPLORATION: f32 = 1.2;
/// The share of the enemy's moves that are taken to be random, since it is not the network.
const SURPRISE: f32 = 0.08;
/// The network is sure of itself from playing its league, so in a search its logits count this much.
pub(super) const SOFTNESS: f32 = 0.5;
/// What a result is worth one turn earlier, as in training.
const DISCOUNT: f32 = 0.997;

/// One move at one node.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) step: Step,
    pub(super) prior: f32,
    pub(super) visits: u32,
    /// The mean result for the searcher, from -1 to 1.
    pub(super) value: f32,
}

/// A view with its seat to move: the searcher's, or the enemy's under one colouring.
#[derive(Clone)]
struct Node {
    edges: Range<u32>,
    visits: u32,
    /// The mean result of the simulations through it, and the network's own estimate.
    value: f32,
    /// Whether the seat can force a win.
    is_won: bool,
}

#[derive(Default)]
struct Generation {
    nodes: IntMap<u64, Node>,
    edges: Vec<Edge>,
}

pub(super) struct Tree {
    game: Ghosts,
    network: Arc<Network>,
    pub(super) solver: Solver,
    /// A node is copied forward when it is next reached, and dropped if a move passes without that.
    current: Generation,
    old: Generation,
    edge_limit: usize,
    /// The belief after each set of disclosures that this move's search has met.
    beliefs: IntMap<u64, Odds>,
    encoder: Encoder,
    scores: Scores,
    path: Vec<(u64, u32)>,
}

fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl Tree {
    /// A tree that takes about this many bytes at most.
    pub(super) fn new(game: Ghosts, network: Arc<Network>, bytes: usize) -> Tree {
        let solver = (bytes / 8).min(1 << 20);
        Tree {
            game,
            network,
            solver: Solver::new(solver),
            current: Generation::default(),
            old: Generation::default(),
            // Two generations, vectors that double as they grow, and the index.
            edge_limit: (bytes - solver) / (6 * size_of::<Edge>()),
            beliefs: IntMap::default(),
            encoder: Encoder::default(),
            scores: Scores::default(),
            path: Vec::new(),
        }
    }

    /// Starts on a new move.
    pub(super) fn age(&mut self) {
        std::mem::swap(&mut self.current, &mut self.old);
        self.current.nodes.clear();
        self.current.edges.clear();
        self.beliefs.clear();
    }

    /// The network's value of a view, and the logit of each step.
    pub(super) fn judge(&mut self, view: &View, odds: &Odds) -> (f32, &[Step], &mut [f32]) {
        self.encoder.encode(view, odds, self.game.max_plies);
        let value = self.network.judge(&self.encoder.encoding, &mut self.scores);
        (value.clamp(-1.0, 1.0), &self.encoder.steps, self.scores.logits())
    }

    /// The most moves that a seat has left before the draw, if it is to move.
    pub(super) fn moves_left(&self, view: &View) -> u8 {
        self.game.max_plies.saturating_sub(view.plies).div_ceil(2).min(255) as u8
    }

    /// Plays a step from the root and on from there, and returns the result for the searcher.
    pub(super) fn simulate(
        &mut self,
        root: &View,
        odds: &Odds,
        mut step: Step,
        rng: &mut Rng,
    ) -> f32 {
        let (mut view, world, mut stayed) = (root.clone(), odds.sample(rng), 0);
        self.path.clear();
        let mut result = loop {
            if let Some(result) = self.advance(&mut view, step, world) {
                break result;
            }
            stayed |= on_exits(&view);
            let theirs = view.turned(world);
            let (_, node, _) = self.open(&theirs, 0, |_| Odds::ignorant(&theirs));
            if node.is_won {
                self.release(&node);
                break -1.0;
            }
            let edges = &self.current.edges[node.edges.start as usize..node.edges.end as usize];
            let reply = edges[rng.weighted(edges.iter().map(|edge| edge.prior.into()))].step;
            self.release(&node);
            if let Some(result) = self.advance(&mut view, reply, world) {
                break result;
            }

            let (key, node, is_new) =
                self.open(&view, stayed, |tree| tree.belief(&view, odds, stayed));
            if node.is_won || is_new {
                self.release(&node);
                break if node.is_won { 1.0 } else { node.value };
            }
            let index = self.select(&node);
            self.path.push((key, index));
            step = self.current.edges[index as usize].step;
        };
        for &(key, index) in self.path.iter().rev() {
            result *= DISCOUNT;
            let edge = &mut self.current.edges[index as usize];
            edge.visits += 1;
            edge.value += (result - edge.value) / edge.visits as f32;
            if let Some(node) = self.current.nodes.get_mut(&key) {
                node.value += (result - node.value) / node.visits as f32;
            }
        }
        DISCOUNT * result
    }

    /// Makes a step in a world, and returns the searcher's result if that ends the game.
    fn advance(&self, view: &mut View, Step { from, to }: Step, world: Setup) -> Option<f32> {
        let our_nature = || view.nature(view.seat, view.ghost_on(to, view.seat)?);
        let captured =
            view.ghost_on(to, view.enemy()).map(|ghost| world.nature(ghost)).or_else(our_nature);
        view.observe(Percept::Stepped { from, to, captured }, self.game.max_plies);
        let winner = view.outcome?.winner();
        Some(winner.map_or(0.0, |winner| if winner == view.seat { 1.0 } else { -1.0 }))
    }

    fn belief(&mut self, view: &View, root: &Odds, stayed: u8) -> Odds {
        let seen = |ghost| view.nature(view.enemy(), ghost).map_or(0, |n: Nature| 1 + n as u64);
        let key = Ghost::all().fold(stayed.into(), |key: u64, ghost| 4 * key + seen(ghost));
        let settled = || {
            let mut odds = root.clone();
            odds.settle(view, stayed);
            odds
        };
        self.beliefs.entry(mix(0, key)).or_insert_with(settled).clone()
    }

    /// Visits a view's node, and returns its key, a copy of it, and whether it is new. A full tree
    /// does not keep a new node, whose edges must then be released.
    fn open(
        &mut self,
        view: &View,
        stayed: u8,
        odds: impl FnOnce(&mut Tree) -> Odds,
    ) -> (u64, Node, bool) {
        let key = view.words().into_iter().fold(mix(0, stayed.into()), mix);
        let (mut node, is_new) = match self.current.nodes.get(&key) {
            Some(node) => (node.clone(), false),
            None => self.create(key, view, odds),
        };
        node.visits += 1;
        if !node.is_won && node.visits.is_power_of_two() && node.visits.ilog2() % 2 == 0 {
            let moves = (3 + node.visits.ilog2() as u8 / 2).min(self.moves_left(view));
            let work = 20 + 2 * u64::from(node.visits.min(1024));
            node.is_won =
                matches!(self.solver.shortest(&Position::of(view), moves, work), Ok(Some(_)));
        }
        let is_kept = node.edges.end as usize <= self.edge_limit;
        if is_kept {
            self.current.nodes.insert(key, node.clone());
        }
        (key, node, is_new || !is_kept)
    }

    fn release(&mut self, node: &Node) {
        if node.edges.end as usize > self.edge_limit {
            self.current.edges.truncate(node.edges.start as usize);
        }
    }

    fn create(
        &mut self,
        key: u64,
        view: &View,
        odds: impl FnOnce(&mut Tree) -> Odds,
    ) -> (Node, bool) {
        let start = self.current.edges.len() as u32;
        if let Some(old) = self.old.nodes.get(&key) {
            let kept = &self.old.edges[old.edges.start as usize..old.edges.end as usize];
            self.current.edges.extend_from_slice(kept);
            return (Node { edges: start..self.current.edges.len() as u32, ..old.clone() }, false);
        } else if view.escape().is_some() {
            return (Node { edges: start..start, visits: 0, value: 1.0, is_won: true }, true);
        }
        let odds = odds(self);
        let (value, _, priors) = self.judge(view, &odds);
        priors.iter_mut().for_each(|logit| *logit *= SOFTNESS);
        softmax(priors);
        let even = SURPRISE / priors.len() as f32;
        let edge = |(&step, prior): (&Step, &mut f32)| Edge {
            step,
            prior: (1.0 - SURPRISE) * *prior + even,
            visits: 0,
            value: 0.0,
        };
        self.current.edges.extend(self.encoder.steps.iter().zip(self.scores.logits()).map(edge));
        (
            Node { edges: start..self.current.edges.len() as u32, visits: 0, value, is_won: false },
            true,
        )
    }

    fn select(&self, node: &Node) -> u32 {
        let edges = &self.current.edges[node.edges.start as usize..node.edges.end as usize];
        node.edges.start + puct(edges, node.visits, node.value, EXPLORATION) as u32
    }
}

/// The edge with the highest bound. One that is untried is taken to be worth `usual`.
pub(super) fn puct(edges: &[Edge], visits: u32, usual: f32, exploration: f32) -> usize {
    let (scale, mut best) = (exploration * (visits as f32).sqrt(), (f32::MIN, 0));
    for (index, edge) in edges.iter().enumerate() {
        let value = if edge.visits == 0 { usual } else { edge.value };
        let bound = value + scale * edge.prior / (1 + edge.visits) as f32;
        best = if bound > best.0 { (bound, index) } else { best };
    }
    best.1
}

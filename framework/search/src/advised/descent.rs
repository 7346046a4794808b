//! The tree search of a game that hides nothing: PUCT, with the adviser's values at the leaves.

use bluffkit_core::game::InfoKey;
use bluffkit_core::playing::Candidate;
use bluffkit_core::{Action, Mover, Rng, Seat};
use nohash_hasher::IntMap;

use super::Adviser;
use super::situation::{Simulator, Situation};
use crate::tree::Tree;

/// PUCT's constant, in units of the game's usual payoff.
const EXPLORATION: f32 = 2.0;
/// A policy that is trained to play is too sure of itself to search by. So its priors are square
/// roots, and this share of them is spread evenly.
const EVEN_SHARE: f32 = 0.1;
/// A situation is kept once the choice that leads to it has been made so many times.
const OFTEN: u32 = 1;

pub(super) struct Descent<A: Adviser> {
    tree: Tree,
    /// Situations that are often passed through, by a hash of the steps from the root. With them a
    /// simulation runs the rules only for its last few steps.
    kept: IntMap<u64, Situation<A::Memory>>,
    most_kept: usize,
    edges: Vec<u32>,
    path: Vec<(u32, Seat)>,
    payoffs: Vec<f32>,
}

impl<A: Adviser> Descent<A> {
    pub(super) fn new(tree_bytes: usize, most_kept: usize) -> Self {
        let (kept, edges, path, payoffs) = Default::default();
        Descent { tree: Tree::new(tree_bytes), kept, most_kept, edges, path, payoffs }
    }

    /// Says that a move has been made, so that what is no longer reached can be dropped.
    pub(super) fn move_on(&mut self) {
        self.tree.age();
        self.kept.clear();
    }

    pub(super) fn candidates(&self, root: InfoKey) -> Vec<Candidate> {
        let tried = self.tree.edges_of(root.0).iter().filter(|edge| edge.visits > 0);
        // The prior settles a tie.
        Vec::from_iter(tried.map(|edge| Candidate {
            action: edge.action,
            support: f64::from(edge.visits) + f64::from(edge.prior),
            value: edge.value.into(),
        }))
    }

    pub(super) fn simulate(
        &mut self,
        simulator: &mut Simulator<A>,
        root: &Situation<A::Memory>,
        own: Seat,
        rng: &mut Rng,
    ) {
        self.path.clear();
        self.payoffs.clear();
        self.payoffs.resize(root.keys.len(), 0.5);
        let (mut kept, mut place, mut fresh) =
            (std::mem::take(&mut self.kept), InfoKey::default(), None);
        kept.entry(place.0).or_insert_with(|| root.clone());
        for _ in 0..simulator.settings.longest {
            let Some(situation) = fresh.as_mut().or_else(|| kept.get_mut(&place.0)) else { break };
            let Some((step, visits)) = self.next_step(simulator, situation, own, rng) else {
                break;
            };
            let next = place.after(&step.1.0.to_le_bytes());
            if kept.contains_key(&next.0) {
                (place, fresh) = (next, None);
                continue;
            }
            let mut situation = fresh.take().unwrap_or_else(|| kept[&place.0].clone());
            simulator.apply(&mut situation, step, None);
            match visits >= OFTEN && kept.len() < self.most_kept {
                true => drop(kept.insert(next.0, situation)),
                false => fresh = Some(situation),
            }
            place = next;
        }
        self.kept = kept;
        for &(index, seat) in &self.path {
            let edge = self.tree.edge_mut(index);
            edge.visits = edge.visits.saturating_add(1);
            edge.value += (self.payoffs[seat.index()] - edge.value) / edge.visits as f32;
        }
    }

    /// The step to take, and how often the last choice on the way to it has been made. At a leaf there is
    /// none, and the payoffs are set.
    fn next_step(
        &mut self,
        simulator: &mut Simulator<A>,
        situation: &mut Situation<A::Memory>,
        own: Seat,
        rng: &mut Rng,
    ) -> Option<((Mover, Action), u32)> {
        let turn = situation.world.turn();
        let Some(by) = Some(own.into()).filter(|&own| turn.awaits(own)).or(turn.mover()) else {
            let payoffs = (0..).map(Seat).zip(&mut self.payoffs);
            payoffs.for_each(|(seat, payoff)| *payoff = situation.world.payoff(seat));
            return None;
        };
        let Some(seat) = by.seat().filter(|&seat| simulator.has_choice(situation, seat)) else {
            let visits = self.path.last().map_or(0, |&(index, _)| self.tree.edge_mut(index).visits);
            return Some(((by, situation.world.random_action(by, rng)), visits));
        };
        let fits =
            self.tree.open(situation.keys[seat.index()].0, &simulator.actions, &mut self.edges);
        if !fits || self.tree.edge_mut(self.edges[0]).prior == 0.0 {
            simulator.advise(situation, seat);
            self.payoffs.clone_from(&simulator.advice.payoffs);
            self.payoffs.rotate_right(seat.index());
            if fits {
                self.expand(&simulator.advice.chances, self.payoffs[seat.index()]);
            }
            return None;
        }
        let chosen = self.select(EXPLORATION * simulator.settings.scale);
        self.path.push((chosen, seat));
        let edge = self.tree.edge_mut(chosen);
        Some(((by, edge.action), edge.visits))
    }

    /// Until it is tried, an action is taken to be worth what its position is.
    fn expand(&mut self, chances: &[f32], payoff: f32) {
        let total: f32 = chances.iter().map(|chance| chance.sqrt()).sum();
        for (&index, chance) in self.edges.iter().zip(chances) {
            let edge = self.tree.edge_mut(index);
            edge.prior =
                (1.0 - EVEN_SHARE) * chance.sqrt() / total + EVEN_SHARE / chances.len() as f32;
            edge.value = payoff;
        }
    }

    fn select(&mut self, exploration: f32) -> u32 {
        let visits: f32 =
            self.edges.iter().map(|&index| self.tree.edge_mut(index).visits as f32).sum();
        let (reach, mut best) = (exploration * (1.0 + visits).sqrt(), (self.edges[0], f32::MIN));
        for &index in &self.edges {
            let edge = self.tree.edge_mut(index);
            let bound = edge.value + reach * edge.prior / (1.0 + edge.visits as f32);
            best = if bound > best.1 { (index, bound) } else { best };
        }
        best.0
    }
}

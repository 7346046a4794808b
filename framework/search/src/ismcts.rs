//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! Each simulation deals a world, descends by UCB, and finishes with a random playout. A node is
//! keyed by the acting seat's [`InfoKey`], so no seat in the search can act on a move that
//! it was not told of. Another seat's real percepts are unknown, so its key starts from the one
//! that it has in the [`Deal`], and then takes in what it is told in the simulation.

use bluffkit_core::game::{Capability, InfoKey};
use bluffkit_core::playing::{Candidate, Usage};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Seed, WireError};
use nohash_hasher::IntMap;

use crate::guide::Guide;
use crate::playouts::Playouts;
use crate::portfolio::Portfolio;
use crate::tree::Tree;
use crate::{Deal, Dealer};

/// How an [`Ismcts`] searches.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// UCB's constant, for payoffs from 0 to 1.
    pub exploration: f32,
    /// The most that is added at random to each of UCB's bounds. With none, two seats that cannot see
    /// each other's moves can fall into step, and then one seems to predict the other.
    pub jitter: f32,
    /// The most memory that the tree may take, in bytes. A full tree stops growing.
    pub memory: usize,
    /// Whether a simulation ends in a batch of playouts, where the game has those.
    pub batches: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { exploration: 0.7, jitter: 0.02, memory: 256 << 20, batches: false }
    }
}

/// A search for one seat, which keeps its tree from move to move.
pub struct Ismcts {
    seat: Seat,
    settings: Settings,
    dealer: Dealer,
    rng: Rng,
    tree: Tree,
    /// For each seat, the hash of its percepts up to the root.
    root: Vec<InfoKey>,
    /// For each place where this seat might act next, the other seats' hashes on the way there.
    /// Taking them over is what keeps those seats' nodes when the root moves.
    next_roots: IntMap<u64, Vec<InfoKey>>,
    /// Whether a deal says nothing of the others' secrets, so that only their actions show them.
    keys_by_actions: bool,
    root_has_moved: bool,
    /// Whether any world was found for this move, once one has been asked for.
    has_dealt: Option<bool>,
    playouts: Option<Box<dyn Playouts>>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    told: Vec<InfoKey>,
    actions: Vec<Action>,
    edges: Vec<u32>,
    path: Vec<(u32, Seat)>,
    taken: Vec<(Seat, Action)>,
    payoffs: Vec<f32>,
}

impl Ismcts {
    /// A search that has been told nothing yet.
    pub fn new(game: &Ruleset, seat: Seat, settings: Settings, seed: Seed) -> Ismcts {
        Ismcts {
            seat,
            settings,
            dealer: Dealer::new(game, seat),
            rng: seed.rng(),
            tree: Tree::new(settings.memory),
            root: game.info().all_seats().map(InfoKey::start).collect(),
            keys_by_actions: game.info().has_secrets
                && game.can(Capability::Sample)
                && !game.can(Capability::Knowledge)
                && !game.can(Capability::Labels),
            next_roots: IntMap::default(),
            root_has_moved: false,
            has_dealt: None,
            playouts: None,
            scratch: Scratch::default(),
        }
    }

    /// A search whose playouts follow those of a portfolio's strategies that suit any game.
    pub fn guided(game: &Ruleset, seat: Seat, portfolio: &Portfolio, seed: Seed) -> Ismcts {
        let Portfolio { exploration, memory, .. } = *portfolio;
        let settings = Settings { exploration, memory, ..Settings::default() };
        let playouts = Some(Box::new(Guide::new(portfolio, game.seats())) as _);
        Ismcts { playouts, ..Ismcts::new(game, seat, settings, seed) }
    }

    /// The use of each strategy for this move, if it is guided.
    pub fn strategies(&self) -> Vec<Usage> {
        let playouts = self.playouts.as_ref().filter(|_| !self.root_has_moved);
        playouts.map_or_else(Vec::new, |playouts| playouts.usage(self.seat))
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.dealer.observe(percept)?;
        // Every hash moves on, so that no old node can be mistaken for the new position's.
        self.root.iter_mut().for_each(|key| *key = key.after(percept));
        (self.root_has_moved, self.has_dealt) = (true, None);
        Ok(())
    }

    /// Replaces what is believed about another seat.
    pub fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.dealer.believe(subject, belief);
    }

    /// The actions open to the seat.
    pub fn legal(&mut self) -> &[Action] {
        self.dealer.view().legal(&mut self.scratch.actions);
        &self.scratch.actions
    }

    /// Runs this many simulations, on the seat's turn.
    pub fn simulate(&mut self, count: u64) {
        if std::mem::take(&mut self.root_has_moved) {
            if let Some(root) = self.next_roots.remove(&self.root[self.seat.index()].0) {
                self.root = root;
            }
            self.next_roots.clear();
            self.tree.age();
            self.playouts.iter_mut().for_each(|playouts| playouts.fade());
        }
        for _ in 0..count {
            self.simulate_once();
        }
    }

    /// Whether every simulation for this move has failed to find an exact world.
    pub fn is_blind(&self) -> bool {
        self.has_dealt == Some(false)
    }

    /// The root's actions that have been tried, with their visits and mean payoffs.
    pub fn candidates(&self) -> Vec<Candidate> {
        let tried =
            self.tree.edges_of(self.root[self.seat.index()].0).iter().filter(|e| e.visits > 0);
        tried
            .map(|e| Candidate {
                action: e.action,
                support: e.visits.into(),
                value: e.value.into(),
            })
            .collect()
    }

    /// The most visited legal action, or any legal one if none was tried.
    pub fn best(&mut self) -> Option<Action> {
        let (candidates, legal) = (self.candidates(), self.legal());
        let best = candidates
            .into_iter()
            .filter(|candidate| legal.contains(&candidate.action))
            .max_by(|a, b| a.support.total_cmp(&b.support).then(a.value.total_cmp(&b.value)));
        best.map(|candidate| candidate.action).or_else(|| self.rng.pick(&self.scratch.actions))
    }

    fn simulate_once(&mut self) {
        /// The most successors of the root that are remembered.
        const NEXT_ROOTS: usize = 4096;
        let Scratch { told, actions, edges, path, taken, payoffs } = &mut self.scratch;
        let deal = self.dealer.deal_or_nearest(&mut self.rng);
        self.has_dealt =
            Some(self.has_dealt == Some(true) || deal.as_ref().is_some_and(|deal| deal.is_exact));
        let Some(Deal { world, keys: dealt, .. }) = deal else { return };
        told.clone_from(&self.root);
        path.clear();

        let mut own_turns = 0;
        loop {
            // Of seats that act at once this one goes first, so the root is its own choice.
            let turn = world.turn();
            let us = Some(self.seat.into()).filter(|&us| turn.awaits(us));
            let Some(by) = us.or(turn.mover()) else { break };
            let (action, is_new) = match by {
                Mover::Chance => (world.random_action(by, &mut self.rng), false),
                Mover::Seat(seat) => {
                    world.actions(by, actions);
                    let mut key = told[seat.index()];
                    if seat != self.seat {
                        key.0 ^= dealt[seat.index()].0;
                        for action in actions.iter().filter(|_| self.keys_by_actions) {
                            key = key.after(&action.0.to_le_bytes());
                        }
                    }
                    own_turns += u32::from(seat == self.seat);
                    if seat == self.seat && own_turns == 2 && self.next_roots.len() < NEXT_ROOTS {
                        self.next_roots.entry(key.0).or_insert_with(|| told.clone());
                    }
                    if !self.tree.open(key.0, actions, edges) {
                        break;
                    }
                    let index = select(&mut self.tree, edges, self.settings, &mut self.rng);
                    path.push((index, seat));
                    let edge = self.tree.edge_mut(index);
                    (edge.action, edge.visits == 0)
                }
            };
            if is_new {
                world.advance(by, action);
                break;
            }
            world.apply(by, action, &mut |seat, percept| {
                told[seat.index()] = told[seat.index()].after(percept);
            });
        }

        payoffs.resize(told.len(), 0.0);
        if self.settings.batches {
            world.playouts(&mut self.rng, payoffs);
        } else {
            match &mut self.playouts {
                None => _ = world.playout(&mut self.rng),
                Some(playouts) => {
                    taken.clear();
                    taken.extend(
                        path.iter().map(|&(at, seat)| (seat, self.tree.edge_mut(at).action)),
                    );
                    playouts.play(world, taken, &mut self.rng);
                }
            }
            (0..)
                .map(Seat)
                .zip(&mut *payoffs)
                .for_each(|(seat, payoff)| *payoff = world.payoff(seat));
        }
        for &(index, seat) in path.iter() {
            let edge = self.tree.edge_mut(index);
            edge.visits = edge.visits.saturating_add(1);
            edge.value += (payoffs[seat.index()] - edge.value) / edge.visits as f32;
        }
    }
}

/// An untried edge at random, or else the one with the highest upper confidence bound.
fn select(tree: &mut Tree, edges: &[u32], settings: Settings, rng: &mut Rng) -> u32 {
    let (mut best, mut best_bound) = (edges[0], f32::MIN);
    let (mut offers, mut log_offers) = (0, 0.0);
    let first = rng.below(edges.len());
    for &index in edges[first..].iter().chain(&edges[..first]) {
        let edge = tree.edge_mut(index);
        edge.offers = edge.offers.saturating_add(1);
        if edge.offers != offers {
            (offers, log_offers) = (edge.offers, libm::logf(edge.offers as f32));
        }
        let bound = match edge.visits {
            0 => f32::MAX,
            visits => edge.value + settings.exploration * (log_offers / visits as f32).sqrt(),
        };
        let noise = if settings.jitter > 0.0 { settings.jitter * rng.unit() as f32 } else { 0.0 };
        let bound = bound + noise;
        if bound > best_bound {
            (best, best_bound) = (index, bound);
        }
    }
    best
}

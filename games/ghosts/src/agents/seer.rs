//! The agent `seer`, and `reflex`, which is the same with no search.
//!
//! It sets up uniformly at random, takes any forced win, and otherwise draws a step with
//! probability proportional to
//!
//! ```text
//! exp(logit + cover × evenness + value / temperature)
//! ```
//!
//! `logit` is the network's, softened, `value` is the search's, and `evenness` is how far the step
//! offsets what its earlier ones gave away. So it bluffs where that is cheap.
//!
//! It reads the game in hand by supposing that the enemy shields its good ghosts, and a profiler's
//! evidence adds to that.

use std::sync::Arc;

use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Rng, Seat, Wire};
use bluffkit_learn::network::{Network, softmax};

use super::habit_balance::HabitBalance;
use super::odds::Odds;
use super::reasons;
use super::state::AgentState;
use super::tree::{Edge, SOFTNESS, Tree, puct};
use crate::moves::{Move, Step};
use crate::solver::Position;
use crate::{Ghosts, Percept, Setup};

/// PUCT's constant at the root, which needs a value for every likely step and not only the best.
const EXPLORATION: f32 = 3.0;
/// The longest forced win that is looked for, in the seat's own moves.
const SOLVED_MOVES: u8 = 9;
/// The solver has a turn at the root after every so many simulations, with this much work.
const SOLVER_TURNS: (u32, u64) = (64, 48);
/// A step's value counts for half after this many simulations.
const DOUBT: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) cover: f32,
    pub(super) temperature: f64,
    pub(super) inference: f32,
    pub(super) memory: usize,
    pub(super) searches: bool,
}

/// The thinking about one move.
struct Root {
    odds: Odds,
    value: f32,
    logits: Vec<f32>,
    edges: Vec<Edge>,
    simulations: u32,
    /// A move that forces a win, and in how many of the seat's moves.
    win: Option<(Move, u8)>,
    is_solved: bool,
}

pub(super) struct Seer {
    state: AgentState,
    style: Style,
    tree: Tree,
    balance: HabitBalance,
    root: Option<Root>,
}

impl Seer {
    pub(super) fn new(
        game: Ghosts,
        state: AgentState,
        network: Arc<Network>,
        style: Style,
    ) -> Seer {
        Seer {
            tree: Tree::new(game, network, style.memory),
            state,
            style,
            balance: HabitBalance::default(),
            root: None,
        }
    }

    /// The root, unless it is not the seat's turn to move a ghost.
    fn root(&mut self) -> Option<(&mut Root, &mut Tree, &mut AgentState)> {
        let Seer { state, style, tree, balance, root } = self;
        state.view.must_move().then(|| {
            (root.get_or_insert_with(|| Root::new(state, tree, balance, style)), tree, state)
        })
    }
}

impl Root {
    fn new(state: &AgentState, tree: &mut Tree, balance: &HabitBalance, style: &Style) -> Root {
        tree.age();
        let odds = state.odds();
        let (value, steps, logits) = tree.judge(&state.view, &odds);
        let (steps, mut logits) = (steps.to_vec(), logits.to_vec());
        for (logit, &step) in logits.iter_mut().zip(&steps) {
            *logit *= if style.searches { SOFTNESS } else { 1.0 };
            *logit += style.cover * balance.worth(&state.view, step);
        }
        // Flattened, so that a step which the network overlooks is still tried.
        let mut priors: Vec<f32> = logits.iter().map(|logit| logit / 2.0).collect();
        softmax(&mut priors);
        let edge = |(step, prior)| Edge { step, prior, visits: 0, value };
        let edges = steps.into_iter().zip(priors).map(edge).collect();
        let win = state.view.escape().map(|escape| (escape, 1));
        Root { odds, value, logits, edges, simulations: 0, win, is_solved: false }
    }

    fn simulate(&mut self, tree: &mut Tree, AgentState { view, rng, .. }: &mut AgentState) {
        if !self.is_solved && self.simulations % SOLVER_TURNS.0 == SOLVER_TURNS.0 / 2 {
            let (position, most) = (Position::of(view), SOLVED_MOVES.min(tree.moves_left(view)));
            let found = tree.solver.shortest(&position, most, SOLVER_TURNS.1);
            self.is_solved = found.is_ok();
            self.win = found.ok().flatten().and_then(|moves| {
                Some((tree.solver.first_step(&position, moves)?.seen_by(view.seat).into(), moves))
            });
        }
        let untried = self.edges.iter().position(|edge| edge.visits == 0);
        let index =
            untried.unwrap_or_else(|| puct(&self.edges, self.simulations, self.value, EXPLORATION));
        let edge = &mut self.edges[index];
        let result = tree.simulate(view, &self.odds, edge.step, rng);
        (self.simulations, edge.visits) = (self.simulations + 1, edge.visits + 1);
        edge.value += (result - edge.value) / edge.visits as f32;
    }

    fn draw(&self, candidates: &[Candidate], temperature: f64, rng: &mut Rng) -> Move {
        let worth = |(edge, logit): (&Edge, &f32)| {
            let action = Move::from(edge.step).into();
            let gain = candidates.iter().find(|c| c.action == action).map_or(0.0, |c| {
                (c.value - f64::from(payoff(self.value))) * c.support / (c.support + DOUBT)
            });
            logit + (gain / temperature) as f32
        };
        let mut shares: Vec<f32> = self.edges.iter().zip(&self.logits).map(worth).collect();
        softmax(&mut shares);
        self.edges[rng.weighted(shares.iter().map(|&share| share.into()))].step.into()
    }
}

fn payoff(value: f32) -> f32 {
    value.midpoint(1.0)
}

impl Agent for Seer {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.root = None;
        if let Percept::Stepped { from, to, .. } = Percept::decode(percept)? {
            if self.state.view.must_move() {
                self.balance.add(&self.state.view, Step { from, to });
            } else {
                self.state.infer(Step { from, to }, self.style.inference);
            }
        }
        self.state.observe(percept)
    }

    fn believe(&mut self, _: Seat, belief: &Belief) {
        self.state.believe(belief);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        let searches = self.style.searches;
        let Some((root, tree, state)) = self.root().filter(|_| searches) else {
            return Progress::Done;
        };
        for _ in 0..nodes {
            if root.win.is_none() {
                root.simulate(tree, state);
            }
        }
        if root.win.is_some() { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.choose(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        let Some(root) = &self.root else { return Vec::new() };
        if let Some((play, _)) = root.win {
            return vec![Candidate { action: play.into(), support: 1.0, value: 1.0 }];
        }
        let candidate = |edge: &Edge| Candidate {
            action: Move::from(edge.step).into(),
            support: edge.visits.into(),
            value: payoff(edge.value).into(),
        };
        root.edges.iter().filter(|edge| edge.visits > 0).map(candidate).collect()
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        if self.state.view.must_set_up() {
            return Ok(Move::Setup(Setup::any(&mut self.state.rng)).into());
        }
        let temperature = self.style.temperature;
        let (root, _, state) = self.root().ok_or(AgentError::NoAction)?;
        Ok(root
            .win
            .map_or_else(|| root.draw(pooled, temperature, &mut state.rng), |(play, _)| play)
            .into())
    }

    fn explain(&self, action: Action) -> Option<String> {
        let (play, root) = (Move::of(action)?, self.root.as_ref());
        let win = root.and_then(|root| root.win).filter(|&(winning, _)| winning == play);
        Some(reasons::of(&self.state.view, &self.state.odds(), play, win.map(|(_, moves)| moves)))
    }
}

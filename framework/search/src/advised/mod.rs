//! Search that a policy guides, and that keeps the policy's bluffs.
//!
//! It invents whole histories that fit what its seat was told, and weighs each by how likely the policy
//! makes the other seats' choices in it. Every simulated seat knows just what it would have been told.
//!
//! Where anything is hidden, every world has the searcher's true secrets, so a simulated seat that
//! learnt from the search would come to know them. There all seats follow the policy, and the search
//! only takes one step from it at the root, as in Sokota and others' update-equivalent search. Where
//! nothing is hidden, every seat chooses in the tree.

mod descent;
mod situation;
mod step;
mod worlds;

use bluffkit_core::game::Perspective;
use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress};
use bluffkit_core::{Action, Agent, Rng, Ruleset, Seat, Seed, WireError};

use self::descent::Descent;
use self::situation::Simulator;
use self::step::Step;
use self::worlds::Worlds;

/// Training keeps trying every action, however bad. In play an action's odds lose what stands for that: this
/// share of the odds that it would have at random.
const TRIALS: f64 = 0.04;

fn without_trials(
    weights: impl ExactSizeIterator<Item = f64> + Clone,
) -> impl Iterator<Item = f64> + Clone {
    let trials = TRIALS * weights.clone().sum::<f64>() / weights.len() as f64;
    weights.map(move |weight| (weight - trials).max(0.0))
}

/// A policy and a value for any seat, from that seat's percepts.
pub trait Adviser: Send + Sync {
    /// What it keeps of one seat's percepts.
    type Memory: Clone + Send + Sync;

    /// That of a seat that has been told nothing.
    fn memory(&self, seat: Seat) -> Self::Memory;
    /// Adds the seat's next percept.
    fn observe(&mut self, memory: &mut Self::Memory, percept: &[u8]) -> Result<(), WireError>;
    /// How many rounds have ended, after each of which nothing earlier was secret.
    fn rounds(&self, memory: &Self::Memory) -> u32;
    /// Replaces `advice` with what it makes of the seat's turn.
    fn advise(&mut self, memory: &Self::Memory, actions: &[Action], advice: &mut Advice);
}

/// What an [`Adviser`] makes of one turn.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The probability of each action.
    pub chances: Vec<f32>,
    /// The payoff that the seat can expect. Where nothing is hidden, the others' follow, round the table.
    pub payoffs: Vec<f32>,
}

/// What the search has to know of its game and its adviser.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Whether every seat is told of every step.
    pub is_open: bool,
    /// The payoff for which the policy would be e times as likely to take an action.
    pub temperature: f32,
    /// The usual difference between what a choice leads to and what was expected of it, as a payoff.
    pub spread: f32,
    /// About how many games the policy has learnt from.
    pub games: f64,
    /// The usual distance of a payoff from a half.
    pub scale: f32,
    /// The steps after which a simulation is given up as a draw.
    pub longest: u32,
    /// About the most bytes that it may take.
    pub memory: usize,
}

/// An agent that searches on advice. A node of its budget is one invented world or one simulation,
/// and with none it plays by the advice alone.
pub struct Advised<A: Adviser> {
    seat: Seat,
    view: Box<dyn Perspective>,
    memory: A::Memory,
    simulator: Simulator<A>,
    worlds: Worlds<A>,
    descent: Descent<A>,
    /// The thinking about this move, once there is any.
    step: Option<Step>,
    rng: Rng,
}

impl<A: Adviser> Advised<A> {
    /// An agent that has been told nothing yet.
    pub fn new(game: &Ruleset, seat: Seat, adviser: A, settings: Settings, seed: Seed) -> Self {
        /// About what a situation takes for each seat.
        const SEAT_BYTES: usize = 6000;
        let most_situations = (settings.memory / 2 / SEAT_BYTES / game.seats()).max(8);
        Advised {
            seat,
            view: game.view(seat),
            memory: adviser.memory(seat),
            simulator: Simulator::new(adviser, settings),
            worlds: Worlds::new(game, seat, most_situations),
            descent: Descent::new(settings.memory / 2, most_situations),
            step: None,
            rng: seed.rng(),
        }
    }

    fn step(&mut self) -> &mut Step {
        self.step.get_or_insert_with(|| {
            let (mut legal, mut advice) = (Vec::new(), Advice::default());
            self.view.legal(&mut legal);
            if !legal.is_empty() {
                self.simulator.adviser.advise(&self.memory, &legal, &mut advice);
            }
            Step::new(&legal, &advice, &self.simulator.settings)
        })
    }

    fn spend_node(&mut self) {
        let Advised { seat, memory, simulator, worlds, descent, rng, .. } = self;
        let Some(step) = &mut self.step else { return };
        if !step.is_in_round() && worlds.wants_another(simulator.settings.is_open) {
            return worlds.add(simulator, memory, rng);
        } else if simulator.settings.is_open {
            return descent.simulate(simulator, worlds.take_turn(0), *seat, rng);
        }
        let (action, round, luck) = step.next_trial(rng);
        let payoff = simulator.roll_out(worlds.take_turn(round).clone(), *seat, action, luck);
        step.note(payoff, worlds.effective_size(), worlds.reach() * simulator.settings.games);
    }

    /// What the tree has found, where there is one.
    fn visits(&self) -> Option<Vec<Candidate>> {
        let root = self.worlds.root_key().filter(|_| self.simulator.settings.is_open)?;
        Some(self.descent.candidates(root)).filter(|found| !found.is_empty())
    }
}

impl<A: Adviser> Agent for Advised<A> {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let adviser = &mut self.simulator.adviser;
        let rounds = adviser.rounds(&self.memory);
        self.view.observe(percept)?;
        adviser.observe(&mut self.memory, percept)?;
        self.worlds.observe(percept, adviser.rounds(&self.memory) > rounds);
        if self.step.take().is_some() {
            self.descent.move_on();
        }
        Ok(())
    }

    fn think(&mut self, nodes: u64) -> Progress {
        for _ in 0..nodes {
            if self.step().is_settled() {
                break;
            }
            self.spend_node();
        }
        if self.step().is_settled() { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.policy()?.sample(&mut self.rng))
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.step();
        self.policy_from(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.visits().or_else(|| self.step.as_ref().map(Step::candidates)).unwrap_or_default()
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        Ok(self.policy_from(pooled)?.sample(&mut self.rng))
    }

    fn is_blind(&self) -> bool {
        self.worlds.is_blind()
    }
}

impl<A: Adviser> Advised<A> {
    /// With nothing to hide, there is no reason to mix.
    fn policy_from(&self, candidates: &[Candidate]) -> Result<Policy, AgentError> {
        if self.visits().is_some() {
            return bluffkit_core::playing::most_supported(candidates).map(Policy::certain);
        }
        let supports = candidates.iter().map(|candidate| candidate.support);
        let actions = candidates.iter().map(|candidate| candidate.action);
        let shares = actions.zip(without_trials(supports));
        Policy::from_weights(shares).ok_or(AgentError::NoAction)
    }
}

//! The computer players' trait.

use super::Policy;
use crate::profiling::{Belief, BeliefError};
use crate::{Action, Seat, WireError};

/// Chooses the actions of one seat in one game, knowing only that seat's percepts.
///
/// The caller owns the clock and the threads. It calls [`Agent::think`] as often as it has time
/// for, and then [`Agent::best`]; how the nodes are split between calls must not change the result.
pub trait Agent: Send + Sync {
    /// Adds the seat's next percept.
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError>;

    /// Replaces what its profiler believes about another seat's hidden objects. An agent that
    /// infers for itself multiplies its own odds by these, so that a weak profile costs it nothing,
    /// having first discounted its own by [`Belief::moves_weighed`].
    /// While the profiler has no opinion at all, the agent is treated as if it had no profiler.
    fn believe(&mut self, _subject: Seat, _belief: &Belief) {}

    /// Thinks on for about this many nodes. It is called only on the seat's turn.
    fn think(&mut self, _nodes: u64) -> Progress {
        Progress::Done
    }

    /// Thinks ahead for about this many nodes, on anyone's turn. Few callers have time for it.
    fn ponder(&mut self, _nodes: u64) -> Progress {
        Progress::Done
    }

    /// The action to play now. It may be called without any thinking.
    fn best(&mut self) -> Result<Action, AgentError>;

    /// The probabilities with which [`Agent::best`] would now play each action. By default it is
    /// that one action, so an agent that draws lots should say what its odds are.
    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.best().map(Policy::certain)
    }

    /// The actions that it has weighed, so that the thinking of several threads can be pooled.
    fn candidates(&self) -> Vec<Candidate> {
        Vec::new()
    }

    /// Called in place of [`Agent::best`] with the pooled candidates of several threads.
    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        most_supported(pooled)
    }

    /// How it has shared this move's simulations between ways of playing them, if it has several.
    fn strategies(&self) -> Vec<Usage> {
        Vec::new()
    }

    /// Says that the game is over, and gives the seat's payoff.
    fn finish(&mut self, _payoff: f32) {}

    /// Whether it has tried to think about this move and found no world that fits what it knows.
    fn is_blind(&self) -> bool {
        false
    }

    /// Why an action that it has just weighed is good, as said to a person in its seat.
    fn explain(&self, _action: Action) -> Option<String> {
        None
    }
}

/// The action with the most support.
pub fn most_supported(candidates: &[Candidate]) -> Result<Action, AgentError> {
    let best = candidates.iter().max_by(|a, b| a.support.total_cmp(&b.support));
    best.map(|candidate| candidate.action).ok_or(AgentError::NoAction)
}

/// Whether more thinking could help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It could.
    More,
    /// The choice is made.
    Done,
}

/// An action that an agent has weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The action.
    pub action: Action,
    /// The support for it, such as its visits.
    pub support: f64,
    /// The payoff expected from it.
    pub value: f64,
}

/// The simulations that an agent has played by one strategy.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Usage {
    /// The strategy's name.
    pub strategy: String,
    /// How many there were.
    pub simulations: u64,
    /// The steps of all of them.
    pub plies: u64,
    /// The sum of the agent's payoffs in them.
    pub payoff: f64,
}

impl Usage {
    /// Adds this to the entry for its strategy.
    pub fn add_to(self, all: &mut Vec<Usage>) {
        let Some(sum) = all.iter_mut().find(|usage| usage.strategy == self.strategy) else {
            return all.push(self);
        };
        sum.simulations += self.simulations;
        sum.plies += self.plies;
        sum.payoff += self.payoff;
    }
}

/// Why an agent cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AgentError {
    /// It was fed a percept of another game.
    #[error(transparent)]
    Percept(#[from] WireError),
    /// Its profiler failed.
    #[error(transparent)]
    Belief(#[from] BeliefError),
    /// It was asked to act when it could not.
    #[error("it has no legal action")]
    NoAction,
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

//! What each kind of part is made from.

use std::sync::Arc;

use super::Ruleset;
use crate::playing::AgentPlan;
use crate::profiling::Schema;
use crate::{Seat, Seed};

/// What an extractor is made from.
#[non_exhaustive]
pub struct ExtractorSetup {
    /// The game.
    pub game: Ruleset,
    /// The seat whose percepts it will be fed.
    pub observer: Seat,
    /// The seat whose hidden objects it describes.
    pub subject: Seat,
}

/// What a profiler is made from.
#[non_exhaustive]
pub struct ProfilerSetup {
    /// The shape of the evidence that it will read.
    pub schema: Arc<Schema>,
    /// What its [`pool`](crate::Profiler::pool) made of this game's players, if the game ships that.
    pub prior: Option<Arc<[u8]>>,
}

/// What an agent is made from. There is no way from here to the referee.
#[non_exhaustive]
pub struct AgentSetup {
    /// The game.
    pub game: Ruleset,
    /// The seat that it plays.
    pub seat: Seat,
    /// The source of all its randomness.
    pub seed: Seed,
    /// How many games it has played against these opponents before.
    pub met: u64,
    /// Its payoff in those of them that are known, oldest first. With three seats or more it is 1, 0.5 or 0,
    /// as its side did better than the mean of the table, as well, or worse.
    pub results: Arc<[f32]>,
    /// Which copy it is, of so many that think side by side.
    pub thread: [usize; 2],
    /// The agent that it plays through, if it is [wrapping](super::AgentPart::wrapping) one.
    pub inner: Option<Arc<AgentPlan>>,
}

impl ExtractorSetup {
    /// The setup for one seat to watch another.
    pub fn new(game: Ruleset, observer: Seat, subject: Seat) -> ExtractorSetup {
        ExtractorSetup { game, observer, subject }
    }
}

impl ProfilerSetup {
    /// The setup for evidence of this shape.
    pub fn new(schema: Arc<Schema>, prior: Option<Arc<[u8]>>) -> ProfilerSetup {
        ProfilerSetup { schema, prior }
    }
}

impl AgentSetup {
    /// The setup for an agent that has met no one.
    pub fn new(game: Ruleset, seat: Seat, seed: Seed) -> AgentSetup {
        AgentSetup {
            game,
            seat,
            seed,
            met: 0,
            results: Arc::default(),
            thread: [0, 1],
            inner: None,
        }
    }
}

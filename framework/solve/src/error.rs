//! Why a game cannot be solved or measured.

use bluffkit_core::PartError;
use bluffkit_core::playing::AgentError;

use crate::Size;

/// Why a game cannot be solved or measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The work would not fit in the memory allowed.
    #[error("the game is too large for {} MB of memory: it has {size}", limit >> 20)]
    TooLarge {
        /// How large it seems to be.
        size: Size,
        /// The limit, in bytes.
        limit: usize,
    },
    /// Some game goes on for ever, or nearly.
    #[error(
        "a game can go on for more than {} steps; give the rules a limit",
        crate::walk::DEEPEST
    )]
    Endless,
    /// The rules break a promise on which solving rests.
    #[error("{0}")]
    Rules(String),
    /// The method does not apply to the game.
    #[error("{0}")]
    Unfit(&'static str),
    /// The agent that is being measured failed.
    #[error("the agent failed: {cause}. It was asked after: {history}")]
    Agent {
        /// How.
        cause: AgentError,
        /// The steps that lead there.
        history: String,
    },
    /// It could not be seated.
    #[error(transparent)]
    Part(#[from] PartError),
    /// The time ran out before the agent had been asked about everything.
    #[error("the time ran out after {:.0}% of the least that the agent must be asked", 100.0 * .0)]
    OutOfTime(f64),
    /// A checkpoint cannot be resumed.
    #[error("{0}")]
    Checkpoint(String),
    /// The host asked for the work to stop, and there was nothing to keep yet.
    #[error("it was stopped")]
    Stopped,
}

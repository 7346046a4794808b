//! Why an experiment stopped.

use bluffkit_core::playing::MatchError;
use bluffkit_core::profiling::{BeliefError, ProfileError};
use bluffkit_core::records::RecordError;
use bluffkit_core::{PartError, Seat, WireError};

/// Why a match or an evaluation could not be finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A part could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
    /// A record could not be replayed.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A profiler failed.
    #[error(transparent)]
    Belief(#[from] BeliefError),
    /// A profile could not be copied.
    #[error(transparent)]
    Profile(#[from] ProfileError),
    /// A profiler could not read what it had saved.
    #[error(transparent)]
    Saved(#[from] WireError),
    /// An agent failed, or chose an illegal action.
    #[error("agent `{agent}` failed: {cause}")]
    Agent {
        /// Its name.
        agent: String,
        /// What happened.
        cause: String,
    },
    /// Its [`Workers`](crate::Workers) were stopped.
    #[error("it was stopped")]
    Stopped,
    /// The experiment cannot be run as asked.
    #[error("{0}")]
    Design(String),
}

impl LabError {
    /// The failure of a match, given the name of the agent in each seat.
    pub(crate) fn of_match(error: MatchError, name: impl Fn(Seat) -> String) -> LabError {
        match error {
            MatchError::Part(error) => error.into(),
            MatchError::Record(error) => error.into(),
            MatchError::Seat { seat, cause } => LabError::Agent { agent: name(seat), cause },
            MatchError::Stopped => LabError::Stopped,
            other => LabError::Design(other.to_string()),
        }
    }
}

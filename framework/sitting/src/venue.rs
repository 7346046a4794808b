//! What a host provides for people to play.

use std::sync::Arc;

use bluffkit_core::playing::{AgentError, Host, Refusal};
use bluffkit_core::profiling::{BeliefError, Episode, Method};
use bluffkit_core::records::{RecordError, Shelf, ShelfError};
use bluffkit_core::{PartError, Registry, Seed, WireError};
use bluffkit_link::LinkError;
use bluffkit_table::TableError;

/// The parts, the shelf and the machine. It is cheap to clone.
#[derive(Clone)]
pub struct Venue {
    pub(crate) registry: Arc<Registry>,
    pub(crate) shelf: Arc<dyn Shelf>,
    pub(crate) host: Arc<dyn Host>,
    pub(crate) entropy: fn() -> Result<[u8; 16], String>,
    pub(crate) date: fn() -> i64,
}

/// Why a game could not be begun, played on or gone over.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the error that it holds")]
pub enum SittingError {
    #[error(transparent)]
    Part(#[from] PartError),
    #[error(transparent)]
    Shelf(#[from] ShelfError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Agent(#[from] AgentError),
    #[error(transparent)]
    Belief(#[from] BeliefError),
    #[error(transparent)]
    Percept(#[from] WireError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("{0}")]
    Other(String),
}

impl From<&str> for SittingError {
    fn from(cause: &str) -> SittingError {
        SittingError::Other(cause.into())
    }
}

impl Venue {
    /// `entropy` gives bytes that no one can guess, and `date` the seconds since 1970.
    pub fn new(
        registry: impl Into<Arc<Registry>>,
        shelf: Arc<dyn Shelf>,
        host: Arc<dyn Host>,
        entropy: fn() -> Result<[u8; 16], String>,
        date: fn() -> i64,
    ) -> Venue {
        Venue { registry: registry.into(), shelf, host, entropy, date }
    }

    /// The same parts and machine, with another shelf.
    pub fn with_shelf(&self, shelf: Arc<dyn Shelf>) -> Venue {
        Venue { shelf, ..self.clone() }
    }

    /// Bytes that no one can guess.
    pub(crate) fn random(&self) -> Result<[u8; 16], SittingError> {
        (self.entropy)().map_err(SittingError::Other)
    }

    /// A seed that no one can guess.
    pub fn any_seed(&self) -> Result<Seed, SittingError> {
        Ok(Seed(u128::from_le_bytes(self.random()?) as u64))
    }

    /// Where it keeps games.
    pub fn shelf(&self) -> &dyn Shelf {
        &*self.shelf
    }
}

/// A player's games at these places, as `method` sees them. Any that do not replay are left out.
pub(crate) fn episodes<'a>(
    shelf: &'a dyn Shelf,
    registry: &'a Registry,
    method: &'a Method,
    player: &'a str,
    places: &'a [u64],
) -> impl Iterator<Item = Episode> + 'a {
    let read = move |&place: &u64| -> Option<Vec<Episode>> {
        let record = shelf.record(place).ok()?;
        let game = record.header.ruleset(registry).ok()?;
        record.seats_of(player).map(|seat| method.episode(&game, &record, seat).ok()).collect()
    };
    places.iter().filter_map(read).flatten()
}

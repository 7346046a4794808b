//! What a host provides for people to play.

use std::sync::Arc;

use bluffkit_core::playing::{AgentError, AgentPlan, Host, Refusal};
use bluffkit_core::profiling::{BeliefError, Episode, Method, Profile};
use bluffkit_core::records::{RecordError, Storage, StorageError};
use bluffkit_core::{PartError, Registry, Seed, WireError};
use bluffkit_link::LinkError;
use bluffkit_table::TableError;

/// The parts, the storage and the machine. It is cheap to clone.
#[derive(Clone)]
pub struct Services {
    pub(crate) registry: Arc<Registry>,
    pub(crate) storage: Arc<dyn Storage>,
    pub(crate) host: Arc<dyn Host>,
    pub(crate) entropy: fn() -> Result<[u8; 16], String>,
    pub(crate) date: fn() -> i64,
}

/// Why a game could not be begun, played on or gone over.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the error that it holds")]
pub enum SessionError {
    #[error(transparent)]
    Part(#[from] PartError),
    #[error(transparent)]
    Storage(#[from] StorageError),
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

impl From<&str> for SessionError {
    fn from(cause: &str) -> SessionError {
        SessionError::Other(cause.into())
    }
}

impl Services {
    /// `entropy` gives bytes that no one can guess, and `date` the seconds since 1970.
    pub fn new(
        registry: impl Into<Arc<Registry>>,
        storage: Arc<dyn Storage>,
        host: Arc<dyn Host>,
        entropy: fn() -> Result<[u8; 16], String>,
        date: fn() -> i64,
    ) -> Services {
        Services { registry: registry.into(), storage, host, entropy, date }
    }

    /// The same parts and machine, with other storage.
    pub fn with_storage(&self, storage: Arc<dyn Storage>) -> Services {
        Services { storage, ..self.clone() }
    }

    /// Bytes that no one can guess.
    pub(crate) fn random(&self) -> Result<[u8; 16], SessionError> {
        (self.entropy)().map_err(SessionError::Other)
    }

    /// A seed that no one can guess.
    pub fn any_seed(&self) -> Result<Seed, SessionError> {
        Ok(Seed(u128::from_le_bytes(self.random()?) as u64))
    }

    /// What an agent knows of a player, if it reads its opponents.
    pub(crate) fn profile(
        &self,
        agent: &AgentPlan,
        player: &str,
    ) -> Result<Option<Profile>, SessionError> {
        let profile = |method| self.storage.profile(&self.registry, method, player);
        Ok(agent.method().map(profile).transpose()?)
    }

    /// Its parts.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Where it keeps games.
    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }
}

/// A player's games at these places, as `method` sees them. Any that do not replay are left out.
pub(crate) fn episodes<'a>(
    storage: &'a dyn Storage,
    registry: &'a Registry,
    method: &'a Method,
    player: &'a str,
    places: &'a [u64],
) -> impl Iterator<Item = Episode> + 'a {
    let read = move |&place: &u64| -> Option<Vec<Episode>> {
        let record = storage.record(place).ok()?;
        let game = record.header.ruleset(registry).ok()?;
        record.seats_of(player).map(|seat| method.episode(&game, &record, seat).ok()).collect()
    };
    places.iter().filter_map(read).flatten()
}

//! The store as a [`Storage`].

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bluffkit_core::Registry;
use bluffkit_core::profiling::{Method, Profile};
use bluffkit_core::records::{GameLock, Record, RecordId, Storage, StorageError, Unfinished};

use crate::profiles::update_profile;
use crate::{Added, Credential, Filter, Lease, Store, StoreError};

/// A store that threads take turns at.
#[derive(Clone)]
pub struct SharedStore {
    store: Arc<Mutex<Store>>,
    visitor: Option<(Credential, String)>,
}

struct StoreLock(SharedStore, Lease);

impl SharedStore {
    /// Shares a store.
    pub fn new(store: Store) -> SharedStore {
        SharedStore { store: Arc::new(Mutex::new(store)), visitor: None }
    }

    /// The same store, which takes new games only for as long as a credential stands for this name.
    pub fn for_visitor(&self, credential: Credential, name: &str) -> SharedStore {
        SharedStore { store: self.store.clone(), visitor: Some((credential, name.into())) }
    }

    /// The store itself. Each change to it is a transaction, so a panic leaves it sound.
    pub fn lock(&self) -> MutexGuard<'_, Store> {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.visitor.clone_from(&self.visitor);
        store
    }
}

impl From<StoreError> for StorageError {
    fn from(error: StoreError) -> StorageError {
        match error {
            StoreError::Busy => StorageError::Busy,
            StoreError::Gone => StorageError::Gone,
            other => StorageError::Other(other.to_string()),
        }
    }
}

impl Storage for SharedStore {
    fn places(&self, player: &str, game: Option<&str>) -> Result<Vec<u64>, StorageError> {
        match self.lock().places(Filter { game, player: Some(player) }) {
            Err(StoreError::NoPlayer { .. }) => Ok(Vec::new()),
            other => Ok(other?),
        }
    }

    fn record(&self, place: u64) -> Result<Record, StorageError> {
        Ok(self.lock().record(place)?)
    }

    fn add(&self, records: &[Record]) -> Result<usize, StorageError> {
        Ok(self.lock().add(records)?.iter().filter(|added| matches!(added, Added::New(_))).count())
    }

    fn replace(&self, record: &Record) -> Result<(), StorageError> {
        Ok(self.lock().replace(record)?)
    }

    fn profile(
        &self,
        registry: &Registry,
        method: &Method,
        player: &str,
    ) -> Result<Profile, StorageError> {
        Ok(update_profile(|| self.lock(), registry, method, player)?)
    }

    fn unfinished(
        &self,
        player: &str,
    ) -> Result<Vec<Result<Unfinished, StorageError>>, StorageError> {
        Ok(self.lock().unfinished(player)?.into_iter().map(|so_far| Ok(so_far?)).collect())
    }

    fn rename(&self, old: &str, new: &str) -> Result<(), StorageError> {
        let store = self.lock();
        store.check_visitor()?;
        // Someone who has not played yet is not in the store.
        store.id_of(old)?;
        Ok(store.rename(old, new)?)
    }

    fn begin(&self, new: &Unfinished) -> Result<Box<dyn GameLock>, StorageError> {
        let lease = self.lock().begin(new.game_name(), new)?;
        Ok(Box::new(StoreLock(self.clone(), lease)))
    }

    fn resume(&self, id: &RecordId) -> Result<(Box<dyn GameLock>, Unfinished), StorageError> {
        let (lease, so_far) = self.lock().resume(id)?;
        Ok((Box::new(StoreLock(self.clone(), lease)), so_far))
    }
}

impl GameLock for StoreLock {
    fn save(&mut self, so_far: &Unfinished) -> Result<(), StorageError> {
        Ok(self.0.lock().save(&self.1, so_far)?)
    }

    fn finish(&mut self, record: &Record) -> Result<u64, StorageError> {
        Ok(self.0.lock().finish(&self.1, record)?)
    }

    fn discard(self: Box<Self>) -> Result<(), StorageError> {
        let StoreLock(store, lease) = *self;
        Ok(store.lock().discard(lease)?)
    }
}

//! A [`Storage`] on a key-value store, such as a browser has.
//!
//! | key | content, in postcard |
//! |---|---|
//! | `format` | the version of this layout |
//! | `index` | each finished game's id, name and players, in order |
//! | `game/PLACE` | a record |
//! | `annotations/PLACE` | its annotations, if it has any; the first of these makes the format 2 |
//! | `unfinished` | the games in progress, oldest first |
//! | `profile/FORMAT/GAME/PLAYER` | how many games it has learnt, and the profile |

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use bluffkit_core::profiling::{Method, Profile};
use bluffkit_core::records::{GameLock, Record, RecordId, Storage, StorageError, Unfinished};
use bluffkit_core::{Registry, Wire};

use crate::services::episodes;

/// The newest layout. A store with no annotations stays at version 1, which an older app can open.
const FORMAT: u32 = 2;

type Result<T> = std::result::Result<T, StorageError>;
type Index = Vec<(RecordId, String, Vec<String>)>;

/// Bytes by name. The host makes all the changes of one request last, or none.
pub trait KeyValueStore: Send + Sync + 'static {
    /// What a slot holds, if anything.
    fn get(&self, name: &str) -> Option<Vec<u8>>;

    /// Fills a slot.
    fn put(&self, name: &str, bytes: &[u8]);
}

/// A store in memory.
impl KeyValueStore for Mutex<BTreeMap<String, Vec<u8>>> {
    fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        self.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), bytes.into());
    }
}

/// Storage for one program at a time.
#[derive(Clone)]
pub struct BrowserStorage(Arc<dyn KeyValueStore>);

struct BrowserLock(BrowserStorage, RecordId);

fn other(error: impl ToString) -> StorageError {
    StorageError::Other(error.to_string())
}

fn profile_key(game: &str, player: &str) -> String {
    format!("profile/{}/{game}/{player}", Profile::FORMAT)
}

impl BrowserStorage {
    /// Opens a key-value store, unless a newer program has written to it.
    pub fn open(store: impl KeyValueStore) -> Result<BrowserStorage> {
        let storage = BrowserStorage(Arc::new(store));
        match storage.read("format")? {
            None => storage.0.put("format", &1u32.to_wire()),
            Some(1..=FORMAT) => {}
            Some(newer) => {
                return Err(other(format!(
                    "the stored games have format {newer}, which is newer than this app's {FORMAT}; update it"
                )));
            }
        }
        Ok(storage)
    }

    fn read<T: Wire>(&self, name: &str) -> Result<Option<T>> {
        let read = self.0.get(name).map(|bytes| T::decode(&bytes)).transpose();
        read.map_err(|error| other(format!("the stored `{name}` is damaged: {error}")))
    }

    fn index(&self) -> Result<Index> {
        Ok(self.read("index")?.unwrap_or_default())
    }

    fn all_unfinished(&self) -> Result<Vec<Unfinished>> {
        Ok(self.read("unfinished")?.unwrap_or_default())
    }

    fn replace_unfinished(&self, id: &RecordId, with: Option<&Unfinished>) -> Result<()> {
        let mut games = self.all_unfinished()?;
        games.retain(|old| old.id() != id);
        games.extend(with.cloned());
        self.0.put("unfinished", &games.to_wire());
        Ok(())
    }
}

impl Storage for BrowserStorage {
    fn places(&self, player: &str, game: Option<&str>) -> Result<Vec<u64>> {
        let is_wanted = |name: &str, players: &[String]| {
            game.is_none_or(|game| game == name) && players.iter().any(|listed| listed == player)
        };
        let wanted =
            (1..).zip(self.index()?).filter(|(_, (_, name, players))| is_wanted(name, players));
        Ok(wanted.map(|(place, _)| place).collect())
    }

    fn record(&self, place: u64) -> Result<Record> {
        let record: Option<Record> = self.read(&format!("game/{place}"))?;
        let mut record =
            record.ok_or_else(|| other(format!("there is no finished game {place}")))?;
        record.annotations = self.read(&format!("annotations/{place}"))?.unwrap_or_default();
        Ok(record)
    }

    fn add(&self, records: &[Record]) -> Result<usize> {
        let mut index = self.index()?;
        let before = index.len();
        for record in records {
            let header = &record.header;
            if index.iter().all(|(id, ..)| *id != header.id) {
                let names = header.players.iter().map(|player| player.name.clone());
                index.push((header.id.clone(), header.game_name().into(), names.collect()));
                let mut placed = record.clone();
                placed.order = index.len() as u64;
                self.0.put(&format!("game/{}", placed.order), &placed.to_wire());
                if !placed.annotations.is_empty() {
                    let key = format!("annotations/{}", placed.order);
                    self.0.put(&key, &placed.annotations.to_wire());
                    self.0.put("format", &FORMAT.to_wire());
                }
            }
        }
        self.0.put("index", &index.to_wire());
        // A game that was finished elsewhere is no longer in progress here.
        let is_finished =
            |so_far: &&Unfinished| index[before..].iter().any(|(id, ..)| id == so_far.id());
        for so_far in self.all_unfinished().unwrap_or_default().iter().filter(is_finished) {
            self.replace_unfinished(so_far.id(), None)?;
        }
        Ok(index.len() - before)
    }

    fn profile(&self, registry: &Registry, method: &Method, player: &str) -> Result<Profile> {
        let places = self.places(player, Some(method.game().id()))?;
        let key = profile_key(method.game().id(), player);
        let saved = self.read::<(usize, Vec<u8>)>(&key).ok().flatten();
        let saved = saved.and_then(|(games, bytes)| {
            Some((places.get(games..)?, Profile::load(method, &bytes).ok()?))
        });
        let (new, mut profile) = saved
            .map_or_else(|| method.profile().map(|new| (&places[..], new)), Ok)
            .map_err(other)?;
        // A few at a time, since a profile holds on to its latest games while it learns them.
        for some in new.chunks(4) {
            profile.learn_all(episodes(self, registry, method, player, some)).map_err(other)?;
        }
        if !new.is_empty() {
            self.0.put(&key, &(places.len(), profile.save()).to_wire());
        }
        Ok(profile)
    }

    fn unfinished(&self, player: &str) -> Result<Vec<Result<Unfinished>>> {
        let is_theirs =
            |so_far: &Unfinished| so_far.players().iter().any(|seated| seated.name == player);
        Ok(self.all_unfinished()?.into_iter().rev().filter(is_theirs).map(Ok).collect())
    }

    fn contents(&self) -> Result<(Vec<u64>, Vec<Unfinished>)> {
        Ok(((1..=self.index()?.len() as u64).collect(), self.all_unfinished()?))
    }

    fn rename(&self, old: &str, new: &str) -> Result<()> {
        if !self.places(new, None)?.is_empty() || !self.unfinished(new)?.is_empty() {
            return Err(other(format!("someone here is called {new} already")));
        }
        let rename = |name: &mut String| {
            if name == old {
                *name = new.into();
            }
        };
        // Everything is read before anything is written, so that a damaged game changes nothing.
        let records = self.places(old, None)?.into_iter().map(|place| self.record(place));
        let records = records.collect::<Result<Vec<_>>>()?;
        let (mut index, mut unfinished) = (self.index()?, self.all_unfinished()?);
        for mut record in records {
            record.header.players.iter_mut().for_each(|player| rename(&mut player.name));
            self.0.put(&format!("game/{}", record.order), &record.to_wire());
            // A profile that cannot be read is made again, so neither name keeps an old one.
            for name in [old, new] {
                self.0.put(&profile_key(record.header.game_name(), name), &[]);
            }
        }
        index.iter_mut().flat_map(|(_, _, names)| names).for_each(rename);
        let players = unfinished.iter_mut().flat_map(Unfinished::players_mut);
        players.for_each(|player| rename(&mut player.name));
        self.0.put("index", &index.to_wire());
        self.0.put("unfinished", &unfinished.to_wire());
        Ok(())
    }

    fn begin(&self, new: &Unfinished) -> Result<Box<dyn GameLock>> {
        self.replace_unfinished(new.id(), Some(new))?;
        Ok(Box::new(BrowserLock(self.clone(), new.id().clone())))
    }

    fn resume(&self, id: &RecordId) -> Result<(Box<dyn GameLock>, Unfinished)> {
        let so_far = self
            .all_unfinished()?
            .into_iter()
            .find(|so_far| so_far.id() == id)
            .ok_or(StorageError::Gone)?;
        Ok((Box::new(BrowserLock(self.clone(), id.clone())), so_far))
    }
}

impl GameLock for BrowserLock {
    fn save(&mut self, so_far: &Unfinished) -> Result<()> {
        self.0.replace_unfinished(&self.1, Some(so_far))
    }

    fn finish(&mut self, record: &Record) -> Result<u64> {
        self.0.add(std::slice::from_ref(record))?;
        self.0.replace_unfinished(&self.1, None)?;
        let place = self.0.index()?.iter().position(|(id, ..)| *id == record.header.id);
        Ok(place.ok_or(StorageError::Gone)? as u64 + 1)
    }

    fn discard(self: Box<Self>) -> Result<()> {
        self.0.replace_unfinished(&self.1, None)
    }
}

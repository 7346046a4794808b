//! Keeping solutions in the data folder.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Cache;
use bluffkit_core::records::RecordId;
use bluffkit_store::{SOLUTIONS, create_private_folder};

/// A [`Cache`] with a file for each game and name. The file begins with a stamp of the code that has
/// the game's rules, and counts for nothing once that code has changed.
pub struct FolderCache {
    folder: PathBuf,
    /// Each plugin's stamp, or the program's, as first seen. The file may be rebuilt while it runs.
    stamps: Mutex<HashMap<Option<String>, String>>,
}

impl FolderCache {
    /// The cache in a data folder. Nothing is created until something is kept.
    pub fn new(data_folder: &Path) -> FolderCache {
        FolderCache { folder: data_folder.join(SOLUTIONS), stamps: Mutex::default() }
    }

    /// Where a game's file of some name lies.
    pub fn path(&self, game: &Ruleset, name: &str) -> PathBuf {
        let options = RecordId::from_bytes(game.spec().to_string().as_bytes());
        self.folder.join(format!("{}-{options}.{name}", game.id()))
    }

    /// Writes a file whole, so that only its owner may read it.
    pub fn write(&self, path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
        create_private_folder(&self.folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        pieces.iter().try_for_each(|piece| draft.write_all(piece))?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    }

    fn stamp(&self, game: &Ruleset) -> io::Result<String> {
        let mut stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match stamps.entry(game.options().library().map(String::from)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(stamp_now(game)?).clone(),
        })
    }
}

impl Cache for FolderCache {
    fn get(&self, game: &Ruleset, name: &str) -> Option<Vec<u8>> {
        let stamp = self.stamp(game).ok()?;
        std::fs::read(self.path(game, name)).ok()?.strip_prefix(stamp.as_bytes()).map(Vec::from)
    }

    /// Where nothing can be written, the work is only done again next time.
    fn put(&self, game: &Ruleset, name: &str, bytes: &[u8]) {
        self.stamp(game)
            .and_then(|stamp| self.write(&self.path(game, name), &[stamp.as_bytes(), bytes]))
            .ok();
    }
}

/// A hash of the game's plugin, or else of the program's size and date, and bluffkit's version.
fn stamp_now(game: &Ruleset) -> io::Result<String> {
    let code = match game.options().library() {
        Some(plugin) => std::fs::read(plugin)?,
        None => {
            let program = std::env::current_exe()?.metadata()?;
            format!("{} {:?}", program.len(), program.modified()?).into_bytes()
        }
    };
    Ok(format!("{} {}\n", RecordId::from_bytes(&code), env!("CARGO_PKG_VERSION")))
}

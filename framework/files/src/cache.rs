//! Keeping solutions in the data folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Cache;
use bluffkit_core::records::RecordId;
use bluffkit_store::{SOLUTIONS, create_private_folder};

/// A [`Cache`] with a file for each game and name. The file begins with a stamp of the code that has
/// the game's rules, and counts for nothing once that code has changed.
pub struct FolderCache(PathBuf);

impl FolderCache {
    /// The cache in a data folder. Nothing is created until something is kept.
    pub fn new(data_folder: &Path) -> FolderCache {
        FolderCache(data_folder.join(SOLUTIONS))
    }

    /// Where a game's file of some name lies.
    pub fn path(&self, game: &Ruleset, name: &str) -> PathBuf {
        let options = RecordId::from_bytes(game.spec().to_string().as_bytes());
        self.0.join(format!("{}-{options}.{name}", game.id()))
    }

    /// Writes a file whole, so that only its owner may read it.
    pub fn write(&self, path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
        create_private_folder(&self.0)?;
        let mut draft = tempfile::NamedTempFile::new_in(&self.0)?;
        pieces.iter().try_for_each(|piece| draft.write_all(piece))?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    }
}

impl Cache for FolderCache {
    fn get(&self, game: &Ruleset, name: &str) -> Option<Vec<u8>> {
        let file = std::fs::read(self.path(game, name)).ok()?;
        file.strip_prefix(stamp(game).ok()?.as_bytes()).map(Vec::from)
    }

    /// Where nothing can be written, the work is only done again next time.
    fn put(&self, game: &Ruleset, name: &str, bytes: &[u8]) {
        stamp(game)
            .and_then(|stamp| self.write(&self.path(game, name), &[stamp.as_bytes(), bytes]))
            .ok();
    }
}

/// A hash of the game's plugin, or else of the program's size and date, and bluffkit's version.
fn stamp(game: &Ruleset) -> io::Result<String> {
    let code = match game.options().library() {
        Some(plugin) => std::fs::read(plugin)?,
        None => {
            let program = std::env::current_exe()?.metadata()?;
            format!("{} {:?}", program.len(), program.modified()?).into_bytes()
        }
    };
    Ok(format!("{} {}\n", RecordId::from_bytes(&code), env!("CARGO_PKG_VERSION")))
}

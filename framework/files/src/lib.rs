//! The user's files, as the program and the Python package both treat them.
//!
//! ```
//! let path = tempfile::tempdir()?.keep().join("note.txt");
//! bluffkit_files::write_whole(&path, |out| out.write_all(b"\xEF\xBB\xBFone\r\n"))?;
//! assert_eq!(bluffkit_files::read_text(&path)?, "one\n");
//! # std::fs::remove_dir_all(path.parent().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod error;
pub mod experiment;
pub mod import;
mod install;
pub mod plugins;
mod reports;
mod weights;
mod whole;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bluffkit_core::parts::Register;
use bluffkit_core::{PartError, Registry};

pub use cache::FolderCache;
pub use error::FileError;
pub use install::Installation;
pub use reports::ReportFolder;
pub use weights::WeightFolder;
pub use whole::{check_writable, read, read_text, write_whole};

/// Is told what the user should know, though the work goes on.
pub type Note<'a> = &'a (dyn Fn(&str) + Sync);

/// A registry of these parts, whose options may name files.
pub fn registry(parts: &[Register]) -> Result<Registry, PartError> {
    let mut registry = Registry::with(parts)?;
    registry.read_files_with(|path| read(path.as_ref()).map_err(|error| error.to_string()));
    Ok(registry)
}

/// Has a registry keep solutions in a data folder, and find the user's trained weights there.
pub fn use_data_folder(registry: &mut Registry, folder: &Path) {
    registry.use_cache(Arc::new(FolderCache::new(folder)));
    registry.use_weights(Arc::new(WeightFolder::new(folder)));
}

/// Where the user's store is, unless they name another folder.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("BLUFFKIT_DATA_DIR").filter(|path| !path.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("bluffkit")))
}

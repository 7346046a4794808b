//! Finding and loading plugins.
//!
//! A plugin is trusted code, so it comes only from where the user has put it: a path that they
//! name, and their plugin folder.

use std::path::{Path, PathBuf};

use bluffkit_core::Registry;

use crate::{FileError, Note};

const FOLDER_VARIABLE: &str = "BLUFFKIT_PLUGIN_DIR";

/// The user's plugin folder, which need not exist.
pub fn folder() -> Result<Option<PathBuf>, FileError> {
    match std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from) {
        None => Ok(dirs::config_dir()
            .map(|config| config.join("bluffkit").join("plugins"))
            .filter(|path| path.is_absolute())),
        Some(path) if path.as_os_str().is_empty() => Ok(None),
        Some(path) if path.is_absolute() => Ok(Some(path)),
        // It would follow the current folder, which may be anyone's.
        Some(path) => Err(FileError::Missing(format!(
            "{FOLDER_VARIABLE} must be an absolute path, not {}",
            path.display()
        ))),
    }
}

/// Loads these plugins and no others, which runs their code. It returns their real paths.
pub fn load_named(registry: &mut Registry, named: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut loaded = Vec::new();
    named.iter().try_for_each(|path| load(registry, path, &mut loaded))?;
    Ok(loaded)
}

/// Loads the plugins named, and then those in the folder. A bad one there is only warned of, so
/// that it cannot stop every command.
pub fn load_all(
    registry: &mut Registry,
    named: &[PathBuf],
    note: Note<'_>,
) -> Result<(), FileError> {
    let mut loaded = load_named(registry, named)?;
    let Some(folder) = folder()?.filter(|folder| folder.exists()) else { return Ok(()) };
    let entries = std::fs::read_dir(&folder)
        .map_err(|error| FileError::Read { path: folder, cause: error.to_string() })?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension() == Some(std::env::consts::DLL_EXTENSION.as_ref()));
    paths.sort();
    for path in paths {
        if let Err(error) = load(registry, &path, &mut loaded) {
            note(&format!("warning: left out {error}"));
        }
    }
    Ok(())
}

fn load(registry: &mut Registry, path: &Path, loaded: &mut Vec<PathBuf>) -> Result<(), FileError> {
    let mut attempt = || {
        let real = path.canonicalize()?;
        if !loaded.contains(&real) {
            #[expect(unsafe_code, reason = "this is the program's boundary with plugins")]
            // SAFETY: the user chose this library, and the docs say that it is trusted code.
            unsafe { bluffkit_plugin::load(registry, &real) }?;
            loaded.push(real);
        }
        anyhow::Ok(())
    };
    attempt().map_err(|error| FileError::Plugin { path: path.into(), cause: format!("{error:#}") })
}

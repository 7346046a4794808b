//! Reading and writing whole files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use bluffkit_core::text;
use bluffkit_store::{ARENAS, CONSENTS, SERVER_KEY};

use crate::FileError;

/// The largest file that is read. It holds about 100,000 exported games of Ghosts.
const LARGEST: u64 = 1 << 30;
const STORE: &str = "store.sqlite";
/// What every SQLite database begins with.
const SQLITE: &[u8; 16] = b"SQLite format 3\0";

/// A file's content, if it is at most 1 GiB.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > LARGEST
        || file.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST
    {
        let cause = "it is larger than 1 GiB; split it";
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// A file's text, however it was saved.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let failed = |error: io::Error| FileError::Read { path: path.into(), cause: error.to_string() };
    Ok(text::decode(&read(path).map_err(failed)?).text)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn unwritten(path: &Path, cause: impl Display) -> FileError {
    FileError::Write { path: path.into(), cause: format!("{cause:#}") }
}

/// Finds out whether a file could be written, and leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    check_replaceable(path)?;
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| unwritten(path, error))
}

/// Refuses a path at which no export, report or weights can be meant to go.
fn check_replaceable(path: &Path) -> Result<(), FileError> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(unwritten(path, "it is a folder or a device, not a file"));
    }
    // A store may be damaged or not made yet, so its name counts as much as its first bytes.
    let is_database = |path: &Path| {
        let mut start = [0; SQLITE.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        path.ends_with(STORE) || read.is_ok() && start == *SQLITE
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let main = ["-wal", "-shm", "-journal"].iter().find_map(|side| name.strip_suffix(side));
    // The server's key, the consents and the arenas' journals lie beside it.
    let full = folder_of(path).canonicalize().unwrap_or_default().join(&*name);
    let is_kept = |path: &Path| {
        [SERVER_KEY, CONSENTS, ARENAS].iter().any(|kept| path.ends_with(kept))
            && path.with_file_name(STORE).exists()
    };
    let is_beside_store = full.ancestors().take(2).any(is_kept);
    match is_beside_store
        || is_database(path)
        || main.is_some_and(|main| is_database(&path.with_file_name(main)))
    {
        true => Err(unwritten(path, "it belongs to a store of games; choose another name")),
        false => Ok(()),
    }
}

/// Writes a file whole or not at all. One that it replaces hands on its permissions, and a store is
/// never replaced.
pub fn write_whole<E: Display>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), FileError> {
    check_replaceable(path)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut draft = tempfile::Builder::new();
    #[cfg(unix)]
    draft.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = draft.tempfile_in(folder_of(path)).map_err(|error| unwritten(path, error))?;
    if let Ok(old) = path.metadata() {
        draft
            .as_file()
            .set_permissions(old.permissions())
            .map_err(|error| unwritten(path, error))?;
    }
    let mut out = BufWriter::new(draft);
    write(&mut out).map_err(|error| unwritten(path, error))?;
    let keep = || {
        let draft = out.into_inner().map_err(|error| error.into_error())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    keep().map_err(|error| unwritten(path, error))
}

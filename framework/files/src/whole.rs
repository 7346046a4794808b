//! Reading and writing whole files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use bluffkit_core::text;

use crate::FileError;

/// The largest file that is read. It holds about 100,000 exported games of Ghosts.
const LARGEST: u64 = 1 << 30;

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
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| unwritten(path, error))
}

/// Writes a file whole or not at all.
pub fn write_whole<E: Display>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), FileError> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut draft = tempfile::Builder::new();
    #[cfg(unix)]
    draft.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = draft.tempfile_in(folder_of(path)).map_err(|error| unwritten(path, error))?;
    let mut out = BufWriter::new(draft);
    write(&mut out).map_err(|error| unwritten(path, error))?;
    let keep = || {
        let draft = out.into_inner().map_err(|error| error.into_error())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    keep().map_err(|error| unwritten(path, error))
}

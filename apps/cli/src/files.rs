//! Reading and writing the user's files.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use bluffkit_core::text;

/// The largest file that is read. It holds about 100,000 exported games of Ghosts.
const LARGEST: u64 = 1 << 30;

/// A file's content.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > LARGEST
        || file.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST
    {
        bail!("it is larger than 1 GiB; split it");
    }
    Ok(bytes)
}

/// A file's text, however it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read(path)
        .and_then(|bytes| Ok(text::decode(&bytes)?))
        .with_context(|| path.display().to_string())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds out whether a file could be written, and leaves nothing behind.
#[cfg(feature = "workshop")]
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let tried = tempfile::tempfile_in(folder_of(path));
    tried.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let attempt = || {
        let mut draft = tempfile::Builder::new();
        #[cfg(unix)]
        draft.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut out = BufWriter::new(draft.tempfile_in(folder_of(path))?);
        write(&mut out)?;
        let draft = out.into_inner().map_err(|error| error.into_error())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map_err(|error| error.error)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

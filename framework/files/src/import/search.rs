//! Finding the files to import.

use std::path::PathBuf;

use walkdir::WalkDir;

/// The files under the paths, leaving out hidden ones. A folder's come in the order of their
/// names, with numbers by value, since that order becomes the games'. What could not be
/// looked at is returned as messages.
pub(super) fn find(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let before = files.len() + errors.len();
        let walk =
            WalkDir::new(path).follow_links(true).sort_by_key(|entry| natural(entry.file_name()));
        let shown = |e: &walkdir::DirEntry| {
            e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in walk.into_iter().filter_entry(shown) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() || entry.depth() == 0 => {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    errors.push(format!("{}: {cause}", error.path().unwrap_or(path).display()));
                }
            }
        }
        if files.len() + errors.len() == before {
            errors.push(format!("{}: the folder holds no files", path.display()));
        }
    }
    (files, errors)
}

/// A key by which `9.txt` comes before `10.txt`.
fn natural(name: &std::ffi::OsStr) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (digits.len(), digits.to_vec())
        }
        false => (usize::MAX, run.to_vec()),
    };
    runs.map(key).chain([(0, name.as_encoded_bytes().to_vec())]).collect()
}

//! An arena's finished games, kept until it ends so that it can be interrupted.
//!
//! The file is JSON lines: a heading, and then a line for each game. A later heading replaces the first.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use bluffkit_core::Seed;
use bluffkit_core::records::RecordId;
use bluffkit_lab::Inputs;
use bluffkit_lab::arena::Played;
use serde::{Deserialize, Serialize};

use crate::output::note;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
    seed: Seed,
    inputs: Inputs,
}

pub(super) struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    seed: Seed,
}

impl Journal {
    /// Opens the journal of the arena with these settings, and returns its seed and its games.
    /// `seed` is used if it is a new one, as it is when one of the `inputs` has changed.
    pub(super) fn open(
        folder: &Path,
        settings: &str,
        seed: Seed,
        inputs: &Inputs,
        restart: bool,
    ) -> Result<(Journal, Seed, Vec<Played>)> {
        bluffkit_store::create_private_folder(folder)?;
        let name = RecordId::from_bytes(
            format!("{FORMAT} {} {settings}", env!("CARGO_PKG_VERSION")).as_bytes(),
        );
        let path = folder.join(format!("{name}.jsonl"));
        // Windows cannot truncate a file that is open for appending. The lock leaves one writer.
        let mut file = bluffkit_store::private_file().read(true).write(true).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("the same arena is running elsewhere"),
            other => other?,
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // A line that was cut short is dropped, and its game is played again.
        let lines = || bytes.split(|&byte| byte == b'\n');
        let heading = lines().rev().find_map(|line| serde_json::from_slice::<Heading>(line).ok());
        if let Some(Heading { seed, inputs: before, .. }) = heading.filter(|_| !restart) {
            let Some(changed) = before.difference(inputs) else {
                let games = lines().filter_map(|line| serde_json::from_slice(line).ok());
                return Ok((Journal { path, file: Mutex::new(file), seed }, seed, games.collect()));
            };
            note(format_args!(
                "This arena starts again: {changed} has changed since it was interrupted."
            ));
        }
        file.set_len(0)?;
        file.rewind()?;
        let heading = Heading { format: FORMAT, seed, inputs: inputs.clone() };
        file.write_all(&serde_json::to_vec(&heading)?)?;
        Ok((Journal { path, file: Mutex::new(file), seed }, seed, Vec::new()))
    }

    pub(super) fn add(&self, played: &Played) -> Result<()> {
        // Forgetting a player erases their journals, and the games in memory must not outlive that.
        if !self.path.exists() {
            bail!("their journal was erased, as it is when a player was forgotten");
        }
        self.append(played)
    }

    /// Lets the arena be resumed although bots change some of its `inputs`, such as their logs.
    pub(super) fn forget_outputs(&self, inputs: &Inputs) -> Result<()> {
        match inputs.without_outputs() {
            same if same == *inputs => Ok(()),
            inputs => self.append(&Heading { format: FORMAT, seed: self.seed, inputs }),
        }
    }

    fn append(&self, entry: &impl Serialize) -> Result<()> {
        let line = format!("\n{}", serde_json::to_string(entry)?);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::End(0))?;
        Ok(file.write_all(line.as_bytes())?)
    }

    pub(super) fn close(self) {
        fs::remove_file(&self.path).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_not_open_for_appending_which_windows_cannot_truncate() {
        let folder = tempfile::tempdir().unwrap();
        let open = |seed| Journal::open(folder.path(), "", Seed(seed), &Inputs::default(), true);
        drop(open(1_000_000).unwrap());
        let (journal, ..) = open(2).unwrap();
        let mut file = journal.file.into_inner().unwrap();
        file.rewind().unwrap();
        file.write_all(b"X").unwrap();
        drop(file);
        let text = fs::read_to_string(journal.path).unwrap();
        assert!(text.starts_with(r#"X"format":2,"seed":2,"#) && text.ends_with("{}}}"), "{text}");
    }
}

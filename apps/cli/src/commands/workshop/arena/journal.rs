//! An arena's finished games, kept until it ends so that it can be interrupted.
//!
//! The file is JSON lines: a heading, and then a line for each game.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use bluffkit_core::Seed;
use bluffkit_core::records::RecordId;
use bluffkit_lab::arena::Played;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
    seed: Seed,
}

pub(super) struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

impl Journal {
    /// Opens the journal of the arena with these settings, and returns its seed and its games.
    /// `seed` is used if it is a new one.
    pub(super) fn open(
        folder: &Path,
        settings: &str,
        seed: Seed,
        restart: bool,
    ) -> Result<(Journal, Seed, Vec<Played>)> {
        bluffkit_store::create_private_folder(folder)?;
        let name = RecordId::from_bytes(
            format!("{FORMAT} {} {settings}", env!("CARGO_PKG_VERSION")).as_bytes(),
        );
        let path = folder.join(format!("{name}.jsonl"));
        let mut file = bluffkit_store::private_file().read(true).append(true).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("the same arena is running elsewhere"),
            other => other?,
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let heading = lines.next().and_then(|line| serde_json::from_slice::<Heading>(line).ok());
        let journal = Journal { path, file: Mutex::new(file) };
        if let Some(Heading { seed, .. }) = heading.filter(|_| !restart) {
            // A line that was cut short is dropped, and its game is played again.
            return Ok((
                journal,
                seed,
                lines.filter_map(|line| serde_json::from_slice(line).ok()).collect(),
            ));
        }
        let mut file = journal.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(&Heading { format: FORMAT, seed })?)?;
        drop(file);
        Ok((journal, seed, Vec::new()))
    }

    pub(super) fn add(&self, played: &Played) -> Result<()> {
        // Forgetting a player erases their journals, and the games in memory must not outlive that.
        if !self.path.exists() {
            bail!("their journal was erased, as it is when a player was forgotten");
        }
        let line = format!("\n{}", serde_json::to_string(played)?);
        Ok(self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())?)
    }

    pub(super) fn close(self) {
        fs::remove_file(&self.path).ok();
    }
}

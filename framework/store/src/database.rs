//! Opening the database, and its tables.

use std::fs::{DirBuilder, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::StoreError;
use crate::error::at;

/// The version of the tables and of the bytes in them, kept as SQLite's `user_version`.
const FORMAT: u32 = 1;
/// Marks the file as ours: "BLUF".
const APPLICATION: u32 = 0x424C_5546;

/// Names are only in `players`, so renaming and forgetting need not rewrite any game. A game has
/// no `place` until it is finished, and until then its `body` is secret.
const TABLES: &str = "
    CREATE TABLE players (key INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
    CREATE TABLE games (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        place INTEGER UNIQUE,
        body BLOB NOT NULL
    );
    CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE profiles (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        method TEXT NOT NULL,
        games INTEGER NOT NULL,
        last_place INTEGER NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (player, method)
    );";

/// An open store.
pub struct Store {
    pub(crate) db: Connection,
    pub(crate) locks: PathBuf,
}

impl Store {
    /// Opens the store in a folder, creating both if need be.
    pub fn open(folder: &Path) -> Result<Store, StoreError> {
        let (path, locks) = (folder.join("store.sqlite"), folder.join("locks"));
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&locks).map_err(at(folder))?;

        // SQLite does not wait for another process that is switching a new file to its log mode.
        let opening = File::create(locks.join("opening")).map_err(at(&locks))?;
        opening.lock().map_err(at(&locks))?;
        let db = Connection::open(&path).map_err(at(&path))?;
        prepare(&db).map_err(|error| match error {
            StoreError::Database(cause) => at(&path)(cause),
            other => other,
        })?;
        Ok(Store { db, locks })
    }

    /// A transaction that takes the write lock at once, waiting for it if need be.
    pub(crate) fn write(&self) -> Result<Transaction<'_>, StoreError> {
        Ok(Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?)
    }
}

fn prepare(db: &Connection) -> Result<(), StoreError> {
    db.busy_timeout(Duration::from_secs(60))?;
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, u32>(0));
    let is_new = number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_new && number("PRAGMA application_id")? != APPLICATION {
        return Err(StoreError::Database("it is some other program's database".into()));
    }
    let found = number("PRAGMA user_version")?;
    if found > FORMAT {
        let cause = format!("its format {found} is newer than this program's {FORMAT}");
        return Err(StoreError::Database(cause));
    }
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    if is_new {
        db.execute_batch(&format!(
            "BEGIN IMMEDIATE; {TABLES}
             PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; COMMIT;"
        ))?;
    }
    Ok(())
}

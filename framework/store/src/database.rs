//! Opening the database.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use crate::error::at;
use crate::folder::{self, DATABASE, LOCKS};
use crate::schema::{self, FORMAT};
use crate::{Credential, StoreError};

/// How long to wait for another process's transaction.
const PATIENCE: Duration = Duration::from_secs(60);

/// An open store.
pub struct Store {
    pub(crate) db: Connection,
    pub(crate) folder: PathBuf,
    /// It is older than [`FORMAT`] only in a store that is open read-only.
    pub(crate) format: u32,
    /// Whom new games are being stored for, and the name that they must still have.
    pub(crate) visitor: Option<(Credential, String)>,
}

impl Store {
    /// Opens the store in a folder, creating both if need be. An older store is upgraded, and made
    /// private to its owner.
    pub fn open(folder: &Path) -> Result<Store, StoreError> {
        let locks = folder.join(LOCKS);
        folder::create_private_folder(&locks).map_err(at(folder))?;
        Store::open_on(folder, folder::is_local(folder))
    }

    fn open_on(folder: &Path, is_local: bool) -> Result<Store, StoreError> {
        let (path, lock) = (folder.join(DATABASE), folder.join(LOCKS).join("opening"));
        // SQLite does not wait for another process that is switching a file's log mode.
        let opening = folder::private_file().open(&lock).map_err(at(&lock))?;
        opening.lock().map_err(at(&lock))?;
        // SQLite gives its logs the permissions of this file. One that exists is not opened here,
        // since closing it would drop the locks of this process's other connections.
        if !path.exists() {
            folder::private_file().open(&path).map_err(at(&path))?;
        }
        let db = Connection::open(&path).map_err(at(&path))?;
        prepare(&db, folder, is_local).map_err(|error| error.in_file(&path))?;
        Ok(Store { db, folder: folder.into(), format: FORMAT, visitor: None })
    }

    /// Opens a store of any format up to this program's, only to read its players and games. It may
    /// be on a read-only disk or damaged, and it is not upgraded. A folder with no store reads as an
    /// empty one.
    pub fn open_read_only(folder: &Path) -> Result<Store, StoreError> {
        let path = folder.join(DATABASE);
        let open = || {
            let found = path.try_exists().map_err(at(&path))?.then(|| connect_to_read(folder));
            let (db, format) = match found.transpose()? {
                Some((db, format @ 1..)) => (db, format),
                _ => {
                    let empty = Connection::open_in_memory()?;
                    schema::upgrade(&empty)?;
                    (empty, FORMAT)
                }
            };
            db.pragma_update(None, "query_only", true)?;
            Ok(Store { db, folder: folder.into(), format, visitor: None })
        };
        open().map_err(|error: StoreError| error.in_file(&path))
    }

    /// A transaction that takes the write lock at once, waiting for it if need be.
    pub(crate) fn write(&self) -> Result<Transaction<'_>, StoreError> {
        Ok(Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?)
    }
}

fn prepare(db: &Connection, folder: &Path, is_local: bool) -> Result<(), StoreError> {
    db.busy_timeout(PATIENCE)?;
    let format = schema::format_of(db)?;
    folder::make_private(folder);
    // A write-ahead log needs memory that all its users share, which two machines do not have. A
    // store never goes back to one, since the machine that has the disk cannot see who else uses it.
    if !is_local {
        db.pragma_update(None, "journal_mode", "DELETE")?;
    } else if format == 0 {
        db.pragma_update(None, "journal_mode", "WAL")?;
    }
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    if format < FORMAT {
        schema::upgrade(db)?;
    }
    Ok(())
}

/// A connection that leaves no file behind, and the format that it finds.
fn connect_to_read(folder: &Path) -> Result<(Connection, u32), StoreError> {
    let path = folder.join(DATABASE);
    let inspect = |db: Connection| {
        db.busy_timeout(PATIENCE)?;
        // With this, SQLite reads what there is of a file that was cut short.
        db.pragma_update(None, "writable_schema", true)?;
        schema::format_of(&db).map(|format| (db, format))
    };
    let has = |suffix: &str| folder.join(format!("{DATABASE}-{suffix}")).exists();
    let is_protected = |path: &Path| path.metadata().is_ok_and(|it| it.permissions().readonly());
    if !is_protected(folder) && !is_protected(&path) {
        // Where a writer may come along, only a connection like its own keeps in step with it, and
        // takes the log's files away again.
        let db = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if !db.is_readonly(MAIN_DB)?
            && let Ok(found) = inspect(db)
        {
            return Ok(found);
        }
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    if has("wal") && !has("shm") {
        // The log's index cannot be created, so it is kept in memory, which takes a sole user.
        let unlocked = if cfg!(windows) { "win32-none" } else { "unix-none" };
        let db = Connection::open_with_flags_and_vfs(&path, flags, unlocked)?;
        db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        inspect(db)
    } else if has("wal") || has("journal") {
        inspect(Connection::open_with_flags(&path, flags)?)
    } else {
        let bytes = path.as_os_str().as_encoded_bytes();
        let escaped = percent_encoding::percent_encode(bytes, percent_encoding::NON_ALPHANUMERIC);
        let uri = format!("file:{escaped}?immutable=1");
        inspect(Connection::open_with_flags(uri, flags | OpenFlags::SQLITE_OPEN_URI)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log_mode(store: &Store) -> String {
        store.db.query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_store_that_was_used_over_a_network_never_shares_memory_again() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        folder::create_private_folder(&folder.join(LOCKS)).unwrap();
        let local = Store::open_on(folder, true).unwrap();
        let id = local.id_of("ann").unwrap();
        assert_eq!(log_mode(&local), "wal");
        drop(local);

        let remote = Store::open_on(folder, false).unwrap();
        let local = Store::open_on(folder, true).unwrap();
        assert_eq!(local.id_of("ann").unwrap(), id);
        assert_eq!([log_mode(&remote), log_mode(&local)], ["delete"; 2]);
        assert!(!folder.join("store.sqlite-shm").exists());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn only_a_disk_of_a_known_kind_is_taken_for_local() {
        let is_local = ["/dev/shm", "/proc", "/absent"].map(|path| folder::is_local(path.as_ref()));
        assert_eq!(is_local, [true, false, false]);
    }

    #[test]
    fn the_bundled_sqlite_is_past_the_wal_reset_bug() {
        assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
    }
}

//! The tables, and bringing an older store's up to date.

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::StoreError;
use crate::identity::note_first_name;

/// The version of the tables and of the bytes in them, kept as SQLite's `user_version`.
pub(crate) const FORMAT: u32 = 2;
/// Marks the file as ours: "BLUF".
const APPLICATION: u32 = 0x424C_5546;

/// Names are only in `players`, so renaming need not rewrite any game. A game has no `place` until
/// it is finished, and until then its `body` is secret.
const FORMAT_1: &str = "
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

/// `ids` and `used_names` are explained in [`crate::identity`]. From this format on, the seat of a
/// forgotten player has no row in `seats`.
const FORMAT_2: &str = "
    ALTER TABLE games ADD COLUMN annotations BLOB;
    CREATE TABLE ids (
        id TEXT NOT NULL UNIQUE,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
    );
    CREATE INDEX ids_by_player ON ids (player);
    CREATE TABLE used_names (
        digest TEXT PRIMARY KEY,
        player INTEGER REFERENCES players ON DELETE SET NULL,
        is_first INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX used_names_by_player ON used_names (player);";

/// The format of a database, which is 0 if it is empty. One that we cannot use is an error.
pub(crate) fn format_of(db: &Connection) -> Result<u32, StoreError> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, u32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(0);
    }
    if number("PRAGMA application_id")? != APPLICATION {
        return Err(StoreError::Database("it is some other program's database".into()));
    }
    match number("PRAGMA user_version")? {
        found @ ..=FORMAT => Ok(found),
        found => Err(StoreError::Database(format!(
            "its format {found} is newer than this program's {FORMAT}"
        ))),
    }
}

/// Takes a database from the format that it has to the newest, in one transaction.
pub(crate) fn upgrade(db: &Connection) -> Result<(), StoreError> {
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    let found = format_of(db)?;
    if found < 1 {
        db.execute_batch(FORMAT_1)?;
    }
    if found < 2 {
        db.execute_batch(FORMAT_2)?;
        let mut players = db.prepare("SELECT key, name FROM players")?;
        for player in players.query_map([], |row| <(i64, String)>::try_from(row))? {
            let (key, name) = player?;
            note_first_name(db, key, &name)?;
        }
    }
    db.pragma_update(None, "application_id", APPLICATION)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    Ok(transaction.commit()?)
}

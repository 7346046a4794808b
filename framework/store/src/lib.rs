//! Players, records, profiles and unfinished games, in one SQLite file.
//!
//! Every change is one transaction, so a process can be killed at any moment, and several can
//! share a store. Profiles are only a cache: they are checked against the records whenever they
//! are read.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let store = bluffkit_store::Store::open(folder.path())?;
//! assert!(store.players()?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod error;
mod players;
mod profiles;
mod records;
mod running;
mod shelf;

pub use database::Store;
pub use error::StoreError;
pub use players::PlayerSummary;
pub use records::{Added, Filter};
pub use running::Lease;
pub use shelf::SharedStore;

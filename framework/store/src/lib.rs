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

mod credential;
mod database;
mod erasure;
mod error;
mod folder;
mod identity;
mod players;
mod profiles;
mod records;
mod running;
mod salvage;
mod schema;
mod storage;

pub use credential::Credential;
pub use database::Store;
pub use erasure::Forgotten;
pub use error::StoreError;
pub use folder::{
    ARENAS, CONSENTS, SERVER_KEY, SOLUTIONS, TRAINED, create_private_folder, private_file,
};
pub use players::PlayerSummary;
pub use records::{Added, Filter};
pub use running::Lease;
pub use storage::SharedStore;

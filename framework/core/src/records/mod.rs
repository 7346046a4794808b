//! Games as they were played: the source of truth for replays and profiles.

mod annotations;
pub mod archive;
mod name;
mod outcomes;
mod record;
mod repeats;
mod storage;
mod unfinished;

pub use annotations::{Annotations, Comment};
pub use name::{COMPUTER, FORGOTTEN, NameError, friend_name, friend_number, player_name};
pub use outcomes::Outcomes;
pub use record::{Ending, Header, Player, Record, RecordError, RecordId, Step};
pub use repeats::{Origin, SeenGames};
pub use storage::{GameLock, Storage, StorageError};
pub use unfinished::Unfinished;

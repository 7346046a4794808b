//! One running match, on `bevy_ecs`. Every front end drives it the same way: send a person's
//! [`Input`], call [`Table::tick`], store what [`Table::take_save`] gives, and draw a [`Frame`].
//!
//! Seats, and the tokens that a person sees, are entities. Each tick runs the [`TableSchedule`],
//! whose [sets](TableSet) you can add systems to. They may read the public [components] and
//! [messages], but not the referee or an agent.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//!
//! use bluffkit_core::playing::{NoClock, Seating};
//! use bluffkit_core::records::{Header, Player, RecordId, Unfinished};
//! use bluffkit_core::{Registry, Seat};
//! use bluffkit_table::{Input, Save, Table};
//!
//! let game = Registry::with(&[bluffkit_toys::register])?.game(&"pennies".parse()?)?;
//! let players = vec![Player::named("ann"), Player::named("bo")];
//! let new = Unfinished::new(Header::new(RecordId::from_bytes(b"first"), &game, players));
//! let mut table = Table::new(&game, new, vec![Seating::Person, Seating::Person], Arc::new(NoClock))?;
//!
//! table.send(Seat(0), Input::Text("heads".into()));
//! table.send(Seat(1), Input::Text("tails".into()));
//! table.tick(Duration::ZERO)?;
//! assert!(matches!(table.take_save(), Some(Save::Finished(record)) if record.scores == [0.0, 1.0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acting;
mod authority;
pub mod components;
mod error;
mod input;
mod marking;
pub mod messages;
#[cfg(feature = "bevy_app")]
mod plugin;
mod refereeing;
mod save;
mod schedule;
mod setup;
mod showing;
mod spawning;
mod table;

pub use authority::Decision;
/// The version of Bevy's ECS that a table's systems are written for.
pub use bevy_ecs;
pub use error::TableError;
pub use input::Input;
#[cfg(feature = "bevy_app")]
pub use plugin::{TablePlugin, spawn_table};
pub use save::Save;
pub use schedule::{TableSchedule, TableSet};
pub use showing::{Frame, Slide};
pub use table::Table;

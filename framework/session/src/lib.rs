//! People's games, as every front end runs them: a [`Session`] is stored move by move and ends in a
//! [`Review`]. A [`NetworkSession`] has sessions with people on other devices. An [`App`] puts them all
//! behind the messages that the browser interface sends.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bluffkit_core::Registry;
//! use bluffkit_session::{App, Edition, Offer, BrowserStorage, Services};
//! # struct Still;
//! # impl bluffkit_core::playing::Host for Still {
//! #     fn now(&self) -> std::time::Duration { std::time::Duration::ZERO }
//! # }
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_random::register])?;
//! let storage = BrowserStorage::open(std::sync::Mutex::new(std::collections::BTreeMap::new()))?;
//! let services = Services::new(registry, Arc::new(storage), Arc::new(Still), || Ok([7; 16]), || 0);
//! let edition = Edition::new(vec![Offer::new("pennies", vec!["random".into()])]);
//! let mut app = App::new(services, Arc::new(edition), "ann");
//!
//! assert!(app.answer(r#"{"New": {"game": 0, "opponent": 0}}"#).contains("scene"));
//! assert!(app.answer(r#""Resign""#).contains("You lose"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod backup;
mod browser_storage;
mod edition;
mod habits;
mod hint;
mod insight;
mod limits;
mod lineup;
mod lobby;
mod network;
mod pages;
mod placeholders;
mod players;
mod presence;
mod real_time;
mod review;
mod schedule;
mod services;
mod session;
mod tips;
mod verdict;

pub use app::App;
pub use browser_storage::{BrowserStorage, KeyValueStore};
pub use edition::{Edition, Enrolment, Offer};
pub use habits::{Habits, Legibility};
pub use insight::{Insight, Suspect};
pub use limits::Limits;
pub use lineup::{Lineup, Sitter};
pub use lobby::Network;
pub use network::{Entrant, NetworkSession, SavedNetworkSession};
pub use players::{label, shown_name};
pub use presence::{Pause, Presence};
pub use real_time::steered;
pub use review::Review;
pub use schedule::Progress;
pub use services::{Services, SessionError};
pub use session::{NewGame, Other, SavedGame, Session};

type Result<T> = std::result::Result<T, SessionError>;

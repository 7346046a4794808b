//! People's games, as every front end runs them: a [`Sitting`] is stored move by move and ends in a
//! [`Review`]. A [`Meeting`] has sittings with people on other devices. An [`App`] puts them all
//! behind the messages that the browser interface sends.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bluffkit_core::Registry;
//! use bluffkit_sitting::{App, Edition, Offer, Pocket, Venue};
//! # struct Still;
//! # impl bluffkit_core::playing::Host for Still {
//! #     fn now(&self) -> std::time::Duration { std::time::Duration::ZERO }
//! # }
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_random::register])?;
//! let shelf = Pocket::open(std::sync::Mutex::new(std::collections::BTreeMap::new()))?;
//! let venue = Venue::new(registry, Arc::new(shelf), Arc::new(Still), || Ok([7; 16]), || 0);
//! let edition = Edition::new(vec![Offer::new("pennies", vec!["random".into()])]);
//! let mut app = App::new(venue, Arc::new(edition), "ann");
//!
//! assert!(app.answer(r#"{"New": {"game": 0, "opponent": 0}}"#).contains("scene"));
//! assert!(app.answer(r#""Resign""#).contains("You lose"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod backup;
mod edition;
mod hint;
mod meeting;
mod pages;
mod parlour;
mod pocket;
mod review;
mod schedule;
mod sitting;
mod venue;

pub use app::App;
pub use edition::{Edition, Enrolment, Offer};
pub use meeting::{Entrant, Kept, Meeting, Presence};
pub use parlour::Network;
pub use pocket::{Pocket, Slots};
pub use review::{Habits, Insight, Review, Suspect};
pub use sitting::{COMPUTER, Left, Match, Sitting, label, steered};
pub use venue::{SittingError, Venue};

type Result<T> = std::result::Result<T, SittingError>;

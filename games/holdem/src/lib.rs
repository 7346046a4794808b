//! Texas hold'em for 2 to 9 seats, limit and no-limit, with its hand histories.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_holdem::register])?;
//! let game = registry.game(&"holdem(seats: 3, hands: 1)".parse()?)?;
//! let (mut referee, mut view) = (Referee::new(&game, Seed(1)), game.view(Seat(2)));
//! referee.roll();
//! referee.news(Seat(2)).iter().try_for_each(|percept| view.observe(percept))?;
//!
//! assert_eq!(view.interpret("raise 3").unwrap_err(), "Raise to between 4 and 200.");
//! referee.play(Seat(2).into(), view.interpret("raise 33")?, 0)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod betting;
mod encoding;
// A browser build reads and writes only records.
#[cfg(not(target_family = "wasm"))]
mod files;
mod group;
mod interface;
mod moves;
mod player;
mod pots;
mod ranking;
mod rules;
mod table;
mod terms;

use bluffkit_core::{PartError, Registry};

pub use moves::Move;
pub use rules::Holdem;
pub use table::Table;
pub use terms::Chips;

/// Adds the game and its extractor.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Texas hold'em for play chips, limit or no-limit";
    registry.add_card_game_with("holdem", about, Holdem::from_options, |part| {
        terms::declare(part).signing_records()
    })
}

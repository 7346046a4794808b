//! Hanabi, the co-operative card game: you see every hand but your own.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_hanabi::register])?.game(&"hanabi(seats: 3)".parse()?)?;
//! let (mut referee, mut view) = (Referee::new(&game, Seed(1)), game.view(Seat(0)));
//! referee.roll();
//! referee.news(Seat(0)).iter().try_for_each(|percept| view.observe(percept))?;
//! referee.play(Seat(0).into(), view.interpret("play 5")?, 0)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod card;
mod conventions;
mod encoding;
mod hand;
mod picks;
mod rules;
mod scene;
mod table;
mod thumb;
mod typing;
mod words;

use bluffkit_core::parts::Options;
use bluffkit_core::{PartError, Registry};
pub use card::{Card, Clue, Colour};
pub use rules::{Hanabi, Move};
pub use table::Table;

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let make = |options: &Options| Ok(Hanabi { seats: options.within("seats", 2..=5)? });
    let about = "Build fireworks together, seeing every hand but your own";
    registry.add_card_game_with("hanabi", about, make, |part| {
        part.option("seats", "2", "how many play, from 2 to 5")
            .offer_numbers("seats", "Players", 2..=5)
            .signing_records()
    })
}

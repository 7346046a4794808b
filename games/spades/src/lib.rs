//! Spades, for two partnerships: bid your tricks, and take just as many.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let game = Registry::with(&[bluffkit_spades::register])?.game(&"spades(target: 200)".parse()?)?;
//! let (mut referee, mut view) = (Referee::new(&game, Seed(1)), game.view(Seat(0)));
//! referee.roll();
//! referee.news(Seat(0)).iter().try_for_each(|percept| view.observe(percept))?;
//! referee.play(Seat(0).into(), view.interpret("bid 3")?, 0)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bidding;
mod encoding;
mod playing;
mod rules;
mod scene;
mod table;
mod words;

use bluffkit_core::parts::Options;
use bluffkit_core::{PartError, Registry};
pub use rules::{Move, Spades};
pub use table::{Score, Table};

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let make = |options: &Options| Ok(Spades { target: options.optional("target", 50..=1000)? });
    registry.add_card_game_with("spades", "Bid and take tricks, with a partner", make, |part| {
        let about = "the score that wins; with `None`, one hand is played for points";
        let lengths = [("None", "One hand"), ("250", "To 250 points"), ("500", "To 500 points")];
        part.option("target", "500", about).offer("target", "Length", &lengths).signing_records()
    })
}

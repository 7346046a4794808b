//! Liar's Dice for two to six: bid on everyone's dice, or call the last bid a lie.
//!
//! ```
//! use bluffkit_core::{Referee, Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_liars_dice::register])?;
//! let game = registry.game(&"liars-dice(seats: 3)".parse()?)?;
//! let (mut referee, mut east) = (Referee::new(&game, Seed(1)), game.view(Seat(1)));
//!
//! referee.roll();
//! referee.play(Seat(0).into(), game.view(Seat(0)).interpret("four 5s")?, 0)?;
//! referee.news(Seat(1)).iter().try_for_each(|percept| east.observe(percept))?;
//! assert_eq!(east.interpret("4x3").unwrap_err(), "To beat four 5s, bid at least five 3s.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agents;
mod dice;
mod encoding;
mod extractor;
mod interface;
mod moves;
mod options;
mod percept;
mod rules;
mod secrets;
mod state;
mod table;
mod view;

use bluffkit_core::{PartError, Registry};

/// The name that the game is registered under.
const NAME: &str = "liars-dice";

/// Adds the game, its extractor and its agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(options::part())?;
    registry.add_extractor(extractor::part().only_for(NAME))?;
    registry.add_agent(agents::bidder::part().only_for(NAME))
}

//! The small games that solvers are measured on: Kuhn and Leduc poker, Goofspiel, repeated
//! rock-paper-scissors, and Liar's Dice with one die each.
//!
//! ```
//! use bluffkit_core::{Registry, Seat};
//!
//! let registry = Registry::with(&[bluffkit_classics::register])?;
//! let game = registry.game(&"goofspiel(cards: 4)".parse()?)?;
//! assert!(game.view(Seat(0)).interpret("bid 4").is_ok());
//! assert!(game.view(Seat(0)).interpret("bid 5").is_err());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod goofspiel;
mod kuhn;
mod leduc;
mod one_die;
mod poker;
mod rps;

use std::cmp::Ordering;

use bluffkit_core::{PartError, Registry};

/// Adds all five games.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    [parts::kuhn, parts::leduc, parts::goofspiel, parts::rps, parts::one_die]
        .iter()
        .try_for_each(|register| register(registry))
}

/// The same, game by game, for a build that leaves some out.
pub mod parts {
    pub use crate::goofspiel::register as goofspiel;
    pub use crate::kuhn::register as kuhn;
    pub use crate::leduc::register as leduc;
    pub use crate::one_die::register as one_die;
    pub use crate::rps::register as rps;
}

/// The seats of every game here.
const SEATS: [&str; 2] = ["First", "Second"];

/// How a game ended for a seat, from what each side has of some unit.
fn verdict(ours: u16, theirs: u16, unit: &str) -> String {
    let result = match ours.cmp(&theirs) {
        Ordering::Greater => "You win",
        Ordering::Equal => "A draw",
        Ordering::Less => "You lose",
    };
    format!("{result}: {ours} to {theirs} on {unit}.")
}

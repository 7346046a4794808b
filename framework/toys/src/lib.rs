//! Tiny games, each of which tries one corner of the [`Game`](bluffkit_core::Game) trait.
//!
//! | game | what it has |
//! |---|---|
//! | `pennies` | simultaneous moves |
//! | `kuhn` | chance, hidden cards with labels, and two or three seats |
//! | `pig` | one seat, weighted chance and real time |
//! | `lockers` | tries that the referee refuses in private |
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_toys::register])?;
//! assert_eq!(registry.game(&"kuhn(seats: 3)".parse()?)?.seats(), 3);
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod kuhn;
mod lockers;
mod pennies;
mod pig;

use bluffkit_core::parts::GamePart;
use bluffkit_core::{PartError, Registry};

/// Every game here, in each of its shapes.
pub const ALL: [&str; 5] = ["pennies", "kuhn", "kuhn(seats: 3)", "pig", "lockers"];

/// Adds the games.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::game("pennies", "Matching pennies", |_| Ok(pennies::Pennies)))?;
    registry.add_game(GamePart::game("pig", "Push your luck alone", |_| Ok(pig::Pig)))?;
    registry
        .add_game(GamePart::game("lockers", "Claim lockers blind", |_| Ok(lockers::Lockers)))?;
    registry.add_game(
        GamePart::game("kuhn", "One card each and one bet", |options| {
            Ok(kuhn::Kuhn { seats: options.within("seats", 2..=3)? })
        })
        .option("seats", "2", "how many play"),
    )
}

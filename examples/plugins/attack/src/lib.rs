//! Attack, a war game after Hermance Edan's L'Attaque: 36 hidden pieces a side, of twelve ranks.
//!
//! It shows a choice too large to list, the setup, as a run of small actions, and beliefs over far
//! more labellings than can be listed. Two devices play it sealed.

mod extractor;
mod field;
mod map;
mod rank;
mod rules;
mod sealed;

use bluffkit_core::parts::{ExtractorPart, GamePart};
use bluffkit_core::{PartError, Registry};

/// Adds the game and its extractor.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let game = GamePart::game("attack", "Two armies with hidden ranks", |options| {
        Ok(rules::Attack { max_plies: options.within("max_plies", 1..=10_000)? })
    });
    let game = game.option("max_plies", "600", "the moves after which losses decide");
    registry.add_game(game.offer_numbers(
        "max_plies",
        "Moves before losses decide",
        [200, 600, 2000],
    ))?;
    let conduct =
        ExtractorPart::new("conduct", "Where each piece stood and how it moves", |_, setup| {
            Ok(Box::new(extractor::ConductExtractor::new(setup.subject)) as _)
        });
    registry.add_extractor(conduct.only_for("attack"))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

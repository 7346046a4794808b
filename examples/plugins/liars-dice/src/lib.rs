//! One round of Liar's Dice for two to four. Its only secrets are labels, the faces of the dice, so
//! it needs no sampler: `relabel` and an extractor let search follow a profiler's belief exactly.

mod bids;
mod rules;
mod table;

use bluffkit_core::parts::{ExtractorPart, GamePart, Options};
use bluffkit_core::{PartError, Registry};

use crate::bids::Bids;
use crate::rules::LiarsDice;

/// Adds the game and its extractor.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let game = GamePart::game("liars-dice", "Bid on everyone's dice, or call a bluff", read);
    registry.add_game(game.option("seats", "2", "how many play").option(
        "dice",
        "3",
        "the dice that each has",
    ))?;
    let bids = ExtractorPart::new("bids", "The faces that a player bids on", |_, setup| {
        Ok(Box::new(Bids::new(read(setup.game.options())?, setup.subject)) as _)
    });
    registry.add_extractor(bids.only_for("liars-dice"))
}

fn read(options: &Options) -> Result<LiarsDice, PartError> {
    Ok(LiarsDice { seats: options.within("seats", 2..=4)?, dice: options.within("dice", 1..=5)? })
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

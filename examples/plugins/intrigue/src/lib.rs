//! Two games that have nothing but their rules: `moles`, of hidden roles, and `auction`, of sealed bids.

mod auction;
mod moles;

use bluffkit_core::parts::GamePart;
use bluffkit_core::{PartError, Registry};

/// Adds the games.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple("moles", "Find the two traitors among five", |_| {
        Ok(moles::Moles)
    }))?;
    registry
        .add_game(GamePart::simple("auction", "Sealed bids for six lots", |_| Ok(auction::Auction)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

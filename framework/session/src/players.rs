//! The players that a session names by itself.

use bluffkit_core::records::{Player, friend_number};

/// The name that the computer's games are usually kept under.
pub const COMPUTER: &str = "computer";

/// Whether this is someone who shared a player's device, under the name that a session gave them.
pub(crate) fn is_friend(player: &Player) -> bool {
    friend_number(&player.name).is_some()
}

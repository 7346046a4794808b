//! The players that a session names by itself.

use bluffkit_core::records::{Player, friend_number};

/// Whether this is someone who shared a player's device, under the name that a session gave them.
pub(crate) fn is_friend(player: &Player) -> bool {
    friend_number(&player.name).is_some()
}

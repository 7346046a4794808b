//! Network sessions that were broken off.

use bluffkit_core::Seed;
use bluffkit_core::records::{Player, RecordId, Unfinished};
use bluffkit_core::text::listed;
use bluffkit_link::Outline;

use crate::{Entrant, NetworkSession, Result, Services, shown_name};

/// A stored network session, which can be resumed.
#[non_exhaustive]
pub struct SavedNetworkSession {
    pub(super) id: RecordId,
    /// Its game, and this device's part in it.
    pub outline: Outline,
    /// Who took part at this device.
    pub player: Player,
    /// What to make the transports from.
    pub link_seed: Seed,
}

impl SavedNetworkSession {
    /// Those of a player, the latest first. Any that no one needs any more are erased, and one that a
    /// newer program stored is left alone.
    pub fn all(services: &Services, player: &str) -> Result<Vec<SavedNetworkSession>> {
        let read = |so_far: Unfinished| {
            let saved = SavedNetworkSession {
                id: so_far.id().clone(),
                outline: Outline::of(so_far.journal()?).ok()?,
                player: so_far.players().first().filter(|first| first.name == player)?.clone(),
                link_seed: so_far.link_seed()?,
            };
            // This fails for one that is still open, which its own window will erase.
            let erase = || services.storage.resume(&saved.id).and_then(|(lock, _)| lock.discard());
            saved.outline.is_spent.then(erase).is_none().then_some(saved)
        };
        Ok(services.storage.unfinished(player)?.into_iter().flatten().filter_map(read).collect())
    }

    /// Who was at the other end, in words.
    pub fn others(&self) -> String {
        listed(&Vec::from_iter(self.outline.others.iter().map(|other| shown_name(&other.name))))
    }

    /// Records its game as abandoned, and erases it.
    pub fn give_up(&self, services: &Services) -> Result<()> {
        let entrant = Entrant::new(self.player.clone(), self.link_seed);
        let mut network = NetworkSession::resume(services, entrant, self, Vec::new())?;
        network.leave(true);
        network.close()
    }
}

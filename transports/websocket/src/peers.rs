//! How many connections an end may have, and how they are numbered.

use bluffkit_core::transport::Peer;

/// In each direction.
pub(crate) const MOST_CONNECTIONS: usize = 64;

/// The numbers of connections, which are not used twice.
#[derive(Default)]
pub(crate) struct Peers(u32);

impl Peers {
    pub(crate) fn next(&mut self) -> Peer {
        self.0 = self.0.wrapping_add(1);
        Peer(self.0)
    }
}

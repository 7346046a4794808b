//! How a search finishes its simulations.

use bluffkit_core::game::World;
use bluffkit_core::playing::Usage;
use bluffkit_core::{Action, Rng, Seat};

/// A way to finish simulations, other than at random. Only a build that uses one has its code.
pub(crate) trait Playouts: Send + Sync {
    /// Plays to the end of the game. `taken` has the seats' actions since the root.
    fn play(&mut self, world: &mut dyn World, taken: &mut Vec<(Seat, Action)>, rng: &mut Rng);
    /// Says that the root has moved.
    fn fade(&mut self);
    fn usage(&self, seat: Seat) -> Vec<Usage>;
}

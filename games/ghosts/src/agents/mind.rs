//! What each of this game's agents keeps: its view, its belief and its luck.

use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::AgentError;
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Game, Rng, Wire};

use super::odds::{Odds, on_exits};
use crate::{Ghosts, Percept, View};

pub(super) struct Mind {
    game: Ghosts,
    pub(super) view: View,
    pub(super) rng: Rng,
    /// The profiler's belief, or else whatever the agent has inferred for itself.
    pub(super) believed: Odds,
    pub(super) has_profiler: bool,
    /// A bit for each enemy ghost that has stood on an exit and not left.
    stayed: u8,
}

impl Mind {
    pub(super) fn new(game: Ghosts, setup: &AgentSetup) -> Mind {
        let (view, rng) = (game.view(setup.seat), setup.seed.rng());
        Mind { game, view, rng, believed: Odds::default(), has_profiler: false, stayed: 0 }
    }

    pub(super) fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let percept = Percept::decode(percept)?;
        if matches!(percept, Percept::Stepped { .. }) && !self.view.must_move() {
            self.stayed |= on_exits(&self.view);
        }
        self.game.observe(&mut self.view, &percept);
        self.believed.settle(&self.view, 0);
        Ok(())
    }

    pub(super) fn believe(&mut self, belief: &Belief) {
        (self.believed, self.has_profiler) = (Odds::of(belief), true);
    }

    /// The profiler's belief, if there is one, with all that the seat has seen for itself.
    pub(super) fn odds(&self) -> Odds {
        let mut odds = self.believed.clone();
        odds.settle(&self.view, self.stayed);
        odds
    }
}

//! What each of this game's agents keeps: its view, its belief and its random generator.

use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::AgentError;
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Game, Rng, Wire};

use super::odds::{Odds, on_exits};
use crate::board::{neighbours, squares};
use crate::moves::Step;
use crate::{Ghosts, Percept, Setup, View};

pub(super) struct AgentState {
    game: Ghosts,
    pub(super) view: View,
    pub(super) rng: Rng,
    /// What the agent has inferred for itself.
    inferred: Odds,
    /// The profiler's belief, once it has one, and the share that this leaves to the inference.
    profiled: Option<(Odds, f32)>,
    /// A bit for each enemy ghost that has stood on an exit and not left.
    stayed: u8,
    /// The enemy's steps that it has drawn a conclusion from.
    seen: Vec<Step>,
}

impl AgentState {
    pub(super) fn new(game: Ghosts, setup: &AgentSetup) -> AgentState {
        let (view, rng) = (game.view(setup.seat), setup.seed.rng());
        AgentState {
            game,
            view,
            rng,
            inferred: Odds::default(),
            profiled: None,
            stayed: 0,
            seen: Vec::new(),
        }
    }

    pub(super) fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let percept = Percept::decode(percept)?;
        if matches!(percept, Percept::Stepped { .. }) && !self.view.must_move() {
            self.stayed |= on_exits(&self.view);
        }
        self.game.observe(&mut self.view, &percept);
        self.inferred.settle(&self.view, 0);
        Ok(())
    }

    /// Weighs each colouring by how likely it makes the enemy's step, before that is observed. The
    /// enemy is taken to be `exp(care)` times less likely to make a step for each good ghost that it
    /// leaves beside one of ours. The nth repeat of a step counts one nth.
    pub(super) fn infer(&mut self, taken: Step, care: f32) {
        self.seen.push(taken);
        let power = 1.0 / self.seen.iter().filter(|&&old| old == taken).count() as f32;
        let (view, liking) = (&self.view, libm::expf(-care));
        let (ours, steps) = (view.side(view.seat).all, view.turned(Setup::ALL[0]).steps());
        self.inferred.weigh_setups(|setup| {
            let good = view.turned(setup).side(view.enemy()).good;
            let weight = |&Step { from, to }: &Step| {
                let good = if good & from.bit() != 0 { good ^ from.bit() ^ to.bit() } else { good };
                squares(good & neighbours(ours & !to.bit())).fold(1.0, |weight, _| weight * liking)
            };
            libm::powf(weight(&taken) / steps.iter().map(weight).sum::<f32>(), power)
        });
    }

    pub(super) fn believe(&mut self, belief: &Belief) {
        self.profiled = Some((Odds::of(belief), 1.0 - belief.moves_weighed() as f32));
    }

    /// The agent's own inference times the profiler's belief, with all that the seat has seen.
    pub(super) fn odds(&self) -> Odds {
        let mut odds = self.inferred.clone();
        if let Some((profiled, share)) = &self.profiled {
            odds.combine(*share, profiled);
        }
        odds.settle(&self.view, self.stayed);
        odds
    }
}

//! The numbers that a game offers to agents that search by evaluation, or that learn.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::game::adapter::{Erased, Shared, TypedView, TypedWorld};
use crate::game::{Encoding, Facts, Layout, World};
use crate::{Action, Game, Mover, Rng, Seat, Wire, WireError};

/// A rule of thumb may go round in circles, so after this many steps a rollout plays at random.
pub(crate) const LONGEST_ROLLOUT: usize = 2000;

/// A number for each action, which means much the same on every turn and for every seat.
pub struct Numbering<G: Game> {
    /// How many numbers there are.
    pub count: fn(&G) -> u32,
    /// A legal action's number. No other that is legal in this view may have it.
    pub number: fn(&G, &G::View, Action) -> u32,
}

/// A named number that is read off a state, for one seat.
pub struct Metric<G: Game> {
    /// Its name.
    pub name: &'static str,
    /// Reads it.
    pub read: fn(&G, &G::State, Seat) -> f32,
}

/// Weights that come with a game.
#[derive(Clone, Debug)]
pub struct ShippedWeights {
    /// A file from `bluffkit train GAME --agent learned`.
    pub file: Cow<'static, [u8]>,
    /// Whether they play better than search alone, and so are the game's `default`.
    pub are_default: bool,
    /// Whether they serve here even if they were trained with other options, such as fewer hands.
    pub suit_other_options: bool,
}

/// What a game has for agents that search by evaluation or that learn. Each is asked for by its index here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Aids {
    /// The names of its [evaluations](crate::game::Capabilities::evaluations).
    pub evaluations: Vec<String>,
    /// The names of its [measures](crate::game::Capabilities::measures).
    pub measures: Vec<String>,
    /// The [blocks](crate::game::Capabilities::encoders) of its encoding.
    pub layouts: Vec<Layout>,
    /// How many numbers its [numbering](crate::game::Capabilities::numbering) has, if it has one.
    pub numbers: Option<u32>,
}

/// What a game has for learners.
pub trait RulesLearning {
    /// Its evaluations, its measures and the blocks of its encoding. They are listed anew at each call.
    fn aids(&self) -> Aids;
    /// Adds what a percept says to its seat, who is the facts' viewer.
    fn percept_facts(&self, percept: &[u8], out: &mut Facts) -> Result<(), WireError>;
    /// The weights that come with it.
    fn shipped_weights(&self) -> Option<ShippedWeights>;
}

/// Numbers that are read off a whole state.
pub trait WorldLearning {
    /// One of the game's [evaluations](Aids::evaluations), while the game is not over.
    fn evaluate(&self, which: usize, seat: Seat) -> f32;
    /// One of the game's [measures](Aids::measures), once it is.
    fn measure(&self, which: usize, seat: Seat) -> f32;
    /// Replaces `out` with the game's [rule of thumb](crate::game::Capabilities::policy) for a seat
    /// that is to act, if it has one.
    fn policy(&self, seat: Seat, out: &mut Vec<(Action, f32)>);
    /// Plays on by that rule, or else at random, and writes each seat's payoff or an estimate of it.
    /// The world is of no use afterwards.
    fn rollout(&mut self, rng: &mut Rng, payoffs: &mut [f32]);
}

/// A seat's knowledge and actions as numbers.
pub trait ViewLearning {
    /// Replaces `out` with one [block](Aids::layouts) of the encoding of this view and of some legal actions.
    fn encode(&self, block: usize, actions: &[Action], out: &mut Encoding);
    /// Adds what is in the view.
    fn view_facts(&self, out: &mut Facts);
    /// Replaces `out` with the game's [advice](crate::game::Capabilities::advice) to the seat on its turn.
    fn advice(&self, out: &mut Vec<(Action, f32)>);
    /// The plainest action with the same effect as a legal one, unless that does nothing.
    fn effect(&self, action: Action) -> Option<Action>;
    /// A legal action's [number](Aids::numbers), if the game numbers them.
    fn number(&self, action: Action) -> Option<u32>;
}

impl<G: Game> RulesLearning for Erased<G> {
    fn aids(&self) -> Aids {
        let Shared { game, can, .. } = &*self.0;
        let names = |all: &[Metric<G>]| all.iter().map(|metric| metric.name.into()).collect();
        Aids {
            evaluations: names(can.evaluations),
            measures: names(can.measures),
            layouts: can.encoders.iter().map(|encoder| (encoder.layout)(game)).collect(),
            numbers: can.numbering.as_ref().map(|numbering| (numbering.count)(game)),
        }
    }

    fn percept_facts(&self, percept: &[u8], out: &mut Facts) -> Result<(), WireError> {
        let percept = G::Percept::decode(percept)?;
        match self.0.can.percept_facts {
            Some(facts) => facts(&self.0.game, &percept, out),
            None => percept.add_to_facts(out),
        }
        Ok(())
    }

    fn shipped_weights(&self) -> Option<ShippedWeights> {
        self.0.can.weights.clone()
    }
}

impl<G: Game> WorldLearning for TypedWorld<G> {
    fn evaluate(&self, which: usize, seat: Seat) -> f32 {
        (self.shared.can.evaluations[which].read)(&self.shared.game, &self.state, seat)
    }

    fn measure(&self, which: usize, seat: Seat) -> f32 {
        (self.shared.can.measures[which].read)(&self.shared.game, &self.state, seat)
    }

    fn policy(&self, seat: Seat, out: &mut Vec<(Action, f32)>) {
        out.clear();
        if let Some(policy) = self.shared.can.policy {
            policy(&self.shared.game, &self.state, seat, out);
        }
    }

    fn rollout(&mut self, rng: &mut Rng, payoffs: &mut [f32]) {
        match self.shared.can.rollout {
            Some(rollout) => rollout(&self.shared.game, &mut self.state, rng, payoffs),
            None if self.shared.can.policy.is_some() => rollout_by_steps(self, rng, payoffs),
            None => _ = self.batch_of_one(rng, payoffs),
        }
    }
}

impl<G: Game> ViewLearning for TypedView<G> {
    fn encode(&self, block: usize, actions: &[Action], out: &mut Encoding) {
        out.clear();
        (self.shared.can.encoders[block].encode)(&self.shared.game, &self.view, actions, out);
    }

    fn view_facts(&self, out: &mut Facts) {
        let Shared { game, can, .. } = &*self.shared;
        if let Some(facts) = can.view_facts {
            facts(game, &self.view, out);
        } else if let Some(scene) =
            can.scene.and_then(|scene| scene(game, &self.view, &[]).into_scene())
        {
            out.scene(&scene);
        }
    }

    fn advice(&self, out: &mut Vec<(Action, f32)>) {
        out.clear();
        if let Some(advice) = self.shared.can.advice {
            advice(&self.shared.game, &self.view, out);
        }
    }

    fn effect(&self, action: Action) -> Option<Action> {
        let Shared { game, can, .. } = &*self.shared;
        can.effect.map_or(Some(action), |effect| effect(game, &self.view, action))
    }

    fn number(&self, action: Action) -> Option<u32> {
        let Shared { game, can, .. } = &*self.shared;
        can.numbering.as_ref().map(|numbering| (numbering.number)(game, &self.view, action))
    }
}

/// What [`WorldLearning::rollout`] is for a game with a rule of thumb and no faster way.
pub fn rollout_by_steps(world: &mut dyn World, rng: &mut Rng, payoffs: &mut [f32]) {
    let mut weighed = Vec::new();
    for step in 0.. {
        let Some(by) = world.turn().mover() else { break };
        weighed.clear();
        if let (Mover::Seat(seat), ..LONGEST_ROLLOUT) = (by, step) {
            world.policy(seat, &mut weighed);
        }
        let action = match weighed.iter().any(|&(_, weight)| weight > 0.0) {
            true => weighed[rng.weighted(weighed.iter().map(|&(_, weight)| weight.into()))].0,
            false => world.random_action(by, rng),
        };
        world.advance(by, action);
    }
    (0..).map(Seat).zip(payoffs).for_each(|(seat, payoff)| *payoff = world.payoff(seat));
}

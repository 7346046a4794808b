//! The agent `counter`, which plays by the rule of thumb alone.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentError, Policy};
use bluffkit_core::{Action, Agent, Game, Rng, Wire};

use super::style::Style;
use crate::moves::Move;
use crate::options;
use crate::percept::Percept;
use crate::view::View;

pub(super) fn part() -> AgentPart {
    AgentPart::new("counter", "Counts the odds of each bid, and looks no further", |_, setup| {
        let view = options::read(setup.game.options())?.view(setup.seat);
        Ok(Box::new(Counter { view, rng: setup.seed.rng() }) as _)
    })
}

/// The rule of thumb, for a seat whose turn it is.
pub(super) fn rule_of_thumb(view: &View) -> Option<Policy> {
    if view.table.challenge.is_some() {
        return Some(Policy::certain(Move::Roll.into()));
    }
    let weights = Style::SOUND.weights(&view.table, &view.cup().counts(view.table.wild));
    Policy::from_weights(weights.into_iter().map(|(call, weight)| (call.into(), weight.into())))
}

struct Counter {
    view: View,
    rng: Rng,
}

impl Agent for Counter {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.view.observe(&Percept::decode(percept)?);
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.policy()?.sample(&mut self.rng))
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        rule_of_thumb(&self.view).ok_or(AgentError::NoAction)
    }
}

//! Playing by a table.

use std::sync::Arc;

use bluffkit_core::game::{InfoKey, Perspective};
use bluffkit_core::playing::{AgentError, Candidate, Policy};
use bluffkit_core::{Action, Agent, Rng, Ruleset, Seat, Seed};

use crate::PolicyTable;
use crate::table::Entry;

/// The support for an action that is always played, and for one that never is. That has a little,
/// so that a level may still take it by mistake, the more often the less it loses.
const FULL_SUPPORT: f64 = 1000.0;
const LEAST_SUPPORT: f64 = 20.0;
/// A hint leaves out what is played less often than this.
const WORTH_A_MENTION: f64 = 0.005;

/// An agent that looks its situation up in a [`PolicyTable`], and draws an action by the odds there.
pub struct TablePlayer {
    table: Arc<PolicyTable>,
    game: Ruleset,
    seat: Seat,
    key: InfoKey,
    view: Box<dyn Perspective>,
    rng: Rng,
}

impl TablePlayer {
    /// The player of one seat in one game.
    pub fn new(table: Arc<PolicyTable>, game: &Ruleset, seat: Seat, seed: Seed) -> TablePlayer {
        let (key, view) = (InfoKey::start(seat), game.view(seat));
        TablePlayer { table, game: game.clone(), seat, key, view, rng: seed.rng() }
    }

    /// Each legal action, with what the table has for it.
    fn look_up(&self) -> Vec<(Action, Option<Entry>)> {
        let (mut legal, entries) = (Vec::new(), self.table.entries(self.key));
        self.view.legal(&mut legal);
        let entry = |action| {
            let name = self.game.name(self.seat.into(), action);
            entries.clone().find(|&(listed, _)| listed == name).map(|(_, entry)| entry)
        };
        legal.into_iter().map(|action| (action, entry(action))).collect()
    }

    fn odds(&self) -> Option<Policy> {
        let known = self.look_up();
        let weights =
            known.iter().filter_map(|&(action, entry)| Some((action, entry?.probability.into())));
        Policy::from_weights(weights)
            .or_else(|| Policy::from_weights(known.iter().map(|&(action, _)| (action, 1.0))))
    }
}

impl Agent for TablePlayer {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.key = self.key.after(percept);
        Ok(self.view.observe(percept)?)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.policy()?.sample(&mut self.rng))
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.odds().ok_or(AgentError::NoAction)
    }

    fn candidates(&self) -> Vec<Candidate> {
        let candidate = |(action, entry): (Action, Option<Entry>)| {
            let Entry { probability, payoff, .. } = entry?;
            let support = LEAST_SUPPORT + (FULL_SUPPORT - LEAST_SUPPORT) * f64::from(probability);
            Some(Candidate { action, support, value: payoff?.into() })
        };
        self.look_up().into_iter().filter_map(candidate).collect()
    }

    fn choose(&mut self, _: &[Candidate]) -> Result<Action, AgentError> {
        self.best()
    }

    fn explain(&self, _: Action) -> Option<String> {
        let mut mix =
            Vec::from_iter(self.odds()?.iter().filter(|&(_, odds)| odds >= WORTH_A_MENTION));
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        let name = |action| self.game.name(self.seat.into(), action);
        if let [(only, _)] = mix[..] {
            return Some(format!("The solution always plays {} here.", name(only)));
        }
        let shares =
            mix.iter().map(|&(action, odds)| format!("{} {:.0}%", name(action), 100.0 * odds));
        Some(format!("The solution mixes here: {}.", Vec::from_iter(shares).join(", ")))
    }
}

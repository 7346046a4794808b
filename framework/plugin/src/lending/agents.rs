//! The host's agents, for a plugin's agent to play through or its trainer to play against.

use std::ffi::c_void;
use std::sync::Arc;

use bluffkit_core::playing::{AgentError, AgentPlan, Bot, Host, Policy};
use bluffkit_core::{Action, Agent, PartError, Ruleset, Seat, Seed};

use crate::abi::{BkAgentMaker, BkObject, BkSink};
use crate::export::{self, base, calls, object};
use crate::import::agent::ForeignAgent;
use crate::import::{Foreign, call, must, sink, table, text};

table!(BkAgentMaker: name, make);

struct Maker {
    plan: AgentPlan,
    /// Set if its agents are to keep to their own budgets.
    host: Option<Arc<dyn Host>>,
}

/// Lends a bare agent, which thinks when the one that wraps it says.
pub(crate) fn lend_inner(plan: &AgentPlan) -> BkObject {
    lend(Maker { plan: plan.clone(), host: None })
}

/// Lends an agent that thinks for its own budget whenever it is asked to act.
pub(crate) fn lend_opponent(plan: &AgentPlan, host: Arc<dyn Host>) -> BkObject {
    lend(Maker { plan: plan.clone(), host: Some(host) })
}

fn lend(maker: Maker) -> BkObject {
    static TABLE: BkAgentMaker =
        BkAgentMaker { base: base::<BkAgentMaker, Maker>(), name: Some(name), make: Some(make) };
    object(maker, &TABLE)
}

calls! {
    fn name(maker: *const c_void, out: BkSink) {
        out.put((*maker.cast::<Maker>()).plan.spec().name().as_bytes());
    }

    fn make(maker: *const c_void, seat: u8, seed: u64, out: *mut BkObject) {
        let (Maker { plan, host }, seat, seed) = (&*maker.cast(), Seat(seat), Seed(seed));
        *out = export::agent::export(match host.clone() {
            None => plan.agent(seat, seed)?,
            Some(host) => Box::new(Budgeted { bot: plan.seat(seat, seed)?, host }),
        });
    }
}

struct Budgeted {
    bot: Bot,
    host: Arc<dyn Host>,
}

impl Agent for Budgeted {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.bot.observe(percept)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.bot.decide(&*self.host)
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.bot.policy(&*self.host)
    }

    fn finish(&mut self, payoff: f32) {
        self.bot.finish(payoff);
    }
}

/// The plan of an agent that the host has lent.
pub(crate) fn borrow(game: &Ruleset, maker: Foreign<BkAgentMaker>) -> Result<AgentPlan, PartError> {
    let mut name = Vec::new();
    must!(maker, name(maker.object, sink(&mut name)));
    let (name, rules) = (text(name), game.rules());
    AgentPlan::from_fn(game, &name.clone(), move |seat, seed| {
        let mut made = BkObject::NONE;
        call!(maker, make(maker.object, seat.0, seed.0, &raw mut made))
            .map_err(PartError::Other)?;
        // SAFETY: `make` gives an agent.
        let agent = unsafe { Foreign::new(&name, made, true) }.map_err(PartError::Other)?;
        Ok(Box::new(ForeignAgent { agent, view: rules.view(seat) }))
    })
}

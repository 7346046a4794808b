//! An agent's table as its trait.

use bluffkit_core::game::Perspective;
use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress, most_supported};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Seat};

use super::{Foreign, call, must, sink, table, text};
use crate::abi::{BkAgent, BkBytes, BkCandidate};
use crate::flat;

table!(BkAgent: observe, best);

pub(crate) struct ForeignAgent {
    pub(crate) agent: Foreign<BkAgent>,
    /// The host's own copy of the seat's view, to check its actions by.
    pub(crate) view: Box<dyn Perspective>,
}

impl ForeignAgent {
    fn checked(&self, action: u64) -> Action {
        let action = Some(Action(action)).filter(|&action| self.view.allows(action));
        action.unwrap_or_else(|| self.agent.fail("it chose an illegal action"))
    }
}

impl Agent for ForeignAgent {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.view.observe(percept)?;
        call!(self.agent, observe(self.agent.object, BkBytes::of(percept)))
            .map(drop)
            .map_err(AgentError::Other)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        if let (Some(tracking), Some(_)) = (belief.tracking(), self.agent.table.believe_marginals) {
            let (objects, labels) = belief.marginals().dim();
            let (marginals, counts) =
                (flat::values(belief.marginals()), flat::flat_counts(&tracking.counts));
            let (marginals, counts, seed) = (marginals.as_ptr(), counts.as_ptr(), tracking.seed.0);
            must!(
                self.agent,
                believe_marginals(
                    self.agent.object,
                    subject.0,
                    objects,
                    labels,
                    marginals,
                    counts,
                    seed
                )
            );
        } else if self.agent.table.believe.is_some() || self.agent.table.believe_weighed.is_some() {
            let (labellings, shares): (Vec<_>, Vec<f64>) = belief.labellings().unzip();
            let (labellings, labels) = (labellings.concat(), belief.marginals().ncols());
            let lent = BkBytes::of(flat::label_bytes(&labellings));
            let (agent, count, weighed) = (self.agent.object, shares.len(), belief.moves_weighed());
            let (subject, shares) = (subject.0, shares.as_ptr());
            if self.agent.table.believe_weighed.is_some() {
                must!(
                    self.agent,
                    believe_weighed(agent, subject, labels, lent, shares, count, weighed)
                );
            } else {
                must!(self.agent, believe(agent, subject, labels, lent, shares, count));
            }
        }
    }

    fn think(&mut self, nodes: u64) -> Progress {
        let mut is_done = 1;
        if self.agent.table.think.is_some() {
            must!(self.agent, think(self.agent.object, nodes, &raw mut is_done));
        }
        if is_done == 0 { Progress::More } else { Progress::Done }
    }

    fn ponder(&mut self, nodes: u64) -> Progress {
        let mut is_done = 1;
        if self.agent.table.ponder.is_some() {
            must!(self.agent, ponder(self.agent.object, nodes, &raw mut is_done));
        }
        if is_done == 0 { Progress::More } else { Progress::Done }
    }

    fn strategies(&self) -> Vec<bluffkit_core::playing::Usage> {
        let mut json = Vec::<u8>::new();
        if self.agent.table.strategies.is_none()
            || !must!(self.agent, strategies(self.agent.object, sink(&mut json)))
        {
            return Vec::new();
        }
        serde_json::from_slice(&json)
            .unwrap_or_else(|_| self.agent.fail("its strategies are not a list of `Usage`"))
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let mut action = 0;
        call!(self.agent, best(self.agent.object, &raw mut action)).map_err(AgentError::Other)?;
        Ok(self.checked(action))
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        let mut found = Vec::<BkCandidate>::new();
        if self.agent.table.policy.is_none() {
            return self.best().map(Policy::certain);
        }
        call!(self.agent, policy(self.agent.object, sink(&mut found)))
            .map_err(AgentError::Other)?;
        let weights = found.iter().map(|listed| (self.checked(listed.action), listed.support));
        Ok(Policy::from_weights(weights)
            .unwrap_or_else(|| self.agent.fail("its policy has no probabilities")))
    }

    fn candidates(&self) -> Vec<Candidate> {
        let mut found = Vec::new();
        if self.agent.table.candidates.is_some() {
            must!(self.agent, candidates(self.agent.object, sink(&mut found)));
        }
        let found = flat::candidates(&found);
        if !found.iter().all(|c| c.support.is_finite() && c.value.is_finite()) {
            self.agent.fail("it weighed an action by something that is not a finite number");
        }
        found
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        let (lent, mut action) = (flat::flat_candidates(pooled), most_supported(pooled)?.0);
        if self.agent.table.choose.is_some() {
            call!(
                self.agent,
                choose(self.agent.object, lent.as_ptr(), lent.len(), &raw mut action)
            )
            .map_err(AgentError::Other)?;
        }
        Ok(self.checked(action))
    }

    fn finish(&mut self, payoff: f32) {
        if self.agent.table.finish.is_some() {
            must!(self.agent, finish(self.agent.object, payoff));
        }
    }

    fn is_blind(&self) -> bool {
        let mut is_blind = 0;
        if self.agent.table.is_blind.is_some() {
            must!(self.agent, is_blind(self.agent.object, &raw mut is_blind));
        }
        is_blind != 0
    }

    fn explain(&self, action: Action) -> Option<String> {
        let mut words = Vec::new();
        self.agent.table.explain?;
        must!(self.agent, explain(self.agent.object, action.0, sink(&mut words)))
            .then(|| text(words))
    }
}

//! An agent behind its table.

use std::ffi::c_void;

use bluffkit_core::playing::Progress;
use bluffkit_core::profiling::{Belief, BeliefError, Labellings, Tracking};
use bluffkit_core::{Action, Agent, Seat};

use super::{Stop, base, calls, object};
use crate::abi::{self, BkAgent, BkBytes, BkCandidate, BkObject, BkSink};
use crate::flat;

type Boxed = Box<dyn Agent>;

pub(crate) fn export(agent: Boxed) -> BkObject {
    static TABLE: BkAgent = BkAgent {
        base: base::<BkAgent, Boxed>(),
        observe: Some(observe),
        best: Some(best),
        think: Some(think),
        believe: Some(believe),
        candidates: Some(candidates),
        choose: Some(choose),
        explain: Some(explain),
        is_blind: Some(is_blind),
        finish: Some(finish),
        believe_marginals: Some(believe_marginals),
        ponder: Some(ponder),
        strategies: Some(strategies),
        believe_weighed: Some(believe_weighed),
        policy: Some(policy),
    };
    object(agent, &TABLE)
}

/// The belief in some labellings, which lie end to end.
fn listed(labels: usize, flat: &[u8], probabilities: &[f64]) -> Result<Belief, BeliefError> {
    let objects = flat.len() / probabilities.len().max(1);
    let mut labellings = Labellings::new(objects);
    flat::labels(flat).chunks_exact(objects.max(1)).for_each(|l| labellings.push(l));
    Belief::of(labellings, probabilities.into(), labels)
}

calls! {
    fn observe(agent: *mut c_void, percept: BkBytes) {
        (*agent.cast::<Boxed>()).observe(percept.get())?;
    }

    fn best(agent: *mut c_void, action: *mut u64) {
        *action = (*agent.cast::<Boxed>()).best()?.0;
    }

    fn policy(agent: *mut c_void, out: BkSink) {
        let policy = (*agent.cast::<Boxed>()).policy()?;
        let flat = |(action, support): (Action, f64)| BkCandidate { action: action.0, support, value: 0.0 };
        out.put(&Vec::from_iter(policy.iter().map(flat)));
    }

    fn think(agent: *mut c_void, nodes: u64, is_done: *mut u8) {
        *is_done = ((*agent.cast::<Boxed>()).think(nodes) == Progress::Done).into();
    }

    fn ponder(agent: *mut c_void, nodes: u64, is_done: *mut u8) {
        *is_done = ((*agent.cast::<Boxed>()).ponder(nodes) == Progress::Done).into();
    }

    fn strategies(agent: *const c_void, json: BkSink) {
        json.put(&serde_json::to_vec(&(*agent.cast::<Boxed>()).strategies())?);
    }

    fn believe(
        agent: *mut c_void, subject: u8, labels: usize, flat: BkBytes, probabilities: *const f64,
        count: usize,
    ) {
        let belief = listed(labels, flat.get(), abi::slice(probabilities, count))?;
        (*agent.cast::<Boxed>()).believe(Seat(subject), &belief);
    }

    fn believe_weighed(
        agent: *mut c_void, subject: u8, labels: usize, flat: BkBytes, probabilities: *const f64,
        count: usize, moves_weighed: f64,
    ) {
        let belief = listed(labels, flat.get(), abi::slice(probabilities, count))?;
        (*agent.cast::<Boxed>()).believe(Seat(subject), &belief.with_moves_weighed(moves_weighed));
    }

    fn believe_marginals(
        agent: *mut c_void, subject: u8, objects: usize, labels: usize, marginals: *const f64,
        counts: *const i32, seed: u64,
    ) {
        let marginals = abi::slice(marginals, objects * labels).to_vec();
        let marginals = ndarray::Array2::from_shape_vec((objects, labels), marginals).map_err(|e| e.to_string())?;
        let counts = flat::counts(abi::slice(counts, labels));
        let belief = Belief::tracked(marginals, Tracking { counts, seed: bluffkit_core::Seed(seed) })?;
        (*agent.cast::<Boxed>()).believe(Seat(subject), &belief);
    }

    fn candidates(agent: *const c_void, out: BkSink) {
        out.put(&flat::flat_candidates(&(*agent.cast::<Boxed>()).candidates()));
    }

    fn choose(agent: *mut c_void, pooled: *const BkCandidate, count: usize, action: *mut u64) {
        *action = (*agent.cast::<Boxed>()).choose(&flat::candidates(abi::slice(pooled, count)))?.0;
    }

    fn finish(agent: *mut c_void, payoff: f32) {
        (*agent.cast::<Boxed>()).finish(payoff);
    }

    fn is_blind(agent: *const c_void, out: *mut u8) {
        *out = (*agent.cast::<Boxed>()).is_blind().into();
    }

    fn explain(agent: *const c_void, action: u64, text: BkSink) {
        text.put((*agent.cast::<Boxed>()).explain(Action(action)).ok_or(Stop::Nothing)?.as_bytes());
    }
}

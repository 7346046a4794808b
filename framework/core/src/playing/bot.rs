//! An agent with a budget.

use std::sync::Arc;
use std::time::Duration;

use super::{Agent, AgentError, Candidate, Host, Job, Progress};
use crate::parts::{AgentPart, AgentSetup, Options};
use crate::profiling::{Belief, Method};
use crate::{Action, PartError, Ruleset, Seat, Seed, Spec};

/// How much an agent may think about each move. It stops at whichever limit comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// By the clock.
    pub time: Option<Duration>,
    /// In nodes, over all threads.
    pub nodes: Option<u64>,
    /// How many copies of the agent think side by side.
    pub threads: usize,
}

impl Budget {
    const DEFAULT_MS: u64 = 500;

    fn read(options: &Options) -> Result<Budget, PartError> {
        let declares = |name| options.spec().option(name).is_some();
        let read =
            |name, most| if declares(name) { options.optional(name, 1..=most) } else { Ok(None) };
        let (nodes, time_ms) = (read("nodes", 1_000_000_000)?, read("time_ms", 3_600_000)?);
        // An agent with neither option does not think, and so always repeats.
        let nodes = nodes.or((!declares("nodes") && !declares("time_ms")).then_some(1));
        let time_ms = time_ms.or(nodes.is_none().then_some(Budget::DEFAULT_MS));
        let threads = read("threads", 256)?.unwrap_or(1) as usize;
        Ok(Budget { time: time_ms.map(Duration::from_millis), nodes, threads })
    }
}

/// An agent with its options chosen, ready to take a seat in any number of games.
#[derive(Clone)]
pub struct AgentPlan {
    game: Ruleset,
    part: AgentPart,
    options: Options,
    budget: Budget,
    method: Option<Method>,
    inner: Option<Arc<AgentPlan>>,
    met: u64,
    results: Arc<[f32]>,
}

impl AgentPlan {
    pub(crate) fn new(
        game: &Ruleset,
        part: AgentPart,
        options: Options,
        method: Option<Method>,
        inner: Option<AgentPlan>,
    ) -> Result<AgentPlan, PartError> {
        let budget = Budget::read(&options)?;
        let plan = AgentPlan {
            game: game.clone(),
            part,
            options,
            budget,
            method,
            inner: inner.map(Arc::new),
            met: 0,
            results: Arc::default(),
        };
        plan.agent(Seat(0), Seed(0))?;
        Ok(plan)
    }

    /// The agent with every option spelt out, and `default` replaced by what it stood for.
    pub fn spec(&self) -> Spec {
        let spec = self.options.spec().clone();
        match &self.method {
            Some(m) => {
                spec.with("profiler", m.profiler_spec()).with("extractor", m.extractor_spec())
            }
            None => spec,
        }
    }

    /// How it reads its opponents, if it does.
    pub fn method(&self) -> Option<&Method> {
        self.method.as_ref()
    }

    /// The same agent, having played this many games against its opponents already, with these
    /// payoffs in those that are known.
    pub fn having_met(&self, met: u64, results: &[f32]) -> AgentPlan {
        AgentPlan { met, results: results.into(), ..self.clone() }
    }

    /// Whether it plays according to its earlier results.
    pub fn adapts(&self) -> bool {
        self.part.listing.adapts
    }

    /// How much it may think.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Seats the agent for one game. Its seed is a one-way hash of the match's.
    pub fn seat(&self, seat: Seat, match_seed: Seed) -> Result<Bot, PartError> {
        let seed = match_seed.derive("seat", seat.0.into());
        let lane = |index| {
            let agent = self.agent(seat, seed.derive("thread", index))?;
            Ok(Lane { agent, nodes: 0, done: false })
        };
        let lanes = (0..self.budget.threads as u64).map(lane).collect::<Result<_, PartError>>()?;
        Ok(Bot { lanes, budget: self.budget, began: None, nodes: 0 })
    }

    /// The bare agent, with no budget, for another that plays through it.
    pub fn agent(&self, seat: Seat, seed: Seed) -> Result<Box<dyn Agent>, PartError> {
        let AgentPlan { game, met, results, inner, .. } = self.clone();
        self.part.make(&self.options, &AgentSetup { game, seat, seed, met, results, inner })
    }
}

/// An agent in a seat, kept to its budget. With several threads, each has its own copy of the
/// agent, and the first chooses from what they found together.
pub struct Bot {
    lanes: Vec<Lane>,
    budget: Budget,
    began: Option<Duration>,
    nodes: u64,
}

struct Lane {
    agent: Box<dyn Agent>,
    nodes: u64,
    done: bool,
}

impl Bot {
    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.lanes.iter_mut().try_for_each(|lane| lane.agent.observe(percept))
    }

    /// Replaces what is believed about another seat.
    pub fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.lanes.iter_mut().for_each(|lane| lane.agent.believe(subject, belief));
    }

    /// Thinks until the budget is spent, and returns the action.
    pub fn decide(&mut self, host: &dyn Host) -> Result<Action, AgentError> {
        loop {
            if let Some(action) = self.think(host, Duration::MAX)? {
                return Ok(action);
            }
        }
    }

    /// Thinks for at most `slice`, and returns the action once the budget is spent.
    pub fn think(
        &mut self,
        host: &dyn Host,
        slice: Duration,
    ) -> Result<Option<Action>, AgentError> {
        let now = host.now();
        let began = *self.began.get_or_insert(now);
        let deadline = self.budget.time.map_or(Duration::MAX, |time| began + time);
        let until = deadline.min(now.saturating_add(slice));
        let limit = self.budget.nodes.map_or(u64::MAX, |n| n.div_ceil(self.lanes.len() as u64));
        match &mut self.lanes[..] {
            [only] => only.think(host, until, limit),
            several => {
                let jobs =
                    several.iter_mut().map(|l| Box::new(|| l.think(host, until, limit)) as Job);
                host.run_all(jobs.collect());
            }
        }
        if !self.lanes.iter().all(|lane| lane.done) && host.now() < deadline {
            return Ok(None);
        }
        self.began = None;
        self.nodes += self.lanes.iter().map(|lane| lane.nodes).sum::<u64>();
        self.lanes.iter_mut().for_each(|lane| (lane.nodes, lane.done) = (0, false));
        let pooled = if self.lanes.len() > 1 { self.candidates() } else { Vec::new() };
        let first = &mut self.lanes[0].agent;
        if pooled.is_empty() { first.best() } else { first.choose(&pooled) }.map(Some)
    }

    /// How many nodes it has been given to think through, over all its moves.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The actions weighed for this move, over all threads.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut all = std::collections::BTreeMap::new();
        for own in self.lanes.iter().flat_map(|lane| lane.agent.candidates()) {
            let sum = all.entry(own.action).or_insert(Candidate { support: 0.0, ..own });
            sum.support += own.support;
            sum.value += (own.value - sum.value) * own.support / sum.support.max(f64::MIN_POSITIVE);
        }
        all.into_values().collect()
    }

    /// The agent's reasons for an action that it has just chosen, if it gives any.
    pub fn explain(&self, action: Action) -> Option<String> {
        self.lanes[0].agent.explain(action)
    }
}

impl Lane {
    fn think(&mut self, host: &dyn Host, until: Duration, limit: u64) {
        /// Batches grow until one takes this long, so the clock is read rarely but in time.
        const BATCH: Duration = Duration::from_micros(100);
        let (mut batch, mut now) = (1, host.now());
        while !self.done {
            let nodes = batch.min(limit - self.nodes);
            self.nodes += nodes;
            self.done = self.agent.think(nodes) == Progress::Done || self.nodes == limit;
            let before = std::mem::replace(&mut now, host.now());
            if now >= until {
                break;
            }
            if now.saturating_sub(before) < BATCH {
                batch = (batch * 2).min(4096);
            }
        }
    }
}

//! An agent in a seat, kept to its budget.

use std::time::Duration;

use super::{Agent, AgentError, Budget, Candidate, Host, Job, Policy, Progress, Usage};
use crate::profiling::{Belief, Evidence, UniformBeliefs, Watcher};
use crate::{Action, Seat};

/// An agent in a seat, kept to its budget. With several threads, each has its own copy of the
/// agent, and the first chooses from what they found together.
pub struct Bot {
    workers: Vec<Worker>,
    budget: Budget,
    began: Option<Duration>,
    effort: Effort,
    uniform: UniformBeliefs,
    /// What turns its percepts into a profile's belief, for each seat that it watches.
    pub(super) watchers: Vec<(Seat, Watcher)>,
    /// The seats about which the agent is told what a profiler believes.
    profiled: Vec<Seat>,
}

/// What a [`Bot`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// The moves that it has chosen.
    pub moves: u64,
    /// Those for which it found no world that fits all that it knows.
    pub blind: u64,
    /// The nodes that it was given to think through.
    pub nodes: u64,
}

impl std::iter::Sum for Effort {
    fn sum<I: Iterator<Item = Effort>>(each: I) -> Effort {
        each.fold(Effort::default(), |a, b| Effort {
            moves: a.moves + b.moves,
            blind: a.blind + b.blind,
            nodes: a.nodes + b.nodes,
        })
    }
}

/// One thread's copy of the agent.
struct Worker {
    agent: Box<dyn Agent>,
    nodes: u64,
    done: bool,
}

impl Bot {
    pub(super) fn new(
        agents: Vec<Box<dyn Agent>>,
        budget: Budget,
        uniform: UniformBeliefs,
        profiled: Vec<Seat>,
    ) -> Bot {
        let workers =
            agents.into_iter().map(|agent| Worker { agent, nodes: 0, done: false }).collect();
        Bot {
            workers,
            budget,
            began: None,
            effort: Effort::default(),
            uniform,
            watchers: Vec::new(),
            profiled,
        }
    }

    /// Adds the seat's next percept, and whatever its profiles then believe.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.uniform.observe(percept)?;
        self.workers.iter_mut().try_for_each(|worker| worker.agent.observe(percept))?;
        for index in 0..self.watchers.len() {
            let (subject, watcher) = &mut self.watchers[index];
            if let (subject, Some(belief)) = (*subject, watcher.observe(percept)?) {
                self.believe(subject, &belief);
            }
        }
        Ok(())
    }

    /// Its evidence about each seat that it watches.
    pub fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        self.watchers.iter().map(|(_, watcher)| watcher.evidence())
    }

    /// Replaces what a profiler believes about another seat. Until one has an opinion, the agent
    /// is left to its own inference, and plays just as it would with no profiler.
    pub fn believe(&mut self, subject: Seat, belief: &Belief) {
        if !self.profiled.contains(&subject) {
            if !belief.is_informed() {
                return;
            }
            self.profiled.push(subject);
        }
        self.uniform.stop(subject);
        self.workers.iter_mut().for_each(|worker| worker.agent.believe(subject, belief));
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
        self.spend(host, slice)?.then(|| self.conclude()).transpose()
    }

    /// Thinks until the budget is spent, and returns the probabilities with which it would play.
    pub fn policy(&mut self, host: &dyn Host) -> Result<Policy, AgentError> {
        while !self.spend(host, Duration::MAX)? {}
        if self.workers.len() > 1 {
            return self.conclude().map(Policy::certain);
        }
        self.end_move();
        self.workers[0].agent.policy()
    }

    /// Thinks for at most `slice`, and says whether the budget is spent.
    fn spend(&mut self, host: &dyn Host, slice: Duration) -> Result<bool, AgentError> {
        let now = host.now();
        let began = *self.began.get_or_insert(now);
        for (subject, belief) in self.uniform.news()? {
            self.workers.iter_mut().for_each(|worker| worker.agent.believe(subject, &belief));
        }
        let deadline = self.budget.time.map_or(Duration::MAX, |time| began + host.allow(time));
        let until = deadline.min(now.saturating_add(slice));
        let limit = self.budget.nodes.map_or(u64::MAX, |n| n.div_ceil(self.workers.len() as u64));
        self.on_each_worker(host, &|worker| worker.think(host, until, limit));
        Ok(self.workers.iter().all(|worker| worker.done) || host.now() >= deadline)
    }

    /// Thinks ahead for about `slice`, outside its budget and on anyone's turn.
    pub fn ponder(&mut self, host: &dyn Host, slice: Duration) -> Progress {
        let until = host.now().saturating_add(slice);
        self.on_each_worker(host, &|worker| {
            while worker.agent.ponder(1) == Progress::More && host.now() < until {}
        });
        if host.now() < until { Progress::Done } else { Progress::More }
    }

    fn on_each_worker(&mut self, host: &dyn Host, work: &(dyn Fn(&mut Worker) + Sync)) {
        match &mut self.workers[..] {
            [only] => work(only),
            several => {
                host.run_all(several.iter_mut().map(|l| Box::new(|| work(l)) as Job).collect())
            }
        }
    }

    /// Returns the action now, whatever is left of the budget.
    pub fn conclude(&mut self) -> Result<Action, AgentError> {
        self.end_move();
        let pooled = if self.workers.len() > 1 { self.candidates() } else { Vec::new() };
        let first = &mut self.workers[0].agent;
        if pooled.is_empty() { first.best() } else { first.choose(&pooled) }
    }

    fn end_move(&mut self) {
        self.began = None;
        self.effort.moves += 1;
        self.effort.blind += u64::from(self.workers.iter().all(|worker| worker.agent.is_blind()));
        self.effort.nodes += self.workers.iter().map(|worker| worker.nodes).sum::<u64>();
        self.workers.iter_mut().for_each(|worker| (worker.nodes, worker.done) = (0, false));
    }

    /// Says that the game is over, and gives the seat's payoff.
    pub fn finish(&mut self, payoff: f32) {
        self.workers.iter_mut().for_each(|worker| worker.agent.finish(payoff));
    }

    /// What it has done so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The actions weighed for this move, over all threads.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut all: Vec<Candidate> = Vec::new();
        for candidate in self.workers.iter().flat_map(|worker| worker.agent.candidates()) {
            let place = all.partition_point(|other| other.action < candidate.action);
            if all.get(place).is_none_or(|other| other.action != candidate.action) {
                all.insert(place, Candidate { support: 0.0, ..candidate });
            }
            let sum = &mut all[place];
            sum.support += candidate.support;
            sum.value += (candidate.value - sum.value) * candidate.support
                / sum.support.max(f64::MIN_POSITIVE);
        }
        all
    }

    /// The use of each strategy for this move, over all threads.
    pub fn strategies(&self) -> Vec<Usage> {
        let mut all = Vec::new();
        self.workers
            .iter()
            .flat_map(|worker| worker.agent.strategies())
            .for_each(|usage| usage.add_to(&mut all));
        all
    }

    /// The agent's reasons for an action that it has just chosen, if it gives any.
    pub fn explain(&self, action: Action) -> Option<String> {
        self.workers[0].agent.explain(action)
    }
}

impl Worker {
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

//! A game's rule of thumb, improved by trying each action in the same worlds.
//!
//! A round deals one world, takes each action in a copy of it, and plays on by the rule with the same
//! luck. The differences between actions are then far less noisy than their payoffs. An action that is
//! clearly worse than the leader is dropped. The rule's own choice is kept unless another beats it by
//! more than the noise explains, so a little thought is never worse than none, and partners who
//! expect the rule are seldom surprised.

use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Rng, Ruleset, Seat, Seed};

use crate::Dealer;

/// The rounds after which the actions are first compared.
const FIRST_ROUNDS: usize = 12;
/// Beyond this many rounds the means are as good as exact.
const MOST_ROUNDS: usize = 1 << 14;
/// In standard errors: how far behind the leader an action is dropped, and how far ahead of the
/// rule's choice it must be to replace that.
const DROP: f64 = 2.5;
const OVERRULE: f64 = 1.0;
/// How many deals in a row may fail before the move is made blind.
const DEALS: usize = 64;

/// Plays by paired rollouts. A node of its budget is one rollout. With none it follows the rule of
/// thumb, and in a game that has no rule every action is tried, with random play after it.
pub struct Rollouts {
    seat: Seat,
    dealer: Dealer,
    rng: Rng,
    /// The first is the rule's choice. It is empty until this move is first thought about.
    trials: Vec<Trial>,
    has_rule: bool,
    most_rounds: usize,
    /// Nodes that were granted and not yet spent; a round is played on credit.
    credit: i64,
    has_dealt: Option<bool>,
    payoffs: Vec<f32>,
}

struct Trial {
    action: Action,
    /// Its weight in the rule of thumb.
    weight: f32,
    /// By round, until it was dropped.
    results: Vec<f32>,
    is_dropped: bool,
}

impl Trial {
    /// The mean of its lead over another in the rounds that both played, and that mean's standard error.
    fn lead_over(&self, other: &Trial) -> (f64, f64) {
        let leads = self.results.iter().zip(&other.results).map(|(a, b)| f64::from(a - b));
        let rounds = leads.len() as f64;
        if rounds < 2.0 {
            return (0.0, 0.0);
        }
        let mean = leads.clone().sum::<f64>() / rounds;
        let squares: f64 = leads.map(|lead| (lead - mean) * (lead - mean)).sum();
        (mean, (squares / (rounds * (rounds - 1.0))).sqrt())
    }
}

impl Rollouts {
    /// An agent that has been told nothing yet.
    pub fn new(game: &Ruleset, seat: Seat, seed: Seed) -> Rollouts {
        Rollouts {
            seat,
            dealer: Dealer::new(game, seat),
            rng: seed.rng(),
            trials: Vec::new(),
            has_rule: false,
            most_rounds: MOST_ROUNDS,
            credit: 0,
            has_dealt: None,
            payoffs: vec![0.0; game.seats()],
        }
    }

    /// The same, but it follows the rule of thumb whatever its budget.
    pub fn without_thought(self) -> Rollouts {
        Rollouts { most_rounds: 0, ..self }
    }

    /// Lists this move's actions. The rule is asked in a dealt world, and so can learn no secret.
    fn begin(&mut self) {
        if !self.trials.is_empty() {
            return;
        }
        let (mut legal, mut weighed) = (Vec::new(), Vec::new());
        self.dealer.view().legal(&mut legal);
        for _ in 0..if legal.len() > 1 { DEALS } else { 0 } {
            if let Some(deal) = self.dealer.deal(&mut self.rng) {
                deal.world.policy(self.seat, &mut weighed);
                break;
            }
        }
        weighed.retain(|(action, weight)| legal.contains(action) && *weight >= 0.0);
        self.has_rule = weighed.iter().any(|&(_, weight)| weight > 0.0);
        if !self.has_rule {
            weighed = legal.iter().map(|&action| (action, 1.0)).collect();
        }
        for (action, weight) in weighed {
            match self.trials.iter_mut().find(|trial| trial.action == action) {
                Some(trial) => trial.weight += weight,
                None => self.trials.push(Trial {
                    action,
                    weight,
                    results: Vec::new(),
                    is_dropped: false,
                }),
            }
        }
        if !self.trials.is_empty() {
            let chosen = self.rng.weighted(self.trials.iter().map(|trial| trial.weight.into()));
            self.trials.swap(0, chosen);
        }
    }

    fn play_round(&mut self) {
        let deal = self.dealer.deal_or_nearest(&mut self.rng);
        let is_exact = deal.as_ref().is_some_and(|deal| deal.is_exact);
        self.has_dealt = Some(is_exact || self.has_dealt == Some(true));
        self.credit -= self.trials.iter().filter(|trial| !trial.is_dropped).count() as i64;
        let Some(deal) = deal else { return };
        let (by, mut open) = (self.seat.into(), Vec::new());
        if !is_exact {
            deal.world.actions(by, &mut open);
            if !self.trials.iter().all(|trial| open.contains(&trial.action)) {
                return;
            }
        }
        let luck = Seed(self.rng.bits());
        for trial in self.trials.iter_mut().filter(|trial| !trial.is_dropped) {
            let mut world = deal.world.fork();
            world.advance(by, trial.action);
            world.rollout(&mut luck.rng(), &mut self.payoffs);
            trial.results.push(self.payoffs[self.seat.index()]);
        }
        // Comparing takes time in proportion to the rounds, so it is done less and less often.
        let rounds = self.rounds();
        if rounds >= FIRST_ROUNDS && rounds.is_multiple_of(rounds.next_power_of_two() / 8) {
            self.drop_the_beaten();
        }
    }

    fn rounds(&self) -> usize {
        self.trials.iter().map(|trial| trial.results.len()).max().unwrap_or(0)
    }

    fn drop_the_beaten(&mut self) {
        let leader = self.leader(0.0);
        for index in 0..self.trials.len() {
            let (lead, error) = self.trials[leader].lead_over(&self.trials[index]);
            self.trials[index].is_dropped |= lead > DROP * error;
        }
    }

    /// The best of the actions that are left, when each lead over the first is cut by so many errors.
    fn leader(&self, caution: f64) -> usize {
        let mut left = (0..self.trials.len()).filter(|&index| !self.trials[index].is_dropped);
        let first = left.next().unwrap_or(0);
        let caution = if self.has_rule && first == 0 { caution } else { 0.0 };
        let merit = |index: usize| {
            let (lead, error) = self.trials[index].lead_over(&self.trials[first]);
            (index, lead - caution * error)
        };
        left.map(merit).fold((first, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    fn is_settled(&self) -> bool {
        self.trials.iter().filter(|trial| !trial.is_dropped).count() <= 1
            || self.rounds() >= self.most_rounds
    }
}

impl Agent for Rollouts {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.trials.clear();
        (self.credit, self.has_dealt) = (0, None);
        Ok(self.dealer.observe(percept)?)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.dealer.believe(subject, belief);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        self.begin();
        self.credit = self.credit.saturating_add_unsigned(nodes);
        while self.credit > 0 && !self.is_settled() {
            self.play_round();
        }
        if self.is_settled() { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.begin();
        let chosen = self.trials.get(self.leader(OVERRULE));
        chosen.map(|trial| trial.action).ok_or(AgentError::NoAction)
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        let best = self.best()?;
        let by_rule = self.trials.iter().map(|trial| (trial.action, trial.weight.into()));
        let by_rule = Policy::from_weights(by_rule).filter(|_| self.rounds() == 0);
        Ok(by_rule.unwrap_or(Policy::certain(best)))
    }

    /// An action's value is the chosen one's mean, less how far it fell behind in the same worlds.
    fn candidates(&self) -> Vec<Candidate> {
        let Some(chosen) = self.trials.get(self.leader(OVERRULE)).filter(|_| self.rounds() > 0)
        else {
            return Vec::new();
        };
        let mean = chosen.results.iter().map(|&result| f64::from(result)).sum::<f64>()
            / self.rounds() as f64;
        let candidate = |trial: &Trial| Candidate {
            action: trial.action,
            support: trial.results.len() as f64
                * if trial.action == chosen.action { 2.0 } else { 1.0 },
            value: (mean + trial.lead_over(chosen).0).clamp(0.0, 1.0),
        };
        self.trials.iter().map(candidate).collect()
    }

    fn is_blind(&self) -> bool {
        self.has_dealt == Some(false)
    }
}

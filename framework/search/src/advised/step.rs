//! One step of mirror descent from the policy, at the root.
//!
//! A policy that has learnt all it can at a temperature `t` has log-odds of `lead / t` between any two
//! actions, where `lead` is the difference of their payoffs. Rounds of rollouts, each in one world
//! and with one luck, measure every action's lead over the policy's favourite. An action's log-odds then
//! move towards `lead / t`, but only by what the noise of that measure cannot explain, and only as far as
//! the measure is more exact than the policy. Otherwise the luck of a few rollouts would decide a large pot.
//!
//! A long step is a best response to the policy itself, which stops mixing. That is worth its risk
//! only where the policy is guessing. In a situation that its training met many times, what is left of
//! a lead is the sway of an equilibrium, so there the step is short, and the bluffs stay.

use bluffkit_core::playing::Candidate;
use bluffkit_core::{Action, Rng, Seed};

use super::{Advice, Settings};

/// How far the log-odds move for a lead of one spread: in a situation that training never met, and in
/// one that it knows well. At so many meetings it is half way between.
const STRIDES: [f64; 2] = [25.0, 1.0];
/// A policy that was trained cooler than this, in spreads, has longer odds for the same leads, and so needs a longer stride.
const COOL: f64 = 0.005;
const FAMILIAR: f64 = 5.0;
/// How far the policy is taken to misjudge a lead, in spreads, after one game of training. It falls as
/// the fourth root of the games.
const MISJUDGEMENT: f64 = 3.0;
/// In standard errors: how much of a lead is put down to noise, and how much better an action might
/// yet prove to be.
const CAUTION: f64 = 1.0;
const HOPE: f64 = 2.0;
/// The share of a lead's variance that is put down to its world, and so is not lessened by more rounds in few worlds.
const POOL_SHARE: f64 = 0.5;
/// Fewer rounds than this say nothing of their own noise.
const FIRST_ROUNDS: u32 = 8;
/// An action whose log-odds must stay so far below the best is tried no more.
const NEGLIGIBLE: f64 = 6.0;
/// The most actions that are tried.
const MOST_TRIED: usize = 12;

pub(super) struct Step {
    /// From the likeliest.
    trials: Vec<Trial>,
    temperature: f64,
    spread: f64,
    /// What is at stake in the game, even where the usual turn decides little.
    rare_lead: f64,
    /// The usual error of the policy's own idea of a lead.
    doubt: f64,
    longest_stride: f64,
    stride: f64,
    /// What the adviser expects of the favourite, and the sum of its payoffs.
    expected: f64,
    payoffs: f64,
    /// The trial that is next in this round, the round's luck, and the favourite's payoff in it.
    next: usize,
    luck: Seed,
    to_beat: f64,
    /// What the worlds are worth, in independent ones.
    worlds: f64,
}

struct Trial {
    action: Action,
    /// The policy's, against the favourite.
    log_odds: f64,
    is_tried: bool,
    rounds: u32,
    /// The sums of its leads, and of their squares.
    leads: f64,
    squares: f64,
}

impl Step {
    pub(super) fn new(actions: &[Action], advice: &Advice, settings: &Settings) -> Step {
        let top = advice.chances.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut trials =
            Vec::from_iter(actions.iter().zip(&advice.chances).map(|(&action, chance)| {
                let log_odds = libm::log(f64::from((chance / top).max(f32::MIN_POSITIVE)));
                Trial { action, log_odds, is_tried: false, rounds: 0, leads: 0.0, squares: 0.0 }
            }));
        trials.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
        trials.iter_mut().take(MOST_TRIED).for_each(|trial| trial.is_tried = true);
        let (temperature, spread) =
            (f64::from(settings.temperature), f64::from(settings.spread).max(1e-9));
        let longest_stride = STRIDES[0] * (COOL * spread / temperature.max(1e-12)).clamp(1.0, 4.0);
        Step {
            trials,
            temperature,
            spread,
            rare_lead: spread.max(settings.scale.into()),
            doubt: spread * MISJUDGEMENT / settings.games.max(1.0).sqrt().sqrt(),
            longest_stride,
            stride: longest_stride,
            expected: advice.payoffs.first().copied().unwrap_or(0.5).into(),
            payoffs: 0.0,
            next: 0,
            luck: Seed(0),
            to_beat: 0.0,
            worlds: 1.0,
        }
    }

    /// Whether only the favourite is left.
    pub(super) fn is_settled(&self) -> bool {
        !self.trials.iter().skip(1).any(|trial| trial.is_tried)
    }

    /// The action to roll out next, the number of its round, and that round's luck.
    pub(super) fn next_trial(&mut self, rng: &mut Rng) -> (Action, u64, Seed) {
        if self.next == 0 {
            self.luck = Seed(rng.bits());
        }
        let round = self.trials[0].rounds - u32::from(self.next > 0);
        (self.trials[self.next].action, round.into(), self.luck)
    }

    /// Whether a round is part of the way through.
    pub(super) fn is_in_round(&self) -> bool {
        self.next > 0
    }

    /// Takes in that rollout's payoff, what the worlds are worth, and how often training met this situation.
    pub(super) fn note(&mut self, payoff: f32, worlds: f64, meetings: f64) {
        if self.next == 0 {
            self.to_beat = payoff.into();
            self.payoffs += self.to_beat;
        }
        let (trial, lead) = (&mut self.trials[self.next], f64::from(payoff) - self.to_beat);
        (trial.rounds, trial.leads) = (trial.rounds + 1, trial.leads + lead);
        trial.squares += lead * lead;
        self.worlds = worlds;
        self.stride =
            STRIDES[1] + (self.longest_stride - STRIDES[1]) * FAMILIAR / (FAMILIAR + meetings);
        self.next =
            (self.next + 1..self.trials.len()).find(|&at| self.trials[at].is_tried).unwrap_or(0);
        if self.next == 0 && self.trials[0].rounds >= FIRST_ROUNDS {
            self.drop_the_hopeless();
        }
    }

    /// A trial's mean lead and its standard error.
    fn lead(&self, trial: &Trial) -> Option<(f64, f64)> {
        let rounds = f64::from(Some(trial.rounds).filter(|&rounds| rounds >= FIRST_ROUNDS)?);
        let mean = trial.leads / rounds;
        // A rare large lead may not have been met yet, so one is counted in.
        let variance =
            (trial.squares - rounds * mean * mean + self.rare_lead * self.rare_lead) / rounds;
        Some((mean, (variance * (1.0 / rounds + POOL_SHARE / self.worlds)).sqrt()))
    }

    /// A trial's log-odds after the step, if its lead is so many standard errors more than it seems.
    fn log_odds(&self, trial: &Trial, errors: f64) -> f64 {
        let Some((lead, error)) = self.lead(trial) else { return trial.log_odds };
        let (gap, noise) =
            (lead + errors * error - self.temperature * trial.log_odds, CAUTION * error);
        let trust = 1.0 / (1.0 + (error / self.doubt).powi(2));
        trial.log_odds + self.stride * trust * (gap - gap.clamp(-noise, noise)) / self.spread
    }

    fn drop_the_hopeless(&mut self) {
        let best = self.trials.iter().map(|trial| self.log_odds(trial, 0.0)).fold(0.0, f64::max);
        for index in 1..self.trials.len() {
            let is_hopeless = self.log_odds(&self.trials[index], HOPE) < best - NEGLIGIBLE;
            self.trials[index].is_tried &= !is_hopeless;
        }
    }

    /// Each action's support is its probability after the step, times the rounds.
    pub(super) fn candidates(&self) -> Vec<Candidate> {
        let log_odds = Vec::from_iter(self.trials.iter().map(|trial| self.log_odds(trial, 0.0)));
        let top = log_odds.iter().copied().fold(0.0, f64::max);
        let total: f64 = log_odds.iter().map(|log_odds| libm::exp(log_odds - top)).sum();
        let rounds = f64::from(self.trials.first().map_or(0, |favourite| favourite.rounds));
        let favourite = (self.expected + self.payoffs) / (1.0 + rounds);
        let candidate = |(trial, log_odds): (&Trial, f64)| {
            let lead = self.lead(trial).map_or(self.temperature * log_odds, |(lead, _)| lead);
            Candidate {
                action: trial.action,
                support: (1.0 + rounds) * libm::exp(log_odds - top) / total,
                value: (favourite + lead).clamp(0.0, 1.0),
            }
        };
        self.trials.iter().zip(log_odds).map(candidate).collect()
    }
}

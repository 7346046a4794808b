//! Playing a shard's games, and the gradient that comes of each.

use bluffkit_core::{Rng, Seat};

use super::recipe::Pulls;
use super::state::{Place, State};
use super::{Design, League, Recipe};
use crate::network::{Encoding, Gradient, Network, Perceptron, Scores, Trace, softmax};

/// One of the trainee's decisions, kept until the game ends.
#[derive(Default)]
struct Sample {
    seat: u8,
    encoding: Encoding,
    trace: Trace,
    policy: Vec<f32>,
    /// The logits that the policy is pulled towards.
    twin: Vec<f32>,
    /// The probabilities that a rule of thumb gives, if one does.
    rule: Vec<f32>,
    taken: usize,
}

impl Sample {
    fn open(&mut self, network: &Perceptron, encoding: &Encoding) {
        network.forward(encoding, &mut self.trace);
        self.encoding.copy(encoding);
        self.policy.clone_from(&self.trace.logits);
        softmax(&mut self.policy);
    }
}

/// Room for the sample with this number, which it counts.
fn next<'a>(samples: &'a mut Vec<Sample>, number: &mut usize) -> &'a mut Sample {
    *number += 1;
    samples.resize_with(samples.len().max(*number), Sample::default);
    &mut samples[*number - 1]
}

/// One thread's share of a step.
pub(super) struct Shard {
    pub(super) gradient: Gradient,
    samples: Vec<Sample>,
    forecasts: Vec<Sample>,
    trace: Trace,
    scores: Scores,
    /// The sum of the squared advantages, and their number.
    advantages: (f32, u32),
    /// For each seat, whether it had each input at the decision that is looked at.
    held: Vec<Vec<bool>>,
    logit_slopes: Vec<f32>,
    other_slopes: Vec<f32>,
}

impl Shard {
    pub(super) fn new(network: &Perceptron) -> Shard {
        Shard {
            gradient: Gradient::new(network),
            samples: Vec::new(),
            forecasts: Vec::new(),
            trace: Trace::default(),
            scores: Scores::default(),
            advantages: (0.0, 0),
            held: Vec::new(),
            logit_slopes: Vec::new(),
            other_slopes: Vec::new(),
        }
    }

    pub(super) fn play(
        &mut self,
        league: &impl League,
        (design, recipe, state): (&Design, &Recipe, &State),
        progress: f32,
        (rng_state, decisions): &mut Place,
    ) {
        let (mut rng, mut made) = (Rng::from_state(*rng_state), 0);
        let pulls = recipe.pulls(progress, state.spread);
        while made < recipe.batch {
            let mut trainee = Trainee { design, recipe, state, shard: self, taken: 0, foreseen: 0 };
            let rewards = league.play(&mut trainee, &mut rng);
            trainee.learn(&rewards, pulls);
            made += (trainee.taken + trainee.foreseen).max(1);
        }
        self.gradient.sums();
        (*rng_state, *decisions) = (rng.state(), *decisions + made as u64);
    }

    pub(super) fn take_advantages(&mut self) -> (f32, u32) {
        std::mem::take(&mut self.advantages)
    }
}

/// The network in training, as a [`League`] meets it.
pub struct Trainee<'a> {
    design: &'a Design,
    recipe: &'a Recipe,
    state: &'a State,
    shard: &'a mut Shard,
    taken: usize,
    foreseen: usize,
}

impl Trainee<'_> {
    /// Draws one of the encoding's actions, and learns from it when the game ends. `twin` is the
    /// same position and actions with other secrets of the seat's own, if it has any.
    pub fn choose(
        &mut self,
        seat: Seat,
        encoding: &Encoding,
        twin: Option<&Encoding>,
        rng: &mut Rng,
    ) -> usize {
        let (Shard { samples, trace, .. }, network) = (&mut *self.shard, &self.state.network);
        let sample = next(samples, &mut self.taken);
        sample.open(network, encoding);
        // Looking at every other twin, with twice the weight, is nearly as good and cheaper.
        let twin = twin.filter(|_| rng.chance(0.5));
        twin.into_iter().for_each(|twin| network.forward(twin, trace));
        sample.twin.clone_from(&twin.map_or(&sample.trace, |_| trace).logits);
        sample.rule.clear();
        (sample.seat, sample.taken) = (seat.0, draw(&sample.policy, rng));
        sample.taken
    }

    /// Says with what probabilities a rule of thumb would have made the choice that was just made.
    pub fn advise(&mut self, rule: impl Iterator<Item = f32>) {
        self.shard.samples[self.taken - 1].rule.extend(rule);
    }

    /// Draws an action as an earlier network would; any number picks one. Logits are multiplied
    /// by `sharpness`. Nothing is learnt from it.
    pub fn recall(
        &mut self,
        past_network: usize,
        sharpness: f32,
        encoding: &Encoding,
        rng: &mut Rng,
    ) -> usize {
        let (scores, past_networks) = (&mut self.shard.scores, &self.state.past_networks);
        past_networks[past_network % past_networks.len()].judge(encoding, scores);
        scores.logits().iter_mut().for_each(|logit| *logit *= sharpness);
        softmax(scores.logits());
        draw(scores.logits(), rng)
    }

    /// The network as it was at most a [generation](Recipe::generation) ago.
    pub fn latest(&self) -> &Network {
        &self.state.past_networks[0]
    }

    /// Learns the chances of the game's endings from this position. They are the encoding's actions,
    /// in the same order throughout a game. It counts as a decision.
    pub fn foresee(&mut self, encoding: &Encoding) {
        next(&mut self.shard.forecasts, &mut self.foreseen).open(&self.state.network, encoding);
    }

    /// Says which of those endings came, once in a game.
    pub fn conclude(&mut self, ending: usize) {
        let Shard { forecasts, gradient, logit_slopes: slopes, .. } = &mut *self.shard;
        let forecasts = &forecasts[..self.foreseen];
        let endings = forecasts.first().map_or(0, |first| first.policy.len());
        let mut ahead = Vec::from_iter((0..endings).map(|index| f32::from(index == ending)));
        for Sample { encoding, trace, policy, .. } in forecasts.iter().rev() {
            slopes.clear();
            for (ahead, chance) in ahead.iter_mut().zip(policy) {
                slopes.push(*ahead - chance);
                *ahead = chance + self.recipe.lambda * (*ahead - chance);
            }
            gradient.add(&self.state.network, (encoding, trace), slopes, (0, &[]));
        }
    }

    fn learn(&mut self, rewards: &[f32], pulls: Pulls) {
        let Trainee { design, recipe, state, .. } = *self;
        let Shard { samples, gradient, advantages, held, logit_slopes, other_slopes, .. } =
            &mut *self.shard;
        let (samples, seats, keys) =
            (&samples[..self.taken], rewards.len(), design.shape.keys.into());
        let from_each_seat = (0..seats).flat_map(|seat| (seat..).take(design.values));
        let mut returns = Vec::from_iter(from_each_seat.map(|seat| rewards[seat % seats]));
        held.resize_with(seats, || vec![false; design.shape.inputs.into()]);
        let mut looked_at = vec![None; seats];
        for (index, sample) in samples.iter().enumerate().rev() {
            let (seat, outputs) = (usize::from(sample.seat), &sample.trace.outputs[keys..]);
            other_slopes.clear();
            for (ahead, value) in
                returns[seat * design.values..][..design.values].iter_mut().zip(outputs)
            {
                other_slopes.push(*ahead - value);
                *ahead = recipe.discount * (value + pulls.lambda * (*ahead - value));
            }
            let advantage = other_slopes[0];
            *advantages = (advantages.0 + advantage * advantage, advantages.1 + 1);
            other_slopes[1..].iter_mut().for_each(|slope| *slope /= seats as f32);
            if !design.secrets.is_empty() {
                look_back(samples, index, &mut looked_at, held);
                let guesses = design.secrets.iter().zip(&outputs[design.values..]);
                other_slopes.extend(guesses.map(|(&(offset, input), guess)| {
                    let other = seat + usize::from(offset);
                    let other = if other < seats { other } else { other - seats };
                    let miss = f32::from(held[other][usize::from(input)]) - guess;
                    if looked_at[other].is_some() { pulls.secrets * miss } else { 0.0 }
                }));
            }
            policy_slopes(sample, advantage, pulls, logit_slopes);
            let seen = (&sample.encoding, &sample.trace);
            gradient.add(&state.network, seen, logit_slopes, (keys, other_slopes));
        }
        for (held, sample) in held.iter_mut().zip(looked_at) {
            sample.into_iter().for_each(|sample| mark(held, &samples[sample], false));
        }
    }
}

/// The policy gradient, with the pulls on the policy.
fn policy_slopes(sample: &Sample, advantage: f32, pulls: Pulls, slopes: &mut Vec<f32>) {
    let Sample { trace, policy, twin, rule, taken, .. } = sample;
    // Constants in a cost cancel against its mean, so logits serve as log-probabilities.
    let cost = |(&logit, &twin): (&f32, &f32)| {
        pulls.entropy * logit + 2.0 * pulls.reticence * (logit - twin)
    };
    slopes.clear();
    slopes.extend(trace.logits.iter().zip(twin).map(cost));
    let mean: f32 = slopes.iter().zip(policy).map(|(cost, share)| cost * share).sum();
    let even = 1.0 / policy.len() as f32;
    for (slope, share) in slopes.iter_mut().zip(policy) {
        *slope = -share * (advantage + *slope - mean) + pulls.barrier * (even - share);
    }
    for ((slope, share), advised) in slopes.iter_mut().zip(policy).zip(rule) {
        *slope += pulls.rule * (advised - share);
    }
    slopes[*taken] += advantage;
}

/// Has `held` show each seat's inputs at its last decision up to `now`, or else at its first.
fn look_back(
    samples: &[Sample],
    now: usize,
    looked_at: &mut [Option<usize>],
    held: &mut [Vec<bool>],
) {
    for (seat, (looked_at, held)) in (0..).zip(looked_at.iter_mut().zip(held)) {
        if looked_at.is_none_or(|index| index > now)
            && let Some(last) = samples[..=now].iter().rposition(|sample| sample.seat == seat)
        {
            looked_at
                .replace(last)
                .into_iter()
                .for_each(|later| mark(held, &samples[later], false));
            mark(held, &samples[last], true);
        }
    }
}

fn mark(held: &mut [bool], sample: &Sample, is_held: bool) {
    sample.encoding.inputs().iter().for_each(|&(input, _)| held[usize::from(input)] = is_held);
}

fn draw(policy: &[f32], rng: &mut Rng) -> usize {
    rng.weighted(policy.iter().map(|&share| share.into()))
}

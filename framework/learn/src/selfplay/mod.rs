//! The one loop that trains a network by playing.
//!
//! A [`League`] plays the games, and a [`Trainee`] learns from them: by regularised policy gradient
//! with TD(λ) returns, or by [foreseeing](Trainee::foresee) how they will end.
//!
//! Games are played in a fixed number of shards whose gradients are added in order, so the weights
//! follow from the seed alone.

mod recipe;
mod state;
mod trainee;

use bluffkit_core::parts::Training;
use bluffkit_core::playing::Job;
use bluffkit_core::{Rng, Seed};
pub use recipe::{Damping, Design, Recipe};
use state::State;
use trainee::Shard;
pub use trainee::Trainee;

use crate::network::{Gradient, Network, Perceptron, Shape};

const SHARDS: usize = 4;
/// How many points a learning curve has after its first.
const POINTS: f32 = 20.0;

/// A game's side of training: its encoding, and who plays whom.
pub trait League: Sync {
    /// The shape of the encoding.
    fn shape(&self) -> Shape;

    /// Plays one game, in which the trainee takes at least one seat, and returns each seat's reward,
    /// from about -1 to 1, if the trainee chose for it.
    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32>;

    /// How well a network plays, from 0 to 1, for each of the learning curves by name. It should take
    /// about so many decisions to find out.
    fn assess(&self, _network: &Perceptron, _decisions: u64) -> Vec<(&'static str, f64)> {
        Vec::new()
    }
}

/// What a training ends with.
pub struct Trained {
    /// The network.
    pub network: Perceptron,
    /// How many decisions it learnt from.
    pub decisions: u64,
    /// The root mean square of its latest advantages, in units of reward.
    pub spread: f32,
    /// The reward for a nat of entropy at the end.
    pub temperature: f32,
}

/// Trains a new network to be played in integers, or says what the training has that it cannot use.
pub fn train(
    league: &impl League,
    recipe: &Recipe,
    training: &Training,
) -> Result<Network, String> {
    if !training.examples.is_empty() || training.start.is_some() || training.opponent.is_some() {
        return Err("it learns by self-play alone; `imitator` learns from a player".into());
    }
    let design = Design::compact(league.shape());
    let trained = improve(league, &design, design.network(training.seed), recipe, training)?;
    Ok(Network::rounded(design.shape, &trained.network))
}

/// Trains a network of some design, from these weights or else from the training's checkpoint.
pub fn improve(
    league: &impl League,
    design: &Design,
    network: Perceptron,
    recipe: &Recipe,
    training: &Training,
) -> Result<Trained, String> {
    let mut state =
        State::open(network, design, recipe, training.seed, training.resumed.as_deref())?;
    advance(&mut state, league, (design, recipe), training, f32::INFINITY)?;
    Ok(state.into_trained(recipe))
}

/// One worker's part of a training that several share. It goes on from the training's checkpoint with games
/// of its own seed, until so much of the recipe is done, and returns its own checkpoint.
pub fn improve_until(
    league: &impl League,
    (design, recipe): (&Design, &Recipe),
    network: Perceptron,
    training: &Training,
    until: f32,
) -> Result<Vec<u8>, String> {
    let mut state =
        State::open(network, design, recipe, training.seed, training.resumed.as_deref())?;
    state.reseed(training.seed);
    advance(&mut state, league, (design, recipe), training, until)?;
    Ok(state.save())
}

/// The mean of the workers' checkpoints, and what the training would end with there.
pub fn average(
    (design, recipe): (&Design, &Recipe),
    network: &Perceptron,
    checkpoints: &[Vec<u8>],
) -> Result<(Vec<u8>, Trained), String> {
    let open = |bytes| State::open(network.clone(), design, recipe, Seed(0), bytes);
    let mut mean = open(checkpoints.first().map(Vec::as_slice))?;
    for (count, checkpoint) in (1u32..).zip(checkpoints).skip(1) {
        mean.approach(&open(Some(checkpoint))?, 1.0 / count as f32);
    }
    Ok((mean.save(), mean.into_trained(recipe)))
}

fn advance(
    state: &mut State,
    league: &impl League,
    (design, recipe): (&Design, &Recipe),
    Training { host, monitor, .. }: &Training,
    until: f32,
) -> Result<(), String> {
    let mut gradient = Gradient::new(&state.network);
    let mut shards: [Shard; SHARDS] = std::array::from_fn(|_| Shard::new(&state.network));
    let (spent_before, began) = (state.spent, host.cpu_time());
    loop {
        state.spent = spent_before + host.cpu_time().saturating_sub(began);
        let (done, total, unit) = recipe.extent(state.decisions(), state.spent);
        let progress = recipe.progress(state.decisions(), state.spent);
        monitor.progress(done, total, unit);
        if f32::from(state.points) <= POINTS * progress {
            let assessed = state.decisions() / (100 * u64::from(state.points.max(1)));
            let assessed = assessed.clamp(1000, 200_000);
            state.points = (POINTS * progress) as u8 + 1;
            for (curve, share) in league.assess(state.best(), assessed) {
                monitor.point(curve, done, share);
            }
        }
        if progress >= until || recipe.is_over(state.decisions(), state.spent) {
            return Ok(());
        } else if host.is_stopping() {
            return Err("it was stopped".into());
        }
        state.keep_past_network(design, recipe);
        let stage = recipe.stage(progress, state.decisions());
        let (now, places) = (&*state, &mut state.places.clone());
        let jobs = shards.iter_mut().zip(&mut *places).map(|(shard, place)| {
            Box::new(move || shard.play(league, (design, recipe, now), stage, place)) as Job
        });
        host.run_all(jobs.collect());
        state.places = *places;
        shards.iter_mut().for_each(|shard| gradient.absorb(&mut shard.gradient));
        state.note_advantages(shards.iter_mut().map(Shard::take_advantages));
        state.step(&mut gradient, recipe, [progress, stage]);
        monitor.checkpoint(&|| state.save());
    }
}

#[cfg(test)]
mod tests;

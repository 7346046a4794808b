//! One training on several machines.
//!
//! A gradient is too large to send after every few games. So the training is cut into *legs*. In
//! each, every worker goes on from the same checkpoint with games of its own, and the mean of their
//! checkpoints is the start of the next (local SGD).

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Training;

use super::league::AnyGame;
use super::{Model, after, fitted};
use crate::selfplay::{Recipe, average, improve_until};

/// What all the workers of a training agree on.
pub struct SharedTraining {
    game: Ruleset,
    start: Model,
    /// One worker's share.
    recipe: Recipe,
    workers: u32,
}

impl SharedTraining {
    /// The recipe's decisions and time are those of all the workers together.
    pub fn new(game: &Ruleset, start: Model, recipe: &Recipe, workers: u32) -> SharedTraining {
        let (mut recipe, workers) = (fitted(recipe, game, start.scales), workers.max(1));
        recipe.decisions = recipe.decisions.div_ceil(workers.into());
        recipe.earlier = start.decisions / u64::from(workers);
        recipe.cpu_time = recipe.cpu_time.map(|time| time / workers);
        SharedTraining { game: game.clone(), start, recipe, workers }
    }

    /// Runs one worker from the training's checkpoint, if it has one, until this share of its work is
    /// done. No two legs should have one seed.
    pub fn run_leg(&self, training: &Training, until: f32) -> Result<Vec<u8>, String> {
        let SharedTraining { game, start, recipe, .. } = self;
        let league = AnyGame::new(game, start, None, &*training.host);
        improve_until(&league, (&start.design, recipe), start.network.clone(), training, until)
    }

    /// From the workers' checkpoints, the one that the next leg starts from, and the model so far.
    pub fn merge(&self, checkpoints: &[Vec<u8>]) -> Result<(Vec<u8>, Model), String> {
        let SharedTraining { start, recipe, workers, .. } = self;
        let (checkpoint, mut trained) =
            average((&start.design, recipe), &start.network, checkpoints)?;
        trained.decisions *= u64::from(*workers);
        Ok((checkpoint, after(start.clone(), trained)))
    }
}

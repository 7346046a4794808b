//! The agent `neural`: expectimax over a network that was trained by self-play.

mod agent;
mod forecast;
mod league;

use std::sync::{Arc, LazyLock};

use bluffkit_core::parts::{AgentPart, TrainerPart};
use bluffkit_core::{PartError, Registry, WireError};
use bluffkit_learn::network::Network;
use bluffkit_learn::selfplay::{Recipe, train};

use crate::Backgammon;
use agent::Neural;
use forecast::SHAPE;

static SHIPPED: LazyLock<Result<Arc<Network>, WireError>> = LazyLock::new(|| {
    Network::load(include_bytes!("../../trained/neural.net"), SHAPE).map(Arc::new)
});

/// Adds the agent `neural`, with its network.
pub fn neural(registry: &mut Registry) -> Result<(), PartError> {
    let part = AgentPart::new("neural", "Expectimax over a trained network", |options, setup| {
        let network =
            options.file("weights").map(|bytes| Network::load(bytes, SHAPE).map(Arc::new));
        let network = network.unwrap_or_else(|| SHIPPED.clone());
        let network = network.map_err(|error| options.refuse("weights", error.to_string()))?;
        let (game, depth) =
            (Backgammon::read(setup.game.options())?, options.within("depth", 1..=5)?);
        Ok(Box::new(Neural::new(game, setup, network, depth)) as _)
    });
    registry.add_agent(
        part.only_for("backgammon")
            .thinking()
            .option("depth", "3", "the most plays to look ahead, its own included")
            .file_option(
                "weights",
                "a file from `bluffkit train`, in place of the shipped network",
            ),
    )
}

/// Adds the trainer of `neural`.
pub fn trainer(registry: &mut Registry) -> Result<(), PartError> {
    let part = TrainerPart::new("neural", "Self-play with no cube", |options, (_, training)| {
        let mut recipe = Recipe::default();
        recipe.decisions = options.within("decisions", 1..=1_000_000_000_000)?;
        (recipe.rate, recipe.lambda) = ([0.001, 1e-5], 0.4);
        (recipe.batch, recipe.generation) = (150, 16);
        let network = train(&league::SelfPlay, &recipe, training);
        Ok(network.map_err(|cause| options.unfit(cause))?.save())
    });
    let about = "how many plays it learns from";
    registry.add_trainer(part.only_for("backgammon").option("decisions", "10000000", about))
}

//! The agent `id3` and its trainer, after Bloom's essay "Using ID3 for Game Playing AI".
//!
//! It keeps a table with a row for each move that it has learnt about: the move's encoding, and a yes
//! or a no. It grows a decision tree from the table and plays a move that the tree says yes to, or a
//! random one if there is none. Rows come from a person's verdicts, from the captures and losses in
//! its games, and from a player's stored games.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_checkers::register, bluffkit_id3_agent::register])?;
//! let game = registry.game(&"checkers".parse()?)?;
//! let mut untrained = registry.agent(&game, &"id3".parse()?)?.agent(Seat(0), Seed(1))?;
//! assert!(untrained.best().is_ok());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod classifier;
mod library;
mod model;
mod player;
mod row;
mod search;
mod sparring;
mod table;
mod trainer;
mod triggers;

use std::sync::Arc;

use bluffkit_core::parts::{AgentPart, AgentSetup, Options, Sources};
use bluffkit_core::{Agent, PartError, Registry};
use bluffkit_learn::coder::Coder;
use bluffkit_search::DEEPEST;

use crate::library::{Knowledge, Library};
use crate::model::Model;
use crate::player::Player;

/// Adds the agent and its trainer.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let library = Library::default();
    let about = "Plays the moves that a learnt decision tree says yes to";
    let rebuild = "learn during the game, and each turn prune the table and grow the tree anew";
    registry.add_agent(
        AgentPart::new("id3", about, move |options, setup| make(&library, options, setup))
            .file_option("weights", "a table from `train` or `coach`; without one it knows nothing")
            .option("encoding", "None", &format!("with no `weights`, {}", Coder::ABOUT))
            .option("rebuild", "false", rebuild)
            .option("search", "None", "look this many plies ahead, with the tree as evaluation")
            .thinking()
            .with_sources(|options| {
                let model = options.file("weights").and_then(|file| Model::read(file).ok());
                Sources::weights(model.map(|model| model.provenance).unwrap_or_default())
            }),
    )?;
    registry.add_trainer(trainer::part())
}

fn make(
    library: &Library,
    options: &Options,
    setup: &AgentSetup,
) -> Result<Box<dyn Agent>, PartError> {
    let knowledge = match options.file("weights") {
        Some(file) => library.open(file).map_err(|cause| options.refuse("weights", cause))?,
        None => Arc::new(Knowledge::of(Model::blank(&setup.game, options)?)),
    };
    let reader = knowledge.model.reader(&setup.game);
    let reader = reader.map_err(|cause| options.refuse("weights", cause))?;
    knowledge.model.check_encoding(&setup.game, options)?;
    match (options.optional("search", 1..=DEEPEST)?, options.get("rebuild")?) {
        (None, rebuilds) => Ok(Box::new(Player::new(setup, knowledge, reader, rebuilds))),
        (Some(_), true) => {
            Err(options.refuse("rebuild", "a search uses a tree that is built once"))
        }
        (Some(plies), false) => {
            search::agent(setup, plies, knowledge, reader).map_err(|cause| options.unfit(cause))
        }
    }
}

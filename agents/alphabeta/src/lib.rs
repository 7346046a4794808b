//! The agent `alphabeta`: minimax with iterative deepening, for any game of two seats that act in
//! turn, with an evaluation and no chance. A node of its budget is one position.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_checkers::register, bluffkit_alphabeta::register])?;
//! let game = registry.game(&"checkers".parse()?)?;
//! let mut agent = registry.agent(&game, &"alphabeta".parse()?)?.agent(Seat(0), Seed(1))?;
//! agent.think(1000);
//! assert_eq!(agent.candidates().len(), 7);
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::{Agent, PartError, Registry};
use bluffkit_search::{AlphaBeta, DEEPEST, Evaluated, Evaluation, Lookahead, unfit_for_minimax};

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(
        AgentPart::new("alphabeta", "Minimax with the game's evaluation", make)
            .thinking()
            .option("depth", "None", "the most plies to look ahead, not counting forced ones")
            .option("evaluation", "None", Evaluation::ABOUT),
    )
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    if let Some(cause) = unfit_for_minimax(&setup.game) {
        return Err(options.unfit(cause));
    }
    let (seat, evaluation) = (setup.seat, Evaluation::read(options, &setup.game)?);
    if evaluation == Evaluation::Playouts {
        return Err(options.unfit(format!("`{}` has no evaluation", setup.game.id())));
    }
    let depth = options.optional("depth", 1..=DEEPEST)?.unwrap_or(DEEPEST);
    let team = setup.game.team_of(seat);
    Ok(Box::new(Lookahead::new(setup, move |world, _, rng| {
        AlphaBeta::new(Evaluated::new(world, seat, team, evaluation, rng), depth, rng)
    })))
}

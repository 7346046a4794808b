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

use bluffkit_core::game::World;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::text::suggest;
use bluffkit_core::{Action, Agent, PartError, Registry, Seat};
use bluffkit_search::{DEEPEST, Minimaxer, Position, Standing, unfit_for_minimax};

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(
        AgentPart::new("alphabeta", "Minimax with the game's evaluation", make)
            .thinking()
            .option("depth", "None", "the most plies to look ahead, not counting forced ones")
            .option("evaluation", "None", "which of the game's evaluations, if not its first"),
    )
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    if let Some(cause) = unfit_for_minimax(&*setup.game) {
        return Err(options.unfit(cause));
    }
    let (seat, names) = (setup.seat, setup.game.aids().evaluations);
    if names.is_empty() {
        return Err(options.unfit(format!("`{}` has no evaluation", setup.game.id())));
    }
    let evaluation = match options.get::<Option<String>>("evaluation")? {
        Some(name) => names.iter().position(|own| *own == name).ok_or_else(|| {
            options.refuse("evaluation", suggest(&name, names.iter().map(String::as_str)))
        })?,
        None => 0,
    };
    let depth = options.optional("depth", 1..=DEEPEST)?.unwrap_or(DEEPEST);
    Ok(Box::new(Minimaxer::new(setup, depth, move |world, _| Evaluated {
        world,
        seat,
        evaluation,
    })))
}

struct Evaluated {
    world: Box<dyn World>,
    seat: Seat,
    evaluation: usize,
}

impl Position for Evaluated {
    fn standing(&self, actions: &mut Vec<Action>) -> Standing {
        Standing::of(&*self.world, self.seat, actions)
    }

    fn after(&self, action: Action) -> Evaluated {
        let mut world = self.world.fork();
        if let Some(by) = world.turn().mover() {
            world.advance(by, action);
        }
        Evaluated { world, ..*self }
    }

    fn estimate(&self) -> f32 {
        self.world.evaluate(self.evaluation, self.seat)
    }
}

//! The agent `solution`, which plays a policy file, or else an equilibrium that it finds itself. It
//! is `default` in every game that can be solved within a few seconds and has no agent of its own.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let registry = Registry::with(&[bluffkit_classics::register, bluffkit_solution::register])?;
//! let game = registry.game(&"kuhn".parse()?)?;
//! assert_eq!(registry.agent(&game, &"default".parse()?)?.spec().name(), "solution");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use std::sync::Arc;

use bluffkit_core::parts::{AgentPart, Options};
use bluffkit_core::{PartError, Registry, Ruleset};
use bluffkit_solve::{PolicyTable, QuickSolutions, TablePlayer};

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let solutions = Arc::new(QuickSolutions::default());
    let shared = solutions.clone();
    let about = "Plays an equilibrium of a small game, or a policy file";
    let part = AgentPart::new("solution", about, move |options, setup| {
        let table = options.prepared(|| table(options, &setup.game, &shared))?;
        Ok(Box::new(TablePlayer::new(table, &setup.game, setup.seat, setup.seed)) as _)
    });
    let part = part.file_option("file", "a policy that `solve` or `exploit` wrote");
    // It needs no time to think, but takes the options that `default` may be given.
    registry.add_agent(part.thinking().default_where(move |game| solutions.of(game).is_some()))
}

fn table(
    options: &Options,
    game: &Ruleset,
    solutions: &QuickSolutions,
) -> Result<Arc<PolicyTable>, PartError> {
    match options.file("file") {
        Some(file) => PolicyTable::open(file, game)
            .map(Arc::new)
            .map_err(|cause| options.refuse("file", cause)),
        None => solutions.of(game).ok_or_else(|| {
            options.unfit("this game has no quick solution; give it a `file` from `bluffkit solve`")
        }),
    }
}

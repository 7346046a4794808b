//! The three levels of a phone backgammon, for any game, and the search that its author hoped for.
//!
//! `first` plays the first legal action. `greedy` and `expert` play the one after which the game's
//! evaluation of that name is highest. `expectimax` looks several plies ahead, and averages over chance.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Seed};
//!
//! let registry = Registry::with(&[bluffkit_backgammon::register, bluffkit_choosers::register])?;
//! let game = registry.game(&"backgammon(dice: (3, 1))".parse()?)?;
//! let mut agent = registry.agent(&game, &"expert".parse()?)?.agent(Seat(0), Seed(1))?;
//! agent.think(1);
//! assert_eq!(game.name(Seat(0).into(), agent.best()?), "8/5 6/5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, PartError, Registry};
use bluffkit_search::{
    DEEPEST, Evaluated, Evaluation, Expectimax, Lookahead, Reach, unfit_for_expectimax,
};

/// Adds the agents.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let one_ply = |name, about| {
        AgentPart::new(name, about, |options, setup| searcher(options, setup, Reach::full(1)))
            .option("evaluation", "None", Evaluation::ABOUT)
    };
    let about = "Looks some plies ahead, and averages over chance";
    let expectimax = AgentPart::new("expectimax", about, |options, setup| {
        let mut reach = Reach::full(options.within("depth", 1..=DEEPEST)?);
        reach.width = options.optional("width", 2..=10_000)?.unwrap_or(reach.width);
        reach.replies = options.optional("replies", 1..=10_000)?.unwrap_or(reach.replies);
        searcher(options, setup, reach)
    });
    let parts = [
        AgentPart::new("first", "Plays the first legal action", |_, setup| {
            Ok(Box::new(First(setup.game.view(setup.seat))) as _)
        }),
        one_ply("greedy", "Plays the action that looks best by a simple evaluation"),
        one_ply("expert", "The same, by a finer one"),
        expectimax
            .thinking()
            .option("depth", "2", "the most plies to look ahead, not counting chance")
            .option(
                "width",
                "None",
                "how many first actions get a second ply; each further ply halves it",
            )
            .option("replies", "None", "how many of each later position's actions are searched on")
            .option("evaluation", "None", Evaluation::ABOUT),
    ];
    parts.into_iter().try_for_each(|part| registry.add_agent(part))
}

fn searcher(
    options: &Options,
    setup: &AgentSetup,
    reach: Reach,
) -> Result<Box<dyn Agent>, PartError> {
    if let Some(cause) = unfit_for_expectimax(&setup.game) {
        return Err(options.unfit(cause));
    }
    let (seat, evaluation) = (setup.seat, Evaluation::read(options, &setup.game)?);
    let team = setup.game.team_of(seat);
    Ok(Box::new(Lookahead::new(setup, move |world, _, rng| {
        Expectimax::new(Evaluated::new(world, seat, team, evaluation, rng), reach, rng)
    })))
}

struct First(Box<dyn Perspective>);

impl Agent for First {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        Ok(self.0.observe(percept)?)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let mut legal = Vec::new();
        self.0.legal(&mut legal);
        legal.first().copied().ok_or(AgentError::NoAction)
    }
}

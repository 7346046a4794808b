//! A world of any game as a position to search.

use bluffkit_core::game::World;
use bluffkit_core::parts::Options;
use bluffkit_core::text::suggest;
use bluffkit_core::{Action, PartError, Rng, Ruleset, Seat, Seats, Seed};

use crate::{Position, Standing};

/// How many random games stand in for an evaluation.
const PLAYOUTS: u8 = 8;

/// How a world is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// By one of the game's evaluations.
    Own(usize),
    /// By the mean of a few random games, since it has none.
    Playouts,
}

impl Evaluation {
    /// What the option `evaluation` does.
    pub const ABOUT: &str =
        "which of the game's evaluations, if not the one named after the agent or else the first";

    /// The one that an agent's option `evaluation` asks for.
    pub fn read(options: &Options, game: &Ruleset) -> Result<Evaluation, PartError> {
        let names = game.aids().evaluations;
        let find = |name: &str| names.iter().position(|known| known == name).map(Evaluation::Own);
        match options.get::<Option<String>>("evaluation")? {
            Some(name) => find(&name).ok_or_else(|| {
                options.refuse("evaluation", suggest(&name, names.iter().map(String::as_str)))
            }),
            None if names.is_empty() => Ok(Evaluation::Playouts),
            None => Ok(find(options.spec().name()).unwrap_or(Evaluation::Own(0))),
        }
    }
}

/// A world, judged for one seat.
pub struct Evaluated {
    world: Box<dyn World>,
    seat: Seat,
    team: Seats,
    evaluation: Evaluation,
    /// Every position's playouts have the same luck, so that they differ by the position alone.
    luck: Seed,
}

impl Evaluated {
    /// The root of a search by a seat of this team.
    pub fn new(
        world: Box<dyn World>,
        seat: Seat,
        team: Seats,
        evaluation: Evaluation,
        rng: &Rng,
    ) -> Evaluated {
        Evaluated { world, seat, team, evaluation, luck: Seed(rng.clone().bits()) }
    }
}

impl Position for Evaluated {
    fn standing(&self, actions: &mut Vec<Action>) -> Standing {
        Standing::of(&*self.world, self.team, actions)
    }

    fn after(&self, action: Action) -> Evaluated {
        let mut world = self.world.fork();
        if let Some(by) = world.turn().mover() {
            world.advance(by, action);
        }
        Evaluated { world, ..*self }
    }

    fn estimate(&self) -> f32 {
        if let Evaluation::Own(which) = self.evaluation {
            return self.world.evaluate(which, self.seat);
        }
        let mut rng = self.luck.rng();
        let payoffs = (0..PLAYOUTS).map(|_| {
            let mut world = self.world.fork();
            world.playout(&mut rng);
            world.payoff(self.seat)
        });
        payoffs.sum::<f32>() / f32::from(PLAYOUTS)
    }

    fn weight(&self, outcome: Action) -> u32 {
        self.world.weight(outcome)
    }
}

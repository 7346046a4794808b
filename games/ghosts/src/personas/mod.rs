//! Simulated players with habits, for testing profilers. None of them models a real person.
//!
//! They are driven by rules or by search, and share no code or features with the extractors.
//! `style` picks one individual of a kind, and `noise` is the share of moves made at random.

mod lookahead;
mod rules;

use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Game, PartError, Registry, Rng, Seed, Wire};
use bluffkit_search::{Ismcts, Settings};

use crate::moves::Move;
use crate::{Ghosts, Percept, Setup, View};
pub(crate) use lookahead::Lookahead;
pub(crate) use rules::Runner;

/// What chooses a persona's moves.
enum Strategy {
    Runner(Runner),
    Lookahead(Lookahead),
    Search(Box<Ismcts>, u64),
    Blind,
}

/// What a persona is built from, for one game.
struct PersonaContext<'a> {
    options: &'a Options,
    setup: &'a AgentSetup,
    /// The same in every game of one individual.
    style: Rng,
    /// Different in every game.
    rng: Rng,
    opening: Setup,
}

type Maker = fn(&mut PersonaContext<'_>) -> Result<Strategy, PartError>;

/// Adds the simulated players.
pub fn personas(registry: &mut Registry) -> Result<(), PartError> {
    let bluff = "the share of its runners that are bad";
    let parts = [
        part("rusher", "runs its good ghosts for the exits", runner).option("bluff", "0.1", bluff),
        part("bluffer", "runs its bad ghosts at you", runner).option("bluff", "0.85", bluff),
        part("cautious", "looks ahead and shields its good ghosts", |context| {
            Ok(Strategy::Lookahead(Lookahead::cautious(
                context.options.within("depth", 1..=6)?,
                &mut context.style,
            )))
        })
        .option("depth", "2", "how many plies it looks ahead"),
        part("aggressive", "looks ahead and hunts your ghosts", |context| {
            Ok(Strategy::Lookahead(Lookahead::aggressive(
                context.options.within("depth", 1..=6)?,
                &mut context.style,
            )))
        })
        .option("depth", "2", "how many plies it looks ahead"),
        part("habitual", "comes back to a few setups, and plays by tree search", habitual)
            .option("setups", "2", "how many favourite setups it has")
            .option("habit", "0.85", "the share of games in which it uses one")
            .option("playouts", "300", "its simulations a move"),
        part("switcher", "changes its whole style every so many games", switcher).option(
            "every",
            "20",
            "how many games it keeps a style",
        ),
        part("counter_bluffer", "teaches you a habit, and then does the opposite", counter_bluffer)
            .option("teach", "10", "how many games it runs only good ghosts at first")
            .option("every", "3", "after that, how many games it waits before each reversal"),
        part("blind", "ignores its colours, sets up at random and never escapes", |_| {
            Ok(Strategy::Blind)
        }),
    ];
    parts.into_iter().try_for_each(|part| registry.add_agent(part.keeping_state(false)))
}

fn part(name: &str, about: &str, make: Maker) -> AgentPart {
    let part =
        AgentPart::new(name, &format!("Simulated player: {about}"), move |options, setup| {
            let (game, mut rng) = (Ghosts::read(setup.game.options())?, setup.seed.rng());
            let (style, opening) = (Seed(options.get("style")?).rng(), Setup::any(&mut rng));
            let mut context = PersonaContext { options, setup, style, rng, opening };
            let (strategy, noise) = (make(&mut context)?, options.within("noise", 0.0..=1.0)?);
            let (view, PersonaContext { rng, opening, .. }) = (game.view(setup.seat), context);
            Ok(Box::new(Persona { game, view, strategy, noise, rng, opening }) as _)
        });
    part.only_for("ghosts").option("noise", "0.1", "the share of its moves that are random").option(
        "style",
        "0",
        "which individual of this kind it is",
    )
}

fn runner(context: &mut PersonaContext<'_>) -> Result<Strategy, PartError> {
    Ok(Strategy::Runner(Runner::new(
        context.options.within("bluff", 0.0..=1.0)?,
        &mut context.style,
    )))
}

fn habitual(context: &mut PersonaContext<'_>) -> Result<Strategy, PartError> {
    let mut setups = Setup::ALL;
    context.style.shuffle(&mut setups);
    let favourite = setups[context.rng.below(context.options.within("setups", 1..=70)?)];
    if context.rng.chance(context.options.within("habit", 0.0..=1.0)?) {
        context.opening = favourite;
    }
    let (AgentSetup { game, seat, .. }, seed) = (context.setup, Seed(context.rng.bits()));
    let search = Ismcts::new(game, *seat, Settings::default(), seed);
    Ok(Strategy::Search(Box::new(search), context.options.within("playouts", 1..=1_000_000)?))
}

fn switcher(context: &mut PersonaContext<'_>) -> Result<Strategy, PartError> {
    let era = context.setup.met / context.options.within::<u64>("every", 1..=1_000_000)?;
    Ok(match (era + context.style.below(4) as u64) % 4 {
        0 => Strategy::Runner(Runner::new(0.1, &mut context.style)),
        1 => Strategy::Lookahead(Lookahead::aggressive(2, &mut context.style)),
        2 => Strategy::Runner(Runner::new(0.85, &mut context.style)),
        _ => Strategy::Lookahead(Lookahead::cautious(2, &mut context.style)),
    })
}

fn counter_bluffer(context: &mut PersonaContext<'_>) -> Result<Strategy, PartError> {
    let every: u64 = context.options.within("every", 1..=1_000_000)?;
    let since = context.setup.met.checked_sub(context.options.get("teach")?);
    let is_reversed = since.is_some_and(|games| (games / every).is_multiple_of(2));
    Ok(Strategy::Runner(Runner::new(is_reversed.into(), &mut context.style)))
}

struct Persona {
    game: Ghosts,
    view: View,
    strategy: Strategy,
    noise: f64,
    rng: Rng,
    opening: Setup,
}

impl Agent for Persona {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        if let Strategy::Search(search, _) = &mut self.strategy {
            search.observe(percept)?;
        }
        self.game.observe(&mut self.view, &Percept::decode(percept)?);
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let (view, rng) = (&self.view, &mut self.rng);
        if view.must_set_up() {
            return Ok(Move::Setup(self.opening).into());
        }
        if let Some(escape) = view.escape().filter(|_| !matches!(self.strategy, Strategy::Blind)) {
            return Ok(escape.into());
        }
        let chosen = match &mut self.strategy {
            _ if rng.chance(self.noise) => rng.pick(&view.steps()).map(Move::from),
            Strategy::Runner(runner) => runner.choose(view, rng).map(Move::from),
            Strategy::Blind => rules::wander(view, rng).map(Move::from),
            Strategy::Lookahead(lookahead) => {
                lookahead.choose(&self.game, view, rng).map(Move::from)
            }
            Strategy::Search(search, playouts) => {
                search.simulate(*playouts);
                search.best().and_then(Move::of)
            }
        };
        chosen.map(Action::from).ok_or(AgentError::NoAction)
    }
}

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

/// The kinds that the population prior is fitted to. The rest are kept out of it.
pub(crate) const POPULATION: [&str; 5] =
    ["rusher", "bluffer", "cautious", "aggressive", "habitual"];

/// What chooses a persona's moves.
enum Mind {
    Runner(Runner),
    Lookahead(Lookahead),
    Search(Box<Ismcts>, u64),
    Blind,
}

/// The makings of one persona in one game.
struct Cast<'a> {
    options: &'a Options,
    setup: &'a AgentSetup,
    /// The same in every game of one individual.
    style: Rng,
    /// Different in every game.
    rng: Rng,
    opening: Setup,
}

type Maker = fn(&mut Cast<'_>) -> Result<Mind, PartError>;

/// Adds the simulated players.
pub fn personas(registry: &mut Registry) -> Result<(), PartError> {
    let bluff = "the share of its runners that are bad";
    let parts = [
        part("rusher", "runs its good ghosts for the exits", runner).option("bluff", "0.1", bluff),
        part("bluffer", "runs its bad ghosts at you", runner).option("bluff", "0.85", bluff),
        part("cautious", "looks ahead and shields its good ghosts", |cast| {
            Ok(Mind::Lookahead(Lookahead::cautious(
                cast.options.within("depth", 1..=6)?,
                &mut cast.style,
            )))
        })
        .option("depth", "2", "how many plies it looks ahead"),
        part("aggressive", "looks ahead and hunts your ghosts", |cast| {
            Ok(Mind::Lookahead(Lookahead::aggressive(
                cast.options.within("depth", 1..=6)?,
                &mut cast.style,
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
            Ok(Mind::Blind)
        }),
    ];
    parts.into_iter().try_for_each(|part| registry.add_agent(part.keeping_state(false)))
}

fn part(name: &str, about: &str, make: Maker) -> AgentPart {
    let part =
        AgentPart::new(name, &format!("Simulated player: {about}"), move |options, setup| {
            let (game, mut rng) = (Ghosts::read(setup.game.options())?, setup.seed.rng());
            let (style, opening) = (Seed(options.get("style")?).rng(), Setup::any(&mut rng));
            let mut cast = Cast { options, setup, style, rng, opening };
            let (mind, noise) = (make(&mut cast)?, options.within("noise", 0.0..=1.0)?);
            let (view, Cast { rng, opening, .. }) = (game.view(setup.seat), cast);
            Ok(Box::new(Persona { game, view, mind, noise, rng, opening }) as _)
        });
    part.only_for("ghosts").option("noise", "0.1", "the share of its moves that are random").option(
        "style",
        "0",
        "which individual of this kind it is",
    )
}

fn runner(cast: &mut Cast<'_>) -> Result<Mind, PartError> {
    Ok(Mind::Runner(Runner::new(cast.options.within("bluff", 0.0..=1.0)?, &mut cast.style)))
}

fn habitual(cast: &mut Cast<'_>) -> Result<Mind, PartError> {
    let mut setups = Setup::ALL;
    cast.style.shuffle(&mut setups);
    let favourite = setups[cast.rng.below(cast.options.within("setups", 1..=70)?)];
    if cast.rng.chance(cast.options.within("habit", 0.0..=1.0)?) {
        cast.opening = favourite;
    }
    let (AgentSetup { game, seat, .. }, seed) = (cast.setup, Seed(cast.rng.bits()));
    let search = Ismcts::new(game, *seat, Settings::default(), seed);
    Ok(Mind::Search(Box::new(search), cast.options.within("playouts", 1..=1_000_000)?))
}

fn switcher(cast: &mut Cast<'_>) -> Result<Mind, PartError> {
    let era = cast.setup.met / cast.options.within::<u64>("every", 1..=1_000_000)?;
    Ok(match (era + cast.style.below(4) as u64) % 4 {
        0 => Mind::Runner(Runner::new(0.1, &mut cast.style)),
        1 => Mind::Lookahead(Lookahead::aggressive(2, &mut cast.style)),
        2 => Mind::Runner(Runner::new(0.85, &mut cast.style)),
        _ => Mind::Lookahead(Lookahead::cautious(2, &mut cast.style)),
    })
}

fn counter_bluffer(cast: &mut Cast<'_>) -> Result<Mind, PartError> {
    let every: u64 = cast.options.within("every", 1..=1_000_000)?;
    let since = cast.setup.met.checked_sub(cast.options.get("teach")?);
    let is_reversed = since.is_some_and(|games| (games / every).is_multiple_of(2));
    Ok(Mind::Runner(Runner::new(is_reversed.into(), &mut cast.style)))
}

struct Persona {
    game: Ghosts,
    view: View,
    mind: Mind,
    noise: f64,
    rng: Rng,
    opening: Setup,
}

impl Agent for Persona {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        if let Mind::Search(search, _) = &mut self.mind {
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
        if let Some(escape) = view.escape().filter(|_| !matches!(self.mind, Mind::Blind)) {
            return Ok(escape.into());
        }
        let chosen = match &mut self.mind {
            _ if rng.chance(self.noise) => rng.pick(&view.steps()).map(Move::from),
            Mind::Runner(runner) => runner.choose(view, rng).map(Move::from),
            Mind::Blind => rules::wander(view, rng).map(Move::from),
            Mind::Lookahead(lookahead) => lookahead.choose(&self.game, view, rng).map(Move::from),
            Mind::Search(search, playouts) => {
                search.simulate(*playouts);
                search.best().and_then(Move::of)
            }
        };
        chosen.map(Action::from).ok_or(AgentError::NoAction)
    }
}

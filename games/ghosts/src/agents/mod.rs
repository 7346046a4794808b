//! The agents that are made for this game.

mod alphabeta;
pub(crate) mod blocks;
mod encoding;
mod habit_balance;
mod league;
mod odds;
mod reasons;
mod seer;
mod state;
mod tree;

use std::sync::{Arc, LazyLock};

use bluffkit_core::parts::{AgentPart, AgentSetup, Options, TrainerPart};
use bluffkit_core::playing::AgentError;
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, PartError, Registry, Seat, WireError};
use bluffkit_learn::network::Network;
use bluffkit_learn::selfplay::{Recipe, train};

use crate::moves::Move;
use crate::{Ghosts, Setup};
use alphabeta::{AlphaBeta, Weights};
use encoding::SHAPE;
use league::GhostsLeague;
use seer::{Seer, Style};
use state::AgentState;

static SHIPPED: LazyLock<Result<Arc<Network>, WireError>> =
    LazyLock::new(|| Network::load(include_bytes!("../../trained/seer.net"), SHAPE).map(Arc::new));

/// Adds the agents `seer` and `reflex`, with their network.
pub fn seer(registry: &mut Registry) -> Result<(), PartError> {
    let networked = |part: AgentPart, cover| {
        part.option(
            "cover",
            cover,
            "how hard it tries to keep its good and bad ghosts' records alike",
        )
        .option("inference", "1", "how carefully it takes the enemy to shield good ghosts")
        .file_option("weights", "a file from `bluffkit train`, in place of the shipped network")
        .keeping_state(false)
    };
    let seer = AgentPart::new(
        "seer",
        "A trained network, tree search over the belief, and a solver",
        |options, setup| {
            let temperature = options.within("temperature", 1e-6..=1e6)?;
            let memory = options.within::<usize>("memory_mb", 1..=2047)? << 20;
            networked_agent(
                options,
                setup,
                Style { cover: 0.0, inference: 0.0, temperature, memory, searches: true },
            )
        },
    );
    let seer = networked(seer.thinking(), "2")
        .option("temperature", "0.02", "a move that scores this much more is e times as likely")
        .option("memory_mb", "64", "the most that each thread's search may take");
    let reflex = AgentPart::new(
        "reflex",
        "Baseline: the trained network with no search",
        |options, setup| {
            networked_agent(
                options,
                setup,
                Style { cover: 0.0, inference: 0.0, temperature: 1.0, memory: 0, searches: false },
            )
        },
    );
    registry.add_agent(seer.only_for("ghosts"))?;
    registry.add_agent(networked(reflex.reading(), "0").only_for("ghosts"))
}

/// Adds the agents `purple` and `minimax`.
pub fn baselines(registry: &mut Registry) -> Result<(), PartError> {
    let depth = "how many plies it looks ahead";
    let parts = [
        AgentPart::new(
            "purple",
            "Baseline: alpha-beta in which an enemy is bad if captured and good if it escapes",
            |options, setup| settled(options, setup, false),
        )
        .option("depth", "6", depth),
        AgentPart::new(
            "minimax",
            "Baseline: the Ghosts paper's proposal, minimax on the predicted colours",
            |options, setup| settled(options, setup, true),
        )
        .reading()
        .option("depth", "6", depth),
    ];
    parts
        .into_iter()
        .try_for_each(|part| registry.add_agent(part.only_for("ghosts").keeping_state(false)))
}

/// Adds the trainer of `seer`.
pub fn trainer(registry: &mut Registry) -> Result<(), PartError> {
    let trainer = TrainerPart::new("seer", "Self-play in a league", |options, (game, training)| {
        let mut recipe = Recipe::default();
        recipe.decisions = options.within("decisions", 1..=1_000_000_000_000)?;
        recipe.reticence = [options.within("reticence", 0.0..=10.0)?; 2];
        let network = train(&GhostsLeague(Ghosts::read(game.options())?), &recipe, training);
        Ok(network.map_err(|cause| options.unfit(cause))?.save())
    });
    let about = "the cost of each nat by which a move depends on the mover's colours";
    let trainer = trainer.option("decisions", "10000000", "how many decisions it learns from");
    registry.add_trainer(trainer.only_for("ghosts").option("reticence", "0.04", about))
}

fn networked_agent(
    options: &Options,
    setup: &AgentSetup,
    style: Style,
) -> Result<Box<dyn Agent>, PartError> {
    let game = Ghosts::read(setup.game.options())?;
    let network = options.file("weights").map(|bytes| Network::load(bytes, SHAPE).map(Arc::new));
    let network = network.unwrap_or_else(|| SHIPPED.clone());
    let network = network.map_err(|error| options.refuse("weights", error.to_string()))?;
    let style = Style {
        cover: options.within("cover", 0.0..=100.0)?,
        inference: options.within("inference", 0.0..=10.0)?,
        ..style
    };
    Ok(Box::new(Seer::new(game, AgentState::new(game, setup), network, style)))
}

fn settled(
    options: &Options,
    setup: &AgentSetup,
    predicts: bool,
) -> Result<Box<dyn Agent>, PartError> {
    let mut state = AgentState::new(Ghosts::read(setup.game.options())?, setup);
    let mut order = std::array::from_fn(|index| index);
    state.rng.shuffle(&mut order);
    let (depth, order) = (options.within("depth", 1..=10)?, predicts.then_some(order));
    Ok(Box::new(FixedDepth { state, depth, order }))
}

/// `purple` or `minimax`.
struct FixedDepth {
    state: AgentState,
    depth: u8,
    /// For `minimax`, the order in which it prefers setups that are equally likely.
    order: Option<[usize; 70]>,
}

impl Agent for FixedDepth {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.state.observe(percept)
    }

    fn believe(&mut self, _: Seat, belief: &Belief) {
        self.state.believe(belief);
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let guess = self.order.map(|order| self.state.odds().likeliest(&order));
        let AgentState { view, rng, .. } = &mut self.state;
        if view.must_set_up() {
            return Ok(Move::Setup(Setup::any(rng)).into());
        }
        let step =
            || AlphaBeta::choose(view, guess, self.depth, Weights::default(), rng).map(Move::from);
        view.escape().or_else(step).map(Action::from).ok_or(AgentError::NoAction)
    }
}

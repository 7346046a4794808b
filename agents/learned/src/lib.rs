//! The agent `learned`, which plays any game by a network that self-play has trained, and searches
//! on its advice. It is `default` in a game that has such weights, no agent of its own, and no quick solution.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bluffkit_core::parts::Training;
//! use bluffkit_core::playing::NoClock;
//! use bluffkit_core::{Registry, Seed};
//! use bluffkit_learn::general::Model;
//!
//! let parts = [bluffkit_toys::register, bluffkit_learned::register, bluffkit_learned::trainer];
//! let registry = Registry::with(&parts)?;
//! let game = registry.game(&"pig".parse()?)?;
//! let training = Training::new(Seed(1), Arc::new(NoClock));
//! let weights = registry.train(&game, &"learned(steps: 10000)".parse()?, training)?;
//! assert!(Model::open(&weights, &game).is_ok_and(|model| model.decisions >= 10_000));
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod adviser;

use std::sync::Arc;
use std::time::Duration;

use adviser::NetworkAdviser;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options, TrainerPart};
use bluffkit_core::{Agent, PartError, Registry, Ruleset};
use bluffkit_learn::general::{self, Model};
use bluffkit_search::advised::{Advised, Settings};

const NAME: &str = "learned";
/// How long a training takes when nothing says.
const USUAL_MINUTES: f64 = 10.0;

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Plays any game by a network from `bluffkit train`, and searches on its advice";
    let part = AgentPart::new(NAME, about, make)
        .file_option(
            "weights",
            "a file from `bluffkit train`, in place of the game's trained or shipped weights",
        )
        .thinking()
        .option("memory_mb", "256", "about the most that each thread's search may take")
        .needing_no_nodes()
        .default_where(is_default);
    registry.add_agent(part)
}

/// Adds its trainer.
pub fn trainer(registry: &mut Registry) -> Result<(), PartError> {
    let part = TrainerPart::new(NAME, "Self-play, for any game", |options, (game, training)| {
        let steps = options.optional("steps", 1..=1_000_000_000_000_000)?;
        let minutes = options.optional("minutes", 0.001..=1e6)?;
        let minutes = minutes.or(steps.is_none().then_some(USUAL_MINUTES));
        let mut recipe = general::recipe();
        recipe.decisions = steps.unwrap_or(u64::MAX);
        recipe.cpu_time = minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes));
        let model = general::train(game, options.within("width", 16..=2048)?, &recipe, training);
        Ok(model.map_err(|cause| options.unfit(cause))?.save(game))
    });
    registry.add_trainer(
        part.option(
            "minutes",
            "None",
            "the CPU time that it takes; 10 if `steps` is not set either",
        )
        .option(
            "steps",
            "None",
            "how many decisions it learns from, for weights that repeat exactly",
        )
        .option(
            "width",
            &general::USUAL_WIDTH.to_string(),
            "the units in a new network's first layer; its second has half as many",
        ),
    )
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    let AgentSetup { game, seat, seed, .. } = setup;
    let model = options.prepared(|| {
        let model = match options.file("weights") {
            Some(file) => Model::open(file, game).map_err(|cause| options.refuse("weights", cause)),
            None => own_model(game).map_err(|cause| options.unfit(cause)),
        };
        model.map(Arc::new)
    })?;
    let settings = Settings {
        is_open: model.is_open,
        temperature: model.scales.in_payoff(model.scales.temperature),
        spread: model.scales.in_payoff(model.scales.spread),
        games: model.decisions as f64 / f64::from(model.scales.length),
        scale: model.scales.in_payoff(1.0),
        longest: model.longest,
        memory: options.within::<usize>("memory_mb", 1..=2047)? << 20,
    };
    Ok(Box::new(Advised::new(game, *seat, NetworkAdviser::new(game, model), settings, *seed)))
}

/// The weights that the user has trained, or else those that come with the game.
fn own_model(game: &Ruleset) -> Result<Model, String> {
    let spec = game.spec().brief().to_string();
    let quote = if spec.contains('(') { "'" } else { "" };
    let advice = format!("train it with `bluffkit train {quote}{spec}{quote} --agent learned`");
    let shipped = || game.shipped_weights().map(|shipped| Model::open_shipped(&shipped, game));
    match game.trained_weights()?.map(|file| Model::open(&file, game)) {
        Some(Ok(model)) => Ok(model),
        Some(Err(cause)) => shipped().and_then(Result::ok).ok_or_else(|| {
            format!("the weights that you trained no longer serve, since {cause}; {advice}")
        }),
        None => {
            shipped().ok_or_else(|| format!("this game has no weights yet; {advice}"))?.map_err(
                |cause| format!("the game's own weights do not serve, since {cause}; {advice}"),
            )
        }
    }
}

fn is_default(game: &Ruleset) -> bool {
    let trained = game.trained_weights().ok().flatten();
    let shipped = || game.shipped_weights().filter(|shipped| shipped.are_default);
    trained.is_some_and(|file| Model::open(&file, game).is_ok())
        || shipped().is_some_and(|shipped| Model::open_shipped(&shipped, game).is_ok())
}

//! The learner for any game: its one recipe, its games, and the file that it writes.

mod league;
mod model;

use std::sync::Arc;

use bluffkit_core::game::random_history;
use bluffkit_core::parts::Training;
use bluffkit_core::{Ruleset, Seat, Seed};
use league::AnyGame;
pub use model::{Model, Scales};

use crate::inputs::Survey;
use crate::network::Shape;
use crate::selfplay::{Damping, Design, Recipe, improve};

/// The recipe that serves every game. The caller sets how long it takes.
pub fn recipe() -> Recipe {
    Recipe {
        decisions: u64::MAX,
        rate: [0.0015, 1.5e-4],
        damping: Some(Damping {
            entropy: [0.2, 0.015],
            barrier: [0.08, 0.006],
            rule: [3.0, 0.003],
            least_spread: 0.0,
            secrets: 0.02,
            lambda: 0.9,
            averaging: 0.25,
        }),
        discount: 1.0,
        lambda: 0.5,
        batch: 128,
        generation: 0,
        ..Recipe::default()
    }
}

/// A model of a game that has learnt nothing yet.
fn untrained(game: &Ruleset, width: usize, training: &Training) -> Model {
    let Survey { vocabulary, is_open, longest, payoff_size, length, secrets } = Survey::of(game);
    let design = Design {
        shape: Shape { version: 1, inputs: vocabulary.inputs(), keys: vocabulary.keys() },
        hidden: vec![width, width / 2],
        spreads: vec![0.05, 0.15, 0.01],
        values: if is_open { game.seats() } else { 1 },
        secrets,
    };
    let mut network = design.network(training.seed);
    // A feature that training never meets should change nothing.
    let first = network.layers()[0];
    for spare in vocabulary.first_spare_input()..vocabulary.inputs() {
        network.weights_mut()[first.row(spare.into())].fill(0.0);
    }
    let scales =
        Scales { unit: payoff_size.clamp(0.1, 1.0), spread: 0.0, temperature: 0.0, length };
    Model {
        vocabulary: Arc::new(vocabulary),
        design,
        network,
        scales,
        is_open,
        longest,
        decisions: 0,
    }
}

/// The recipe, with what follows from the game's length and from how much its results vary.
fn fitted(recipe: &Recipe, game: &Ruleset, scales: Scales) -> Recipe {
    let turns = (scales.length / game.seats() as f32).max(1.0);
    let least_spread = 0.7 * reward_deviation(game, scales) / turns.sqrt();
    Recipe {
        // A seat with few decisions has little noise to gain from a critic, and all its errors to lose.
        lambda: (1.0 - turns / 20.0).clamp(recipe.lambda, 0.9),
        damping: recipe.damping.map(|damping| Damping { least_spread, ..damping }),
        ..*recipe
    }
}

/// The standard deviation of the first seat's reward in random games.
fn reward_deviation(game: &Ruleset, scales: Scales) -> f32 {
    const GAMES: usize = 400;
    const STEPS: usize = 20_000;
    let (rng, mut steps, mut rewards) = (&mut Seed(0).rng(), 0, Vec::new());
    while rewards.len() < GAMES && steps < STEPS {
        let (history, mut world) = (random_history(&**game, STEPS, rng), game.start());
        steps += history.len();
        history.into_iter().for_each(|(by, action)| world.advance(by, action));
        let is_over = world.turn().mover().is_none();
        rewards.push(if is_over { scales.reward(world.payoff(Seat(0))) } else { 0.0 });
    }
    let mean = rewards.iter().sum::<f32>() / rewards.len() as f32;
    let squares = rewards.iter().map(|reward| (reward - mean) * (reward - mean));
    (squares.sum::<f32>() / rewards.len() as f32).sqrt()
}

/// Trains by self-play or, if the training has an opponent, as one seat among copies of that. A new
/// network has `width` units in its first layer, and half as many in its second.
pub fn train(
    game: &Ruleset,
    width: usize,
    recipe: &Recipe,
    training: &Training,
) -> Result<Model, String> {
    if !training.examples.is_empty() {
        return Err("it learns by playing; `imitator` learns from a player's games".into());
    }
    let start = match &training.start {
        Some(file) => Model::open(file, game)
            .map_err(|cause| format!("it cannot go on from those weights: {cause}"))?,
        None => untrained(game, width, training),
    };
    let recipe = &fitted(recipe, game, start.scales);
    let league = AnyGame::new(game, &start, training.opponent.as_ref(), &*training.host);
    let trained = improve(&league, &start.design, start.network.clone(), recipe, training)?;
    drop(league);
    training.monitor.fact("decisions", trained.decisions);
    training.monitor.fact("inputs", start.vocabulary.inputs().into());
    let (spread, temperature) = (trained.spread, trained.temperature);
    Ok(Model {
        network: trained.network,
        scales: Scales { spread, temperature, ..start.scales },
        decisions: start.decisions + trained.decisions,
        ..start
    })
}

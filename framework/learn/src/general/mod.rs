//! The learner for any game: its one recipe, its games, and the file that it writes.

mod league;
mod model;
mod shared;

use std::sync::Arc;

use bluffkit_core::parts::Training;
use bluffkit_core::{Ruleset, Seed};
use league::AnyGame;
pub use model::{Model, Scales};
pub use shared::SharedTraining;

use crate::inputs::Survey;
use crate::network::{HEAVIEST, Shape};
use crate::selfplay::{Damping, Design, Recipe, Trained, improve};

/// The units in a network's first layer, unless the user says.
pub const USUAL_WIDTH: usize = 128;
/// Where a seat is dealt a secret of more bits than this, the damping is lighter, down to a share of it.
const FEW_BITS: f32 = 3.0;
const LIGHTEST: f32 = 0.06;
/// Rewards are taken to vary by at least so much, even if the survey's games all ended alike.
const LEAST_DEVIATION: f32 = 0.1;

/// The recipe that serves every game. The caller sets how long it takes.
pub fn recipe() -> Recipe {
    Recipe {
        decisions: u64::MAX,
        rate: [0.0015, 1.5e-4],
        momentum: 0.0,
        damping: Some(Damping {
            entropy: [0.26, 0.02],
            barrier: [0.1, 0.008],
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

/// The model that a training starts from: that of its earlier weights, or else a new one with `width` units
/// in its first layer, and half as many in its second.
pub fn first_model(game: &Ruleset, width: usize, training: &Training) -> Result<Model, String> {
    let Some(file) = &training.start else { return Ok(untrained(game, width, training.seed)) };
    let shipped = game.shipped_weights().filter(|shipped| *shipped.file == **file);
    let model =
        shipped.map_or_else(|| Model::open(file, game), |own| Model::open_shipped(&own, game));
    let model = model.map_err(|cause| format!("it cannot go on from those weights: {cause}"))?;
    match model.design.hidden.first() {
        Some(&theirs) if ![USUAL_WIDTH, theirs].contains(&width) => {
            Err(format!("those weights have the width {theirs}, which cannot become {width}"))
        }
        _ => Ok(model),
    }
}

fn untrained(game: &Ruleset, width: usize, seed: Seed) -> Model {
    let Survey {
        vocabulary,
        is_open,
        longest,
        payoff_size,
        payoff_deviation,
        length,
        dealt_bits,
        secrets,
    } = Survey::of(game);
    let design = Design {
        shape: Shape { version: 1, inputs: vocabulary.inputs(), keys: vocabulary.keys() },
        hidden: vec![width, width / 2],
        spreads: vec![0.05, 0.15, 0.01],
        values: if is_open { game.seats() } else { 1 },
        secrets,
    };
    let mut network = design.network(seed);
    // A feature that training never meets should change nothing.
    let first = network.layers()[0];
    for spare in vocabulary.first_spare_input()..vocabulary.inputs() {
        network.weights_mut()[first.row(spare.into())].fill(0.0);
    }
    // It starts by following the game's advice.
    if let (Some(key), Some(&last)) = (vocabulary.advice_key(), network.layers().last()) {
        network.weights_mut()[last.row(last.inputs)][usize::from(key)] = HEAVIEST;
    }
    let unit = payoff_size.clamp(0.1, 1.0);
    let deviation = payoff_deviation / unit;
    let scales = Scales { unit, spread: 0.0, temperature: 0.0, length, dealt_bits, deviation };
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
    let least_spread = 0.7 * scales.deviation.max(LEAST_DEVIATION) / turns.sqrt();
    // Damping keeps a policy hard to read, at a cost on every turn. A seat that is dealt one of many
    // secrets is hard to read as it is (Harsanyi's purification).
    let share = (FEW_BITS / scales.dealt_bits.max(FEW_BITS)).max(LIGHTEST);
    let lighter = |weights: [f32; 2]| weights.map(|weight| share * weight);
    Recipe {
        // A seat with few decisions has little noise to gain from a critic, and all its errors to lose.
        lambda: (1.0 - turns / 20.0).clamp(recipe.lambda, 0.9),
        damping: recipe.damping.map(|damping| Damping {
            entropy: lighter(damping.entropy),
            barrier: lighter(damping.barrier),
            least_spread,
            ..damping
        }),
        ..*recipe
    }
}

/// Trains by self-play or, if the training has an opponent, as one seat among copies of that.
pub fn train(
    game: &Ruleset,
    width: usize,
    recipe: &Recipe,
    training: &Training,
) -> Result<Model, String> {
    if !training.examples.is_empty() {
        return Err("it learns by playing; `imitator` learns from a player's games".into());
    }
    let start = first_model(game, width, training)?;
    // A response to one opponent is a new task, whatever it starts from.
    let earlier = if training.opponent.is_some() { 0 } else { start.decisions };
    let recipe = &Recipe { earlier, ..fitted(recipe, game, start.scales) };
    let league = AnyGame::new(game, &start, training.opponent.as_ref(), &*training.host);
    let trained = improve(&league, &start.design, start.network.clone(), recipe, training)?;
    drop(league);
    training.monitor.fact("decisions", trained.decisions);
    training.monitor.fact("inputs", start.vocabulary.inputs().into());
    Ok(after(start, trained))
}

fn after(start: Model, Trained { network, decisions, spread, temperature }: Trained) -> Model {
    let scales = Scales { spread, temperature, ..start.scales };
    Model { network, scales, decisions: start.decisions + decisions, ..start }
}

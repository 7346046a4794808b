//! What the general learner has learnt of one game, and its file.

use std::sync::Arc;

use bluffkit_core::game::ShippedWeights;
use bluffkit_core::game::fingerprint::of_random_games;
use bluffkit_core::text::excerpt;
use bluffkit_core::{Ruleset, Spec};
use serde::{Deserialize, Serialize};

use crate::envelope::{DAMAGED, Envelope};
use crate::inputs::Vocabulary;
use crate::network::{CEILING, Perceptron, Trace};
use crate::selfplay::Design;

const FILE: Envelope =
    Envelope { magic: *b"BKLW", format: 1, what: "a file of weights for `learned`" };

/// A network with all that is needed to play by it.
#[derive(Clone)]
pub struct Model {
    /// Its inputs and keys.
    pub vocabulary: Arc<Vocabulary>,
    /// What its outputs mean.
    pub design: Design,
    /// The network.
    pub network: Perceptron,
    /// The sizes of its rewards.
    pub scales: Scales,
    /// Whether every seat is told of every step.
    pub is_open: bool,
    /// The steps after which a game is given up.
    pub longest: u32,
    /// How many decisions it has learnt from.
    pub decisions: u64,
}

/// The sizes of a model's rewards, its doubts and its games.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scales {
    /// A reward of 1 is this far above the middle, on a scale of -1 to 1.
    pub unit: f32,
    /// The root mean square of its advantages when the training ended, as a reward.
    pub spread: f32,
    /// The reward for a nat of entropy then.
    pub temperature: f32,
    /// About how many decisions a game has.
    pub length: f32,
    /// About how many bits chance tells a seat in secret before the first decision.
    pub dealt_bits: f32,
    /// The standard deviation of a game's reward before training.
    pub deviation: f32,
}

impl Scales {
    /// The reward for a payoff.
    pub fn reward(self, payoff: f32) -> f32 {
        (2.0 * payoff - 1.0) / self.unit
    }

    /// The difference in payoff that a difference in reward stands for.
    pub fn in_payoff(self, reward: f32) -> f32 {
        reward * self.unit / 2.0
    }
}

#[derive(Serialize, Deserialize)]
struct Content {
    /// The game with its options, and hashes of how its rules behave and of what it shows.
    game: String,
    rules: u64,
    inputs: u64,
    vocabulary: Vocabulary,
    design: Design,
    scales: Scales,
    is_open: bool,
    longest: u32,
    decisions: u64,
    /// For each row of each layer, its largest weight; and each weight in 127ths of that.
    largest: Vec<f32>,
    weights: Vec<i8>,
}

/// The options that must be the same. A text, such as a rulesheet, is judged by how the rules behave.
fn settings(game: &Spec) -> impl Iterator<Item = (&str, &str)> {
    game.options().filter(|(name, value)| *name != "provider" && !value.starts_with('"'))
}

fn rows(network: &Perceptron) -> Vec<std::ops::Range<usize>> {
    let layers = network.layers().iter();
    layers.flat_map(|layer| (0..=layer.inputs).map(|input| layer.row(input))).collect()
}

impl Model {
    /// The payoff that a seat so many places round the table can expect, after a forward pass. Where
    /// anything is hidden, only that of the network's own seat is known.
    pub fn payoffs<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = f32> + 'a {
        let rewards =
            trace.outputs[self.design.shape.keys.into()..].iter().take(self.design.values);
        rewards.map(|&reward| (0.5 + self.scales.in_payoff(reward)).clamp(0.0, 1.0))
    }

    /// The file, which knows the game and its rules.
    pub fn save(&self, game: &Ruleset) -> Vec<u8> {
        let (mut largest, mut weights) = (Vec::new(), Vec::new());
        for row in rows(&self.network).into_iter().map(|row| &self.network.weights()[row]) {
            let most = row.iter().fold(1e-6, |most: f32, weight| most.max(weight.abs()));
            weights.extend(row.iter().map(|weight| libm::roundf(127.0 * weight / most) as i8));
            largest.push(most);
        }
        FILE.seal(&Content {
            game: game.spec().to_string(),
            rules: of_random_games(game),
            inputs: self.vocabulary.fingerprint(game),
            vocabulary: Vocabulary::clone(&self.vocabulary),
            design: self.design.clone(),
            scales: self.scales,
            is_open: self.is_open,
            longest: self.longest,
            decisions: self.decisions,
            largest,
            weights,
        })
    }

    /// Opens a file, or says why it is not for this game.
    pub fn open(file: &[u8], game: &Ruleset) -> Result<Model, String> {
        Model::open_for(file, game, false)
    }

    /// The same for the weights that come with the game.
    pub fn open_shipped(weights: &ShippedWeights, game: &Ruleset) -> Result<Model, String> {
        Model::open_for(&weights.file, game, weights.suit_other_options)
    }

    fn open_for(file: &[u8], game: &Ruleset, suits_other_options: bool) -> Result<Model, String> {
        let content: Content = FILE.open(file)?;
        let trained_for: Spec = content.game.parse().map_err(|_| DAMAGED)?;
        let id = game.id();
        if trained_for.name() != id {
            return Err(format!(
                "it was trained for `{}`, not `{id}`",
                excerpt(trained_for.name())
            ));
        }
        let differs = |&(name, value): &(&str, &str)| game.spec().option(name) != Some(value);
        let difference = settings(&trained_for).find(differs);
        // With other options the hashes of random play differ too, so the game's word is all there is.
        let is_vouched_for = suits_other_options && difference.is_some();
        if let Some((name, value)) = difference.filter(|_| !is_vouched_for) {
            let now = game.spec().option(name).unwrap_or("unset");
            let [name, value, now] = [name, value, now].map(excerpt);
            return Err(format!(
                "it was trained for `{id}` with `{name}: {value}`, and here that is {now}"
            ));
        } else if !is_vouched_for && content.rules != of_random_games(game) {
            return Err(format!("it was trained for other rules of `{id}`"));
        }
        let network = content.network(game.seats()).ok_or(DAMAGED)?;
        let Content { vocabulary, design, scales, is_open, longest, decisions, inputs, .. } =
            content;
        let vocabulary = Arc::new(vocabulary);
        let has_same_inputs = || is_vouched_for || vocabulary.fingerprint(game) == inputs;
        if !(vocabulary.suits(&game.aids().layouts) && has_same_inputs()) {
            return Err(format!("`{id}` showed its seats other things when it was trained"));
        }
        Ok(Model { vocabulary, design, network, scales, is_open, longest, decisions })
    }
}

impl Content {
    /// The network, if all the sizes agree.
    fn network(&self, seats: usize) -> Option<Perceptron> {
        let Design { shape, hidden, values, secrets, .. } = &self.design;
        let Scales { unit, spread, temperature, length, dealt_bits, deviation } = self.scales;
        let is_sound = (shape.inputs, shape.keys)
            == (self.vocabulary.inputs(), self.vocabulary.keys())
            && *values == if self.is_open { seats } else { 1 }
            && hidden.iter().all(|units| (1..=4096).contains(units))
            && secrets
                .iter()
                .all(|&(seat, input)| usize::from(seat) < seats && input < shape.inputs)
            && unit > 0.0
            && length >= 1.0
            && self
                .largest
                .iter()
                .chain(&[unit, spread, temperature, dealt_bits, deviation])
                .all(|x| (0.0..1e3).contains(x));
        let sizes = is_sound.then(|| self.design.sizes())?;
        let count: usize = sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum();
        let mut network =
            (count == self.weights.len()).then(|| Perceptron::zeros(&sizes, CEILING))?;
        let (rows, mut saved) = (rows(&network), self.weights.iter());
        (rows.len() == self.largest.len()).then_some(())?;
        for (row, largest) in rows.into_iter().zip(&self.largest) {
            for (weight, &saved) in network.weights_mut()[row].iter_mut().zip(&mut saved) {
                *weight = f32::from(saved) * largest / 127.0;
            }
        }
        Some(network)
    }
}

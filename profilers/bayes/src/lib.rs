//! The profiler `bayes`: a model of how a player sets up and moves, turned round by Bayes' rule.
//!
//! ```text
//! P(labelling | game) ∝ P(labelling) × Π over decisions P(option taken | labelling)
//! ```
//!
//! - An option is taken with probability proportional to `exp(w[label of its object] · features)`,
//!   apart from a small rate of lapses. Moving one object is therefore also evidence about the
//!   objects that could have moved and did not. The nth repeat of a decision in a game counts one nth.
//! - `P(labelling)` mixes the player's favourite setups with a softmax over each object's setup
//!   features. Where the extractor reports no decisions, that softmax uses all the features.
//! - The weights have a Gaussian posterior, which starts from the game's population prior. Old
//!   games fade, and fade faster when the latest have gone against the profile.
//! - Tells that are too strong to be luck are added, as far as the above does not explain them.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_bayes::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "bayes");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod drift;
mod favourites;
mod model;
mod reader;
mod repeats;
mod tells;

use bluffkit_core::parts::{Options, ProfilerPart, ProfilerSetup};
use bluffkit_core::profiling::{Episode, Reader, Schema};
use bluffkit_core::{PartError, Profiler, Registry, Wire, WireError};
use bluffkit_learn::choice::{PackedPrior, Posterior, Prior};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use drift::Drift;
use favourites::Favourites;
use model::Shape;
use reader::Follower;
use tells::{Correction, Tells};

const FORMAT: u8 = 2;
const PRIOR_FORMAT: u8 = 2;
/// How much of the broad prior's spread is added to a population's own.
const NOVELTY: f32 = 0.5;
/// With no population's prior, the model of moves is worth half an agent's own after so many games.
const HALF_LEARNT: f64 = 5.0;

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Models how a player sets up and chooses moves";
    registry.add_profiler(
        ProfilerPart::new("bayes", about, |options, setup| {
            Ok(Box::new(Bayes::new(options, setup)?) as _)
        })
        .reading_decisions()
        .option("fade", "0.985", "how much a game counts against the next")
        .option("lapse", "0.1", "the share of moves taken to be random")
        .option("prior", "true", "whether it starts from the game's population prior")
        .file_option("prior_file", "a file from `bluffkit train --prior`, in place of the game's"),
    )
}

/// Something for the model of moves, and the same for the model of objects.
#[derive(Clone, Serialize, Deserialize)]
struct Both<T> {
    moves: T,
    objects: T,
}

#[derive(Clone, Serialize, Deserialize)]
struct PlayerModel {
    weights: Both<Posterior>,
    favourites: Favourites,
    drift: Drift,
}

struct Bayes {
    shape: Shape,
    fade: f32,
    lapse: f32,
    prior: Both<Prior>,
    knows_population: bool,
    learnt: PlayerModel,
    tells: Tells,
}

impl Bayes {
    fn new(options: &Options, setup: &ProfilerSetup) -> Result<Bayes, PartError> {
        let shape = Shape::of(&setup.schema);
        let given = options.file("prior_file").or(setup.prior.as_deref());
        let given = given.filter(|_| options.get("prior") == Ok(true));
        let prior = match given {
            None => options.get::<bool>("prior").map(|_| shape.broad_prior())?,
            Some(bytes) => read_prior(bytes)
                .filter(|prior| shape.fits(prior))
                .ok_or_else(|| options.unfit("its prior has another version or shape"))?,
        };
        let weights =
            Both { moves: Posterior::new(&prior.moves), objects: Posterior::new(&prior.objects) };
        Ok(Bayes {
            fade: options.within("fade", 0.0..=1.0)?,
            lapse: options.within("lapse", 0.0001..=1.0)?,
            learnt: PlayerModel {
                weights,
                favourites: Favourites::default(),
                drift: Drift::default(),
            },
            tells: Tells::default(),
            knows_population: given.is_some(),
            shape,
            prior,
        })
    }

    fn follower(&self) -> Follower {
        let PlayerModel { weights, favourites, .. } = &self.learnt;
        let weights =
            Both { moves: weights.moves.mean().to_vec(), objects: weights.objects.mean().to_vec() };
        Follower::new(self.shape.clone(), weights, favourites.clone(), self.lapse)
    }

    fn moves_weighed(&self) -> f64 {
        let games = f64::from(self.learnt.drift.games());
        match self.shape.move_features {
            0 => 0.0,
            _ if self.knows_population => 1.0,
            _ => games / (games + HALF_LEARNT),
        }
    }

    fn correction(&self) -> Option<Correction> {
        self.tells.fit(&self.shape.tell_columns, self.shape.labels, self.fade)
    }

    fn decode(&self, saved: &[u8]) -> Result<(PlayerModel, Tells), WireError> {
        let misfit = || WireError::new("the model has another version or shape");
        let (learnt, tells): (PlayerModel, Tells) = match saved {
            [1, rest @ ..] => (Wire::decode(rest)?, Tells::default()),
            [FORMAT, rest @ ..] => Wire::decode(rest)?,
            _ => return Err(misfit()),
        };
        let Both { moves, objects } = &learnt.weights;
        let fits = moves.fits(&self.prior.moves) && objects.fits(&self.prior.objects);
        fits.then_some((learnt, tells)).ok_or_else(misfit)
    }
}

fn read_prior(bytes: &[u8]) -> Option<Both<Prior>> {
    let (PRIOR_FORMAT, packed) = <(u8, Both<PackedPrior>)>::decode(bytes).ok()? else {
        return None;
    };
    Some(Both { moves: packed.moves.unpack()?, objects: packed.objects.unpack()? })
}

impl Profiler for Bayes {
    fn learn(&mut self, episode: &Episode) {
        let review = self.follower().look_back(episode);
        let PlayerModel { weights, favourites, drift } = &mut self.learnt;
        let objects = episode.end().map_or(0, |end| end.truth.len());
        let fade = self.fade * drift.after(review.rank, objects);
        let choices = self.shape.choices(episode);
        for (posterior, prior, choices) in [
            (&mut weights.moves, &self.prior.moves, choices.moves),
            (&mut weights.objects, &self.prior.objects, choices.objects),
        ] {
            posterior.fade(fade);
            posterior.learn(prior, &choices, 1.0);
        }
        if let Some((setup, probability)) = review.setup {
            favourites.learn(setup, probability, fade);
        }
        if let Some(end) = episode.end().filter(|_| !review.guesses.is_empty()) {
            self.tells.learn(end, review.guesses, &self.shape.tell_columns);
        }
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        Box::new(self.follower().for_play(self.correction(), self.moves_weighed()))
    }

    fn save(&self) -> Vec<u8> {
        (FORMAT, self.learnt.clone(), self.tells.clone()).to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        (self.learnt, self.tells) = self.decode(saved)?;
        Ok(())
    }

    fn pool(&self, members: &[Vec<u8>]) -> Result<Option<Vec<u8>>, WireError> {
        let members: Vec<(PlayerModel, Tells)> =
            members.iter().map(|saved| self.decode(saved)).collect::<Result<_, _>>()?;
        let pool = |broad: Prior, part: fn(&Both<Posterior>) -> &Posterior| {
            broad.pooled(
                &members.iter().map(|(learnt, _)| part(&learnt.weights).mean()).collect::<Vec<_>>(),
                NOVELTY,
            )
        };
        let broad = self.shape.broad_prior();
        let prior = Both {
            moves: pool(broad.moves, |w| &w.moves).pack(),
            objects: pool(broad.objects, |w| &w.objects).pack(),
        };
        Ok(Some((PRIOR_FORMAT, prior).to_wire()))
    }

    fn describe(&mut self, schema: &Schema) -> String {
        let table = |names: Vec<&String>, posterior: &Posterior| {
            let width = posterior.mean().len() / schema.labels.len().max(1);
            let shape = (schema.labels.len(), width);
            schema.tabulate(
                names,
                &Array2::from_shape_fn(shape, |(l, f)| posterior.mean()[l * width + f]),
            )
        };
        let Both { moves, objects } = &self.learnt.weights;
        format!(
            "How much each feature draws the player to a move:\n{}\nHow much each goes with a label:\n{}{}",
            table(schema.decision_features.iter().collect(), moves),
            table(self.shape.columns.iter().map(|&c| &schema.features[c].name).collect(), objects),
            self.correction().map(|found| found.describe(schema)).unwrap_or_default(),
        )
    }
}

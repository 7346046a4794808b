//! A game with its options chosen.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::{Cache, Options, Spec, WeightStore};
use crate::game::{Rules, Structure};
use crate::{Seat, Seats};

/// A game with its options chosen. It is cheap to clone, and dereferences to its [`Rules`].
#[derive(Clone)]
pub struct Ruleset {
    options: Arc<Options>,
    rules: Arc<dyn Rules>,
    inferred: Arc<OnceLock<Structure>>,
    /// Whether the registry has another game of its name.
    pub(super) shares_name: bool,
    pub(super) cache: Option<Arc<dyn Cache>>,
    pub(super) weight_stores: Vec<Arc<dyn WeightStore>>,
}

impl Ruleset {
    /// Rules with the options that they were made from.
    pub fn new(options: Options, rules: Arc<dyn Rules>) -> Ruleset {
        let (options, inferred) = (Arc::new(options), Arc::default());
        Ruleset {
            options,
            rules,
            inferred,
            shares_name: false,
            cache: None,
            weight_stores: Vec::new(),
        }
    }

    /// Where to keep what is worked out from these rules, if the host has a place.
    pub fn cache(&self) -> Option<&dyn Cache> {
        self.cache.as_deref()
    }

    /// The weights that the user has trained for it, or why they cannot be read.
    pub fn trained_weights(&self) -> Result<Option<Vec<u8>>, String> {
        self.weight_stores
            .iter()
            .rev()
            .find_map(|store| store.weights(self).transpose())
            .transpose()
    }

    /// The same game, as it would be if the user had trained these weights for it.
    pub fn with_trained_weights(&self, file: &[u8]) -> Ruleset {
        Ruleset { weight_stores: vec![Arc::new(file.to_vec())], ..self.clone() }
    }

    /// The rules alone.
    pub fn rules(&self) -> Arc<dyn Rules> {
        self.rules.clone()
    }

    /// The name that it is registered under.
    pub fn id(&self) -> &str {
        self.spec().name()
    }

    /// The game with every option spelt out.
    pub fn spec(&self) -> &Spec {
        self.options.spec()
    }

    /// Its options, from which a part made for this game builds the typed game.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What it declares of itself, or else what can be inferred.
    pub fn structure(&self) -> &Structure {
        let declared = self.rules.info().structure.as_ref();
        declared.unwrap_or_else(|| self.inferred.get_or_init(|| Structure::infer(&*self.rules)))
    }

    /// Enough of that to say who won with these scores. Partners score alike, so nothing has to be
    /// inferred, which is slow in some games, where no two seats do or where all have a half.
    pub fn structure_for(&self, scores: &[f32]) -> &Structure {
        static NO_TEAMS: Structure = Structure::general();
        let is_shared = |seat: usize| scores[..seat].contains(&scores[seat]);
        let is_plain =
            !(0..scores.len()).any(is_shared) || scores.iter().all(|&score| score == 0.5);
        if is_plain && self.rules.info().structure.is_none() { &NO_TEAMS } else { self.structure() }
    }

    /// A seat and its partners.
    pub fn team_of(&self, seat: Seat) -> Seats {
        self.structure().team_of(seat, self.seats())
    }

    /// Whether it declares that its several seats share one score. Nothing is inferred for this.
    pub fn is_cooperative(&self) -> bool {
        let declared = self.rules.info().structure.as_ref();
        self.seats() > 1
            && declared.is_some_and(|structure| structure.sides(self.seats()).len() == 1)
    }

    /// How many seats it has.
    pub fn seats(&self) -> usize {
        self.rules.info().seats.len()
    }
}

impl Deref for Ruleset {
    type Target = dyn Rules;

    fn deref(&self) -> &(dyn Rules + 'static) {
        &*self.rules
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ruleset({})", self.spec())
    }
}

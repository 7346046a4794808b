//! What a build carries of the games that it offers: the solutions, so that a phone does not have to
//! find them, and the weights that the user has trained.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use bluffkit_core::Ruleset;
use bluffkit_core::parts::{BuiltInCache, Cache, WeightStore};
use bluffkit_files::WeightFolder;

/// Writes down all that is put in it or read through it, as entries of a `BuiltInCache`.
pub(super) struct Carried {
    trained: Option<WeightFolder>,
    entries: Mutex<BTreeSet<String>>,
}

impl Cache for Carried {
    fn get(&self, _: &Ruleset, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn put(&self, game: &Ruleset, name: &str, bytes: &[u8]) {
        let entry =
            format!("({:?}, {name:?}, b\"{}\")", game.spec().to_string(), bytes.escape_ascii());
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).insert(entry);
    }
}

impl WeightStore for Carried {
    fn weights(&self, game: &Ruleset) -> Result<Option<Vec<u8>>, String> {
        let file = self.trained.as_ref().map_or(Ok(None), |folder| folder.weights(game))?;
        Ok(file.inspect(|file| self.put(game, BuiltInCache::WEIGHTS, file)))
    }
}

impl Carried {
    /// The name of the function that [`Carried::code`] writes.
    pub(super) const REGISTER: &str = "carry";

    pub(super) fn new(trained: Option<WeightFolder>) -> Carried {
        Carried { trained, entries: Mutex::default() }
    }

    /// A function that gives a registry all this, if there is anything. `core` is the path of that crate.
    pub(super) fn code(&self, core: &str) -> Option<String> {
        let entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        (!entries.is_empty()).then(|| {
            format!(
                "fn {}(registry: &mut {core}::Registry) -> Result<(), {core}::PartError> {{
    let carried = std::sync::Arc::new({core}::parts::BuiltInCache(&[{}]));
    registry.use_cache(carried.clone());
    registry.use_weights(carried);
    Ok(())
}}
",
                Carried::REGISTER,
                Vec::from_iter(entries.iter().map(String::as_str)).join(",\n")
            )
        })
    }
}

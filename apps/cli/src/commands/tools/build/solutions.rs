//! The solutions that a phone build carries, so that the phone does not have to find them.

use std::sync::{Mutex, PoisonError};

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Cache;

/// A cache that writes down all that is put in it, as entries of a `BuiltInCache`.
#[derive(Default)]
pub(super) struct Solutions(Mutex<Vec<String>>);

impl Cache for Solutions {
    fn get(&self, _: &Ruleset, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn put(&self, game: &Ruleset, name: &str, bytes: &[u8]) {
        let entry =
            format!("({:?}, {name:?}, b\"{}\")", game.spec().to_string(), bytes.escape_ascii());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
    }
}

impl Solutions {
    /// The name of the function that [`Solutions::code`] writes.
    pub(super) const REGISTER: &str = "carry_solutions";

    /// A function that gives a registry these solutions, if there are any.
    pub(super) fn code(&self) -> Option<String> {
        let entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        (!entries.is_empty()).then(|| {
            format!(
                "fn {}(registry: &mut bluffkit_core::Registry) -> Result<(), bluffkit_core::PartError> {{
    registry.use_cache(std::sync::Arc::new(bluffkit_core::parts::BuiltInCache(&[{}])));
    Ok(())
}}
",
                Solutions::REGISTER,
                entries.join(",\n")
            )
        })
    }
}

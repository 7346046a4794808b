//! The files that have been opened. An agent is made anew for each game, and its tree need not be.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use xxhash_rust::xxh3::xxh3_128;

use crate::classifier::MoveClassifier;
use crate::model::Model;
use crate::row::CountColumns;

/// Enough for a round robin's pairings.
const KEPT: usize = 8;

/// A model, and its tree once that is needed.
pub(crate) struct Knowledge {
    pub(crate) model: Model,
    classifier: OnceLock<MoveClassifier>,
}

impl Knowledge {
    pub(crate) fn of(model: Model) -> Knowledge {
        Knowledge { model, classifier: OnceLock::new() }
    }

    /// The tree of the whole table.
    pub(crate) fn classifier(&self, counts: CountColumns) -> &MoveClassifier {
        self.classifier.get_or_init(|| {
            MoveClassifier::grow(self.model.table.rows(), counts, self.model.settings)
        })
    }
}

/// The latest files, by a hash of their content.
#[derive(Default)]
pub(crate) struct Library(Mutex<Vec<(u128, Arc<Knowledge>)>>);

impl Library {
    pub(crate) fn open(&self, file: &[u8]) -> Result<Arc<Knowledge>, String> {
        let hash = xxh3_128(file);
        let mut opened = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let knowledge = match opened.iter().position(|(known, _)| *known == hash) {
            Some(place) => opened.remove(place).1,
            None => Arc::new(Knowledge::of(Model::read(file)?)),
        };
        opened.insert(0, (hash, knowledge.clone()));
        opened.truncate(KEPT);
        Ok(knowledge)
    }
}

//! The weights that a user has trained.

use super::{BuiltInCache, Cache, Ruleset};

/// Where a host keeps the weights that `learned` plays a game by. Unlike a [`Cache`], it forgets nothing.
pub trait WeightStore: Send + Sync {
    /// The file for a game with these very options, or why the one that is there cannot be read.
    fn weights(&self, game: &Ruleset) -> Result<Option<Vec<u8>>, String>;
}

impl BuiltInCache {
    /// The name of the entries that are weights.
    pub const WEIGHTS: &str = "weights";
}

impl WeightStore for BuiltInCache {
    fn weights(&self, game: &Ruleset) -> Result<Option<Vec<u8>>, String> {
        Ok(self.get(game, BuiltInCache::WEIGHTS))
    }
}

impl WeightStore for Vec<u8> {
    fn weights(&self, _: &Ruleset) -> Result<Option<Vec<u8>>, String> {
        Ok(Some(self.clone()))
    }
}

//! Keeping what takes long to work out from a game's rules.

use super::Ruleset;

/// Where a host keeps what its parts work out from a game's rules, such as a solution. It may
/// forget anything, and must forget what it has of a game when the game's code changes.
pub trait Cache: Send + Sync {
    /// What was put under a name for this game.
    fn get(&self, game: &Ruleset, name: &str) -> Option<Vec<u8>>;

    /// Keeps some bytes, if it can.
    fn put(&self, _game: &Ruleset, _name: &str, _bytes: &[u8]) {}
}

/// A [`Cache`] that was filled when the program was built. Each entry is a game's spec with every
/// option spelt out, a name, and the bytes.
pub struct BuiltInCache(pub &'static [(&'static str, &'static str, &'static [u8])]);

impl Cache for BuiltInCache {
    fn get(&self, game: &Ruleset, name: &str) -> Option<Vec<u8>> {
        let spec = game.spec().to_string();
        let found = self.0.iter().find(|&&(of, named, _)| of == spec && named == name);
        found.map(|(.., bytes)| bytes.to_vec())
    }
}

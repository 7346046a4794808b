//! What a plugin says that it holds.

use bluffkit_core::parts::{Kind, Listing};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) parts: Vec<Entry>,
    #[serde(default)]
    pub(crate) trainers: Vec<Listing>,
    /// Each by the names of its game, extractor and profiler.
    #[serde(default)]
    pub(crate) priors: Vec<([String; 3], Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) kind: Kind,
    #[serde(flatten)]
    pub(crate) listing: Listing,
}

//! What must hold of every input that bluffkit reads. `cargo test` tries seeded mutations of each
//! property's samples, and `.ci/fuzz/run` gives the same to a fuzzer.
//!
//! ```
//! let specs = bluffkit_tests::PROPERTIES.iter().find(|own| own.name == "specs_read_back").unwrap();
//! assert!((specs.check)(b"knn(k: 5)") && !(specs.check)(b"knn(k"));
//! ```

pub mod browser;
mod games;
mod settings;
mod stranger;
mod trained;
mod trees;
pub mod wire;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bluffkit_core::records::{Record, archive};
use bluffkit_core::{Registry, Ruleset};

pub use trained::{PROFILERS, frozen_method};

/// One reader, and what it must do with any bytes.
pub struct Property {
    /// The sentence that it proves.
    pub name: &'static str,
    /// Panics if the property fails, and otherwise says whether the input was accepted.
    pub check: fn(&[u8]) -> bool,
    /// Inputs that are accepted.
    pub samples: fn() -> Vec<Vec<u8>>,
}

/// Every property.
pub const PROPERTIES: &[Property] = &[
    games::RECORDS,
    games::POSITIONS,
    games::LOGS,
    games::PGN,
    games::PDN,
    games::MATCHES,
    games::HANDS,
    games::TYPING,
    games::PUZZLES,
    games::GEISTER,
    games::SHEETS,
    games::GGP,
    trees::TREES,
    settings::SPECS,
    settings::EXPERIMENTS,
    settings::DEVICES,
    settings::SHARDS,
    trained::WEIGHTS,
    trained::LEARNED,
    trained::POLICIES,
    trained::NETWORKS,
    trained::PROFILES,
    browser::REQUESTS,
    wire::FRAMES,
    wire::JOURNALS,
    stranger::SIGNALS,
];

/// The built-in parts.
pub static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::with(&bluffkit_parts::all()).unwrap());

/// A built-in game.
pub fn game(spec: &str) -> Ruleset {
    REGISTRY.game(&spec.parse().unwrap()).unwrap()
}

/// Where a sample from the first release is.
pub fn frozen_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen/0.1").join(name)
}

/// Its content.
pub fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(frozen_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The records in such a sample.
pub fn frozen_records(name: &str) -> Vec<Record> {
    let text = String::from_utf8(frozen(name)).unwrap();
    archive::read(&text).unwrap().iter().map(|entry| entry.record().unwrap()).collect()
}

/// Bytes as hexadecimal digits.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The reverse.
pub fn unhex(digits: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn texts(all: &[&str]) -> Vec<Vec<u8>> {
    all.iter().map(|text| text.as_bytes().into()).collect()
}

fn files(names: &[&str]) -> Vec<Vec<u8>> {
    names.iter().map(|name| frozen(name)).collect()
}

/// Runs a check on the text that a file of these bytes would have.
fn as_text(bytes: &[u8], check: impl FnOnce(&str) -> Option<()>) -> bool {
    check(&bluffkit_core::text::decode(bytes).text).is_some()
}

/// Several messages as one input: each after its length.
fn join(pieces: &[Vec<u8>]) -> Vec<u8> {
    let each = pieces.iter().map(|piece| [&(piece.len() as u16).to_be_bytes()[..], piece].concat());
    each.flatten().collect()
}

fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let piece;
        (piece, bytes) = rest.split_at(rest.len().min(u16::from_be_bytes(*length).into()));
        Some(piece)
    })
}

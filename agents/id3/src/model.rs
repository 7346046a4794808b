//! What a training leaves, and its file.
//!
//! A file is the magic, a byte for the format's version, an XXH3 checksum of the rest, and the model in
//! postcard. It holds the table and no tree, so that learning can go on.

use bluffkit_core::parts::Options;
use bluffkit_core::{PartError, Ruleset, Wire};
use bluffkit_learn::coder::{Coder, Signature};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::judge::Settings;
use crate::row::Reader;
use crate::table::Table;

const MAGIC: &[u8] = b"bluffkit id3\n";
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    signature: Signature,
    pub(crate) settings: Settings,
    /// How many games it has played in training.
    pub(crate) games: u64,
    pub(crate) table: Table,
}

impl Model {
    /// An empty table, for the blocks that the option `encoding` names, or else the game's first. If
    /// that one does not describe actions, the usual ones serve.
    pub(crate) fn blank(game: &Ruleset, options: &Options) -> Result<Model, PartError> {
        let first = game.aids().layouts.into_iter().next();
        let first = first.and_then(|layout| Coder::new(game, &[&layout.name]).ok());
        let coder = match (options.get::<Option<String>>("encoding")?, first) {
            (None, Some(first)) => first,
            _ => Coder::read(game, options)?,
        };
        let (signature, table) = (coder.signature(), Table::default());
        Ok(Model { signature, settings: Settings::USUAL, games: 0, table })
    }

    /// What makes its rows in this game, or why it is not for this game.
    pub(crate) fn reader(&self, game: &Ruleset) -> Result<Reader, String> {
        Coder::signed(game, &self.signature).map(Reader)
    }

    /// Refuses an option `encoding` that names other blocks than the table's.
    pub(crate) fn check_encoding(
        &self,
        game: &Ruleset,
        options: &Options,
    ) -> Result<(), PartError> {
        let is_named = options.get::<Option<String>>("encoding")?.is_some();
        if is_named && Coder::read(game, options)?.signature() != self.signature {
            return Err(options.refuse("encoding", "the file's table has other blocks"));
        }
        Ok(())
    }

    pub(crate) fn write(&self) -> Vec<u8> {
        let body = self.to_wire();
        [MAGIC, &[VERSION], &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub(crate) fn read(file: &[u8]) -> Result<Model, String> {
        const DAMAGED: &str = "it is damaged or cut short";
        let rest = file.strip_prefix(MAGIC).ok_or("it is not a table of the agent `id3`")?;
        let ([version, checksum @ ..], body) = rest.split_first_chunk::<9>().ok_or(DAMAGED)?;
        if *version != VERSION {
            return Err(format!("it has format {version}, and this program reads {VERSION}"));
        }
        let is_whole = u64::from_le_bytes(*checksum) == xxh3_64(body);
        let model = is_whole.then(|| Model::decode(body).ok()).flatten();
        model.filter(Model::is_sound).ok_or_else(|| DAMAGED.into())
    }

    /// Whether a tree can safely be grown from it. An encoding has under 2¹⁶ keys, and as many inputs.
    fn is_sound(&self) -> bool {
        self.settings.depth <= Settings::DEEPEST
            && self.table.rows().all(|(row, _)| row.fits(1 << 17))
    }
}

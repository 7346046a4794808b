//! What a training leaves, and its file. It holds the table and no tree, so that learning can go on.

use bluffkit_core::parts::{Options, Provenance};
use bluffkit_core::{PartError, Ruleset};
use bluffkit_learn::coder::{Coder, Signature};
use bluffkit_learn::envelope::{DAMAGED, Envelope};
use serde::{Deserialize, Serialize};

use crate::classifier::Settings;
use crate::row::Reader;
use crate::table::Table;

const FILE: Envelope = Envelope { magic: *b"BKID", format: 2, what: "a table of the agent `id3`" };

#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    signature: Signature,
    pub(crate) settings: Settings,
    /// How many games it has played in training.
    pub(crate) games: u64,
    pub(crate) table: Table,
    /// The envelope keeps this.
    #[serde(skip)]
    pub(crate) provenance: Provenance,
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
        Ok(Model {
            signature,
            settings: Settings::USUAL,
            games: 0,
            table,
            provenance: Provenance::default(),
        })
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
        FILE.seal_weights(self, &self.provenance)
    }

    pub(crate) fn read(file: &[u8]) -> Result<Model, String> {
        let (model, provenance) = FILE.open_weights(file)?;
        Some(Model { provenance, ..model }).filter(Model::is_sound).ok_or_else(|| DAMAGED.into())
    }

    /// Whether a tree can safely be grown from it. An encoding has under 2¹⁶ keys, and as many inputs.
    fn is_sound(&self) -> bool {
        self.settings.depth <= Settings::DEEPEST
            && self.table.rows().all(|(row, _)| row.fits(1 << 17))
    }
}

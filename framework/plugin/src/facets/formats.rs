//! A game's own files.

use std::ffi::c_void;

use bluffkit_core::game::facets::formats::RulesFormats;
use bluffkit_core::game::{Rules, Transcript};
use bluffkit_core::text::Fault;

use crate::abi::{BkBytes, BkGame, BkSink};
use crate::export::game::rules;
use crate::export::{Stop, calls};
use crate::import::game::ForeignRules;
use crate::import::{must, sink, text};

/// Puts the facet's functions in a game's table.
pub(crate) fn fill(table: &mut BkGame, rules: &dyn Rules) {
    table.import = rules.can_import().then_some(import);
    table.export_format = Some(export_format);
    table.export_game = Some(export_game);
}

calls! {
    fn import(game: *const c_void, text: BkBytes, json: BkSink) {
        json.put_json(&rules(game).import(&text.text()))?;
    }

    fn export_format(game: *const c_void, text: BkSink) {
        text.put(rules(game).export_format().ok_or(Stop::Nothing)?.as_bytes());
    }

    fn export_game(game: *const c_void, json: BkBytes, text: BkSink) {
        let written = rules(game).export(&serde_json::from_slice(json.get())?);
        text.put(written.ok_or(Stop::Nothing)?.as_bytes());
    }
}

impl RulesFormats for ForeignRules {
    fn can_import(&self) -> bool {
        self.0.game.table.import.is_some()
    }

    fn import(&self, file: &str) -> Vec<Result<Transcript, Fault>> {
        let (game, mut json) = (&self.0.game, Vec::new());
        if game.table.import.is_none() {
            return Vec::new();
        }
        must!(game, import(game.object, BkBytes::of(file.as_bytes()), sink(&mut json)));
        game.parse("import", &json)
    }

    fn export_format(&self) -> Option<String> {
        let (game, mut name) = (&self.0.game, Vec::new());
        game.table.export_game.and(game.table.export_format)?;
        must!(game, export_format(game.object, sink(&mut name))).then(|| text(name))
    }

    fn export(&self, transcript: &Transcript) -> Option<String> {
        let (game, mut written) = (&self.0.game, Vec::new());
        game.table.export_game?;
        let json = serde_json::to_vec(transcript).ok()?;
        must!(game, export_game(game.object, BkBytes::of(&json), sink(&mut written)))
            .then(|| text(written))
    }
}

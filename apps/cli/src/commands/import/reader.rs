//! From a file to checked records.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow};
use bluffkit_core::game::{Capability, Transcript};
use bluffkit_core::records::{Header, Player, Record, RecordError, RecordId, archive};
use bluffkit_core::text::Fault;
use bluffkit_core::{PartError, Registry, Ruleset, Wire};
use rayon::prelude::*;

use crate::files;

/// A game that was read, and anything that the user should know about it.
pub(super) struct Found {
    pub(super) record: Record,
    /// Why it cannot be replayed here.
    pub(super) flag: Option<String>,
    pub(super) remark: Option<String>,
    /// Whether anyone said who its players are.
    pub(super) is_named: bool,
}

/// What the ids of a log's copies in other folders begin with, if this is a log's id.
pub(super) fn copies_prefix(id: &RecordId) -> Option<&str> {
    id.as_str().rsplit_once('-').map(|(prefix, _)| prefix).filter(|p| p.starts_with("log-"))
}

pub(super) struct Reader<'a> {
    pub(super) registry: &'a Registry,
    pub(super) game: Ruleset,
    pub(super) players: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn read(&self, path: &Path) -> Vec<Result<Found>> {
        let text = match files::read_text(path) {
            Ok(text) => text,
            Err(error) => return vec![Err(error)],
        };
        let found: Vec<Result<Found>> = if text.trim().is_empty() {
            vec![Err(anyhow!("the file is empty"))]
        } else if text.trim_start().starts_with('{') {
            vec![Err(anyhow!("JSON cannot be imported; export as RON, without --json"))]
        } else if archive::is_archive(&text) || !self.game.can(Capability::Import) {
            match archive::read(&text) {
                Ok(entries) => entries.par_iter().map(|entry| Ok(self.exported(entry)?)).collect(),
                Err(fault) => vec![Err(fault.into())],
            }
        } else {
            let logs = self.game.import(&text).into_iter().enumerate();
            logs.map(|(index, log)| self.logged(path, index, &log?)).collect()
        };
        found.into_iter().map(|found| found.with_context(|| path.display().to_string())).collect()
    }

    fn exported(&self, entry: &archive::Entry<'_>) -> Result<Found, Fault> {
        let mut record = entry.record()?;
        let flag = match record.header.ruleset(self.registry) {
            Ok(game) => {
                let history = record.verify(&game).map_err(|error| entry.locate(&error))?;
                for (step, (by, action)) in record.steps.iter_mut().zip(history) {
                    step.action = game.name(by, action);
                }
                None
            }
            Err(
                unknown @ (RecordError::RulesVersion { .. }
                | RecordError::Part(PartError::Unknown { .. })),
            ) => Some(unknown.to_string()),
            Err(error) => return Err(entry.fault(error)),
        };
        let remark = (!self.players.is_empty())
            .then(|| "its own names are kept, not those of --players".into());
        Ok(Found { record, flag, remark, is_named: true })
    }

    /// A log has no id of its own. The first part of the one that it gets stands for its file's
    /// name, its place in the file and its moves; the second for its folder.
    fn logged(&self, path: &Path, index: usize, log: &Transcript) -> Result<Found> {
        let game = &self.game;
        let moves: Vec<String> =
            log.history.iter().map(|&(by, action)| game.name(by, action)).collect();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let what =
            RecordId::from_bytes(&(game.id().to_owned(), file, index as u64, moves).to_wire());
        let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder =
            RecordId::from_bytes(whole.parent().unwrap_or(&whole).as_os_str().as_encoded_bytes());
        let id = RecordId::try_from(format!("log-{what:.16}-{folder:.6}"))
            .map_err(anyhow::Error::msg)?;

        let names = [&self.players, &log.players].into_iter().find(|names| !names.is_empty());
        let players = names.unwrap_or(&game.info().seats).iter().map(Player::named).collect();
        let record = Record::transcribe(Header::new(id, game, players), game, log)?;
        let remark = log.forfeit.map(|seat| {
            format!(
                "the moves stop before the end, so it is kept as a forfeit by {}",
                game.info().seat_name(seat)
            )
        });
        Ok(Found { record, flag: None, remark, is_named: names.is_some() })
    }
}

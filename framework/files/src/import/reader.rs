//! From a file to checked records.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow};
use bluffkit_core::game::Transcript;
use bluffkit_core::records::{
    Ending, Header, Player, Record, RecordError, RecordId, archive, player_name,
};
use bluffkit_core::text::{self, Decoded, Fault, excerpt};
use bluffkit_core::{PartError, Registry, Ruleset, Wire};
use jiff::civil::DateTime;
use jiff::tz::Offset;
use rayon::prelude::*;

use crate::Note;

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
    /// The game that logs are of, if it has a format of its own.
    pub(super) game: Option<Ruleset>,
    pub(super) players: Vec<String>,
    pub(super) note: Note<'a>,
}

impl Reader<'_> {
    pub(super) fn read(&self, path: &Path) -> Vec<Result<Found>> {
        let text = match self.text(path).with_context(|| path.display().to_string()) {
            Ok(text) => text,
            Err(error) => return vec![Err(error)],
        };
        let found: Vec<Result<Found>> = if text.trim().is_empty() {
            vec![Err(anyhow!("the file is empty"))]
        } else if is_json(&text) {
            vec![Err(anyhow!("JSON cannot be imported; export as RON"))]
        } else if let Some(game) = self.game.as_ref().filter(|_| !archive::is_archive(&text)) {
            let logged = |(index, log): (usize, Result<Transcript, Fault>)| {
                self.logged(game, path, index, &log?).with_context(|| format!("game {}", index + 1))
            };
            match game.import(&text) {
                logs if logs.is_empty() => vec![Err(anyhow!("the file holds no game"))],
                logs => logs.into_iter().enumerate().map(logged).collect(),
            }
        } else {
            match archive::read(&text) {
                Ok(entries) => entries.par_iter().map(|entry| Ok(self.exported(entry)?)).collect(),
                Err(fault) => vec![Err(fault.into())],
            }
        };
        found.into_iter().map(|found| found.with_context(|| path.display().to_string())).collect()
    }

    fn text(&self, path: &Path) -> Result<String> {
        let Decoded { text, doubt, .. } = text::decode(&crate::read(path)?);
        doubt.iter().for_each(|doubt| (self.note)(&format!("{}: {doubt}", path.display())));
        Ok(text)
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
                | RecordError::Part(
                    PartError::Unknown { .. } | PartError::UnknownOption { .. },
                )),
            ) => Some(unknown.to_string()),
            Err(error) => return Err(entry.fault(error)),
        };
        let remark = (!self.players.is_empty())
            .then(|| "its own names are kept, not those of --players".into());
        Ok(Found { record, flag, remark, is_named: true })
    }

    fn logged(
        &self,
        usual: &Ruleset,
        path: &Path,
        index: usize,
        log: &Transcript,
    ) -> Result<Found> {
        let given = usual.spec().clone();
        let spec = log.options.iter().fold(given, |spec, (name, value)| spec.with(name, value));
        let game = &self.registry.game(&spec)?;
        let mut remarks = log.remarks.clone();

        let (mut players, mut is_named) = (Vec::new(), false);
        for (seat, seat_name) in game.info().seats.iter().enumerate() {
            let logged = log.players.get(seat).filter(|player| !player.name.is_empty()).cloned();
            let named = logged.or_else(|| self.players.get(seat).map(Player::named));
            is_named |= named.is_some();
            let mut player = named.unwrap_or_else(|| Player::named(seat_name));
            player.name = player_name(&player.name)?;
            players.push(player);
        }
        let mut header = Header::new(identify(game, path, index, log)?, game, players);
        if let Some(date) = &log.date {
            let time = date.parse::<DateTime>().and_then(|time| Offset::UTC.to_timestamp(time));
            header.started = time.ok().map(|time| time.as_second());
            if header.started.is_none() {
                remarks.push(format!("`{}` is no date, so it is kept without one", excerpt(date)));
            }
        }
        let record = Record::transcribe(header, game, log)?;
        match record.ending {
            Ending::Forfeited(seat) => remarks.push(format!(
                "the moves stop before the end, so it is kept as a forfeit by {}",
                game.info().seat_name(seat)
            )),
            Ending::Adjourned => {
                remarks.push("it has no result, so it is kept as adjourned".into())
            }
            _ => {}
        }
        let remark =
            (!remarks.is_empty()).then(|| format!("game {}: {}", index + 1, remarks.join("; ")));
        Ok(Found { record, flag: None, remark, is_named })
    }
}

/// A brace alone may also open a comment in a game's own format.
fn is_json(text: &str) -> bool {
    let object = text.trim_start().trim_start_matches('[').trim_start();
    object.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// The id of a game in an outside format. Where the file says nothing that tells it from others, the
/// first part stands for the file's name, its place in the file and its moves; the second for its
/// folder.
fn identify(game: &Ruleset, path: &Path, index: usize, log: &Transcript) -> Result<RecordId> {
    if let Some(id) = &log.id {
        return Ok(id.clone());
    }
    let name = game.id().to_owned();
    let moves: Vec<String> =
        log.history.iter().map(|&(by, action)| game.name(by, action)).collect();
    if let Some(occasion) = &log.occasion {
        return Ok(RecordId::from_bytes(&(name, occasion.clone(), moves).to_wire()));
    }
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let what = RecordId::from_bytes(&(name, file, index as u64, moves).to_wire());
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        RecordId::from_bytes(whole.parent().unwrap_or(&whole).as_os_str().as_encoded_bytes());
    RecordId::try_from(format!("log-{what:.16}-{folder:.6}")).map_err(anyhow::Error::msg)
}

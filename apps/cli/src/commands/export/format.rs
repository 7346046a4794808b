//! The formats that games can be exported in.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::game::Transcript;
use bluffkit_core::parts::Kind;
use bluffkit_core::records::{Outcomes, Record, archive};
use bluffkit_core::text::{excerpt, suggest};
use bluffkit_core::{Registry, Spec};
use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::json;

use super::{Rows, table};
use crate::Usage;
use crate::context::Context;

/// Extensions that promise a format. Unless it can be written they are refused, where any other
/// gets RON.
const PROMISING: [&str; 24] = [
    "7z", "arrow", "db", "feather", "gz", "htm", "html", "mat", "npy", "npz", "ods", "parquet",
    "pdf", "pdn", "pgn", "sgf", "sqlite", "toml", "xls", "xlsx", "xml", "yaml", "yml", "zip",
];

#[derive(Clone)]
pub(super) enum Format {
    Ron,
    /// One array.
    Json,
    /// An object a line.
    JsonLines,
    /// A row a game, with this between its cells.
    Table(u8),
    /// Tidy rows with this between their cells, of one player or of all.
    Tidy(u8, Rows, Option<String>),
    /// One that a game writes itself.
    Own(String),
}

const COMMON: [(&str, Format); 6] = [
    ("ron", Format::Ron),
    ("json", Format::Json),
    ("jsonl", Format::JsonLines),
    ("ndjson", Format::JsonLines),
    ("csv", Format::Table(b',')),
    ("tsv", Format::Table(b'\t')),
];

/// What a file must have room for.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The version of the record format.
    pub(super) version: u32,
    pub(super) seats: usize,
}

impl Default for Extent {
    fn default() -> Extent {
        Extent { version: 1, seats: 2 }
    }
}

/// Why a sound record cannot be written in a game's own format.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unexportable {
    NoSuchFormat,
    /// The format could not say that its secrets are placeholders.
    Unopened,
}

impl fmt::Display for Unexportable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Unexportable::NoSuchFormat => "with no such format",
            Unexportable::Unopened => "in which a player's secrets were never revealed",
        })
    }
}

impl Format {
    /// The format that the flag names, or else the file's extension.
    pub(super) fn choose(
        context: &Context,
        flag: Option<&str>,
        out: Option<&Path>,
    ) -> Result<Format> {
        if context.json && out.is_none() {
            if flag.is_some() {
                bail!(Usage("--json and --format both choose the output; add --out FILE".into()));
            }
            return Ok(Format::JsonLines);
        }
        let extension = out.and_then(|path| path.extension()?.to_str());
        let Some(name) = flag.or(extension).map(str::to_lowercase) else { return Ok(Format::Ron) };
        // A file of several poker hands has an extension of its own.
        let name = if name == "phhs" { "phh".into() } else { name };
        if let Some((_, format)) = COMMON.iter().find(|(known, _)| *known == name) {
            return Ok(format.clone());
        }
        let registry = &context.registry;
        let games = registry.list(Kind::Game).into_iter().flat_map(|game| {
            // A plugin may have taken the name of a game that has a format.
            [Spec::named(&game.name), Spec::named(&game.name).with("provider", "builtin")]
        });
        let game_formats: BTreeSet<String> =
            games.filter_map(|game| registry.game(&game).ok()?.export_format()).collect();
        if game_formats.contains(&name) {
            Ok(Format::Own(name))
        } else if flag.is_none() && !PROMISING.contains(&name.as_str()) {
            Ok(Format::Ron)
        } else {
            let known =
                COMMON.iter().map(|(name, _)| *name).chain(game_formats.iter().map(String::as_str));
            let known = Vec::from_iter(known);
            let hint = match flag {
                Some(_) => suggest(&name, known),
                None => format!("end the file's name with one of {}", known.join(", ")),
            };
            bail!(Usage(format!("there is no format `{}`; {hint}", excerpt(&name))))
        }
    }

    pub(super) fn opening(&self, extent: Extent) -> Result<String> {
        Ok(match self {
            Format::Ron => archive::opening_of(extent.version),
            Format::Json => "[\n".into(),
            Format::Table(delimiter) => table::heading(*delimiter, extent.seats)?,
            Format::Tidy(delimiter, rows, _) => rows.heading(*delimiter)?,
            Format::JsonLines | Format::Own(_) => String::new(),
        })
    }

    pub(super) fn entry(
        &self,
        (registry, outcomes): (&Registry, &mut Outcomes),
        record: &Record,
        extent: Extent,
    ) -> Result<Result<String, Unexportable>> {
        Ok(Ok(match self {
            Format::Ron => archive::entry(record),
            Format::Json => as_json(record).to_string(),
            Format::JsonLines => format!("{}\n", as_json(record)),
            Format::Table(delimiter) => table::row(*delimiter, extent.seats, record)?,
            Format::Tidy(delimiter, rows, player) => {
                rows.of(*delimiter, outcomes, record, player.as_deref())?
            }
            Format::Own(name) => return in_own_format(registry, record, name),
        }))
    }

    /// What stands between two entries.
    pub(super) fn separator(&self) -> &str {
        if matches!(self, Format::Json) { ",\n" } else { "" }
    }

    pub(super) fn closing(&self) -> &str {
        match self {
            Format::Ron => archive::CLOSING,
            Format::Json => "\n]\n",
            _ => "",
        }
    }
}

/// A record as its game writes it.
fn in_own_format(
    registry: &Registry,
    record: &Record,
    format: &str,
) -> Result<Result<String, Unexportable>> {
    let (header, mut transcript) = (&record.header, Transcript::default());
    let game = header.ruleset(registry).ok();
    let Some(game) = game.filter(|game| game.export_format().as_deref() == Some(format)) else {
        return Ok(Err(Unexportable::NoSuchFormat));
    };
    if !record.unopened.is_empty() && !game.info().exports_unopened {
        return Ok(Err(Unexportable::Unopened));
    }
    let started = header.started.and_then(|second| Timestamp::from_second(second).ok());
    transcript.options = game.spec().options().map(|(n, value)| (n.into(), value.into())).collect();
    transcript.history = record.verify(&game).with_context(|| format!("game {}", header.id))?;
    transcript.ending = record.ending;
    transcript.unopened = record.unopened.clone();
    transcript.players = header.players.clone();
    transcript.date = started.map(|time| Offset::UTC.to_datetime(time).to_string());
    transcript.id = Some(header.id.clone());
    transcript.annotations = record.annotations.clone();
    Ok(game.export(&transcript).ok_or(Unexportable::NoSuchFormat))
}

fn as_json(record: &Record) -> serde_json::Value {
    let header = &record.header;
    json!({
        "format": archive::format_of(record), "id": header.id, "order": record.order,
        "started": header.started, "game": header.game, "rules_version": header.rules_version,
        "seed": header.seed, "players": header.players, "ending": record.ending,
        "scores": record.result(), "unopened": record.unopened, "remarks": record.remarks,
        "annotations": record.annotations, "steps": record.steps,
    })
}

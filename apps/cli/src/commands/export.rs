//! `bluffkit export`

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::game::Transcript;
use bluffkit_core::parts::Kind;
use bluffkit_core::records::{Record, archive};
use bluffkit_core::text::{counted, excerpt, suggest};
use bluffkit_core::{Registry, Spec};
use bluffkit_store::{Filter, Store, StoreError};
use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::json;

use crate::context::Context;
use crate::output::{note, say};
use crate::{Usage, files};

const RON: &str = "ron";

#[derive(clap::Args)]
pub(crate) struct Export {
    /// Only this game's records [default: every game's]
    game: Option<Spec>,
    /// Only this player's
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only these, by number or id; `replay --list` shows both
    #[arg(long, value_name = "RECORD", value_delimiter = ',')]
    only: Vec<String>,
    /// Write this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// `ron`, or a game's own format such as `pgn` [default: by the file's extension, or `ron`]
    #[arg(long)]
    format: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(PartialEq)]
enum Format {
    Ron,
    Json,
    /// One that a game writes itself.
    Own(String),
}

#[derive(Default)]
struct Tally {
    exported: usize,
    damaged: usize,
    /// The records whose games lack the format.
    unfit: usize,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let store = context.store()?;
        let filter = Filter::new(self.game.as_ref().map(Spec::name), self.player.as_deref());
        let mut places = store.places(filter)?;
        if places.is_empty() && self.game.is_some() {
            context.game(self.game.as_ref())?;
        }
        if !self.only.is_empty() {
            let only =
                self.only.iter().map(|name| store.find(name)).collect::<Result<Vec<_>, _>>()?;
            places.retain(|place| only.contains(place));
        }

        let (format, mut tally) = (self.format(context)?, Tally::default());
        let mut write = |out: &mut dyn Write| {
            write(&context.registry, &store, &places, &format, out).map(|done| tally = done)
        };
        match &self.out {
            None => {
                let mut out = BufWriter::new(std::io::stdout().lock());
                write(&mut out)?;
                out.flush()?;
            }
            Some(path) if path.exists() && !self.force => {
                bail!("{} exists; use --force to replace it", path.display());
            }
            Some(path) => {
                files::write_whole(path, write)?;
                let exported = tally.exported;
                match context.json {
                    true => say!("{}", json!({"exported": exported}))?,
                    false => say!("Exported {} to {}.", counted(exported, "game"), path.display())?,
                }
            }
        }
        if tally.unfit > 0 {
            note(format_args!("Left out {} with no such format.", counted(tally.unfit, "game")));
        }
        if tally.damaged > 0 {
            bail!("left out {}", counted(tally.damaged, "damaged game"));
        }
        Ok(())
    }

    /// The format that the flag names, or else the file's extension.
    fn format(&self, context: &Context) -> Result<Format> {
        let extension = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        let name = self.format.as_deref().or(extension).unwrap_or(RON).to_lowercase();
        let is_json = context.json && self.out.is_none();
        if is_json && self.format.is_some() {
            bail!(Usage("--json and --format both choose the output; add --out FILE".into()));
        }
        if name == RON {
            return Ok(if is_json { Format::Json } else { Format::Ron });
        }
        let registry = &context.registry;
        let games = registry.list(Kind::Game).into_iter().map(|game| Spec::named(&game.name));
        let formats = games.filter_map(|game| registry.game(&game).ok()?.export_format());
        let known: BTreeSet<String> = formats.chain([RON.into()]).collect();
        match known.contains(&name) {
            true => Ok(Format::Own(name)),
            false if self.format.is_none() => Ok(Format::Ron),
            false => {
                let hint = suggest(&name, known.iter().map(String::as_str));
                bail!(Usage(format!("there is no format `{}`; {hint}", excerpt(&name))))
            }
        }
    }
}

/// Writes the games at these places.
fn write(
    registry: &Registry,
    store: &Store,
    places: &[u64],
    format: &Format,
    out: &mut dyn Write,
) -> Result<Tally> {
    let mut tally = Tally::default();
    if *format == Format::Ron {
        out.write_all(archive::opening().as_bytes())?;
    }
    for &place in places {
        let text = match (store.record(place), format) {
            (Ok(record), Format::Ron) => Ok(Some(archive::entry(&record))),
            (Ok(record), Format::Json) => Ok(Some(format!("{}\n", as_json(&record)))),
            (Ok(record), Format::Own(name)) => in_own_format(registry, &record, name),
            (Err(error @ StoreError::Damaged { .. }), _) => Err(error.into()),
            (Err(error), _) => return Err(error.into()),
        };
        match text {
            Ok(Some(text)) => {
                out.write_all(text.as_bytes())?;
                tally.exported += 1;
            }
            Ok(None) => tally.unfit += 1,
            Err(error) => {
                note(format_args!("{error:#}"));
                tally.damaged += 1;
            }
        }
    }
    match format {
        Format::Ron => out.write_all(archive::CLOSING.as_bytes())?,
        Format::Own(name) if tally.unfit > 0 && tally.unfit == places.len() => {
            bail!("none of these games has the format `{name}`; use --format {RON}")
        }
        _ => {}
    }
    Ok(tally)
}

/// A record as its game writes it, unless the game is not here or has no such format.
fn in_own_format(registry: &Registry, record: &Record, format: &str) -> Result<Option<String>> {
    let (header, mut transcript) = (&record.header, Transcript::default());
    let game = header.ruleset(registry).ok();
    let Some(game) = game.filter(|game| game.export_format().as_deref() == Some(format)) else {
        return Ok(None);
    };
    let started = header.started.and_then(|second| Timestamp::from_second(second).ok());
    transcript.options = game.spec().options().map(|(n, value)| (n.into(), value.into())).collect();
    transcript.history = record.verify(&game).with_context(|| format!("game {}", header.id))?;
    transcript.ending = record.ending;
    transcript.players = header.players.clone();
    transcript.date = started.map(|time| Offset::UTC.to_datetime(time).to_string());
    transcript.id = Some(header.id.clone());
    Ok(game.export(&transcript))
}

fn as_json(record: &Record) -> serde_json::Value {
    let header = &record.header;
    json!({
        "format": archive::FORMAT, "id": header.id, "order": record.order, "started": header.started,
        "game": header.game, "rules_version": header.rules_version, "seed": header.seed,
        "players": header.players, "ending": record.ending, "scores": record.scores, "steps": record.steps,
    })
}

//! `bluffkit export`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::Spec;
use bluffkit_core::records::{Record, archive};
use bluffkit_core::text::counted;
use bluffkit_store::{Filter, Store, StoreError};
use serde_json::json;

use crate::context::Context;
use crate::files;
use crate::output::{note, say};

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
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let store = context.store()?;
        let filter =
            Filter { game: self.game.as_ref().map(Spec::name), player: self.player.as_deref() };
        let mut places = store.places(filter)?;
        if places.is_empty() && self.game.is_some() {
            context.game(self.game.as_ref())?;
        }
        if !self.only.is_empty() {
            let only =
                self.only.iter().map(|name| store.find(name)).collect::<Result<Vec<_>, _>>()?;
            places.retain(|place| only.contains(place));
        }

        let mut damaged = 0;
        match &self.out {
            None => {
                let mut out = BufWriter::new(std::io::stdout().lock());
                damaged = write(&store, &places, context.json, &mut out)?;
                out.flush()?;
            }
            Some(path) if path.exists() && !self.force => {
                bail!("{} exists; use --force to replace it", path.display());
            }
            Some(path) => {
                files::write_whole(path, |out| {
                    write(&store, &places, false, out).map(|d| damaged = d)
                })?;
                let exported = places.len() - damaged;
                match context.json {
                    true => say!("{}", json!({"exported": exported}))?,
                    false => say!("Exported {} to {}.", counted(exported, "game"), path.display())?,
                }
            }
        }
        if damaged > 0 {
            bail!("left out {}", counted(damaged, "damaged game"));
        }
        Ok(())
    }
}

/// Writes the games at these places, and returns how many were too damaged.
fn write(store: &Store, places: &[u64], json: bool, out: &mut dyn Write) -> Result<usize> {
    let mut damaged = 0;
    if !json {
        out.write_all(archive::opening().as_bytes())?;
    }
    for &place in places {
        match store.record(place) {
            Ok(record) if json => writeln!(out, "{}", as_json(&record))?,
            Ok(record) => out.write_all(archive::entry(&record).as_bytes())?,
            Err(error @ StoreError::Damaged { .. }) => {
                note(error);
                damaged += 1;
            }
            Err(error) => return Err(error.into()),
        }
    }
    if !json {
        out.write_all(archive::CLOSING.as_bytes())?;
    }
    Ok(damaged)
}

fn as_json(record: &Record) -> serde_json::Value {
    let header = &record.header;
    json!({
        "format": archive::FORMAT, "id": header.id, "order": record.order, "started": header.started,
        "game": header.game, "rules_version": header.rules_version, "seed": header.seed,
        "players": header.players, "ending": record.ending, "scores": record.scores, "steps": record.steps,
    })
}

//! `bluffkit export`

mod format;
mod table;
mod tidy;
#[cfg(feature = "tools")]
mod tree;

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::parts::Selection;
use bluffkit_core::records::{Outcomes, Record, archive, player_name};
use bluffkit_core::text::counted;
use bluffkit_core::{Registry, Spec};
use bluffkit_store::{Filter, Store};
use serde_json::json;

use crate::context::Context;
use crate::output::{note, say};
use crate::{Usage, files};
use format::{Extent, Format, Unexportable};
pub(crate) use tidy::Rows;

#[derive(clap::Args)]
pub(crate) struct Export {
    /// Only this game's records, with any options that you give [default: every game's]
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
    /// `ron`, `json`, `jsonl`, `csv`, `tsv`, a game's own format such as `pgn`, or `efg` for a small game's rules [default: by the file's extension, or `ron`]
    #[arg(long)]
    format: Option<String>,
    /// Write tidy CSV or TSV, with these rows in place of one for each game
    #[arg(long)]
    rows: Option<Rows>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// The games to write.
#[derive(Default)]
struct ExportPlan {
    places: BTreeSet<u64>,
    extent: Extent,
    damaged: usize,
}

#[derive(Default)]
struct Tally {
    exported: usize,
    damaged: usize,
    left_out: Vec<Unexportable>,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        #[cfg(feature = "tools")]
        if self.asks_for_tree() {
            return self.write_tree(context);
        }
        let format = self.format(context)?;
        self.check_out()?;
        let store = Store::open_read_only(&context.data_dir()?)?;
        let (plan, mut tally) = (self.plan(context, &store)?, Tally::default());
        let mut write = |out: &mut dyn Write| {
            let records = store.readable_records(self.filter())?.flatten();
            write(&context.registry, records, &plan, &format, out).map(|done| tally = done)
        };
        match &self.out {
            None => {
                let mut out = BufWriter::new(std::io::stdout().lock());
                write(&mut out)?;
                out.flush()?;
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
        tally.left_out.sort();
        for alike in tally.left_out.chunk_by(Unexportable::eq) {
            note(format_args!("Left out {} {}.", counted(alike.len(), "game"), alike[0]));
        }
        match plan.damaged + tally.damaged {
            0 => Ok(()),
            damaged => bail!("left out {}", counted(damaged, "damaged game")),
        }
    }

    fn format(&self, context: &Context) -> Result<Format> {
        let format = Format::choose(context, self.format.as_deref(), self.out.as_deref())?;
        let Some(rows) = self.rows else { return Ok(format) };
        let player = self.player.as_deref().map(player_name).transpose()?;
        match format {
            Format::Table(delimiter) => Ok(Format::Tidy(delimiter, rows, player)),
            Format::Ron if self.format.is_none() && self.out.is_none() => {
                Ok(Format::Tidy(b',', rows, player))
            }
            _ => bail!(Usage("--rows is for `csv` and `tsv`".into())),
        }
    }

    fn check_out(&self) -> Result<()> {
        let Some(path) = &self.out else { return Ok(()) };
        files::check_writable(path)?;
        if path.exists() && !self.force {
            bail!("{} exists; use --force to replace it", path.display());
        }
        Ok(())
    }

    fn filter(&self) -> Filter<'_> {
        Filter::new(self.game.as_ref().map(Spec::name), self.player.as_deref())
    }

    /// Reads each game that is asked for, since a file's opening depends on all that follow.
    fn plan(&self, context: &Context, store: &Store) -> Result<ExportPlan> {
        let selection = self.game.as_ref().map(|game| Selection::new(&context.registry, game));
        let selection = selection.transpose()?;
        let only = self.only.iter().map(|name| store.find(name));
        let only = only.collect::<Result<BTreeSet<_>, _>>()?;
        let is_wanted = |record: &Record| {
            selection.as_ref().is_none_or(|game| game.includes(&record.header))
                && (only.is_empty() || only.contains(&record.order))
        };
        let (mut plan, mut unreadable) = (ExportPlan::default(), Vec::new());
        for read in store.readable_records(self.filter())? {
            match read {
                Ok(record) if is_wanted(&record) => {
                    plan.places.insert(record.order);
                    plan.extent.version = plan.extent.version.max(archive::format_of(&record));
                    plan.extent.seats = plan.extent.seats.max(record.header.players.len());
                }
                Ok(_) => {}
                Err(error) => unreadable.push(error),
            }
        }
        if only.is_empty() || plan.places != only {
            plan.damaged = unreadable.len();
            unreadable.into_iter().for_each(note);
        }
        if let Some(game) = self.game.as_ref().filter(|_| plan.places.is_empty()) {
            // A misspelt game is an error, and one that was never played is not.
            context.game(Some(game))?;
        }
        Ok(plan)
    }
}

fn write(
    registry: &Registry,
    records: impl Iterator<Item = Record>,
    plan: &ExportPlan,
    format: &Format,
    out: &mut dyn Write,
) -> Result<Tally> {
    let (mut tally, mut outcomes) = (Tally::default(), Outcomes::new(registry));
    out.write_all(format.opening(plan.extent)?.as_bytes())?;
    for record in records.filter(|record| plan.places.contains(&record.order)) {
        match format.entry((registry, &mut outcomes), &record, plan.extent) {
            Ok(Ok(text)) => {
                let separator = if tally.exported > 0 { format.separator() } else { "" };
                write!(out, "{separator}{text}")?;
                tally.exported += 1;
            }
            Ok(Err(reason)) => tally.left_out.push(reason),
            Err(error) => {
                note(format_args!("{error:#}"));
                tally.damaged += 1;
            }
        }
    }
    if let (Format::Own(name), Some(reason), 0) =
        (format, tally.left_out.iter().max(), tally.exported)
    {
        bail!(
            "none of these games can be written as `{name}`: they are games {reason}; use --format ron"
        );
    }
    out.write_all(format.closing().as_bytes())?;
    Ok(tally)
}

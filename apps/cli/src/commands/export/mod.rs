//! `bluffkit export`

mod format;
mod table;

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::parts::Selection;
use bluffkit_core::records::{Record, archive};
use bluffkit_core::text::counted;
use bluffkit_core::{Registry, Spec};
use bluffkit_store::{Filter, Store};
use serde_json::json;

use crate::context::Context;
use crate::files;
use crate::output::{note, say};
use format::{Extent, Format, Unfit};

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
    /// `ron`, `json`, `jsonl`, `csv`, `tsv`, or a game's own format such as `pgn` [default: by the file's extension, or `ron`]
    #[arg(long)]
    format: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// The games to write.
#[derive(Default)]
struct Survey {
    places: BTreeSet<u64>,
    extent: Extent,
    damaged: usize,
}

#[derive(Default)]
struct Tally {
    exported: usize,
    damaged: usize,
    left_out: Vec<Unfit>,
}

impl Export {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let format = Format::choose(context, self.format.as_deref(), self.out.as_deref())?;
        if let Some(path) = &self.out {
            files::check_writable(path)?;
            if path.exists() && !self.force {
                bail!("{} exists; use --force to replace it", path.display());
            }
        }
        let store = Store::open_read_only(&context.data_dir()?)?;
        let (survey, mut tally) = (self.survey(context, &store)?, Tally::default());
        let mut write = |out: &mut dyn Write| {
            let records = store.readable_records(self.filter())?.flatten();
            write(&context.registry, records, &survey, &format, out).map(|done| tally = done)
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
        for alike in tally.left_out.chunk_by(Unfit::eq) {
            note(format_args!("Left out {} {}.", counted(alike.len(), "game"), alike[0]));
        }
        match survey.damaged + tally.damaged {
            0 => Ok(()),
            damaged => bail!("left out {}", counted(damaged, "damaged game")),
        }
    }

    fn filter(&self) -> Filter<'_> {
        Filter::new(self.game.as_ref().map(Spec::name), self.player.as_deref())
    }

    /// Reads each game that is asked for, since a file's opening depends on all that follow.
    fn survey(&self, context: &Context, store: &Store) -> Result<Survey> {
        let selection = self.game.as_ref().map(|game| Selection::new(&context.registry, game));
        let selection = selection.transpose()?;
        let only = self.only.iter().map(|name| store.find(name));
        let only = only.collect::<Result<BTreeSet<_>, _>>()?;
        let is_wanted = |record: &Record| {
            selection.as_ref().is_none_or(|game| game.includes(&record.header))
                && (only.is_empty() || only.contains(&record.order))
        };
        let (mut survey, mut unreadable) = (Survey::default(), Vec::new());
        for read in store.readable_records(self.filter())? {
            match read {
                Ok(record) if is_wanted(&record) => {
                    survey.places.insert(record.order);
                    survey.extent.version = survey.extent.version.max(archive::format_of(&record));
                    survey.extent.seats = survey.extent.seats.max(record.header.players.len());
                }
                Ok(_) => {}
                Err(error) => unreadable.push(error),
            }
        }
        if only.is_empty() || survey.places != only {
            survey.damaged = unreadable.len();
            unreadable.into_iter().for_each(note);
        }
        if let Some(game) = self.game.as_ref().filter(|_| survey.places.is_empty()) {
            // A misspelt game is an error, and one that was never played is not.
            context.game(Some(game))?;
        }
        Ok(survey)
    }
}

fn write(
    registry: &Registry,
    records: impl Iterator<Item = Record>,
    survey: &Survey,
    format: &Format,
    out: &mut dyn Write,
) -> Result<Tally> {
    let mut tally = Tally::default();
    out.write_all(format.opening(survey.extent)?.as_bytes())?;
    for record in records.filter(|record| survey.places.contains(&record.order)) {
        match format.entry(registry, &record, survey.extent) {
            Ok(Ok(text)) => {
                let separator = if tally.exported > 0 { format.separator() } else { "" };
                write!(out, "{separator}{text}")?;
                tally.exported += 1;
            }
            Ok(Err(unfit)) => tally.left_out.push(unfit),
            Err(error) => {
                note(format_args!("{error:#}"));
                tally.damaged += 1;
            }
        }
    }
    if let (Format::Own(name), Some(unfit), 0) =
        (format, tally.left_out.iter().max(), tally.exported)
    {
        bail!(
            "none of these games can be written as `{name}`: they are games {unfit}; use --format ron"
        );
    }
    out.write_all(format.closing().as_bytes())?;
    Ok(tally)
}

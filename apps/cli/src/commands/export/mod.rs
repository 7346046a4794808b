//! `bluffkit export`

mod format;
mod table;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::parts::Selection;
use bluffkit_core::records::{Record, archive};
use bluffkit_core::text::counted;
use bluffkit_core::{Registry, Spec};
use bluffkit_store::{Filter, Store, StoreError};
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
    places: Vec<u64>,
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
        let store = context.store()?;
        let (survey, mut tally) = (self.survey(context, &store)?, Tally::default());
        let mut write = |out: &mut dyn Write| {
            write(&context.registry, &store, &survey, &format, out).map(|done| tally = done)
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

    /// Reads each game that is asked for, since a file's opening depends on all that follow.
    fn survey(&self, context: &Context, store: &Store) -> Result<Survey> {
        let selection = self.game.as_ref().map(|game| Selection::new(&context.registry, game));
        let selection = selection.transpose()?;
        let filter = Filter::new(self.game.as_ref().map(Spec::name), self.player.as_deref());
        let mut places = store.places(filter)?;
        if let Some(game) = self.game.as_ref().filter(|_| places.is_empty()) {
            context.game(Some(game))?;
        }
        if !self.only.is_empty() {
            let only = self.only.iter().map(|name| store.find(name));
            let only = only.collect::<Result<Vec<_>, _>>()?;
            places.retain(|place| only.contains(place));
        }
        let is_wanted =
            |record: &Record| selection.as_ref().is_none_or(|game| game.includes(&record.header));
        let mut survey = Survey::default();
        for place in places {
            match store.record(place) {
                Ok(record) if is_wanted(&record) => {
                    survey.places.push(place);
                    survey.extent.version = survey.extent.version.max(archive::format_of(&record));
                    survey.extent.seats = survey.extent.seats.max(record.header.players.len());
                }
                Ok(_) => {}
                Err(error @ StoreError::Damaged { .. }) => {
                    note(error);
                    survey.damaged += 1;
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(survey)
    }
}

fn write(
    registry: &Registry,
    store: &Store,
    survey: &Survey,
    format: &Format,
    out: &mut dyn Write,
) -> Result<Tally> {
    let mut tally = Tally::default();
    out.write_all(format.opening(survey.extent)?.as_bytes())?;
    for &place in &survey.places {
        match format.entry(registry, &store.record(place)?, survey.extent) {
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

//! `bluffkit merge`

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use bluffkit_lab::report::Report;
use bluffkit_lab::shard::{Merged, Piece, merge};

use super::reports::Folder;
use super::{arena, evaluate};
use crate::context::Context;
use crate::{Usage, files};

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// What each shard printed, in any order
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// Write an experiment's report here, as HTML, JSON, CSV and SVG plots
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a report that is there
    #[arg(long, requires = "out")]
    force: bool,
}

impl Merge {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let piece = Piece::read(&files::read_text(path)?).context(name.clone())?;
            Ok((name, piece))
        };
        match merge(self.shards.iter().map(read).collect::<Result<_>>()?)? {
            Merged::Arena(..) if self.out.is_some() => {
                bail!(Usage("these are an arena's shards, and --out is for an experiment's".into()))
            }
            Merged::Arena(design, outcome) => {
                let stored = arena::store(context, &design, &outcome)?;
                arena::report(context, &design, &outcome, stored)
            }
            Merged::Study(report) => {
                let folder = Folder::prepare(self.out.as_deref(), &Report::FILES, self.force)?;
                evaluate::show(context, &report, folder)
            }
            _ => bail!("these shards are of no arena and no experiment"),
        }
    }
}

//! `bluffkit import`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::Spec;
use bluffkit_core::text::counted;
use bluffkit_files::import::{self, Tally};

use crate::context::Context;
use crate::output::{self, note, say};

#[derive(clap::Args)]
pub(crate) struct Import {
    /// The game that logs are of; exported records name their own
    game: Spec,
    /// Files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The players by seat, for logs that do not name them [default: the seats' names]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    players: Vec<String>,
    /// Overwrite games that are stored already, say to correct their players
    #[arg(long)]
    replace: bool,
    /// Take logs with the same name, moves and players in different folders for different games
    #[arg(long)]
    keep_copies: bool,
}

impl Import {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut job = import::Import::new(context.game_spec(Some(&self.game)), self.paths);
        (job.players, job.replace, job.keep_copies) =
            (self.players, self.replace, self.keep_copies);
        let bar = output::progress("files", 0);
        let progress = |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let tell = |message: &str| bar.suspend(|| note(message));
        let tally = job.run(&context.registry, &context.data_dir()?, &tell, &progress)?;
        drop(bar);
        report(&tally, context.json)
    }
}

fn report(tally: &Tally, json: bool) -> Result<()> {
    let Tally { imported, duplicates, rejected, .. } = *tally;
    for (count, advice) in [
        (tally.misnamed, "stored under other names; --replace corrects them"),
        (tally.annotated, "stored already, and now with the file's tags and comments"),
        (tally.copies, "taken for copies of logs in another folder; --keep-copies stores them too"),
    ] {
        if count > 0 {
            note(format_args!("{}: {advice}.", counted(count, "game")));
        }
    }
    if json {
        say!("{}", serde_json::to_string(tally)?)?;
    } else {
        let extras = [(tally.flagged, "flagged"), (tally.replaced, "replaced")].into_iter();
        let extras: String =
            extras.filter(|e| e.0 > 0).map(|(n, what)| format!("; {n} {what}")).collect();
        say!(
            "Imported {}{extras}; {duplicates} already stored; {rejected} rejected.",
            counted(imported, "game")
        )?;
    }
    if rejected > 0 {
        bail!("not everything could be imported");
    }
    Ok(())
}

//! `bluffkit import`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail};
use bluffkit_core::game::{Capability, Transcript};
use bluffkit_core::records::{Header, Player, Record, RecordId, archive};
use bluffkit_core::text::{Fault, counted};
use bluffkit_core::{Registry, Ruleset, Spec, Wire};
use bluffkit_store::Added;
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;

use crate::context::Context;
use crate::output::{self, note, say};
use crate::{Usage, files};

/// Files are read side by side in groups of this many, and each group is one transaction.
const GROUP: usize = 256;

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
}

/// A game that was read, and anything that the user should know about it.
struct Found {
    record: Record,
    /// Why it cannot be replayed here.
    flag: Option<String>,
    remark: Option<String>,
}

#[derive(Default)]
struct Tally {
    imported: usize,
    duplicates: usize,
    flagged: usize,
    errors: Vec<String>,
}

impl Import {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(Some(&self.game))?;
        let names = self.players.iter().map(|name| context.player(Some(name)));
        let players: Vec<String> = names.collect::<Result<_>>()?;
        if ![0, game.seats()].contains(&players.len()) {
            bail!(Usage(format!(
                "--players needs {}, one for each seat",
                counted(game.seats(), "name")
            )));
        }
        let reader = Reader { registry: &context.registry, game, players };
        let (store, mut tally) = (context.store()?, Tally::default());
        let paths = find_files(&self.paths, &mut tally);

        let bar = output::progress("files", paths.len());
        for group in paths.chunks(GROUP) {
            let read: Vec<_> = group.par_iter().map(|path| reader.read(path)).collect();
            let (mut records, mut notes) = (Vec::new(), Vec::new());
            for (path, found) in
                group.iter().zip(read).flat_map(|(p, all)| all.into_iter().map(move |f| (p, f)))
            {
                match found {
                    Ok(Found { record, flag, remark }) => {
                        records.push(record);
                        notes.push((path.display(), flag, remark));
                    }
                    Err(error) => bar.suspend(|| tally.reject(format!("{error:#}"))),
                }
            }
            let added = store.add(&records)?;
            bar.suspend(|| {
                for ((record, added), (path, flag, remark)) in records.iter().zip(added).zip(notes)
                {
                    tally.count(record, added, &path.to_string(), flag, remark);
                }
            });
            bar.inc(group.len() as u64);
        }
        drop(bar);
        tally.report(context.json)
    }
}

impl Tally {
    fn reject(&mut self, error: String) {
        note(&error);
        self.errors.push(error);
    }

    fn count(
        &mut self,
        record: &Record,
        added: Added,
        path: &str,
        flag: Option<String>,
        remark: Option<String>,
    ) {
        let id = &record.header.id;
        match added {
            Added::New(_) => {
                self.imported += 1;
                self.flagged += usize::from(flag.is_some());
                flag.inspect(|why| {
                    note(format_args!("{path}: game {id} is kept but flagged: {why}"))
                });
                remark.inspect(|remark| note(format_args!("{path}: {remark}")));
            }
            Added::Duplicate(names) => {
                self.duplicates += 1;
                if !names.iter().eq(record.header.players.iter().map(|player| &player.name)) {
                    note(format_args!(
                        "{path}: already stored, as a game of {}",
                        names.join(" and ")
                    ));
                }
            }
            Added::Conflict => self.reject(format!("{path}: another stored game has the id {id}")),
        }
    }

    fn report(self, json: bool) -> Result<()> {
        let Tally { imported, duplicates, flagged, errors } = self;
        let rejected = errors.len();
        if json {
            let counts = json!({
                "imported": imported, "duplicates": duplicates, "rejected": rejected,
                "flagged": flagged, "errors": errors,
            });
            say!("{counts}")?;
        } else {
            let flagged = if flagged > 0 { format!(" ({flagged} flagged)") } else { String::new() };
            say!(
                "Imported {}{flagged}; {duplicates} already stored; {rejected} rejected.",
                counted(imported, "game")
            )?;
        }
        if rejected > 0 {
            bail!("not everything could be imported");
        }
        Ok(())
    }
}

/// The files under the paths, leaving out hidden ones. A folder's come in the order of their
/// names, with numbers by value, since that order becomes the games'.
fn find_files(paths: &[PathBuf], tally: &mut Tally) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        let (before, errors) = (files.len(), tally.errors.len());
        let walk =
            WalkDir::new(path).follow_links(true).sort_by_key(|entry| natural(entry.file_name()));
        let shown = |e: &walkdir::DirEntry| {
            e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in walk.into_iter().filter_entry(shown) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() || entry.depth() == 0 => {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    tally.reject(format!("{}: {cause}", error.path().unwrap_or(path).display()));
                }
            }
        }
        if (files.len(), tally.errors.len()) == (before, errors) {
            tally.reject(format!("{}: the folder holds no files", path.display()));
        }
    }
    files
}

/// A key by which `9.txt` comes before `10.txt`.
fn natural(name: &std::ffi::OsStr) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (digits.len(), digits.to_vec())
        }
        false => (usize::MAX, run.to_vec()),
    };
    runs.map(key).chain([(0, name.as_encoded_bytes().to_vec())]).collect()
}

struct Reader<'a> {
    registry: &'a Registry,
    game: Ruleset,
    players: Vec<String>,
}

impl Reader<'_> {
    fn read(&self, path: &Path) -> Vec<Result<Found>> {
        let text = match files::read_text(path) {
            Ok(text) => text,
            Err(error) => return vec![Err(error)],
        };
        let found: Vec<Result<Found>> = if text.trim().is_empty() {
            vec![Err(anyhow!("the file is empty"))]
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
            Err(unknown) => Some(unknown.to_string()),
        };
        Ok(Found { record, flag, remark: None })
    }

    /// A log has no id of its own. Its file's name, its place in the file and its moves make one,
    /// so it is the same game wherever the folder is, and another file's equal moves are not.
    fn logged(&self, path: &Path, index: usize, log: &Transcript) -> Result<Found> {
        let game = &self.game;
        let moves: Vec<String> =
            log.history.iter().map(|&(by, action)| game.name(by, action)).collect();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let id = RecordId::from_bytes(&(game.id().to_owned(), file, index as u64, moves).to_wire());

        let names = [&self.players, &log.players].into_iter().find(|names| !names.is_empty());
        let players = names.unwrap_or(&game.info().seats).iter().map(Player::named).collect();
        let record = Record::transcribe(Header::new(id, game, players), game, log)?;
        let remark = log.forfeit.map(|seat| {
            format!(
                "the moves stop before the end, so it is kept as a forfeit by {}",
                game.info().seat_name(seat)
            )
        });
        Ok(Found { record, flag: None, remark })
    }
}

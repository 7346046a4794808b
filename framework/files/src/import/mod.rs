//! Storing games from exported records, or from a game's own logs.

mod reader;
mod search;

use std::path::{Path, PathBuf};

use bluffkit_core::records::{FORGOTTEN, Record, player_name};
use bluffkit_core::text::counted;
use bluffkit_core::{PartError, Registry, Spec};
use bluffkit_lab::Workers;
use bluffkit_store::{Added, Store};
use rayon::prelude::*;
use serde::Serialize;

use crate::{FileError, Note};
use reader::{Found, Reader, copies_prefix};

/// Files are read side by side in groups of this many, and each group is one transaction.
const GROUP: usize = 256;

/// What to import, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The game that logs are of. Exported records name their own.
    pub game: Spec,
    /// Files, or folders of them.
    pub paths: Vec<PathBuf>,
    /// The players by seat, for logs that do not name them.
    pub players: Vec<String>,
    /// Whether to overwrite games that are stored already.
    pub replace: bool,
    /// Whether logs with the same name, moves and players in different folders are different games.
    pub keep_copies: bool,
}

/// What became of the games.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Those that are new to the store.
    pub imported: usize,
    /// Those that it had.
    pub duplicates: usize,
    /// Those, or whole files, that could not be read.
    pub rejected: usize,
    /// Those that took a stored one's place.
    pub replaced: usize,
    /// The new ones that cannot be replayed here.
    pub flagged: usize,
    /// The duplicates that are stored under other names than were given.
    #[serde(skip)]
    pub misnamed: usize,
    /// The duplicates that brought tags and comments which the stored game lacked.
    #[serde(skip)]
    pub annotated: usize,
    /// The duplicates that were taken for copies of logs in other folders.
    #[serde(skip)]
    pub copies: usize,
    /// The reason for each rejection.
    pub errors: Vec<String>,
}

impl Import {
    /// An import that names no players and replaces nothing.
    pub fn new(game: Spec, paths: Vec<PathBuf>) -> Import {
        Import { game, paths, players: Vec::new(), replace: false, keep_copies: false }
    }

    /// Stores every game that can be read. `progress` is told how many files are done, of how many.
    pub fn run(
        &self,
        registry: &Registry,
        data_folder: &Path,
        note: Note<'_>,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Tally, FileError> {
        let game = match registry.game(&self.game) {
            // A game that lacks its rules can still take records, which bring their own.
            Err(PartError::Unfit { .. }) => None,
            game => Some(game?),
        };
        let players: Result<Vec<_>, _> =
            self.players.iter().map(|name| player_name(name)).collect();
        let players = players.map_err(|error| FileError::Usage(error.to_string()))?;
        if let Some(game) = game.as_ref().filter(|game| ![0, game.seats()].contains(&players.len()))
        {
            let names = counted(game.seats(), "name");
            return Err(FileError::Usage(format!("`players` needs {names}, one for each seat")));
        }
        let game = game.filter(|game| game.can_import());
        let reader = Reader { registry, game, players, note };
        let (store, mut tally) = (Store::open(data_folder)?, Tally::default());
        let ((paths, errors), mut done) = (search::find(&self.paths), 0);
        errors.into_iter().for_each(|error| tally.reject(error, note));

        // A group stays within one folder, so that a copy in the next finds its original stored.
        for group in
            paths.chunk_by(|a, b| a.parent() == b.parent()).flat_map(|run| run.chunks(GROUP))
        {
            Workers::go_on()?;
            progress(done, paths.len());
            let read: Vec<_> = group.par_iter().map(|path| reader.read(path)).collect();
            let found =
                group.iter().zip(read).flat_map(|(p, all)| all.into_iter().map(move |f| (&**p, f)));
            self.store_group(&reader, &store, found, &mut tally)?;
            done += group.len();
        }
        Ok(tally)
    }

    fn store_group<'a>(
        &self,
        &Reader { registry, note, .. }: &Reader<'_>,
        store: &Store,
        group: impl Iterator<Item = (&'a Path, anyhow::Result<Found>)>,
        tally: &mut Tally,
    ) -> Result<(), FileError> {
        let mut offered = Vec::new();
        for (path, found) in group {
            match found {
                Ok(found) if !self.keep_copies && is_copy(store, &found)? => {
                    (tally.duplicates, tally.copies) = (tally.duplicates + 1, tally.copies + 1);
                }
                Ok(found) => offered.push((path.display(), found)),
                Err(error) => tally.reject(format!("{error:#}"), note),
            }
        }
        let added = store.add(offered.iter().map(|(_, found)| &found.record))?;
        for ((path, Found { record, flag, remark, is_named }), added) in offered.iter().zip(added) {
            let id = &record.header.id;
            let stored = || store.find(id.as_str()).and_then(|place| store.record(place)).ok();
            let mends = |old: Record| flag.is_none() && old.header.ruleset(registry).is_err();
            match added {
                Added::New(_) => {
                    tally.imported += 1;
                    tally.flagged += usize::from(flag.is_some());
                    flag.iter().for_each(|why| {
                        note(&format!("{path}: game {id} is kept but flagged: {why}"))
                    });
                    remark.iter().for_each(|remark| note(&format!("{path}: {remark}")));
                }
                _ if stored().is_some_and(|old| self.replace || mends(old)) => {
                    store.replace(record)?;
                    tally.replaced += 1;
                }
                _ => match stored().filter(|old| is_same_game(old, record)) {
                    Some(old) => {
                        tally.duplicates += 1;
                        tally.misnamed += usize::from(*is_named && !has_names_of(&old, record));
                        if old.annotations.is_empty() && !record.annotations.is_empty() {
                            tally.annotated += usize::from(store.amend(record)?);
                        }
                    }
                    None => {
                        tally.reject(format!("{path}: another stored game has the id {id}"), note)
                    }
                },
            }
        }
        Ok(())
    }
}

/// Whether two records have the same steps and result. One file may say why a game was lost, such
/// as on time, where another does not.
fn is_same_game(old: &Record, new: &Record) -> bool {
    let [old_steps, new_steps] =
        [old, new].map(|record| record.steps.iter().map(|step| (step.seat, &step.action)));
    old.header.game_name() == new.header.game_name()
        && old.result() == new.result()
        && old_steps.eq(new_steps)
}

/// Whether a stored game has a record's players, but for any who were forgotten.
fn has_names_of(stored: &Record, new: &Record) -> bool {
    let mut seats = stored.header.players.iter().zip(&new.header.players);
    seats.all(|(old, new)| old.name == new.name || old.name == FORGOTTEN)
}

/// Whether a log is one that was imported from another folder, as far as anyone can tell.
fn is_copy(store: &Store, found: &Found) -> Result<bool, FileError> {
    let header = &found.record.header;
    let Some(prefix) = copies_prefix(&header.id) else { return Ok(false) };
    let alike = store.with_id_prefix(prefix)?.into_iter().map(|place| store.record(place));
    let alike: Vec<Record> = alike.collect::<Result<_, _>>()?;
    let same_players = |old: &Record| !found.is_named || has_names_of(old, &found.record);
    Ok(alike.iter().all(|old| old.header.id != header.id) && alike.iter().any(same_players))
}

impl Tally {
    fn reject(&mut self, error: String, note: Note<'_>) {
        note(&error);
        self.rejected += 1;
        self.errors.push(error);
    }
}

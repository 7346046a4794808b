//! Forgetting a player, in the store and in the files beside it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use bluffkit_core::text::counted;
use bluffkit_store::{ARENAS, Credential, Forgotten, Store};
use serde_json::{Value, json};

use super::confirm;
use crate::context::Context;
use crate::output::note;

/// Returns what was done, in words and as JSON.
pub(super) fn forget(
    context: &Context,
    store: &Store,
    name: &str,
    is_confirmed: bool,
) -> Result<(String, Value)> {
    let is_stored = store.has_player(name)?;
    let holder = store.holder(&Credential::FirstName(name.into()))?;
    if let Some(present) = holder.filter(|present| !is_stored && present != name) {
        bail!("{name} is now called {present}; forget them by that name");
    }
    let mut files = consents(context, store, name)?;
    files.extend(journals(context, store, name)?);
    let is_only_in_files = !is_stored && !files.is_empty();
    if !is_confirmed {
        let plan = if is_only_in_files { Forgotten::default() } else { store.forgetting(name)? };
        confirm(&format!(
            "This erases {name} and {}.{}",
            counted(plan.erased, "game"),
            describe_kept(plan)
        ))?;
    }
    if is_only_in_files {
        // The store must know of them to keep their link from working.
        store.id_of(name)?;
    }
    // The files go first, since only the store knows whose they are after a rename. A server may
    // write a consent until the store has forgotten them, so that is looked for again.
    remove(&files)?;
    let done = store.forget(name)?;
    remove(&consents(context, store, name)?)?;
    mention_stray_consents(context, store)?;
    let words =
        format!("Forgot {name} and {}.{}", counted(done.erased, "game"), describe_kept(done));
    Ok((words, json!({"forgotten": name, "games": done.erased, "anonymised": done.anonymised})))
}

fn describe_kept(games: Forgotten) -> String {
    match games.anonymised {
        0 => String::new(),
        count => format!(" Their opponents keep {}, without the name.", counted(count, "game")),
    }
}

/// A player's consents to studies, and any that a forgotten player has left.
fn consents(context: &Context, store: &Store, name: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    // A name may hold a slash, so the file is looked for and not built from it.
    for path in files_in(&context.consents()?)? {
        let first_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let holder = store.holder(&Credential::FirstName(first_name))?;
        if holder.is_none_or(|holder| holder == name) {
            found.push(path);
        }
    }
    Ok(found)
}

/// Version 0.1 kept no trace of a rename, so the consent of someone whom it renamed cannot be found.
fn mention_stray_consents(context: &Context, store: &Store) -> Result<()> {
    let mut strays = Vec::new();
    for path in files_in(&context.consents()?)? {
        let first_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(name) = store.holder(&Credential::FirstName(first_name))?
            && !store.has_player(&name)?
        {
            strays.push(name);
        }
    }
    if !strays.is_empty() {
        note(format_args!(
            "These have a consent and no game: {}. If version 0.1 renamed one of them to this player, forget that name too.",
            strays.join(", ")
        ));
    }
    Ok(())
}

/// The journals of arenas that would store a player's games when they are resumed.
fn journals(context: &Context, store: &Store, name: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in files_in(&context.data_dir()?.join(ARENAS))? {
        let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
        let games = bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Value>);
        let mut names = std::collections::BTreeSet::new();
        for game in games {
            let players = game["record"]["header"]["players"].as_array().into_iter().flatten();
            names.extend(players.filter_map(|player| player["name"].as_str().map(String::from)));
        }
        for other in names {
            if store.has_gone_by(name, &other)? {
                found.push(path);
                break;
            }
        }
    }
    Ok(found)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match std::fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| folder.display().to_string())?,
    };
    let paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

fn remove(paths: &[PathBuf]) -> Result<()> {
    for path in paths {
        match std::fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.with_context(|| format!("cannot erase {}", path.display()))?,
        }
    }
    Ok(())
}

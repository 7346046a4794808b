//! The languages that a player can be spoken to in.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context as _, Result};
use bluffkit_core::parts::Kind;
use bluffkit_core::text::suggest;
use bluffkit_core::{Registry, Ruleset, Spec};
use bluffkit_language::{Catalog, Translator};

use crate::{Usage, files};

/// Where a user's message files are, in their data folder.
const FOLDER: &str = "languages";

static CHOSEN: OnceLock<Translator> = OnceLock::new();

/// The app's own messages, those of some games, and those in a data folder.
pub(crate) fn catalog(games: &[Ruleset], data_dir: Option<&Path>) -> Result<Catalog> {
    let mut catalog = Catalog::shipped();
    for game in games {
        for (tag, text) in &game.info().translations {
            catalog.add(tag, text).with_context(|| format!("`{}` in `{tag}`", game.id()))?;
        }
    }
    let Some(folder) = data_dir.map(|data_dir| data_dir.join(FOLDER)) else { return Ok(catalog) };
    let mut paths = match std::fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        entries => {
            let entries = entries.with_context(|| folder.display().to_string())?;
            entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?
        }
    };
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // `de.ftl` and `de.chess.ftl` are both German, and a hidden file is no one's.
        let tag = name.split('.').next().filter(|tag| !tag.is_empty() && name.ends_with(".ftl"));
        if let Some(tag) = tag {
            let text = files::read_text(&path)?;
            catalog.add(tag, &text).with_context(|| path.display().to_string())?;
        }
    }
    Ok(catalog)
}

/// Has [`translated`] speak this language from now on.
pub(crate) fn choose(tag: &str, registry: &Registry, data_dir: Option<&Path>) -> Result<()> {
    let listed = registry.list(Kind::Game).into_iter();
    let games = Vec::from_iter(listed.flat_map(|game| registry.game(&Spec::named(&game.name))));
    let catalog = catalog(&games, data_dir)?;
    let translator = catalog.translator(tag).ok_or_else(|| {
        let hint = suggest(tag, catalog.tags().iter().map(String::as_str));
        Usage(format!("there are no messages in `{tag}`; {hint}"))
    })?;
    CHOSEN.get_or_init(|| translator);
    Ok(())
}

/// English words for a player, in the language that they chose.
pub(crate) fn translated(text: &str) -> String {
    CHOSEN.get().map_or_else(|| text.into(), |translator| translator.translate(text))
}

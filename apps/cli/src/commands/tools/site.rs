//! The files that a browser is given.

use std::collections::BTreeMap;

use bluffkit_core::records::RecordId;
use bluffkit_core::{PartError, Registry, Ruleset};
use bluffkit_device::{Class, Input, Interface, KeyMap, Skin};
use bluffkit_language::Catalog;
use bluffkit_session::Edition;
use serde_json::json;

/// Each file's content, by its path.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// An edition's games, with their usual settings.
pub(super) fn games(edition: &Edition, registry: &Registry) -> Result<Vec<Ruleset>, PartError> {
    edition.games.iter().map(|offer| registry.game(&offer.game.parse()?)).collect()
}

/// The page and its settings. With an edition it plays by itself, and otherwise through its server.
pub(super) fn page_files(
    title: &str,
    class: Option<&Class>,
    skins: &[Skin],
    keys: &KeyMap,
    (edition, catalog): (Option<&Edition>, &Catalog),
) -> Files {
    let mut files: Files = bluffkit_web::PAGE.iter().map(served).collect();
    files.extend(skins.iter().flat_map(|skin| skin.files.clone()));
    let mut languages = serde_json::Map::new();
    for (tag, messages) in catalog.compiled() {
        languages.insert(tag.clone(), messages.name().unwrap_or(&tag).into());
        files.insert(format!("words/{tag}.json"), json!(messages).to_string().into());
    }
    let settings = json!({
        "languages": languages,
        "title": title, "skins": skins, "keys": keys, "edition": edition,
        "screen": class.and_then(|class| class.screen.filter(|_| class.interface == Interface::Browser)),
        "is_keypad": class.is_some_and(|class| class.input == [Input::Keypad]),
    });
    let manifest = json!({
        "name": title, "short_name": title, "start_url": ".", "scope": ".", "display": "standalone",
        "background_color": "#15121f", "theme_color": "#15121f",
        "icons": [{"src": "icon.png", "sizes": "192x192"}, {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"}],
    });
    files.insert("app.json".into(), settings.to_string().into());
    files.insert("manifest.json".into(), manifest.to_string().into());
    files
}

/// Adds the screens for games with other devices, and these of the page's own transports.
pub(super) fn add_remote(files: &mut Files, transports: &[&str]) {
    let is_wanted = |(name, _): &&(&str, &[u8])| transports.contains(&name.trim_end_matches(".js"));
    files.extend(
        bluffkit_web::REMOTE
            .iter()
            .chain(bluffkit_web::TRANSPORTS.iter().filter(is_wanted))
            .map(served),
    );
}

/// Adds a participant's screens and the researcher's.
pub(super) fn add_study(files: &mut Files) {
    files.extend(bluffkit_web::STUDY.iter().map(served));
}

/// Adds the screens for games that are steered in real time.
pub(super) fn add_live(files: &mut Files) {
    files.extend(bluffkit_web::LIVE.iter().map(served));
}

fn served(&(name, bytes): &(&str, &[u8])) -> (String, Vec<u8>) {
    (name.into(), bytes.into())
}

/// Adds the back end, and a service worker that lists every file. Its version is their hash, so any
/// change is an update.
pub(super) fn make_offline(files: &mut Files, wasm: Vec<u8>) {
    files.insert("app.wasm".into(), wasm);
    files.extend(bluffkit_web::WORKERS.iter().map(served));
    let version = RecordId::from_bytes(&Vec::from_iter(files.values().flatten().copied()));
    let build = json!({"version": version, "files": Vec::from_iter(files.keys())});
    files
        .entry("offline.js".into())
        .or_default()
        .splice(..0, format!("const BUILD = {build};\n").into_bytes());
}

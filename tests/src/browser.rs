//! The browser's back end, on slots in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bluffkit_core::records::StorageError;
use bluffkit_lab::NativeHost;
use bluffkit_session::{App, BrowserStorage, Edition, KeyValueStore, Offer, Services};

use crate::{Property, REGISTRY, as_text, texts};

/// KeyValueStore that can be looked at while an app has them.
#[derive(Clone, Default)]
pub struct Memory(pub Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl KeyValueStore for Memory {
    fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.0.get(name)
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        self.0.put(name, bytes);
    }
}

/// An app of three games, as a phone build has it.
pub fn app(slots: &Memory) -> Result<App, StorageError> {
    fn entropy() -> Result<[u8; 16], String> {
        static DRAWS: Mutex<u128> = Mutex::new(0);
        let mut draws = DRAWS.lock().unwrap();
        *draws += 1;
        Ok(draws.to_le_bytes())
    }
    let (storage, host) =
        (Arc::new(BrowserStorage::open(slots.clone())?), Arc::new(NativeHost::default()));
    let services = Services::new(REGISTRY.clone(), storage, host, entropy, || 1_798_000_000);
    let offer = |game| Offer::new(game, vec!["random".into()]);
    let mut edition = Edition::new(["ghosts", "kriegspiel", "backgammon"].map(offer).into());
    // The frozen store's opponent is one that the example phone build has.
    edition.games[0].opponents.push("reflex".into());
    (edition.is_private, edition.seed) = (true, Some(1));
    Ok(App::new(services, Arc::new(edition), "player"))
}

/// One request a line. The app catches a panic, so its answers are searched for one.
pub(crate) const REQUESTS: Property = Property {
    name: "a_page_cannot_break_its_back_end",
    check: |bytes| {
        as_text(bytes, |text| {
            let mut app = app(&Memory::default()).unwrap();
            let answers = Vec::from_iter(text.lines().take(20).map(|line| app.answer(line)));
            assert!(!answers.iter().any(|answer| answer.starts_with(r#"{"error":"it panicked"#)));
            answers.iter().all(|answer| !answer.contains("malformed")).then_some(())
        })
    },
    samples: || {
        let rest = r#""Think"
            "TakeOver"
            {"Pick": {"Place": 7}}
            {"Pick": {"Button": 0}}
            {"Mark": [40, 1]}
            "Cancel"
            "Random"
            {"Text": "b2-b3"}
            {"Resume": "0123456789abcdef01234567"}
            {"Preview": [0, [1]]}
            {"Rename": "ann"}
            {"Tells": 0}
            "Resign"
            {"Review": {"number": 1, "step": 2}}
            {"History": {"skip": 0}}
            {"Export": {"skip": 1}}
            {"Name": "bo"}"#;
        let new = |(game, opponent)| {
            format!("{{\"New\": {{\"game\": {game}, \"opponent\": {opponent}}}}}\n{rest}")
        };
        texts(&[(0, "0"), (1, "0"), (2, "null")].map(new).each_ref().map(String::as_str))
    },
};

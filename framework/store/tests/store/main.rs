//! The store's promises.

mod erasure;
mod files;

use std::sync::{Barrier, mpsc};
use std::time::Duration;

use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Episode, Method, Reader, Reading};
use bluffkit_core::records::{
    Comment, Ending, Header, Player, Record, RecordId, Storage, Unfinished,
};
use bluffkit_core::{Profiler, Referee, Registry, Ruleset, Seat, Seed, WireError};
use bluffkit_store::{Added, Filter, SharedStore, Store, StoreError};
use tempfile::TempDir;

struct Fixture {
    folder: TempDir,
    store: Store,
    registry: Registry,
    game: Ruleset,
    method: Method,
}

impl Fixture {
    fn new() -> Fixture {
        let registry =
            Registry::with(&[bluffkit_ghosts::register, bluffkit_prototype::register]).unwrap();
        let game = registry.game(&"ghosts".parse().unwrap()).unwrap();
        let method =
            registry.method(&game, &"paper17".parse().unwrap(), &"prototype".parse().unwrap());
        let folder = tempfile::tempdir().unwrap();
        Fixture {
            store: Store::open(folder.path()).unwrap(),
            folder,
            registry,
            game,
            method: method.unwrap(),
        }
    }

    fn record(&self, seed: u8, players: [&str; 2]) -> Record {
        let mut referee = Referee::new(&self.game, Seed(0));
        for (by, action) in
            bluffkit_core::game::random_history(&*self.game, 1000, &mut Seed(seed.into()).rng())
        {
            referee.play(by, action, 7).unwrap();
        }
        let header = Header::new(
            RecordId::from_bytes(&[seed]),
            &self.game,
            players.map(Player::named).into(),
        );
        referee.record(header).unwrap()
    }

    fn add(&self, seeds: std::ops::Range<u8>, players: [&str; 2]) {
        self.store.add(&seeds.map(|seed| self.record(seed, players)).collect::<Vec<_>>()).unwrap();
    }

    fn profile(&self, player: &str) -> Vec<u8> {
        self.store.profile(&self.registry, &self.method, player).unwrap().save()
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("store.sqlite")).unwrap()
    }
}

#[test]
fn a_game_is_stored_once_and_its_id_is_what_counts() {
    let fixture = Fixture::new();
    let first = fixture.record(1, ["ann", "bo"]);
    let (mut same_moves, mut same_id) = (first.clone(), fixture.record(2, ["ann", "bo"]));
    same_moves.header.id = RecordId::from_bytes(b"other");
    same_id.header.id = first.header.id.clone();
    let added = fixture.store.add(&[first.clone(), first.clone(), same_moves, same_id]).unwrap();
    let names = vec!["ann".into(), "bo".into()];
    assert_eq!(added, [Added::New(1), Added::Duplicate(names), Added::New(2), Added::Conflict]);
    let mut stored = fixture.store.record(1).unwrap();
    stored.order = 0;
    assert_eq!(stored, first);
}

#[test]
fn a_profile_is_the_same_whether_kept_up_merged_or_rebuilt() {
    let (steady, merged) = (Fixture::new(), Fixture::new());
    for seed in 0..30 {
        steady.add(seed..seed + 1, ["ann", "bo"]);
        steady.profile("ann");
    }
    merged.add(0..10, ["anne", "bo"]);
    merged.add(10..30, ["annie", "bo"]);
    assert_ne!(merged.profile("annie"), steady.profile("ann"));
    assert!(matches!(merged.store.rename("anne", "annie"), Err(StoreError::NameTaken(_))));
    merged.store.merge("anne", "annie").unwrap();
    merged.store.rename("annie", "ann").unwrap();
    assert_eq!(merged.profile("ann"), steady.profile("ann"));
    // Beside its model it has only two hashes for each game, by which it knows a repeat.
    assert!(steady.profile("ann").len() < 1024 + 30 * 16);

    merged.database().execute("UPDATE profiles SET body = x'01ff'", []).unwrap();
    assert_eq!(merged.profile("ann"), steady.profile("ann"));
}

#[test]
fn annotations_are_kept_and_can_be_amended_with_the_ending() {
    let fixture = Fixture::new();
    let mut record = fixture.record(1, ["ann", "bo"]);
    record.annotations.tags.push(("Event".into(), "Club night".into()));
    fixture.store.add([&record]).unwrap();
    assert_eq!(fixture.store.record(1).unwrap().annotations, record.annotations);
    assert!(!fixture.store.amend(&record).unwrap());

    fixture.store.rename("ann", "anna").unwrap();
    record.annotations.comments.push(Comment { after: 2, text: "bold".into() });
    (record.ending, record.scores) = (Ending::Timeout(Seat(0)), vec![0.0, 1.0]);
    assert!(fixture.store.amend(&record).unwrap());
    (record.order, record.header.players[0].name) = (1, "anna".into());
    assert_eq!(fixture.store.record(1).unwrap(), record);
    record.steps.pop();
    assert!(matches!(fixture.store.amend(&record), Err(StoreError::OtherSteps(_))));
}

#[test]
fn an_unfinished_game_is_unlisted_and_has_one_holder() {
    let fixture = Fixture::new();
    let (record, other) =
        (fixture.record(1, ["ann", "bo"]), Store::open(fixture.folder.path()).unwrap());
    let id = &record.header.id;
    let lease = fixture.store.begin("ghosts", &Unfinished::new(record.header.clone())).unwrap();
    assert!(
        other.places(Filter::default()).unwrap().is_empty() && other.find(id.as_str()).is_err()
    );
    assert!(matches!(other.resume(id), Err(StoreError::Busy)));
    drop(lease);
    let (lease, _) = other.resume(id).unwrap();
    fixture.store.rename("ann", "anna").unwrap();
    let place = other.finish(&lease, &record).unwrap();
    assert_eq!(other.record(place).unwrap().header.players[0].name, "anna");
    assert!(matches!(fixture.store.resume(id), Err(StoreError::Gone)));
}

#[test]
fn a_newer_store_is_refused_and_left_alone() {
    let fixture = Fixture::new();
    fixture.database().execute_batch("PRAGMA user_version = 3").unwrap();
    let Fixture { folder, store, .. } = fixture;
    drop(store);
    let bytes = || std::fs::read(folder.path().join("store.sqlite")).unwrap();
    let before = bytes();
    assert!(Store::open(folder.path()).err().unwrap().to_string().contains("format 3 is newer"));
    assert!(bytes() == before);
}

/// A profiler that stops in its first game until another thread lets it go on.
struct Waiting;

static LEARNING: Barrier = Barrier::new(2);

impl Profiler for Waiting {
    fn learn(&mut self, _: &Episode) {
        LEARNING.wait();
        LEARNING.wait();
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        Box::new(Reading::uniform)
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, _: &[u8]) -> Result<(), WireError> {
        Ok(())
    }
}

#[test]
fn others_use_a_shared_store_while_a_profile_is_rebuilt() {
    let mut fixture = Fixture::new();
    fixture.add(0..1, ["ann", "bo"]);
    let part = ProfilerPart::new("waiting", "It waits", |_, _| Ok(Box::new(Waiting) as _));
    fixture.registry.add_profiler(part).unwrap();
    let (registry, record) = (&fixture.registry, fixture.record(1, ["cy", "bo"]));
    let [extractor, profiler] = ["paper17", "waiting"].map(|name| name.parse().unwrap());
    let method = registry.method(&fixture.game, &extractor, &profiler).unwrap();
    let shared = SharedStore::new(Store::open(fixture.folder.path()).unwrap());
    std::thread::scope(|scope| {
        let rebuild = scope.spawn(|| shared.profile(registry, &method, "ann").unwrap().games());
        LEARNING.wait();
        let (done, added) = mpsc::channel();
        let shared = &shared;
        scope.spawn(move || done.send(shared.add(&[record])));
        // The limit only turns a deadlock into a failure.
        let added = added.recv_timeout(Duration::from_secs(60));
        LEARNING.wait();
        assert_eq!((added, rebuild.join().unwrap()), (Ok(Ok(1)), 1));
    });
}

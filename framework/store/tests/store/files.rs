//! Stores as they are found on disk: old, read-only, damaged, or open to other users.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bluffkit_core::records::{Record, archive};
use bluffkit_store::{Credential, Filter, Store};
use tempfile::TempDir;

use crate::Fixture;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen").join(name)
}

/// A folder, with an awkward name, that has a copy of a release's store.
fn frozen(release: &str) -> TempDir {
    let name = if cfg!(windows) { "a #%20 é" } else { "a ?#%20 é" };
    let folder = tempfile::Builder::new().prefix(name).tempdir().unwrap();
    let bytes = std::fs::read(sample(&format!("{release}/store.sqlite"))).unwrap();
    std::fs::write(folder.path().join("store.sqlite"), bytes).unwrap();
    folder
}

fn archived(name: &str) -> Vec<Record> {
    let text = std::fs::read_to_string(sample(name)).unwrap();
    archive::read(&text).unwrap().iter().map(|entry| entry.record().unwrap()).collect()
}

fn records(store: &Store) -> Vec<Record> {
    store.readable_records(Filter::default()).unwrap().map(Result::unwrap).collect()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap_or_default())).collect()
}

#[test]
fn the_first_format_is_upgraded_with_all_its_games_and_links() {
    let folder = frozen("0.1");
    let store = Store::open(folder.path()).unwrap();
    assert_eq!(records(&store), archived("0.1/records.ron"));
    assert!(matches!(store.unfinished("ann").unwrap()[..], [Ok(_)]));
    store.rename("ann", "anna").unwrap();
    store.rename("Zoë", "ann").unwrap();
    drop(store);
    let store = Store::open(folder.path()).unwrap();
    assert_eq!(store.holder(&Credential::FirstName("ann".into())).unwrap().unwrap(), "anna");
}

#[test]
fn the_second_format_has_its_annotations_ids_and_forgotten_seat() {
    let folder = frozen("0.2/store");
    let store = Store::open(folder.path()).unwrap();
    assert_eq!(records(&store), archived("0.2/store/records.ron"));
    assert_eq!(store.record(2).unwrap().annotations.tag("Event"), Some("Club night"));
    let id = std::fs::read_to_string(sample("0.2/store/id")).unwrap();
    assert_eq!(store.holder(&Credential::Id(id)).unwrap().unwrap(), "anna");
    assert_eq!(store.holder(&Credential::FirstName("美咲".into())).unwrap(), None);
}

#[test]
#[ignore = "it makes a release's samples; tests/freeze runs it"]
fn freeze() {
    let (folder, out) =
        (frozen("0.1"), PathBuf::from(std::env::var_os("BLUFFKIT_FREEZE").unwrap()));
    std::fs::write(folder.path().join("server.key"), "").unwrap();
    let store = Store::open(folder.path()).unwrap();
    let mut record = store.record(2).unwrap();
    record.annotations.tags.push(("Event".into(), "Club night".into()));
    record
        .annotations
        .comments
        .push(bluffkit_core::records::Comment { after: 1, text: "bold".into() });
    store.amend(&record).unwrap();
    std::fs::write(out.join("id"), store.id_of("ann").unwrap()).unwrap();
    store.rename("ann", "anna").unwrap();
    store.forget("美咲").unwrap();
    std::fs::write(out.join("records.ron"), archive::write(&records(&store))).unwrap();
    drop(store);
    std::fs::copy(folder.path().join("store.sqlite"), out.join("store.sqlite")).unwrap();
}

#[test]
fn reading_changes_nothing_even_in_an_old_store() {
    let folder = frozen("0.1");
    let before = contents(folder.path());
    let store = Store::open_read_only(folder.path()).unwrap();
    assert_eq!(records(&store), archived("0.1/records.ron"));
    assert!(store.remove(1).is_err());
    drop(store);
    assert!(contents(folder.path()) == before);

    let absent = folder.path().join("absent");
    assert!(records(&Store::open_read_only(&absent).unwrap()).is_empty() && !absent.exists());
}

#[test]
fn one_damaged_page_loses_only_the_games_on_it() {
    const PAGE: usize = 4096;
    let Fixture { folder, store, .. } = {
        let fixture = Fixture::new();
        fixture.add(0..30, ["ann", "bo"]);
        fixture.add(30..40, ["cy", "ann"]);
        fixture
    };
    let all = records(&store);
    drop(store);
    let path = folder.path().join("store.sqlite");
    let (whole, mut losses) = (std::fs::read(&path).unwrap(), Vec::new());
    let read = |bytes: &[u8], player| {
        std::fs::write(&path, bytes).unwrap();
        let store = Store::open_read_only(folder.path()).unwrap();
        Vec::from_iter(store.readable_records(Filter::new(None, player)).unwrap())
    };
    // The first page says what the file is.
    for page in 1..whole.len() / PAGE {
        let mut bytes = whole.clone();
        bytes[page * PAGE..][..PAGE].fill(0xFF);
        let found = read(&bytes, None);
        assert_eq!(found.len(), all.len(), "page {page}");
        let mut pairs = found.iter().zip(&all);
        assert!(pairs.all(|(found, true_one)| found.as_ref().ok().is_none_or(|it| it == true_one)));
        losses.push(found.iter().filter(|found| found.is_err()).count());
        assert_eq!(read(&bytes, Some("cy")).len(), 10, "page {page}");
    }
    // Every game is reached through the table's top page.
    losses.sort();
    assert!(matches!(losses[..], [0, .., 1..=8, 40]), "{losses:?}");
    let cut_short = read(&whole[..whole.len() - PAGE], None);
    assert!((32..40).contains(&cut_short.iter().flatten().count()));
}

#[cfg(unix)]
mod permissions {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn set_mode(path: &Path, mode: u32) {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    }

    fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_read_only_copy_is_read_with_whatever_its_log_holds() {
        let fixture = Fixture::new();
        // It has no log of its own accord if the tests run on a network disk.
        fixture.database().pragma_update(None, "journal_mode", "WAL").unwrap();
        fixture.add(0..3, ["ann", "bo"]);
        let old = frozen("0.1");
        for (source, suffixes, games) in [
            (old.path(), &[""][..], 7),
            (fixture.folder.path(), &["", "-wal"], 3),
            (fixture.folder.path(), &["", "-wal", "-shm"], 3),
        ] {
            for folder_mode in [0o555, 0o755] {
                let copy = tempfile::Builder::new().prefix("a ?#%20 é").tempdir().unwrap();
                for name in suffixes.iter().map(|suffix| format!("store.sqlite{suffix}")) {
                    std::fs::copy(source.join(&name), copy.path().join(&name)).unwrap();
                    set_mode(&copy.path().join(name), 0o444);
                }
                set_mode(copy.path(), folder_mode);
                // The log's index is scratch space, which the superuser may always write.
                let kept = || {
                    let mut files = contents(copy.path());
                    files.entry(copy.path().join("store.sqlite-shm")).and_modify(Vec::clear);
                    files
                };
                let before = kept();
                assert_eq!(records(&Store::open_read_only(copy.path()).unwrap()).len(), games);
                assert!(kept() == before, "{suffixes:?}");
                set_mode(copy.path(), 0o755);
            }
        }
    }

    #[test]
    fn an_old_store_and_all_beside_it_become_private() {
        let folder = frozen("0.1");
        let at = |name: &str| folder.path().join(name);
        let folders = ["", "consents", "arenas", "locks"];
        let files = ["store.sqlite", "consents/p-1.json", "arenas/1.jsonl", "locks/opening"];
        for name in folders {
            std::fs::create_dir_all(at(name)).unwrap();
            set_mode(&at(name), 0o755);
        }
        for name in files {
            std::fs::File::options().append(true).create(true).open(at(name)).unwrap();
            set_mode(&at(name), 0o644);
        }
        let _open = Store::open(folder.path()).unwrap();
        assert_eq!(folders.map(|name| mode(&at(name))), [0o700; 4]);
        assert_eq!(files.map(|name| mode(&at(name))), [0o600; 4]);
        assert!(contents(folder.path()).keys().all(|path| mode(path) & 0o077 == 0));
    }

    #[test]
    fn a_folder_with_other_uses_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        std::fs::write(at("index.html"), "").unwrap();
        set_mode(&at("index.html"), 0o644);
        set_mode(folder.path(), 0o755);
        Store::open(folder.path()).unwrap();
        let modes = ["", "index.html", "store.sqlite", "locks"].map(|name| mode(&at(name)));
        assert_eq!(modes, [0o755, 0o644, 0o600, 0o700]);
    }
}

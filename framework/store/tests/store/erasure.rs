//! Forgetting, renaming, and knowing a player again.

use bluffkit_core::records::{Comment, FORGOTTEN, Player, Storage, StorageError, Unfinished};
use bluffkit_store::{Credential, Filter, SERVER_KEY, SharedStore, Store};

use crate::Fixture;

impl Fixture {
    fn names(&self) -> Vec<String> {
        self.store.players().unwrap().into_iter().map(|player| player.name).collect()
    }

    fn folder_holds(&self, text: &str) -> bool {
        std::fs::read_dir(self.folder.path()).unwrap().any(|file| {
            let bytes = std::fs::read(file.unwrap().path()).unwrap_or_default();
            bytes.windows(text.len()).any(|window| window == text.as_bytes())
        })
    }
}

#[test]
fn a_forgotten_player_leaves_no_trace_and_their_opponent_loses_nothing() {
    let (fixture, name) = (Fixture::new(), "Rumpel Stiltskin");
    fixture.add(0..6, [name, "ann"]);
    fixture.add(6..8, [name, "friend 1 of Rumpel Stiltskin"]);
    let mut annotated = fixture.record(8, ["ann", name]);
    let tags = [
        ("TimeControl", "300"),
        ("Event", "Li's night"),
        ("Annotator", "R. STILTSKIN"),
        ("BlackFideId", "4100018"),
    ];
    annotated.annotations.tags = tags.map(|(tag, value)| (tag.into(), value.into())).into();
    annotated.annotations.comments =
        ["Rumpel's blunder", "[%clk 0:04:58]", "[%clk 0:04:50] Li is late"]
            .map(|text| Comment { after: 1, text: text.into() })
            .into();
    let mut solo = fixture.record(9, [name, "computer"]);
    solo.header.players[1] = Player::agent("computer", "random");
    fixture.store.add([&annotated, &solo]).unwrap();
    let unfinished = Unfinished::new(fixture.record(10, ["ann", name]).header);
    fixture.store.begin("ghosts", &unfinished).unwrap();
    let before = fixture.profile("ann");

    let planned = fixture.store.forgetting(name).unwrap();
    assert_eq!(fixture.store.forget(name).unwrap(), planned);
    assert_eq!((planned.erased, planned.anonymised), (2, 9));
    assert_eq!(fixture.profile("ann"), before);
    assert_eq!(fixture.names(), ["ann", "friend 1 of (forgotten)"]);
    assert_eq!(
        fixture.store.record(1).unwrap().header.players,
        [FORGOTTEN, "ann"].map(Player::named)
    );
    fixture.store.amend(&annotated).unwrap();
    fixture.store.replace(&annotated).unwrap();
    assert!(!fixture.store.has_player(name).unwrap());
    let kept = fixture.store.record(9).unwrap().annotations;
    assert_eq!((kept.tags.len(), kept.tag("TimeControl")), (1, Some("300")));
    assert_eq!(Vec::from_iter(kept.comments_after(1)), ["[%clk 0:04:58]"]);
    assert!(!["Rumpel", "STILTSKIN", "4100018"].iter().any(|text| fixture.folder_holds(text)));

    // The empty seat is no player, here or in a store that imports the game.
    let other = Fixture::new();
    other.store.add([&fixture.store.record(1).unwrap()]).unwrap();
    assert_eq!(other.names(), ["ann"]);
    assert!(fixture.store.rename("ann", FORGOTTEN).is_err());
    assert_eq!(fixture.store.forget("ann").unwrap().erased, 7);
}

#[test]
fn friends_follow_their_host_through_a_rename_and_a_merge() {
    let fixture = Fixture::new();
    fixture.add(0..2, ["ann", "friend 1 of ann"]);
    fixture.add(2..3, ["friend 1 of bo", "bo"]);
    fixture.store.rename("ann", "anna").unwrap();
    assert_eq!(fixture.names(), ["anna", "bo", "friend 1 of anna", "friend 1 of bo"]);
    fixture.store.merge("bo", "anna").unwrap();
    assert_eq!(fixture.names(), ["anna", "friend 1 of anna"]);
    assert_eq!(fixture.store.places(Filter::new(None, Some("friend 1 of anna"))).unwrap().len(), 3);
}

#[test]
fn a_credential_follows_its_player_and_never_comes_to_mean_another() {
    let fixture = Fixture::new();
    let store = &fixture.store;
    std::fs::write(fixture.folder.path().join(SERVER_KEY), "").unwrap();
    fixture.add(0..1, ["ann", "bob"]);
    let first = |name: &str| Credential::FirstName(name.into());
    let anns = [Credential::Id(store.id_of("ann").unwrap()), first("ann")];
    let holders = || anns.each_ref().map(|credential| store.holder(credential).unwrap());
    store.rename("ann", "anna").unwrap();
    store.rename("bob", "ann").unwrap();
    assert_eq!(holders(), [Some("anna".into()), Some("anna".into())]);
    assert_eq!(store.holder(&first("bob")).unwrap().unwrap(), "ann");
    assert_eq!(store.holder(&first("anna")).unwrap(), None);

    store.remove(1).unwrap();
    fixture.add(1..2, ["cy", "ann"]);
    store.merge("anna", "cy").unwrap();
    assert_eq!(holders(), [Some("cy".into()), Some("cy".into())]);
    store.forget("cy").unwrap();
    fixture.add(2..3, ["cy", "ann"]);
    assert_eq!(holders(), [None, None]);
}

#[test]
fn a_request_that_was_under_way_cannot_bring_a_forgotten_player_back() {
    let fixture = Fixture::new();
    let id = Credential::Id(fixture.store.id_of("ann").unwrap());
    let storage =
        SharedStore::new(Store::open(fixture.folder.path()).unwrap()).for_visitor(id, "ann");
    storage.add(&[fixture.record(0, ["ann", "bo"])]).unwrap();
    fixture.store.forget("ann").unwrap();
    let record = fixture.record(1, ["ann", "bo"]);
    assert_eq!(
        storage.begin(&Unfinished::new(record.header.clone())).err(),
        Some(StorageError::Gone)
    );
    assert_eq!(storage.add(&[record]), Err(StorageError::Gone));
    assert_eq!(fixture.names(), ["bo"]);
}

#[test]
fn games_against_programs_go_and_two_hosts_friends_stay_two_people() {
    let fixture = Fixture::new();
    fixture.add(0..1, ["ann", "friend 1 of ann"]);
    fixture.add(1..2, ["bo", "friend 1 of bo"]);
    fixture.add(2..3, ["ann", "computer"]);
    let mut against_engine = fixture.record(3, ["ann", "Darkboard"]);
    against_engine.annotations.tags.push(("BlackType".into(), "program".into()));
    fixture.store.add([&against_engine]).unwrap();
    assert_eq!(fixture.store.forget("ann").unwrap().erased, 2);
    fixture.store.forget("bo").unwrap();
    assert_eq!(fixture.names(), ["friend 1 of (forgotten)", "friend 1 of (forgotten) 2"]);
}

#[test]
fn a_rename_does_not_take_the_name_of_someone_who_has_a_link_and_no_game() {
    let fixture = Fixture::new();
    fixture.add(0..1, ["ann", "bo"]);
    let link = Credential::Id(fixture.store.id_of("cy").unwrap());
    assert!(fixture.store.rename("ann", "cy").is_err());
    assert_eq!(fixture.store.holder(&link).unwrap().unwrap(), "cy");
}

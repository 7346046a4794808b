//! A phone app's store and its backups.

use std::path::PathBuf;

use bluffkit_core::records::{Comment, archive};
use bluffkit_session::App;
use bluffkit_tests::browser::{Memory, app};
use bluffkit_tests::{frozen_records, hex, unhex};
use serde_json::{Map, Value, json};

fn ask(app: &mut App, request: Value) -> Value {
    let answer: Value = serde_json::from_str(&app.answer(&request.to_string())).unwrap();
    assert!(answer["error"].is_null(), "{request}: {answer}");
    answer
}

fn backup(app: &mut App) -> String {
    ask(app, json!({"Export": {"skip": 0}}))["text"].as_str().unwrap().into()
}

fn restore(app: &mut App, text: &str) -> String {
    ask(app, json!({"Import": text}))["message"].as_str().unwrap().into()
}

/// Ann's annotated game, and one that Bo is in the middle of.
fn used_slots() -> Memory {
    let (slots, mut record) = (Memory::default(), frozen_records("records.ron").swap_remove(0));
    record.annotations.tags.push(("Event".into(), "Club night".into()));
    record.annotations.comments.push(Comment { after: 2, text: "bold".into() });
    let mut app = app(&slots).unwrap();
    restore(&mut app, &archive::write(&[record]));
    let new = json!({"New": {"game": 0, "opponent": 0}});
    for request in [json!({"Name": "bo"}), new, json!("Random"), json!("Think")] {
        ask(&mut app, request);
    }
    slots
}

fn bos_table(app: &mut App) -> Value {
    ask(app, json!({"Name": "bo"}));
    ask(app, json!("Look"))["table"].take()
}

#[test]
fn a_backup_has_every_names_games_with_their_annotations_and_those_in_progress() {
    let (mut old, mut new) = (app(&used_slots()).unwrap(), app(&Memory::default()).unwrap());
    let text = backup(&mut old);
    assert!(text.contains("Club night") && text.contains("bold"), "{text}");
    assert_eq!(archive::read(&text).unwrap().len(), 1);
    let resaved = text.replace('\n', " \r\n");
    assert!(restore(&mut new, &resaved).ends_with("1 game in progress can go on."));
    assert_eq!(backup(&mut new), text);
    assert_eq!(bos_table(&mut new), bos_table(&mut old));
    let on_one_line = text.replace('\n', "\r") + "\n";
    assert!(restore(&mut app(&Memory::default()).unwrap(), &on_one_line).ends_with("can go on."));

    // An old backup takes no move back, and opens no finished game again.
    let later = ask(&mut new, json!("Random"))["table"]["log"].take();
    assert_eq!(restore(&mut new, &text), "Imported 0 games; 1 already here.");
    assert_eq!(bos_table(&mut new)["log"][2], later[2]);
    ask(&mut new, json!("Resign"));
    assert_eq!(restore(&mut new, &text), "Imported 0 games; 1 already here.");
    restore(&mut old, &backup(&mut new));
    assert_eq!(ask(&mut old, json!("Hello"))["unfinished"], json!([]));
}

#[test]
fn damage_costs_only_the_game_that_it_is_in() {
    let slots = used_slots();
    let text = backup(&mut app(&slots).unwrap());
    for (broken, cause) in [
        (text[..text.len() - 9].to_owned(), "refused"),
        (text.replace("game, format 1", "game, format 99"), "newer version"),
    ] {
        let message = restore(&mut app(&Memory::default()).unwrap(), &broken);
        assert!(message.starts_with("Imported 1 game") && message.contains(cause), "{message}");
    }
    slots.0.lock().unwrap().insert("game/1".into(), vec![9]);
    let piece = ask(&mut app(&slots).unwrap(), json!({"Export": {"skip": 0}}));
    assert!(piece["damaged"] == 1 && piece["text"].as_str().unwrap().contains("unfinished game"));
}

#[test]
fn the_frozen_store_and_backup_with_annotations_open() {
    let slots = Memory::default();
    let all: Map<String, Value> =
        serde_json::from_str(include_str!("../frozen/0.2/phone/slots.json")).unwrap();
    let filled = all.into_iter().map(|(name, digits)| (name, unhex(digits.as_str().unwrap())));
    slots.0.lock().unwrap().extend(filled);
    let (mut stored, mut restored) = (app(&slots).unwrap(), app(&Memory::default()).unwrap());
    restore(&mut restored, include_str!("../frozen/0.2/phone/backup.ron"));
    assert!(backup(&mut stored).contains("Club night"));
    assert_eq!(backup(&mut restored), backup(&mut stored));
    assert_eq!(bos_table(&mut restored)["has_turn"], true);
}

#[test]
#[ignore = "it makes a release's samples; tests/freeze runs it"]
fn freeze() {
    let folder = PathBuf::from(std::env::var_os("BLUFFKIT_FREEZE").unwrap()).join("phone");
    std::fs::create_dir_all(&folder).unwrap();
    let slots = used_slots();
    std::fs::write(folder.join("backup.ron"), backup(&mut app(&slots).unwrap())).unwrap();
    let slots = slots.0.lock().unwrap();
    let all = Map::from_iter(slots.iter().map(|(name, bytes)| (name.clone(), hex(bytes).into())));
    std::fs::write(folder.join("slots.json"), serde_json::to_vec_pretty(&all).unwrap()).unwrap();
}

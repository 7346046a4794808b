//! A request changes only the game and the position that it answers.

use serde_json::{Value, json};

use crate::Home;
use crate::serve::{Server, token};

/// A request in answer to a page.
pub(crate) fn answering(page: &Value, request: Value) -> Value {
    let at = &page["at"];
    json!({"At": {"game": at["game"], "position": at["position"], "request": request}})
}

/// Starts a game, and returns its page once it is the person's turn.
fn begin(server: &Server, player: &str, name: &str, opponent: Option<usize>) -> Value {
    let hello = server.ask(player, json!("Hello"));
    let game = hello["games"].as_array().unwrap().iter().position(|game| game["name"] == name);
    settle(server, player, server.ask(player, json!({"New": {"game": game, "opponent": opponent}})))
}

fn settle(server: &Server, player: &str, mut page: Value) -> Value {
    while page["table"]["is_busy"] == true {
        page = server.ask(player, answering(&page, json!("Think")));
    }
    page
}

#[test]
fn a_tap_goes_to_its_own_game_in_another_tab_and_after_a_restart() {
    let home = Home::new();
    let mut server = Server::start(&home, "");
    let ann = token(&server.announced["link"]).to_owned();
    let mut ghosts = begin(&server, &ann, "ghosts", Some(1));
    let checkers = begin(&server, &ann, "checkers", Some(1));
    for _ in 0..2 {
        server.refuses(&ann, json!("Random"), "names none of your games");
        let moved = server.ask(&ann, answering(&ghosts, json!("Random")));
        assert_eq!(moved["at"]["game"], ghosts["at"]["game"], "{moved}");
        assert!(moved["is_stale"].is_null() && moved["at"] != ghosts["at"], "{moved}");
        ghosts = settle(&server, &ann, moved);
        assert_eq!(server.ask(&ann, answering(&checkers, json!("Look"))), checkers);
        drop(server);
        server = Server::start(&home, "");
    }
    assert!(server.ask(&ann, answering(&ghosts, json!("Resign")))["review"].is_object());
    server.refuses(&ann, answering(&ghosts, json!("Resign")), "no longer in progress");
    server.refuses(&server.guest(), answering(&checkers, json!("Look")), "no longer in progress");
    assert_eq!(server.ask(&ann, json!("Look")), checkers);
}

#[test]
fn a_stale_request_changes_nothing_and_brings_the_present_position() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let ann = server.guest();
    let first = begin(&server, &ann, "checkers", Some(1));
    let moved = settle(&server, &ann, server.ask(&ann, answering(&first, json!("Random"))));
    // A piece that is picked up is part of the position, since it decides what the next tap means.
    let places = moved["table"]["scene"]["places"].as_array().unwrap();
    let pick = json!({"Pick": {"Place": places.iter().position(|place| place["open"] == true)}});
    let present = settle(&server, &ann, server.ask(&ann, answering(&moved, pick.clone())));
    for old in [&first, &moved] {
        for request in [json!("Random"), json!("Resign"), json!("Cancel"), pick.clone()] {
            let answer = server.ask(&ann, answering(old, request));
            assert_eq!((&answer["is_stale"], &answer["table"]), (&json!(true), &present["table"]));
        }
        server.refuses(&ann, answering(old, json!("Hint")), "moved on");
    }
}

#[test]
fn a_stale_tab_cannot_lift_the_cover_from_the_next_players_secrets() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let ann = server.guest();
    let south = begin(&server, &ann, "ghosts", None);
    let table = server.ask(&ann, answering(&south, json!("TakeOver")));
    let north = server.ask(&ann, answering(&table, json!("Random")));
    let answer = server.ask(&ann, answering(&south, json!("TakeOver")));
    assert_eq!((&answer["handover"]["seat"], &answer["table"]), (&json!("North"), &Value::Null));
    assert_eq!(server.ask(&ann, answering(&north, json!("TakeOver")))["table"]["seat"], 1);
}

#[test]
fn a_stale_request_changes_nothing_in_a_game_with_another_device() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let (host, guest) = (server.guest(), server.guest());
    let ask = |player: &str, request: Value| server.ask(player, json!({"Remote": request}));
    let open =
        |address: &Value| json!({"Open": {"game": 0, "way": "websocket", "address": address}});
    ask(&guest, open(&ask(&host, open(&Value::Null))["link"]["address"]));
    let poll = |player: &str| {
        let page = ask(player, json!("Poll"));
        if let Some(code) = page["link"]["confirm"]["code"].as_str() {
            ask(player, json!({"Confirm": [code, true]}));
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        page
    };
    let mut pages = (0..3000).map(|_| [poll(&guest), poll(&host)]);
    let [_, first] = pages.find(|[_, page]| page["table"]["has_turn"] == true).unwrap();
    let moved = ask(&host, answering(&first, json!("Random")));
    assert!(moved["is_stale"] == false && moved["at"] != first["at"], "{moved}");
    let answer = ask(&host, answering(&first, json!("Resign")));
    assert!(answer["is_stale"] == true && answer["table"].is_object(), "{answer}");
    assert!(ask(&host, answering(&answer, json!("Resign")))["is_stale"] == false);
    pages.find(|[_, page]| page["review"].is_object()).unwrap();
}

//! Forgetting and renaming players, with their links, consents and journals; and their results.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};

use crate::Home;
use crate::serve::{Server, new_game, token};

/// A study of two games in each of two conditions.
fn study() -> (Home, Server) {
    let (home, text) = (Home::new(), include_str!("../../../../examples/studies/profiling.ron"));
    home.write("study.ron", text.replace("games: 4", "games: 2"));
    let server = Server::start(&home, "--study study.ron");
    (home, server)
}

/// The name and token of a participant, who has just agreed to take part.
fn enrol(server: &Server, index: usize) -> (String, String) {
    let participant = &server.announced["participants"][index];
    let link = token(&participant["link"]).to_owned();
    assert_eq!(server.ask(&link, json!("Consent"))["study"]["has_consented"], true);
    (participant["name"].as_str().unwrap().into(), link)
}

fn resign_a_game(server: &Server, link: &str) -> Value {
    server.ask(link, new_game());
    server.ask(link, json!("Resign"))["review"]["number"].take()
}

/// The files in the data folder that have a text in their names or in them.
fn traces(home: &Home, text: &str) -> Vec<String> {
    let paths = walkdir::WalkDir::new(home.path("data")).into_iter();
    let paths = paths.map(|entry| entry.unwrap().path().display().to_string());
    let has_it = |path: &String| {
        let content = std::fs::read(path).unwrap_or_default();
        path.contains(text) || String::from_utf8_lossy(&content).contains(text)
    };
    paths.filter(has_it).collect()
}

fn players_by_game(home: &Home) -> Vec<Value> {
    let lines = home.ok("replay --list --json");
    lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["players"].take())
        .collect()
}

#[test]
fn a_forgotten_participant_is_gone_at_once_and_their_link_stays_dead() {
    let (home, server) = study();
    let [(played, first), (agreed, second), (renamed, third), (other, fourth)] =
        [0, 1, 2, 3].map(|index| enrol(&server, index));
    let number = resign_a_game(&server, &first);
    server.ask(&first, new_game());
    resign_a_game(&server, &third);
    home.ok(&format!("profile {renamed} --rename Rumpel"));
    assert_eq!(server.ask(&third, json!("Hello"))["played"], 1);
    home.fails(&format!("profile {renamed} --forget --yes"), 1, "is now called Rumpel");
    for name in [&played, &agreed, "Rumpel"] {
        home.ok(&format!("profile {name} --forget --yes"));
    }

    let restarted = Server::start(&home, "--study study.ron");
    assert_eq!(restarted.announced["participants"][0]["forgotten"], true);
    for server in [&server, &restarted] {
        for link in [&first, &second, &third] {
            let review = json!({"Review": {"number": number}});
            for request in [review, json!("Resign"), json!("Consent"), new_game()] {
                server.refuses(link, request, "not valid");
            }
        }
        assert_eq!(server.ask(&fourth, json!("Hello"))["study"]["has_consented"], true);
    }
    for name in [&played, &agreed, &renamed, "Rumpel"] {
        assert_eq!(traces(&home, name), [""; 0]);
    }
    assert!(home.path(&format!("data/consents/{other}.json")).exists());
}

#[test]
fn a_consent_that_the_store_never_heard_of_is_forgotten_too() {
    let (home, server) = study();
    let participant = &server.announced["participants"][0];
    let name = participant["name"].as_str().unwrap();
    home.write(&format!("data/consents/{name}.json"), "{}");
    home.ok(&format!("profile {name} --forget --yes"));
    assert_eq!(traces(&home, name), [""; 0]);
    server.refuses(token(&participant["link"]), json!("Consent"), "not valid");
    home.fails("profile nobody --forget --yes", 1, "no player `nobody`");
}

#[test]
fn a_deleted_game_is_played_again_in_its_own_condition_and_seat() {
    let (home, server) = study();
    let (name, link) = enrol(&server, 0);
    (0..3).for_each(|_| _ = resign_a_game(&server, &link));
    home.ok("replay 1 --delete");
    assert_eq!(server.ask(&link, json!("Hello"))["played"], 2);
    (0..2).for_each(|_| _ = resign_a_game(&server, &link));
    server.refuses(&link, new_game(), "played all your games");
    let expected =
        json!([["profiled", name], [name, "unprofiled"], [name, "profiled"], ["unprofiled", name]]);
    assert_eq!(json!(players_by_game(&home)), expected);

    home.ok("profile profiled --rename watched");
    server.refuses(&link, new_game(), "played all your games");
    home.ok("replay 5 --delete");
    server.refuses(&link, json!({"Review": {"number": 5}}), "no such game");
}

/// A token as the first release made it: a name, and its signature.
fn released_token(home: &Home, name: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(&home.read("data/server.key")[1..]).unwrap();
    let signature = mac.chain_update(format!("player\0{name}")).finalize().into_bytes();
    format!("{}.{}", hex::encode(name), hex::encode(&signature[..16]))
}

#[test]
fn old_and_new_links_follow_their_owners_through_renames() {
    let home = Home::frozen();
    let server = Server::start(&home, "");
    let anns = [token(&server.announced["link"]).to_owned(), released_token(&home, "ann")];
    let (zoe, guest) = (released_token(&home, "Zoë"), server.guest());
    let who = |link: &str| {
        let hello = server.ask(link, json!("Hello"));
        json!([hello["player"], hello["played"]])
    };
    resign_a_game(&server, &guest);
    let scene = server.ask(&anns[0], json!("Look"))["table"]["scene"].take();
    home.ok("profile ann --rename anna");
    home.ok("profile Zoë --rename ann");
    home.ok(&format!("profile {} --rename cy", who(&guest)[0].as_str().unwrap()));

    assert_eq!([who(&zoe), who(&guest)], [json!(["ann", 1]), json!(["cy", 1])]);
    server.refuses(&zoe, json!("Look"), "no game in progress");
    for link in &anns {
        assert_eq!(who(link), json!(["anna", 6]));
        assert!(scene.is_object() && server.ask(link, json!("Look"))["table"]["scene"] == scene);
    }
    home.ok("profile anna --merge-into cy");
    assert_eq!(server.ask(&anns[0], json!("Look"))["table"]["scene"], scene);
    home.ok("profile cy --forget --yes");
    anns.iter().chain([&guest]).for_each(|link| server.refuses(link, json!("Hello"), "not valid"));
}

#[test]
fn a_friend_is_renamed_with_their_host_and_an_opponent_keeps_their_game() {
    let home = Home::frozen();
    let server = Server::start(&home, "--player Rumpel");
    let link = token(&server.announced["link"]);
    for request in [json!({"New": {"game": 0}}), json!("TakeOver"), json!("Resign")] {
        server.ask(link, request);
    }
    home.ok("profile Rumpel --rename bo");
    assert_eq!(players_by_game(&home)[7], json!(["bo", "friend 1 of bo"]));

    let zoe = released_token(&home, "Zoë");
    let opponent = || {
        let players =
            server.ask(&zoe, json!({"History": {"skip": 0}}))["history"][0]["players"].take();
        players.as_array().unwrap().iter().find(|player| player["is_you"] == false).unwrap()["name"]
            .clone()
    };
    assert_eq!(opponent(), "美咲");
    home.fails("profile 美咲 --forget", 2, "opponents keep 1 game");
    assert_eq!(home.json("profile 美咲 --forget --yes")["anonymised"], 1);
    assert_eq!((opponent(), traces(&home, "美咲")), (json!("Someone"), Vec::new()));
    assert_eq!(home.json("profile Zoë")["games"], 1);
}

/// Starts an arena that is too long to end, and waits until its journal has a game of Rumpel's.
fn long_arena(home: &Home) -> std::process::Child {
    let line = "arena ghosts ismcts(nodes:20) random --games 100000 --record --names Rumpel,bo";
    let mut arena = home.command(line).spawn().unwrap();
    while !home.path("data/arenas").exists()
        || !traces(home, "Rumpel").iter().any(|path| path.ends_with(".jsonl"))
    {
        assert!(arena.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    arena
}

#[test]
fn an_interrupted_arena_keeps_no_forgotten_game() {
    let home = Home::new();
    let interrupt = || {
        let mut arena = long_arena(&home);
        arena.kill().and_then(|()| arena.wait()).unwrap();
    };
    interrupt();
    home.ok("profile Rumpel --forget --yes");
    assert_eq!(traces(&home, "Rumpel"), [""; 0]);

    home.ok("arena ghosts rusher random --games 2 --record --names Rumpel,bo");
    interrupt();
    home.ok("profile Rumpel --rename cy");
    home.ok("profile cy --forget --yes");
    assert_eq!(traces(&home, "Rumpel"), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_running_arena_stops_when_its_player_is_forgotten() {
    let home = Home::new();
    let arena = long_arena(&home);
    home.ok("profile Rumpel --forget --yes");
    let output = arena.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("was forgotten"));
    assert_eq!(traces(&home, "Rumpel"), [""; 0]);
}

#[test]
#[cfg(unix)]
fn all_that_is_created_in_the_data_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let mut arena = long_arena(&home);
    arena.kill().and_then(|()| arena.wait()).unwrap();
    home.write("study.ron", include_str!("../../../../examples/studies/profiling.ron"));
    let server = Server::start(&home, "--study study.ron");
    server.ask(&enrol(&server, 0).1, new_game());
    let entries = Vec::from_iter(walkdir::WalkDir::new(home.path("data")).into_iter().flatten());
    assert!(entries.len() >= 10, "{entries:?}");
    for entry in entries {
        assert_eq!(entry.metadata().unwrap().permissions().mode() & 0o077, 0, "{entry:?}");
    }
}

#[test]
fn results_are_of_a_game_that_was_played_and_no_result_is_no_draw() {
    let home = Home::new();
    let game = |result| format!("[Black \"ann\"]\n[White \"bo\"]\n1. 11-15 23-19 {result}\n\n");
    home.write("games.pdn", game("*") + &game("2. 8-11 1/2-1/2"));
    home.ok("import checkers games.pdn");
    let words = home.ok("profile ann");
    assert!(
        words.starts_with("ann at Checkers: 0 won, 1 drawn, 0 lost, 1 with no result."),
        "{words}"
    );
    let object = home.json("profile ann");
    assert_eq!(json!([object["games"], object["draws"], object["no_result"]]), json!([2, 1, 1]));
    assert!(
        home.ok("profile ann --game ghosts").starts_with("ann has finished no game of Ghosts.")
    );

    let server = Server::start(&home, "");
    let page = server.ask(token(&server.announced["link"]), json!({"History": {"skip": 0}}));
    assert_eq!(
        json!([page["history"][0]["standing"], page["history"][1]["standing"]]),
        json!([0, null])
    );
}

//! `serve`, over HTTP on loopback. `apps/web/tests` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::Home;

pub(crate) struct Server {
    child: Child,
    pub(crate) address: String,
    pub(crate) announced: Value,
}

impl Server {
    pub(crate) fn start(home: &Home, flags: &str) -> Server {
        Server::run(home.command(&format!("serve --port 0 --json {flags}")))
    }

    pub(crate) fn run(mut command: Command) -> Server {
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let announced: Value = serde_json::from_str(&line).unwrap();
        let address = announced["url"].as_str().unwrap().split('/').nth(2).unwrap().into();
        Server { child, address, announced }
    }

    pub(crate) fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    pub(crate) fn guest(&self) -> String {
        serde_json::from_str::<Value>(&self.send("POST /api/guest", "", "").1).unwrap()["token"]
            .as_str()
            .unwrap()
            .into()
    }

    pub(crate) fn ask(&self, token: &str, request: Value) -> Value {
        let (_, body) = self.send(
            "POST /api",
            &format!("Authorization: Bearer {token}\r\n"),
            &request.to_string(),
        );
        serde_json::from_str(&body).unwrap()
    }

    pub(crate) fn refuses(&self, token: &str, request: Value, cause: &str) {
        let answer = self.ask(token, request);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub(crate) fn new_game() -> Value {
    json!({"New": {"game": 0, "opponent": 1}})
}

pub(crate) fn token(link: &Value) -> &str {
    link.as_str().unwrap().split_once('#').unwrap().1
}

#[test]
fn it_needs_its_own_name_its_own_page_and_a_token() {
    let home = Home::new();
    let server = Server::start(&home, "");
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.send("GET /", "", "").0, 200);
    assert_eq!(server.send("GET /../Cargo.toml", "", "").0, 404);
    assert_eq!(server.send("GET /", "Host: elsewhere.test\r\n", "").0, 403);
    assert_eq!(server.send("POST /api/guest", "Origin: http://elsewhere.test\r\n", "").0, 403);
    assert_eq!(server.send("POST /api/guest", "Origin: null\r\n", "").0, 403);
    let (owner, guest) = (token(&server.announced["link"]), server.guest());
    let (name, signature) = (owner.split_once('.').unwrap().0, guest.split_once('.').unwrap().1);
    for forged in [
        String::new(),
        format!("{name}."),
        format!("{name}.{signature}"),
        owner[..owner.len() - 2].into(),
    ] {
        server.refuses(&forged, json!("Hello"), "not valid");
    }
    assert_eq!(server.ask(owner, json!("Hello"))["player"], "ann");
    server.refuses(&guest, json!({"Name": "ann"}), "cannot go by that name");
    server.refuses(&guest, json!({"Import": ""}), "bluffkit import");
    server.refuses(&guest, json!({"New": {"game": 0, "opponent": 99}}), "no such opponent");
    server.refuses(&guest, json!({"Nonsense": 1}), "malformed");
}

#[test]
fn a_game_is_its_players_alone_and_outlasts_the_server() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let (ann, bo) = (server.guest(), server.guest());
    server.ask(&ann, new_game());
    let mut table = server.ask(&ann, json!("Random"))["table"].take();
    while table["is_busy"] == true {
        table = server.ask(&ann, json!("Think"))["table"].take();
    }
    let enemies =
        table["scene"]["tokens"].as_array().unwrap().iter().filter(|token| token["object"][0] == 1);
    assert_eq!(Vec::from_iter(enemies.map(|token| &token["art"])), ["enemy"; 8]);
    server.refuses(&bo, json!("Look"), "no game in progress");

    drop(server);
    let server = Server::start(&home, "");
    assert_eq!(server.ask(&ann, json!("Look"))["table"]["scene"], table["scene"]);
    assert_eq!(server.ask(&ann, json!("Resign"))["review"]["number"], 1);
    server.refuses(&bo, json!({"Review": {"number": 1}}), "no such game");
}

#[test]
fn the_first_releases_study_file_opens() {
    let server = Server::start(&Home::frozen(), "--study study.ron");
    assert_eq!(server.announced["participants"].as_array().unwrap().len(), 2);
}

#[test]
fn a_study_takes_consent_hides_its_conditions_and_balances_them() {
    let (home, study) = (Home::new(), include_str!("../../../../examples/studies/profiling.ron"));
    home.write("study.ron", study.replace("games: 4", "games: 1"));
    let server = Server::start(&home, "--study study.ron");
    assert_eq!(server.send("POST /api/guest", "", "").0, 403);
    for (index, order) in
        [["profiled", "unprofiled"], ["unprofiled", "profiled"]].into_iter().enumerate()
    {
        let participant = &server.announced["participants"][index];
        let bearer = token(&participant["link"]);
        server.refuses(bearer, new_game(), "consent");
        let mut seen = vec![server.ask(bearer, json!("Consent"))];
        for condition in order {
            seen.extend([new_game(), json!("Think")].map(|request| server.ask(bearer, request)));
            server.refuses(bearer, json!("Random"), "must be your own");
            server.refuses(bearer, json!("Hint"), "no hints");
            seen.push(server.ask(bearer, json!("Resign")));
            assert!(seen[seen.len() - 1]["review"]["reading"].is_null());
            let players = home.json("replay")["players"].to_string();
            assert!(
                players.contains(&format!(r#""{condition}""#))
                    && players.contains(participant["name"].as_str().unwrap())
            );
        }
        seen.push(server.ask(bearer, json!({"History": {"skip": 0}})));
        assert!(
            ["profiled", "level", "studied"]
                .iter()
                .all(|word| !json!(seen).to_string().contains(word))
        );
        server.refuses(bearer, new_game(), "played all your games");
    }
    assert_eq!(std::fs::read_dir(home.path("data/consents")).unwrap().count(), 2);
    let name = server.announced["participants"][0]["name"].as_str().unwrap();
    home.ok(&format!("profile {name} --forget --yes"));
    assert_eq!(std::fs::read_dir(home.path("data/consents")).unwrap().count(), 1);
    home.write("study.ron", study);
    home.fails("serve --port 0 --study study.ron", 1, "began under other terms");
    home.write("study.ron", study.replace("level(n: 3)", "adaptive"));
    home.fails("serve --port 0 --study study.ron", 1, "this agent adapts");
}

#[test]
fn an_unfinished_game_is_erased_only_on_request() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let ann = server.guest();
    server.ask(&ann, new_game());
    let first = server.ask(&ann, json!("Random"));
    let (id, second) = (&first["at"]["game"], server.ask(&ann, new_game()));
    assert_eq!(server.ask(&ann, json!({"Resume": id}))["table"]["scene"], first["table"]["scene"]);
    server.refuses(&server.guest(), json!({"Discard": id}), "no longer in progress");
    let left = server.ask(&ann, json!({"Discard": id}))["unfinished"].take();
    assert_eq!((&left[0]["id"], &left[1]), (&second["at"]["game"], &Value::Null));
}

#[test]
fn a_guest_keeps_their_games_under_a_name_that_is_no_one_elses() {
    let home = Home::new();
    home.play("random", "--vs random");
    let server = Server::start(&home, "");
    let guest = server.guest();
    for request in [new_game(), json!("Resign"), new_game()] {
        server.ask(&guest, request);
    }
    assert_eq!(server.ask(&guest, json!({"Rename": "ann"}))["name"], "ann");
    let status = server.ask(&guest, json!("Status"));
    assert_eq!((&status["played"], &status["is_nameless"]), (&json!(1), &json!(false)));
    assert!(server.ask(&guest, json!("Resign"))["review"].is_object());
    assert_eq!(home.json("profile ann")["games"], 1);
    server.refuses(&guest, json!({"Rename": "Computer"}), "cannot go by that name");
}

//! `serve` among many guests and silent connections.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::Home;
use crate::serve::{Server, new_game, token};
use crate::tabs::answering;

/// Far longer than any wait here; it only turns a hang into a failure.
const FOREVER: Duration = Duration::from_secs(120);

fn connect(server: &Server, opening: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(FOREVER)).unwrap();
    stream.write_all(opening.as_bytes()).unwrap();
    stream
}

/// All that the server sends before it hangs up.
fn rest(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_connection_that_falls_silent_is_closed_and_others_are_answered() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let ann = token(&server.announced["link"]);
    let head = format!("POST /api HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ann}\r\n");
    let half_body = format!("{head}Content-Length: 7\r\n\r\n\"He");
    let silent = ["", &head, &half_body].map(|opening| connect(&server, opening));
    assert_eq!(server.ask(ann, json!("Hello"))["player"], "ann");
    let [.., stalled] = silent.map(rest);
    assert!(stalled.starts_with("HTTP/1.1 408"), "{stalled}");
}

#[test]
#[cfg(unix)]
fn it_outlasts_silent_connections_that_take_all_its_files() {
    let home = Home::new();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -n 48 && exec "$0" serve --port 0 --json --data-dir "$1""#]);
    limited.arg(crate::PROGRAM).arg(home.path("data")).stdout(std::process::Stdio::piped());
    limited.env("BLUFFKIT_PLUGIN_DIR", home.path("plugins"));
    let server = Server::run(limited);
    let _silent = Vec::from_iter((0..48).map(|_| connect(&server, "")));
    let page = connect(&server, "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    assert!(rest(page).starts_with("HTTP/1.1 200"));
}

#[test]
fn the_longest_idle_guest_makes_room_and_loses_nothing() {
    let home = Home::new();
    let server = Server::start(&home, "--max-games 3");
    let guests = [(); 3].map(|()| server.guest());
    let pages = guests.each_ref().map(|guest| server.ask(guest, new_game()));
    // An open game's file is locked.
    let open_games = || {
        pages.each_ref().map(|page| {
            let lock = format!("data/locks/{}.game", page["at"]["game"].as_str().unwrap());
            std::fs::File::open(home.path(&lock)).unwrap().try_lock().is_err()
        })
    };
    server.ask(&guests[0], json!("Hello"));
    let owner = token(&server.announced["link"]);
    server.ask(owner, json!("Hello"));
    assert_eq!(open_games(), [true; 3]);
    assert!(server.ask(owner, new_game())["table"].is_object());
    assert_eq!(open_games(), [true, false, true]);

    let moved = server.ask(&guests[1], answering(&pages[1], json!("Random")));
    assert_eq!((&moved["at"]["game"], &moved["is_stale"]), (&pages[1]["at"]["game"], &json!(null)));
    assert_ne!(moved["at"], pages[1]["at"]);
    assert_eq!(open_games(), [true, true, false]);
}

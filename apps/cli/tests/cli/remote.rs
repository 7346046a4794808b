//! `host` and `join`, as processes on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr};

use bluffkit_core::records::archive;
use bluffkit_core::{Registry, Seat};
use serde_json::{Value, json};

use crate::Home;

pub(crate) const HOST: &str = r#"--via tcp(bind:"127.0.0.1",port:0)"#;
/// A transport that is bound to loopback never looks around the network.
pub(crate) const JOIN: &str = r#"--via tcp(bind:"127.0.0.1")"#;
pub(crate) const BOT: &str = "--agent random --yes --json";

/// A program that is running, which is killed when this is dropped.
pub(crate) struct Running(pub(crate) Child, BufReader<ChildStderr>);

impl Running {
    pub(crate) fn start(home: &Home, line: &str) -> Running {
        let mut child = home.command(line).spawn().unwrap();
        let messages = BufReader::new(child.stderr.take().unwrap());
        Running(child, messages)
    }

    /// What follows a text, on the next line of its messages that has it.
    pub(crate) fn says(&mut self, text: &str) -> String {
        let mut passed = String::new();
        for line in self.1.by_ref().lines().map(Result::unwrap) {
            match line.split_once(text) {
                Some((_, rest)) => return rest.into(),
                None => passed += &(line + "\n"),
            }
        }
        panic!("it never said `{text}`, but:\n{passed}");
    }

    pub(crate) fn address(&mut self) -> String {
        self.says("bluffkit join ").split(' ').next().unwrap().replace('\'', "")
    }

    pub(crate) fn types(&mut self, text: &str) {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, signal: &str) {
        let kill = format!("kill {signal} {}", self.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) fn output(mut self) -> String {
        drop(self.0.stdin.take());
        let (mut out, mut err) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        self.1.read_to_string(&mut err).unwrap();
        assert!(self.0.wait().unwrap().success(), "{err}");
        out
    }

    pub(crate) fn result(self) -> Value {
        serde_json::from_str(self.output().lines().last().unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn assert_same_record(homes: &[Home]) {
    let first = homes[0].ok("export");
    assert_eq!(first.matches("steps: [").count(), 1);
    homes[1..].iter().for_each(|home| assert_eq!(home.ok("export"), first));
}

#[test]
fn two_agents_play_a_sealed_plugin_game_and_keep_the_same_record() {
    let homes = [(); 2].map(|()| Home::with(&["attack"]));
    let mut host = Running::start(&homes[0], &format!("host attack(max_plies:60) {HOST} {BOT}"));
    let mut guest =
        Running::start(&homes[1], &format!("join {} {JOIN} {BOT} --player bo", host.address()));
    guest.says("to play attack(max_plies: 60).");
    guest.says("Sealed");
    let (a, b) = (host.result(), guest.result());
    assert_eq!((&a["plies"], &a["ending"]), (&b["plies"], &json!("Rules")));
    assert!((a["score"].as_f64().unwrap() + b["score"].as_f64().unwrap() - 1.0).abs() < 1e-6);
    assert_same_record(&homes);
}

#[test]
fn a_guest_plays_a_rulesheet_that_only_the_host_has() {
    let homes = [Home::new(), Home::new()];
    let sheet = include_str!("../../../../examples/sheets/four.kif");
    let sheet = "; Real sheets are much longer.\n".repeat(1000) + sheet;
    std::fs::write(homes[0].path("four.kif"), sheet).unwrap();
    let mut host = Running::start(&homes[0], &format!(r#"host gdl(path:"four.kif") {HOST} {BOT}"#));
    let guest = Running::start(&homes[1], &format!("join {} {JOIN} {BOT}", host.address()));
    assert_eq!(host.result()["plies"], guest.result()["plies"]);
    assert_same_record(&homes);
}

#[test]
fn people_confirm_one_code_play_a_rematch_and_feed_each_others_profile() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(&homes[0], &format!("host ghosts(max_plies:20) {HOST}"));
    let mut guest = Running::start(&homes[1], &format!("join {} {JOIN}", host.address()));
    assert_eq!(host.says("The code is"), guest.says("The code is"));
    let game = "random\n".repeat(12);
    for side in [&mut host, &mut guest] {
        side.types(&format!("maybe\ny\nhint\n{game}rematch\n{game}"));
    }
    let seen = guest.output();
    assert!(seen.contains("ann (North) v. ann. Sealed") && seen.contains("ann (South) v. ann"));
    assert!(seen.contains("There are no hints") && host.output().contains("Your tells"));
    for home in &homes {
        let theirs = home.command("profile --json").arg("ann (remote)").output().unwrap().stdout;
        assert_eq!(serde_json::from_slice::<Value>(&theirs).unwrap()["games"], 2);
        assert_eq!(home.json("profile ann")["games"], 2);
    }
}

#[test]
fn a_game_goes_on_after_either_program_is_killed() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(&homes[0], &format!("host {HOST} --yes --json"));
    let address = host.address();
    let join = format!("join {address} {JOIN} --yes --json --player bo");
    let mut guest = Running::start(&homes[1], &join);
    host.types("b1 c1 d1 e1\ne2-e3\ne3-e4\n");
    guest.types("b5 c5 d5 e5\ne5-e4\n");
    let out = BufReader::new(host.0.stdout.take().unwrap());
    assert!(out.lines().any(|line| line.unwrap().contains("on e4, from e3")));
    drop(host);
    guest.says("Waiting for the link to ann");
    drop(guest);
    assert!(!homes[0].run("play --vs random").err.contains("cannot be resumed"));

    let port = address.rsplit(':').next().unwrap();
    let mut host = Running::start(&homes[0], &format!("host {HOST} --port {port} --yes --json"));
    host.says("Going on with your game with bo");
    let mut guest = Running::start(&homes[1], &format!("join {JOIN} --json --player bo"));
    guest.says("Linked to ann by tcp");
    guest.types("resign\n");
    let (a, b) = (guest.result(), host.result());
    assert_eq!(
        (&a["plies"], &a["ending"], &b["score"]),
        (&json!(5), &json!({"Resigned": 1}), &json!(1.0))
    );
    assert_same_record(&homes);
}

#[test]
fn an_agent_claims_a_game_that_was_left_and_learns_nothing_from_stand_ins() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(&homes[0], &format!("host {HOST} {BOT} --patience 1"));
    let guest = format!("join {} {JOIN} --yes", host.address());
    let left = homes[1].typing(&guest, "random\nrandom\nrandom\n");
    assert!(left.status == 0 && left.err.contains("The game is saved"), "{}", left.err);
    let result = host.result();
    assert_eq!((&result["ending"], &result["score"]), (&json!({"Abandoned": 1}), &json!(1.0)));
    let file = homes[0].ok("export");
    assert!(file.contains("unopened: [1]") && file.contains("did not come back"), "{file}");
    let registry = Registry::with(&bluffkit_parts::all()).unwrap();
    let record = archive::read(&file).unwrap()[0].record().unwrap();
    let (game, usual) = (record.header.ruleset(&registry).unwrap(), "default".parse().unwrap());
    let method = registry.method(&game, &usual, &usual).unwrap();
    let teaches = |seat| method.episode(&game, &record, Seat(seat)).unwrap().end().is_some();
    assert_eq!([0, 1].map(teaches), [true, false]);

    homes[1].write("games.ron", &file);
    assert_eq!(homes[1].json("import ghosts games.ron")["imported"], 1);
    assert_eq!(homes[1].ok("export"), file);

    homes[1].ok("replay 1 --delete");
    homes[1].fails("join --new --via tpc", 2, "tpc");
    assert!(!homes[1].ok("export").contains("Abandoned"), "a mistake gave the game up");
    homes[1].fails(&format!("{guest} --new"), 1, "listening");
    assert!(homes[1].ok("export").contains("Abandoned(1)"));
}

#[test]
fn a_third_device_referees_and_everyone_is_told_who_sees_what() {
    let homes = [(); 3].map(|()| Home::with(&["liars-dice"]));
    let mut host =
        Running::start(&homes[0], &format!("host liars-dice --referee {HOST} --yes --json"));
    let address = host.address();
    let mut guests = [1, 2].map(|at| {
        Running::start(&homes[at], &format!("join {address} {JOIN} {BOT} --player p{at}"))
    });
    guests[0].says("A third device referees");
    host.says("This device referees");
    let [a, b] = guests.map(Running::result);
    assert_eq!(
        (a["score"].as_f64().unwrap() + b["score"].as_f64().unwrap(), &host.result()["id"]),
        (1.0, &a["id"])
    );
    assert_same_record(&homes);
}

#[test]
fn three_devices_play_rounds_of_dice_until_one_is_left() {
    let homes = [(); 3].map(|()| Home::new());
    let game = "liars-dice(seats:3,dice:2,knockout:true)";
    let mut host = Running::start(&homes[0], &format!("host {game} {HOST} {BOT}"));
    let address = host.address();
    let guests = [1, 2].map(|at| {
        Running::start(&homes[at], &format!("join {address} {JOIN} {BOT} --player p{at}"))
    });
    let results = guests.into_iter().chain([host]).map(Running::result);
    assert_eq!(results.map(|result| result["score"].as_f64().unwrap()).sum::<f64>(), 1.0);
    assert_same_record(&homes);
}

#[test]
fn two_devices_share_one_score_in_hanabi() {
    let (homes, bot) = ([(); 2].map(|()| Home::new()), "--agent thumb --yes --json");
    let mut host = Running::start(&homes[0], &format!("host hanabi {HOST} {bot}"));
    let address = host.address();
    let guest = Running::start(&homes[1], &format!("join {address} {JOIN} {bot} --player p1"));
    let [ours, theirs] = [guest, host].map(|device| device.result()["score"].as_f64().unwrap());
    assert!(ours == theirs && ours > 0.2, "{ours} and {theirs}");
    assert_same_record(&homes);
}

#[test]
fn a_third_device_is_the_umpire_of_kriegspiel() {
    let homes = [(); 3].map(|()| Home::new());
    let mut umpire =
        Running::start(&homes[0], &format!("host kriegspiel --referee {HOST} --yes --json"));
    let join = format!("join {} {JOIN} --yes --player", umpire.address());
    let mut white = Running::start(&homes[1], &format!("{join} wu"));
    white.says("to begin the game");
    let mut black = Running::start(&homes[2], &format!("{join} bo"));
    black.says("A third device referees");
    white.types("mark k e8\nf2-f4\nh2-h3\ng2-g4\n");
    black.types("f7-f5\nf5-f4\ne7-e6\nd8-h4\n");
    let [white, black] = [white, black].map(Running::output);
    let [white, black] = [&white, &black].map(|out| out.split_once("\nKriegspiel:").unwrap());
    assert!(white.0.contains("k?") && !black.0.contains("k?"));
    assert!(black.0.contains("You tried f5-f4: illegal") && !white.0.contains("f5-f4"));
    assert!(
        white.1.contains("Refused to Black: f5-f4.") && white.1.contains("You lose: checkmate.")
    );
    assert_eq!(umpire.result()["scores"], json!([0.0, 1.0]));
    assert_same_record(&homes);
}

#[test]
fn a_match_of_backgammon_is_played_with_another_device() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(
        &homes[0],
        &format!("host backgammon(cube:true,match:3) {HOST} --agent expert --yes --json"),
    );
    let guest = Running::start(
        &homes[1],
        &format!("join {} {JOIN} --agent greedy --yes --json", host.address()),
    );
    let scores = [host, guest].map(|side| side.result()["score"].as_f64().unwrap());
    assert!(scores == [1.0, 0.0] || scores == [0.0, 1.0], "{scores:?}");
    assert_same_record(&homes);
}

#[test]
fn markers_outlast_a_break_in_a_game_with_another_device() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(&homes[0], &format!("host kriegspiel {HOST} {BOT}"));
    let join = format!("join {} {JOIN} --yes", host.address());
    assert!(homes[1].typing(&join, "e7-e6\nmark q d4\n").out.contains("q?"));
    assert!(homes[1].typing(&join, "").out.contains("q?"));
}

#[test]
fn two_terminals_play_through_a_server() {
    let homes = [(); 3].map(|()| Home::new());
    let (mut server, mut line) =
        (Running::start(&homes[2], "serve --port 0 --json"), String::new());
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let url = &serde_json::from_str::<Value>(&line).unwrap()["url"];
    let mut host = Running::start(&homes[0], &format!("host --via websocket(server:{url}) {BOT}"));
    let guest =
        Running::start(&homes[1], &format!("join {} --via websocket {BOT}", host.address()));
    assert_eq!(host.result()["plies"], guest.result()["plies"]);
}

#[test]
fn each_mistake_says_what_to_do() {
    let (home, other) = (Home::with(&["attack"]), Home::new());
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    home.fails(&format!("host {HOST} --port {}", address.port()), 1, "in use");
    drop(taken);
    home.fails(&format!("join {address} {JOIN}"), 1, "listening");
    home.fails("host --via pigeon", 2, "no transport `pigeon`");
    home.fails("host --via memory,memory", 2, "given twice");
    home.fails(&format!("join {JOIN}"), 1, "give its address");

    let mut host = Running::start(&home, &format!("host attack {HOST} {BOT}"));
    let address = host.address();
    TcpStream::connect(&address).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    other.fails(&format!("join {address} {JOIN} --yes"), 1, "load its plugin");
    host.says("A guest does not have this game");
    home.fails(&format!("join {address} {JOIN}"), 1, "--yes skips it");
    home.fails(&format!("join {address} {JOIN} --yes --agent seer"), 2, "seer");
    let declined = home.typing(&format!("join {address} {JOIN}"), "n\n");
    assert!(declined.status == 1 && declined.err.contains("you declined"));
    let mut player = Running::start(&home, &format!("join {address} {JOIN} --yes"));
    player.says("Linked to");
    home.fails(&format!("join {address} {JOIN} --yes --player cy"), 1, "has all its players");
}

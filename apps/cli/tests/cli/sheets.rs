//! Rulesheets on the command line, and `ggp` against a stand-in for a server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use bluffkit_core::{Mover, Referee, Registry, Seed, Spec};
use serde_json::Value;

use crate::Home;

pub(crate) const FOUR: &str = include_str!("../../../../examples/sheets/four.kif");
pub(crate) const DOORS: &str = include_str!("../../../../examples/sheets/doors.kif");

/// A running player, which is killed when this is dropped.
pub(crate) struct Player(Child, String);

impl Player {
    pub(crate) fn start(home: &Home, flags: &str) -> Player {
        Player::of(home.command(&format!("ggp --port 0 --json --seed 1 {flags}")))
    }

    pub(crate) fn of(mut command: Command) -> Player {
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address =
            serde_json::from_str::<Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Player(child, address)
    }

    pub(crate) fn address(&self) -> &str {
        &self.1
    }

    /// Sends a request as ggp-base does, and reads until the player hangs up.
    pub(crate) fn ask(&self, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        let head = "POST / HTTP/1.0\nAccept: text/delim\nReceiver: \nContent-Type: text/acl";
        stream
            .write_all(format!("{head}\nContent-Length: {}\n\n{body}", body.len()).as_bytes())
            .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, text) = reply.split_once("\r\n\r\n").unwrap();
        assert_eq!(head.contains(" 400 "), text.starts_with("error: "), "{reply}");
        text.into()
    }

    fn begin(&self, id: &str, role: &str, sheet: &str) -> String {
        self.ask(&format!("( START {id} {role} ( {sheet}\n) 1 1 )"))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn it_plays_a_match_by_the_servers_list_of_moves_in_any_case() {
    let home = Home::new();
    let player = Player::start(&home, "--agent default(nodes:2000)");
    assert_eq!(player.ask("( info )"), "((name bluffkit) (status available))");
    assert_eq!(player.begin("m.1", "YELLOW", FOUR), "ready");
    assert_eq!(player.ask("(INFO)"), "((name bluffkit) (status busy))");
    assert_eq!(player.begin("m.2", "red", FOUR), "busy");

    let spec = Spec::named("gdl").with("text", format!("{FOUR:?}"));
    let game = Registry::with(&[bluffkit_gdl::register]).unwrap().game(&spec).unwrap();
    let (mut referee, mut last, mut rng) =
        (Referee::new(&game, Seed(0)), String::from("NIL"), Seed(1).rng());
    let mut views = game.info().all_seats().map(|seat| game.view(seat)).collect::<Vec<_>>();
    for step in 0.. {
        let Some(by @ Mover::Seat(seat)) = referee.turn().mover() else { break };
        let (view, mut legal) = (&mut views[seat.index()], Vec::new());
        referee.news(seat).iter().for_each(|percept| view.observe(percept).unwrap());
        view.legal(&mut legal);
        let reply = player.ask(&format!("(PLAY m.1 {last})"));
        let replied = legal.iter().copied().find(|&action| game.name(by, action) == reply);
        assert!(if seat.0 == 1 { replied.is_some() } else { reply == "wait" }, "{reply}");
        // Its first move is replaced, as a late one would be.
        let action = replied.filter(|_| step > 1).or(rng.pick(&legal)).unwrap();
        referee.play(by, action, 0).unwrap();
        let name = game.name(by, action).to_uppercase();
        last = if seat.0 == 1 { format!("(WAIT {name})") } else { format!("({name} (WAIT))") };
    }
    assert_eq!(referee.scores().unwrap(), [0.0, 1.0]);
    assert_eq!(player.ask(&format!("(STOP m.1 {last})")), "done");
    assert_eq!(player.ask("(INFO)"), "((name bluffkit) (status available))");
}

#[test]
fn in_both_forms_of_gdl_ii_it_takes_the_other_door() {
    let home = Home::new();
    let player = Player::start(&home, "--agent default(nodes:3000)");
    for is_newer in [true, false] {
        let play = |turn: u32, did: &str, sees: &str| match is_newer {
            true => player.ask(&format!("(PLAY d {turn} {did} {sees})")),
            false => player.ask(&format!("(PLAY d {sees})")),
        };
        assert_eq!(player.begin("d", "guest", DOORS), "ready");
        let pointed = play(0, "NIL", "NIL");
        let others = Vec::from_iter(
            ["left", "middle", "right"].into_iter().filter(|door| !pointed.contains(door)),
        );
        assert_eq!(play(1, &pointed, "NIL"), "watch");
        assert_eq!(
            play(2, "watch", &format!("((empty {}))", others[0])),
            format!("(take {})", others[1])
        );
        assert_eq!(player.ask("(ABORT d)"), "aborted");
    }
}

#[test]
fn in_gdl_ii_it_outlasts_a_bad_request_a_repeated_one_and_a_replaced_move() {
    let home = Home::new();
    let player = Player::start(&home, "--agent default(nodes:3000)");
    player.begin("d", "guest", DOORS);
    player.ask("(PLAY d 0 NIL NIL)");
    assert!(player.ask("(PLAY d 1 (point nowhere) NIL)").contains("no game that goes on fits"));
    assert!(player.ask("(PLAY d 2 watch NIL)").contains("turn 1 is due"));
    (0..2).for_each(|_| assert_eq!(player.ask("(PLAY d 1 (point left) NIL)"), "watch"));
    assert_eq!(player.ask("(PLAY d 2 watch ((empty right)))"), "(take middle)");
    assert_eq!(player.ask("(STOP d 3 (take middle) ((prize middle)))"), "done");

    player.begin("e", "guest", DOORS);
    let pointed = player.ask("(PLAY e NIL)");
    player.ask("(PLAY e NIL)");
    let taken = player.ask(&format!("(PLAY e ({}))", pointed.replace("point", "empty")));
    assert!(taken.starts_with("(take ") && taken != pointed.replace("point", "take"), "{taken}");
}

#[test]
fn a_bad_request_gets_an_error_and_the_match_goes_on() {
    let home = Home::new();
    let player = Player::start(&home, "");
    assert!(player.begin("m", "green", FOUR).contains("no player `green`"));
    assert!(player.begin("m", "red", "(role red) (<= (legal red ?x))").contains("`?x` is unsafe"));
    assert_eq!(player.begin("m", "yellow", FOUR), "ready");
    let faults = [
        ("", "one list"),
        ("(PLAY m", "never closed"),
        ("(DANCE)", "`DANCE` is not"),
        ("(START m red)", "START takes"),
        ("(PLAY other NIL)", "no match `other`"),
        ("(STOP m (garbage))", "2 roles, and 1 move"),
        ("(PLAY m (wait))", "2 roles, and 1 move"),
        ("(PLAY m ((drop 1 5) wait))", "`(drop 1 5)` is not legal for red"),
        (&"(".repeat(100_000), "nest over"),
    ];
    for (request, cause) in faults {
        let reply = player.ask(request);
        assert!(reply.starts_with("error: ") && reply.contains(cause), "{reply}");
    }
    // With no budget of its own, it thinks until the clock stops it.
    assert!(player.ask("(PLAY m ((drop 1 1) wait))").starts_with("(drop "));
    home.fails("ggp --agent portfolo", 2, "did you mean `portfolio`");
}

#[cfg(unix)]
#[test]
fn a_legal_move_is_sent_in_time_when_the_agent_hangs() {
    let home = Home::new();
    home.write("hang", "#!/bin/sh\nwhile read line; do :; done\n");
    std::fs::set_permissions(
        home.path("hang"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let player = Player::start(&home, r#"--agent exec(command:"./hang",time_ms:60000)"#);
    assert_eq!(player.begin("m", "red", FOUR), "ready");
    assert!(player.ask("(PLAY m NIL)").starts_with("(drop "));
}

#[test]
fn a_sheet_is_played_counted_and_analysed_and_its_records_outlive_its_file() {
    let (home, game) = (Home::new(), r#"gdl(path:"four.kif")"#);
    home.write("four.kif", FOUR);
    assert_eq!(home.json(&format!("perft {game} --depth 3"))["nodes"], 343);
    let report =
        home.json(&format!("analyse {game} --agent portfolio(nodes:500) --vs random --games 2"));
    let shares = report["shares"][9].as_object().unwrap();
    assert!(
        shares.len() == 7
            && (shares.values().map(|share| share.as_f64().unwrap()).sum::<f64>() - 1.0).abs()
                < 1e-9
    );
    assert!(shares.contains_key(report["best"]["middle"].as_str().unwrap()));

    let ran =
        home.typing(&format!("play {game} --seat red --vs random"), "drop 4 2\n4 1\nresign\n");
    assert!(
        ran.out.contains("1. you: drop 4 1") && ran.out.contains("cannot be played now"),
        "{}",
        ran.out
    );
    std::fs::remove_file(home.path("four.kif")).unwrap();
    assert!(home.ok("replay").contains("drop 4 1"));
    let other = Home::new();
    other.write("games.ron", home.ok("export"));
    assert_eq!(other.json("import gdl games.ron")["imported"], 1);
    home.fails(&format!("play {game}"), 2, "four.kif");
}

#[test]
fn the_portfolio_plays_a_native_game_by_the_strategies_that_need_no_sheet() {
    let home = Home::new();
    let report =
        home.json("analyse ghosts(max_plies:20) --agent portfolio(nodes:100) --vs random --seed 1");
    let shares = report["shares"][9].as_object().unwrap();
    assert_eq!(Vec::from_iter(shares.keys()), ["random", "history", "mobility"]);
    let stages = report["shares"].as_array().unwrap();
    assert!(shares.keys().all(|name| stages.iter().any(|stage| stage[name].as_f64() > Some(0.0))));
    let home = Home::with(&["phantom"]);
    assert!(
        home.json("arena phantom portfolio(nodes:200) random --games 60 --seed 1")["score"]
            .as_f64()
            .unwrap()
            > 0.7
    );
}

#[test]
fn check_fails_a_sheet_that_ends_with_two_goals_or_none() {
    let two = include_str!("../../../../games/gdl/tests/sheets/check-two-goals.kif");
    let none = two.replace("(goal caller", "(goal nobody");
    for (sheet, cause) in [(two, "ends with several goals (0, 100)"), (&none, "ends with no goal")]
    {
        let home = Home::new();
        home.write("call.kif", sheet);
        let ran = home.run(r#"check gdl(path:"call.kif") --json"#);
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        assert!(
            ran.status == 1 && report["passed"] == false && ran.out.contains(cause),
            "{}",
            ran.out
        );
        home.ok(r#"check gdl(path:"call.kif",strict:false)"#);
    }
    Home::new().fails(r#"check gdl(path:"missing.kif")"#, 2, "missing.kif");
}

#[test]
fn sheets_that_are_infix_wide_or_stratified_only_once_ground_are_played_and_replayed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/gdl/tests/sheets");
    for (name, winning) in [
        ("infix-1.hrf", "open blue"),
        ("goal-otherwise-1.kif", "open blue"),
        ("wide-helper-1.kif", "set 2"),
    ] {
        let (home, game) = (Home::new(), format!("gdl(path:{name:?})"));
        home.write(name, std::fs::read(format!("{folder}/{name}")).unwrap());
        let ran = home.typing(&format!("play {game}"), &format!("{winning}\n"));
        assert!(ran.out.contains("You score 100"), "{name}: {}{}", ran.out, ran.err);
        assert!(home.ok("replay 1").contains(winning));
    }
}

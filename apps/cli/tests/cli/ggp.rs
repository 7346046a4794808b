//! `ggp` when clocks are short, requests come twice and connections fall silent.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::Home;
use crate::sheets::{DOORS, FOUR, Player};

/// In each step there is a new pair of moves.
const STAIRS: &str =
    "(role r) (init (at 0)) (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (foot left) (foot right)
    (<= (legal r (climb ?y ?foot)) (true (at ?x)) (succ ?x ?y) (foot ?foot))
    (<= (next (at ?y)) (does r (climb ?y ?foot))) (<= terminal (true (at 4))) (goal r 50)";

/// Has the player climb the stairs, and requires each move to be legal.
fn climb(player: &Player, sheet: &str, clock: &str) {
    assert_eq!(player.ask(&format!("(START s r ({sheet}) {clock} {clock})")), "ready");
    let mut news = String::from("NIL");
    for stair in 1..=4 {
        let reply = player.ask(&format!("(PLAY s {news})"));
        assert!(reply.starts_with(&format!("(climb {stair} ")), "{reply} at stair {stair}");
        news = if sheet.contains("sees") {
            format!("{stair} {reply} NIL")
        } else {
            format!("({reply})")
        };
    }
    assert_eq!(player.ask(&format!("(STOP s {news})")), "done");
}

#[test]
fn every_move_is_legal_however_short_the_clock() {
    let home = Home::new();
    let player = Player::start(&home, "");
    for sheet in [STAIRS, &format!("{STAIRS} (<= (sees r top) (true (at 4)))")] {
        ["0", "0.001"].into_iter().for_each(|clock| climb(&player, sheet, clock));
    }
}

#[cfg(unix)]
#[test]
fn every_move_is_legal_while_the_agent_hangs() {
    let home = Home::new();
    home.write("hang.sh", "while read line; do :; done\n");
    let mut command = home.command("ggp --port 0 --json --agent");
    command.arg(r#"exec(command: "sh hang.sh", time_ms: 60000)"#);
    climb(&Player::of(command), STAIRS, "0.2");
}

#[test]
fn a_repeated_request_gets_the_earlier_reply() {
    let home = Home::new();
    let player = Player::start(&home, "--agent random");
    let thrice = |request: &str| {
        let reply = player.ask(request);
        (0..2).for_each(|_| assert_eq!(player.ask(request), reply, "{request}"));
        assert!(!reply.starts_with("error"), "{reply}");
        reply
    };
    assert_eq!(thrice(&format!("(START m red ({FOUR}\n) 9 9)")), "ready");
    let first = thrice("(PLAY m NIL)");
    assert_eq!(thrice("(PLAY m ((drop 1 1) wait))"), "wait");
    thrice("(PLAY m (wait (drop 1 2)))");
    assert_eq!(player.ask("(PLAY m NIL)"), first);
    assert_eq!(thrice("(STOP m ((drop 2 1) wait))"), "done");
    assert!(player.ask("(PLAY m (wait (drop 3 1)))").contains("is over"));

    assert_eq!(thrice(&format!("(START d guest ({DOORS}\n) 9 9)")), "ready");
    let pointed = thrice("(PLAY d 0 NIL NIL)");
    thrice("(PLAY d 1 (point left) NIL)");
    thrice("(PLAY d 2 watch ((empty right)))");
    assert_eq!(player.ask("(PLAY d 0 NIL NIL)"), pointed);
    assert_eq!(thrice("(ABORT d)"), "aborted");
    assert_eq!(player.ask("(INFO)"), "((name bluffkit) (status available))");
}

#[test]
fn the_same_moves_twice_running_are_two_steps_where_the_rules_allow_that() {
    let home = Home::new();
    let player = Player::start(&home, "--agent random");
    let sheet = format!(
        "{STAIRS} (legal r (rest a)) (<= (next (at ?y)) (does r (rest a)) (true (at ?x)) (succ ?x ?y))"
    );
    player.ask(&format!("(START s r ({sheet}) 9 9)"));
    (0..3).for_each(|_| drop(player.ask("(PLAY s ((rest a)))")));
    assert_eq!(player.ask("(STOP s ((climb 4 left)))"), "done");
}

#[test]
fn silent_connections_hold_up_no_match_and_are_closed() {
    let home = Home::new();
    let player = Player::start(&home, "--agent random");
    let openings =
        ["", "POST / HTTP/1.1\r\nHost: a", "POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n(INFO"];
    let connect = |opening: &&str| {
        let mut stream = TcpStream::connect(player.address()).unwrap();
        stream.write_all(opening.as_bytes()).unwrap();
        stream
    };
    let silent = Vec::from_iter(openings.iter().cycle().take(60).map(connect));
    climb(&player, STAIRS, "9");
    for mut stream in silent {
        // This only keeps a failure from hanging.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.read_to_end(&mut Vec::new()).expect("the player hangs up");
    }
}

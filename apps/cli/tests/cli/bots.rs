//! Other programs as agents.

use serde_json::Value;

use crate::Home;

/// It keeps what it is sent, and plays the first legal action.
pub(crate) const FIRST: &str = r#"
while read -r line; do
    printf '%s\n' "$line" >> heard
    case $line in *'"type":"turn"'*)
        rest=${line#*'"legal":["'}
        printf '{"action": "%s"}\n' "${rest%%'"'*}"
    esac
done"#;

fn bot(home: &Home, script: &str) -> &'static str {
    home.write("bot", script);
    r#"exec(command:["sh","bot"],time_ms:100,grace_ms:900,start_ms:0)"#
}

#[test]
fn a_bot_plays_a_game_and_is_sent_only_its_own_seat() {
    let home = Home::new();
    let result =
        home.json(&format!("arena ghosts(max_plies:6) {} random --games 1", bot(&home, FIRST)));
    assert_eq!(result["moves"], 4);
    let heard = std::fs::read_to_string(home.path("heard")).unwrap();
    let heard: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: Vec<_> = heard.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["start", "turn", "turn", "turn", "turn", "end"]);
    assert_eq!((&heard[0]["protocol"], &heard[0]["seat"]), (&1.into(), &0.into()));
    assert_eq!(heard[5]["payoff"], 0.5);
    let enemies = heard[2]["beliefs"]["1"].as_array().unwrap();
    assert!(
        enemies.len() == 8
            && enemies.iter().all(|belief| (0.05..0.95).contains(&belief[0].as_f64().unwrap()))
    );
}

#[test]
fn a_bot_that_hangs_dies_or_talks_nonsense_is_named() {
    let home = Home::new();
    for (script, cause) in [
        ("exec sleep 60", "`sh bot` did not answer within 1000 ms"),
        (
            "echo out of cheese >&2; exit 3",
            "ended without answering (exit status: 3)\n  | out of cheese",
        ),
        ("exec yes", "answered `y`, which is not"),
        (r#"echo '{"action": "z9"}'; exec cat >/dev/null"#, "chose `z9`, which is not legal"),
    ] {
        home.fails(&format!("arena ghosts {} random --games 1", bot(&home, script)), 1, cause);
    }
    home.fails(
        r#"arena ghosts exec(command:"./absent") random"#,
        1,
        "`./absent` cannot be started",
    );
    let twice =
        bot(&home, r#"a='{"action": "b1 c1 d1 e1"}'; echo "$a"; echo "$a"; exec cat >/dev/null"#);
    home.fails(&format!("arena ghosts {twice} ismcts(time_ms:300) --games 1"), 1, "not asked for");
    home.fails("arena ghosts exec random", 2, "give a program");
}

#[test]
fn a_game_outlives_its_bot_but_never_starts_one_unasked() {
    let home = Home::new();
    let play = format!("play --seat 0 --vs {}", bot(&home, "echo >> started; exit 1"));
    let ran = home.typing(&play, "random\n");
    assert!(ran.status == 1 && ran.err.contains("agent `exec` failed"), "{}", ran.err);
    std::fs::remove_file(home.path("started")).unwrap();
    assert!(!home.ok("play").contains("Resuming") && !home.path("started").exists());
    bot(&home, FIRST);
    assert!(home.typing(&play, "random\n").out.contains("Resuming") && home.path("heard").exists());
}

#[test]
fn a_backslash_in_a_bots_path_is_kept() {
    let home = Home::new();
    home.write(r"bots\first", FIRST);
    home.ok(r#"arena ghosts(max_plies:2) exec(command:"sh\x20bots\\first") random --games 1"#);
}

#[cfg(unix)]
#[test]
fn a_bots_children_end_with_its_game_or_with_its_host() {
    use std::io::Read;

    let home = Home::new();
    let made = std::process::Command::new("mkfifo").arg(home.path("pipe")).status();
    assert!(made.unwrap().success());
    for (rest, kills_host) in [(FIRST, false), ("exec sleep 30", true)] {
        // The pipe ends when the child does, and it has words in it only if the child lived on.
        let child = "read -r start; exec 3>pipe; (sleep 30; echo alive >&3) & exec 3>&-";
        home.write("bot", format!("{child}\n{rest}"));
        let line = r#"arena ghosts(max_plies:2) exec(command:["sh","bot"]) random --games 1"#;
        let mut host = home.command(line).spawn().unwrap();
        let (mut pipe, mut words) =
            (std::fs::File::open(home.path("pipe")).unwrap(), String::new());
        if kills_host {
            host.kill().unwrap();
        }
        host.wait().unwrap();
        pipe.read_to_string(&mut words).unwrap();
        assert_eq!(words, "");
    }
}

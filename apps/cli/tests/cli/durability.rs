//! Nothing stored is lost when the program is killed or the disk is full.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bluffkit_core::{Rng, Seed};
use serde_json::Value;

use crate::Home;

const PLAY: &str =
    "play ghosts(max_plies:30) --player bo --vs ismcts(nodes:5) --profiler prototype --json";

/// Runs a command on random moves, kills it after a while if it is given one, and returns what it
/// had printed and whether it was still running.
fn interrupt(home: &Home, line: &str, after: Option<Duration>) -> (String, bool) {
    let mut child = home.command(line).spawn().unwrap();
    child.stdin.take().unwrap().write_all("random\n".repeat(40).as_bytes()).ok();
    let mut out = child.stdout.take().unwrap();
    let reader = std::thread::spawn(move || {
        let mut bytes = Vec::new();
        out.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    if let Some(after) = after {
        std::thread::sleep(after);
        child.kill().unwrap();
    }
    let status = child.wait().unwrap();
    assert!(
        status.code().is_none_or(|code| code == 0 || code == 1 && cfg!(windows)),
        "{line}: {status}"
    );
    (reader.join().unwrap(), !status.success())
}

/// The moves that were shown, from whole lines of JSON.
fn shown(out: &str) -> Vec<String> {
    let lines = out.lines().flat_map(serde_json::from_str::<Value>);
    let log = lines.flat_map(|line| line["log"].as_array().cloned().unwrap_or_default());
    log.map(|line| line.as_str().unwrap().to_owned()).collect()
}

/// The finished games, as the start of any later export.
fn finished(home: &Home, flags: &str) -> String {
    home.ok(&format!("export {flags}")).trim_end_matches("    ],\n)\n").into()
}

/// Repeats a trial, with a random moment within the time of one whole run, until it has killed so
/// many running programs.
fn until_killed(
    kills: usize,
    rng: &mut Rng,
    mut trial: impl FnMut(Option<Duration>) -> (Duration, bool),
) {
    let (mut whole, mut done) = (trial(None).0, 0);
    while done < kills {
        let after = whole.mul_f64(rng.unit());
        match trial(Some(after)).1 {
            true => done += 1,
            false => whole = whole.mul_f64(0.98),
        }
    }
}

fn kill_play(kills: usize) {
    let home = Home::frozen();
    let mut kept = finished(&home, "");
    until_killed(kills, &mut Seed(1).rng(), |after| {
        let began = Instant::now();
        let (out, was_killed) = interrupt(&home, PLAY, after);
        let (took, resumed, now) = (began.elapsed(), shown(&home.ok(PLAY)), finished(&home, ""));
        assert!(now.starts_with(&kept), "a finished game has changed");
        let steps = now[kept.len()..].matches("action:").count();
        let moves = shown(&out).iter().filter(|line| line.starts_with(char::is_numeric)).count();
        assert!(resumed.starts_with(&shown(&out)) || steps >= moves.max(1), "{out}\n{resumed:?}");
        kept = now;
        (took, was_killed)
    });
    home.write("all.ron", home.ok("export"));
    assert_eq!(home.json("import ghosts all.ron --data-dir new")["rejected"], 0);
}

/// A home with 60 games to import, in folders that are each one transaction.
fn with_logs() -> Home {
    let home = Home::frozen();
    for part in 0..6 {
        let flags = format!("--data-dir source-{part}");
        home.ok(&format!("arena ghosts random rusher --games 10 --seed {part} --record {flags}"));
        home.write(&format!("logs/{part}/games.ron"), home.ok(&format!("export {flags}")));
    }
    home
}

fn kill_import(kills: usize) {
    let home = with_logs();
    let old = finished(&home, "");
    home.ok("import ghosts logs");
    let whole = finished(&home, "");
    until_killed(kills, &mut Seed(2).rng(), |after| {
        std::fs::remove_dir_all(home.path("data")).unwrap();
        home.write("data/store.sqlite", home.read("store.sqlite"));
        let began = Instant::now();
        let was_killed = interrupt(&home, "import ghosts logs", after).1;
        let (took, now) = (began.elapsed(), finished(&home, ""));
        assert!(now.starts_with(&old) && whole.starts_with(&now), "a game is lost or in part");
        home.ok("import ghosts logs");
        assert!(finished(&home, "") == whole, "importing again did not finish the job");
        (took, was_killed)
    });
}

#[test]
fn killing_play_or_import_loses_nothing() {
    kill_play(15);
    kill_import(10);
}

#[test]
#[ignore = "it takes minutes"]
fn a_thousand_kills_lose_nothing() {
    std::thread::scope(|scope| {
        scope.spawn(|| kill_play(500));
        kill_import(500);
    });
}

#[test]
#[ignore = "it fills the small disk that BLUFFKIT_SMALL_DISK names"]
fn a_full_disk_loses_nothing() {
    let (home, disk) =
        (with_logs(), PathBuf::from(std::env::var_os("BLUFFKIT_SMALL_DISK").unwrap()));
    let (old, data, out) = (finished(&home, ""), disk.join("data"), disk.join("out.ron"));
    let (flags, mut failures) = (format!("--data-dir {}", data.display()), 0);
    for room in (0..400).step_by(12).map(|kilobytes| kilobytes << 10) {
        std::fs::create_dir_all(&data).unwrap();
        std::fs::copy(home.path("store.sqlite"), data.join("store.sqlite")).unwrap();
        std::fs::write(&out, "older").unwrap();
        let mut ballast = std::fs::File::create(disk.join("ballast")).unwrap();
        std::io::copy(&mut std::io::repeat(1).take(16 << 20), &mut ballast)
            .expect_err("the disk is not small");
        ballast.set_len(ballast.metadata().unwrap().len() - room).unwrap();

        let export = format!("export --force --out {}", out.display());
        let runs = [PLAY, "import ghosts logs", &export]
            .map(|line| home.typing(&format!("{line} {flags}"), &"random\n".repeat(8)));
        for ran in runs.iter().filter(|ran| ran.status != 0) {
            let says_why = ran.err.contains("full") || ran.err.contains("No space");
            assert!(ran.status == 1 && says_why, "with {room} bytes: {}", ran.err);
            failures += 1;
        }
        ballast.set_len(0).unwrap();
        assert!(finished(&home, &flags).starts_with(&old));
        assert!(shown(&home.ok(&format!("{PLAY} {flags}"))).starts_with(&shown(&runs[0].out)));
        let exported = std::fs::read_to_string(&out).unwrap();
        assert!(if runs[2].status == 0 { exported.ends_with(")\n") } else { exported == "older" });
        std::fs::remove_dir_all(&data).unwrap();
    }
    assert!(failures > 10, "the disk was seldom full");
}

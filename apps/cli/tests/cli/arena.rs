//! Tournaments.

use std::time::Duration;

use super::*;

#[test]
fn a_round_robin_rates_the_stronger_agent_higher() {
    let report = Home::new().json("arena ghosts purple(depth:2) blind random --games 20 --seed 1");
    assert_eq!((report["pairings"].as_array().unwrap().len(), &report["games"]), (3, &40.into()));
    assert!(report["standings"][0]["elo"]["interval"][0].as_f64().unwrap() > 100.0, "{report}");
}

#[test]
fn a_sequential_test_stops_early_at_the_same_game_on_any_threads() {
    let run = |threads| {
        let flags = format!("--games 2000 --sprt 0,100 --seed 1 --threads {threads}");
        Home::new().json(&format!("arena ghosts aggressive random {flags}"))
    };
    let report = run(1);
    assert_eq!(report["sprt"]["accepted"], 100.0);
    assert!(report["games"].as_u64().unwrap() < 100);
    assert_eq!(report, run(3));
}

#[test]
fn a_profile_that_builds_up_wins_more_games() {
    let score = |profiler| {
        let agents =
            format!("ismcts(nodes:300,batch:false,profiler:{profiler}) habitual(setups:1,habit:1)");
        let flags = "--games 64 --learn --history 4 --seed 1";
        let report = Home::new().json(&format!("arena ghosts {agents} {flags}"));
        assert_eq!(report["games"], 60);
        report["score"].as_f64().unwrap()
    };
    assert!(score("bayes") > score("uniform") + 0.1);
}

#[test]
fn a_killed_arena_goes_on_to_the_same_result() {
    let line = "arena ghosts ismcts(nodes:20) rusher --games 24 --learn --seed 1 --json";
    let home = Home::new();
    let mut child = home.command(line).spawn().unwrap();
    let kept = || {
        let journal = std::fs::read_dir(home.path("data/arenas")).ok()?.next()?.ok()?;
        Some(std::fs::read_to_string(journal.path()).ok()?.lines().count())
    };
    while kept().is_none_or(|lines| lines < 4) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = home.run(line);
    assert!(resumed.err.contains("Resuming after"), "{}", resumed.err);
    assert_eq!(resumed.out, Home::new().ok(line));
    assert_eq!(kept(), None);
}

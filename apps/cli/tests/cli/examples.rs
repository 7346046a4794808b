//! The example plugins, loaded by a program that was not built with them.

use serde_json::Value;

use crate::Home;

const KUHN: &str = include_str!("../../../../examples/plugins/kuhn/kuhn.c");

fn home() -> Home {
    let home =
        Home::with(&["attack", "intrigue", "liars-dice", "naive", "phantom", "phantom-long"]);
    home.compile(KUHN, &format!("plugins/kuhn{}", std::env::consts::DLL_SUFFIX));
    home
}

#[test]
fn every_game_passes_its_check_with_twins_and_worlds() {
    let home = home();
    for (game, games, sampler) in [
        ("kuhn", 100, "particles"),
        ("phantom", 100, "particles"),
        ("phantom-long", 100, "particles"),
        ("moles", 40, "particles"),
        ("auction", 40, "particles"),
        ("liars-dice", 100, "labels"),
        ("liars-dice(seats:4,dice:5)", 20, "labels"),
        ("attack(max_plies:120)", 8, "labels"),
    ] {
        let report = &home.json(&format!("check {game} --games {games}"))["parts"][0]["report"];
        assert!(report["twins"].as_u64() > Some(games / 2), "{game}: {report}");
        assert!(report["sampler"] == sampler && report["turns_failed"] == 0, "{game}: {report}");
    }
}

#[test]
fn every_game_is_played_to_its_end_and_replayed() {
    let home = home();
    for game in ["kuhn", "phantom", "liars-dice(seats:3)", "attack(max_plies:30)"] {
        let ran =
            home.typing(&format!("play {game} --vs ismcts(nodes:10)"), &"random\n".repeat(60));
        assert!(ran.status == 0 && !ran.err.contains("saved"), "{game}: {}", ran.err);
    }
    assert!(home.json("replay 4")["plies"].as_u64() > Some(72));
}

#[test]
fn the_information_sets_are_the_known_ones() {
    let count =
        |game| home().json(&format!("perft {game} --depth 20 --information-sets"))["nodes"].clone();
    assert_eq!([count("kuhn"), count("liars-dice(dice:1)")], [12, 24_576]);
}

#[test]
fn search_beats_random_play_with_no_sampler_in_the_game() {
    let home = home();
    for (game, agent, least) in [
        ("phantom", "ismcts(nodes:300)", 0.75),
        ("liars-dice", "ismcts(nodes:300)", 0.8),
        ("liars-dice", "ismcts(nodes:300,profiler:none)", 0.8),
    ] {
        let result = home.json(&format!("arena {game} {agent} random --games 200 --seed 1"));
        assert!(
            result["score"].as_f64() >= Some(least) && result["blind_moves"] == 0,
            "{game}: {result}"
        );
    }
    let war = home
        .json("arena attack(max_plies:60) ismcts(nodes:5,profiler:none) random --games 2 --seed 1");
    assert!(war["moves"].as_u64() > Some(30) && war["blind_moves"] == 0, "{war}");
}

fn gains(results: &Value) -> Vec<f64> {
    let gain = |result: &Value| {
        result["chance_error"].as_f64().unwrap() - result["error"].as_f64().unwrap()
    };
    results["results"].as_array().unwrap().iter().map(gain).collect()
}

#[test]
fn stock_profilers_read_a_plugins_game_and_a_plugins_profiler_reads_ghosts() {
    let home = home();
    home.ok("arena liars-dice(dice:1) ismcts(nodes:500) ismcts(nodes:500) --games 150 --record --names a,b --seed 1");
    let dice = home.json("evaluate liars-dice(dice:1) --player a --profiler prototype bayes");
    assert!(gains(&dice).iter().all(|&gain| gain > 0.1), "{:?}", gains(&dice));
    home.ok("arena ghosts rusher cautious --games 30 --record --names c,d --seed 1");
    let ghosts = home.json("evaluate ghosts --player c --profiler naive");
    assert!(gains(&ghosts)[0] > 0.03, "{:?}", gains(&ghosts));
    assert_eq!(home.json("check naive")["passed"], true);
}

/// The actions of four games in which the agents learn.
fn steps(plugin: &str, game: &str, agents: &str) -> [Vec<serde_json::Value>; 4] {
    let home = Home::with(&[plugin]);
    home.ok(&format!("arena {game} {agents} --games 4 --learn --record --names a,b --seed 1"));
    [1, 2, 3, 4].map(|number| {
        let replay = home.json(&format!("replay {number}"));
        let steps = replay["steps"].as_array().unwrap();
        steps.iter().map(|step| step["action"].clone()).collect()
    })
}

#[test]
fn ghosts_as_a_plugin_plays_the_same_games() {
    let steps = |game| steps("geister", game, "ismcts(nodes:60) seer(nodes:40)");
    assert_eq!(steps("geister"), steps("ghosts"));
}

#[test]
fn kriegspiel_as_a_plugin_learns_and_plays_the_same() {
    let steps = |game, agents| steps("blind-chess", &format!("{game}(max_moves:24)"), agents);
    let learnt = steps("kriegspiel", "lantern(nodes:20) habitual");
    assert_eq!(steps("blind-chess", "lantern(nodes:20) habitual"), learnt);
    assert_ne!(steps("kriegspiel", "lantern(nodes:20,profiler:none) habitual"), learnt);
}

//! Games that repeat another's luck or moves count once.

use serde_json::Value;

use crate::Home;

/// `blind` meets three opponents with one seed, and so sets up in the same 12 ways against each.
fn with_one_seed() -> Home {
    let home = Home::new();
    for opponent in ["random", "rusher", "bluffer"] {
        home.ok(&format!("arena ghosts blind {opponent} --games 12 --seed 1 --record"));
    }
    home
}

#[test]
fn evaluate_leaves_out_games_with_the_same_luck() {
    let home = with_one_seed();
    let line = "evaluate ghosts --player blind --profiler bayes knn --sizes 5";
    let (all, first) = (home.json(line), home.json(&format!("{line} --games 12")));
    assert!(all["players"][0]["games"] == 12 && all["players"][0]["repeats"] == 24, "{all}");
    for (method, figure) in [0, 1].into_iter().flat_map(|m| [(m, "error"), (m, "by_size")]) {
        assert_eq!(all["results"][method][figure], first["results"][method][figure]);
    }
    assert!(home.ok(line).contains("24 games"));
}

#[test]
fn a_profile_and_its_tells_count_them_once_whenever_they_arrive() {
    let (whole, growing) = (with_one_seed(), Home::new());
    let learnt = |home: &Home| {
        let profile = home.json("profile blind --model");
        ["learnt", "tells", "model", "trust"].map(|field| profile[field].clone())
    };
    growing.ok("arena ghosts blind random --games 12 --seed 1 --record");
    let first = learnt(&growing);
    assert!(first[0] == 12 && learnt(&whole) == first);
    growing.ok("arena ghosts blind rusher --games 12 --seed 1 --record");
    assert_eq!(learnt(&growing), first);
    growing.ok("arena ghosts blind rusher --games 12 --seed 2 --record");
    assert_eq!(learnt(&growing)[0], 24);
}

#[test]
fn a_favourite_setup_is_a_habit_and_no_repeat() {
    let home = Home::new();
    let player = "habitual(setups:1,habit:1,playouts:2)";
    home.ok(&format!("arena ghosts {player} random --games 12 --seed 1 --record --names h,r"));
    let profile = home.json("profile h");
    assert!(profile["learnt"] == 12 && profile["tells"][0]["held"] == 12, "{profile}");
}

#[test]
fn a_game_played_again_move_for_move_is_on_one_side_of_a_split() {
    let home = Home::new();
    home.ok("arena checkers first first --games 10 --seed 1 --record --names a,b");
    let ran = home.run("train checkers --player a --agent id3 --out a.id3");
    assert!(ran.err.contains("8 games of a") && ran.err.contains("not tested"), "{}", ran.err);
}

#[test]
fn two_identical_agents_play_no_game_twice() {
    let home = Home::new();
    home.ok("arena ghosts(max_plies:6) random random --games 10 --seed 1 --record");
    let actions = |line: &str| {
        let record: Value = serde_json::from_str(line).unwrap();
        String::from_iter(
            record["steps"].as_array().unwrap().iter().map(|s| s["action"].to_string()),
        )
    };
    let games =
        std::collections::BTreeSet::from_iter(home.ok("export --json").lines().map(actions));
    assert_eq!(games.len(), 10);
}

#[test]
fn record_says_how_many_games_it_stored() {
    let (home, line) = (Home::new(), "arena checkers random first --seed 1 --record");
    assert!(home.ok(&format!("{line} --games 2")).ends_with("Stored 2 games.\n"));
    let report = home.json(&format!("{line} --games 5"));
    assert!(report["stored"] == 3 && report["duplicates"] == 2, "{report}");
    home.write("shard", home.ok(&format!("{line} --games 6 --shard 1/1")));
    assert!(home.ok("merge shard").contains("Stored 1 game. The store had the other 5"));
}

#[test]
fn record_refuses_the_computers_name() {
    let (home, line) = (Home::new(), "arena checkers random first --games 1 --seed 1 --record");
    home.fails(&format!("{line} --names computer,b"), 2, "`computer` is everyone's opponent");
    let shard = home.ok(&format!("{line} --names zz,b --shard 1/1"));
    home.write("shard", shard.replace("\"zz\"", "\"computer\""));
    home.fails("merge shard", 2, "`computer` is everyone's opponent");
    assert!(!home.ok("profile").contains("computer"));
}

#[test]
fn agents_that_can_remember_a_game_never_meet_its_deal_again() {
    let distinct_seeds = |arena: &str| {
        let home = Home::new();
        home.write("bot", crate::bots::FIRST);
        home.ok(&format!("arena {arena} --games 4 --seed 1 --record --names a,b"));
        let seed = |line| serde_json::from_str::<Value>(line).unwrap()["seed"].as_u64().unwrap();
        std::collections::BTreeSet::from_iter(home.ok("export --json").lines().map(seed)).len()
    };
    assert_eq!(distinct_seeds("ghosts(max_plies:4) blind random"), 2);
    assert_eq!(distinct_seeds("ghosts(max_plies:4) reflex random --learn"), 4);
    if cfg!(unix) {
        assert_eq!(distinct_seeds(r#"ghosts(max_plies:4) exec(command:["sh","bot"]) random"#), 4);
    }
}

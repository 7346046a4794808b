//! Training doubles of simulated players, and testing them.

use std::time::Duration;

use serde_json::Value;

use crate::Home;

fn with_maze_games(styles: &[&str], games: u32) -> Home {
    let home = Home::new();
    for style in styles {
        home.ok(&format!("arena maze {style} --games {games} --record --names {style} --seed 1"));
    }
    home
}

/// The agreement of one way of guessing with one player, for a kind of decision.
fn agreement(report: &Value, player: usize, by: &str, kind: usize) -> f64 {
    let all = report["likeness"]["players"][player]["agreement"].as_array().unwrap();
    all.iter().find(|agreement| agreement["by"] == by).unwrap()["shares"][kind]["mean"]
        .as_f64()
        .unwrap()
}

fn curve(report: &Value, name: &str) -> Vec<f64> {
    let all = report["course"]["curves"].as_array().unwrap();
    let points = all.iter().find(|curve| curve[0] == name).unwrap()[1].as_array().unwrap();
    points.iter().map(|point| point[1].as_f64().unwrap()).collect()
}

#[test]
fn a_ghosts_double_foresees_its_own_persona_best() {
    let home = Home::new();
    home.ok("arena ghosts rusher cautious(depth:1) --games 60 --record --names r,c --seed 1");
    for name in ["r", "c"] {
        home.ok(&format!(
            "train ghosts --player {name} --agent imitator(epochs:15) --out {name}.net"
        ));
    }
    let doubles = r#"imitator(weights:"r.net") imitator(weights:"c.net")"#;
    let report = home.json(&format!("likeness ghosts {doubles} --names r,c --player r c"));
    for (player, [imitator, other]) in [["r", "c"], ["c", "r"]].into_iter().enumerate() {
        let share = |by| agreement(&report, player, by, 3);
        assert!(
            share(imitator) > share(other) + 0.03 && share(imitator) > 2.0 * share("chance"),
            "{report}"
        );
    }
    assert_eq!(home.json(&format!("arena ghosts {doubles} --games 4"))["games"], 4);
}

#[test]
fn a_kriegspiel_double_foresees_far_more_than_chance() {
    let home = Home::new();
    home.ok("arena kriegspiel habitual random --games 10 --record --names h,r --seed 1");
    let report = home.json("train kriegspiel --player h --agent imitator(epochs:6) --out h.net");
    assert!(
        agreement(&report, 0, "imitator", 3) > 2.0 * agreement(&report, 0, "chance", 3),
        "{report}"
    );
}

#[test]
fn a_maze_double_takes_junctions_as_its_teacher_does_and_is_nearest_to_it() {
    let home = with_maze_games(&["greedy", "hunter"], 10);
    let report =
        home.json("train maze --player hunter --agent imitator(epochs:8) --out h.net --report r");
    let at_junctions = |by| agreement(&report, 0, by, 2);
    assert!(at_junctions("imitator") > at_junctions("keep going") + 0.2, "{report}");
    assert!(at_junctions("itself") < 0.95, "the teacher is noisy");
    assert_eq!(report["likeness"]["players"][0]["games"], serde_json::json!([8, 2]));
    let page = std::fs::read_to_string(home.path("r/report.html")).unwrap();
    assert!(page.contains("<svg") && page.contains("hunter (simulated)"));

    let report =
        home.json(r#"likeness maze imitator(weights:"h.net") --player greedy hunter --games 10"#);
    let distances = &report["likeness"]["styles"][2]["distances"];
    assert!(distances[1].as_f64() < distances[0].as_f64(), "{distances}");
}

#[test]
fn a_double_is_tested_by_the_options_that_each_game_was_played_with() {
    let home = Home::new();
    home.ok("arena maze(layout:cellar,tick_ms:600) greedy --games 5 --record --names g --seed 1");
    let report = home.json("train maze --player g --agent imitator(epochs:8) --out g.net");
    assert!(agreement(&report, 0, "imitator", 2) > 0.7, "{report}");
    let seconds = |who: usize| report["likeness"]["styles"][who]["means"][0].as_f64().unwrap();
    assert!(seconds(1) > 0.6 * seconds(0), "{report}");
    home.fails(
        "train maze --player g --from g.net --agent imitator(hidden:[5]) --out h.net",
        2,
        "have [49]",
    );
    home.fails("train maze --agent pilot --out h.net", 2, "it has no trainer");
}

#[test]
fn every_kind_of_evolution_improves_its_fitness() {
    let home = with_maze_games(&["greedy"], 3);
    let paper = r#"method:genetic,encoding:"window7",masking:false"#;
    for (options, weights) in [
        (format!("{paper},fitness:agreement"), Some(7452)),
        (format!("{paper},fitness:style"), Some(7452)),
        (format!("{paper},fitness:mix,hidden:[8,8]"), Some(148 * 8 + 9 * 8 + 9 * 4)),
        ("method:neat".into(), None),
    ] {
        let agent = format!("imitator({options},population:20,generations:12,games:2)");
        let report =
            home.json(&format!("train maze --player greedy --agent {agent} --out g.net --force"));
        let best = curve(&report, "best fitness");
        assert!(best.len() == 13 && best.is_sorted() && best[12] > best[0], "{options}: {best:?}");
        let facts = report["course"]["facts"].as_array().unwrap();
        assert!(weights.is_none_or(|count| facts.contains(&serde_json::json!(["weights", count]))));
        home.ok(r#"arena maze imitator(weights:"g.net") --games 1"#);
    }
}

#[test]
fn an_interrupted_training_goes_on_to_the_same_weights_on_any_threads() {
    let home = with_maze_games(&["greedy"], 3);
    for options in [
        "epochs:30",
        "method:genetic,population:10,generations:30",
        "method:neat,population:10,generations:30",
    ] {
        let train = format!("train maze --player greedy --agent imitator({options}) --force");
        let whole = home.json(&format!("{train} --out whole.net --threads 1"));
        let checkpoint = home.path("cut.net.checkpoint");
        // On a busy machine the training may end before it can be stopped.
        while !checkpoint.exists() {
            let mut child = home.command(&format!("{train} --out cut.net")).spawn().unwrap();
            while !checkpoint.exists() && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let kept = std::fs::read(&checkpoint).unwrap();
        home.fails(&format!("{train} --out cut.net --seed 9"), 1, "other options, games or seed");
        home.write("cut.net.checkpoint", &kept[..kept.len() - 9]);
        home.fails(&format!("{train} --out cut.net"), 1, "damaged or cut short");
        home.write("cut.net.checkpoint", kept);

        let resumed = home.run(&format!("{train} --out cut.net --threads 3 --json"));
        assert!(resumed.err.contains("Resuming") && !checkpoint.exists(), "{}", resumed.err);
        assert_eq!(serde_json::from_str::<Value>(&resumed.out).unwrap(), whole);
        let [a, b] = ["whole.net", "cut.net"].map(|name| std::fs::read(home.path(name)).unwrap());
        assert!(a == b, "{options}");
    }
}

#[test]
fn too_little_data_and_the_wrong_weights_are_refused() {
    let home = with_maze_games(&["greedy"], 1);
    home.ok("arena ghosts(max_plies:10) random random --games 1 --record --names a,b");
    home.fails("train ghosts --player a --out a.net", 2, "too little data");
    home.fails("train maze --player a --out a.net", 1, "no stored game of maze");
    home.fails("train maze --agent imitator --out a.net", 2, "--player");
    home.fails("train ghosts --player a --agent seer --out a.net", 2, "self-play alone");
    let train = |options: &str| {
        format!("train maze --player greedy --agent imitator({options}) --out m.net")
    };
    home.fails(&train(r#"encoding:"widow7""#), 2, "window7");
    home.fails(&train(r#"encoding:"quadrants""#), 2, "no block describes the actions");
    home.fails(&train("fitness:style"), 2, "method: genetic");
    assert!(!home.path("a.net").exists() && !home.path("m.net").exists());

    home.ok(&train("epochs:1"));
    home.fails("arena maze imitator", 2, "bluffkit train maze");
    home.fails(r#"arena ghosts imitator(weights:"m.net") random"#, 2, "trained for `maze`");
    home.fails(&(train(r#"encoding:"window5""#) + " --from m.net --force"), 2, "another encoding");
    home.write("cut.net", &std::fs::read(home.path("m.net")).unwrap()[..999]);
    home.fails(r#"arena maze imitator(weights:"cut.net")"#, 2, "damaged or cut short");
    assert!(home.ok("list maze").contains("147 inputs, 4 keys"));
}

//! `evaluate` and `train`, on simulated players.

use super::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn personas_with_habits_are_read_and_the_blind_one_is_not() {
    let report = Home::new().json(
        "evaluate ghosts --quick --games 60 --profiler bayes \
         --simulate rusher bluffer cautious aggressive habitual(playouts:50) blind",
    );
    for reading in report["by_player"].as_array().unwrap() {
        let gain = number(&reading["chance_error"]) - number(&reading["error"]);
        match reading["player"].as_str().unwrap() {
            "blind" => assert!(gain < 0.05, "{gain}"),
            player => assert!(gain > 0.06, "{player}: {gain}"),
        }
    }
}

#[test]
fn the_shipped_prior_reads_a_stranger_in_the_first_game() {
    let report = Home::new().json(
        "evaluate ghosts --simulate cautious(style:77) --games 40 --sizes 0 \
         --profiler bayes bayes(prior:false)",
    );
    let error = |method: usize| number(&report["results"][method]["by_size"][0]["error"]["mean"]);
    assert!(error(0) < error(1) - 0.03, "{} against {}", error(0), error(1));
}

#[test]
fn a_report_repeats_keeps_names_as_text_and_is_not_overwritten() {
    let home = Home::new();
    home.write(
        "study.ron",
        r#"(players: [(name: "=<b>&x", simulate: rusher, games: 12)], sizes: [2, 5],
            profilers: [prototype, knn(k: 3)],
            matches: (agent: ismcts(nodes: 20), history: 2, games: 2, repeats: 2))"#,
    );
    let run = |flags: &str| {
        let mut report = home.json(&format!("evaluate --experiment study.ron {flags}"));
        report["results"].as_array_mut().unwrap().iter_mut().for_each(|r| r["seconds"] = 0.into());
        report
    };
    let report = run("--out out --threads 1");
    assert_eq!(report, run("--threads 3"));
    assert_eq!(report["results"][1]["by_size"][1]["size"], 5);
    assert_eq!(report["matches"][0]["games"], 4);

    let read = |name: &str| std::fs::read_to_string(home.path("out").join(name)).unwrap();
    let page = read("report.html");
    assert!(page.contains("=&lt;b&gt;&amp;x (simulated)") && !page.contains("<b>&x"));
    assert!(page.contains("<svg") && !page.contains("src="));
    assert!(read("report.csv").contains("\n'=<b>&x,true,prototype,paper17,error,"));
    home.fails("evaluate --experiment study.ron --out out", 1, "use --force");
    assert_eq!(read("report.html"), page);
}

#[test]
fn a_mistake_in_an_experiment_is_shown_with_its_line() {
    let home = Home::new();
    for (text, message) in [
        ("(players: [(simulate: rusher)],\nprofilers: [knn(k: 0)])", "line 2"),
        ("(\n\nplayers: [(simulate: rushr)])", "rusher"),
        ("(players: [])", "`players` must list"),
        ("(format: 2)", "newer"),
        ("(players: [(name: \"nobody\")])", "no games yet"),
    ] {
        home.write("study.ron", text);
        home.fails("evaluate --experiment study.ron", 1, message);
    }
}

#[test]
fn every_shipped_experiment_runs_when_scaled_down() {
    let home = Home::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/experiments");
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let shrink = |line: &str| match line.split_once(", games: ") {
            _ if (2..9).any(|style| line.contains(&format!("style: {style}"))) => String::new(),
            _ if line.contains("matches:") => {
                "matches: (agent: ismcts(nodes: 5), history: 1, games: 1, repeats: 1),".into()
            }
            Some((before, rest)) => {
                format!("{before}, games: 3){}", rest.split_once(')').unwrap().1)
            }
            None if line.contains("simulate:") => line.replace("),", ", games: 3),"),
            None => line.into(),
        };
        home.write("small.ron", text.lines().map(shrink).collect::<Vec<_>>().join("\n"));
        assert!(number(&home.json("evaluate --experiment small.ron")["results"][0]["error"]) < 0.8);
    }
}

#[test]
fn a_prior_follows_from_its_seed_alone() {
    let home = Home::new();
    let train = |flags: &str| {
        home.ok(&format!(
            "train ghosts --prior bayes --players 2 --games 2 --out prior --force {flags}"
        ));
        std::fs::read(home.path("prior")).unwrap()
    };
    assert!(train("--seed 1 --threads 1") == train("--seed 1 --threads 2"));
    assert!(train("--seed 1") != train("--seed 2"));
    home.fails("train ghosts --prior knn --out prior --force", 1, "takes no prior");
    home.fails("train ghosts --prior bayes --out prior", 1, "use --force");
    let report = home.json(
        "evaluate --simulate rusher --games 4 --quick --profiler bayes bayes(prior_file:\"prior\")",
    );
    assert_ne!(report["results"][0]["log_loss"], report["results"][1]["log_loss"]);
}

#[test]
fn a_recorded_round_robin_gives_no_label_away_and_its_players_are_called_simulated() {
    let home = Home::new();
    home.ok("arena ghosts blind random rusher bluffer cautious --games 16 --record --seed 1");
    let report = home.json("evaluate --player blind --profiler bayes --quick");
    assert!(number(&report["results"][0]["error"]) > 0.42, "{}", report["results"][0]["error"]);
    assert!(report["players"][0]["simulated"].as_str().unwrap().starts_with("blind"));
}

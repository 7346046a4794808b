//! Splitting arenas and experiments, and merging the pieces.

use serde_json::Value;

use crate::Home;

/// Runs these shards of a command, and returns their files' names.
fn split(home: &Home, line: &str, shards: &[&str]) -> String {
    let run = |shard: &&str| {
        let name = shard.replace('/', "of");
        home.write(&name, home.ok(&format!("{line} --shard {shard}")));
        name
    };
    Vec::from_iter(shards.iter().map(run)).join(" ")
}

#[test]
fn an_arenas_shards_merge_to_just_what_one_machine_finds() {
    for line in [
        "arena ghosts ismcts(nodes:50) rusher random --games 7 --seed 1",
        "arena ghosts ismcts(nodes:50) rusher --games 7 --learn --match-length 4 --history 1 --seed 1",
    ] {
        let home = Home::new();
        let whole = home.json(line);
        for shards in [["3/3", "1/3", "2/3"], ["0/3", "1/3", "2/3"]] {
            assert_eq!(home.json(&format!("merge {}", split(&home, line, &shards))), whole);
        }
    }
}

#[test]
fn recorded_games_are_stored_by_the_merge() {
    let ([whole, parts], line) =
        ([(); 2].map(|()| Home::new()), "arena checkers random first --games 5 --record --seed 1");
    whole.ok(line);
    let files = split(&parts, line, &["1/2", "2/2"]);
    assert!(!parts.ok("profile").contains("first"));
    parts.ok(&format!("merge {files}"));
    let games = |home: &Home| {
        let steps =
            |line| serde_json::from_str::<Value>(line).unwrap()["steps"].as_array().unwrap().len();
        Vec::from_iter(home.ok("export --json").lines().map(steps))
    };
    assert!(games(&parts) == games(&whole) && games(&parts).len() == 5);
}

#[test]
fn an_experiments_shards_merge_to_the_same_report_but_for_times() {
    let home = Home::new();
    home.ok("arena ghosts rusher random --games 4 --record --names ann,bo --seed 1");
    home.write(
        "e.ron",
        "(format: 1, players: [(simulate: bluffer, games: 4), (name: \"ann\"), (simulate: rusher, games: 4)],
          opponent: random, profilers: [prototype, knn], sizes: [2],
          matches: (agent: ismcts(nodes: 20), history: 1, games: 2, repeats: 2))",
    );
    let timeless = |mut report: Value| {
        for list in ["results", "by_player"] {
            report[list]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|result| result["seconds"] = 0.into());
        }
        report
    };
    let line = "evaluate --experiment e.ron";
    let files = split(&home, line, &["1/4", "2/4", "3/4", "4/4"]);
    let merged = timeless(home.json(&format!("merge {files} --out report")));
    assert_eq!(merged, timeless(home.json(line)));
    assert!(
        merged["matches"].as_array().unwrap().len() == 6
            && home.path("report/report.html").exists()
    );

    home.ok("arena ghosts rusher random --games 1 --record --names ann,bo --seed 2");
    split(&home, line, &["4/4"]);
    home.fails(&format!("merge {files}"), 1, "`players.games` is 4 in one and 5");
}

#[test]
fn a_merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    let (home, line) = (Home::new(), "arena checkers random first --games 6");
    split(&home, &format!("{line} --seed 1"), &["1/3", "2/3", "3/3", "1/2"]);
    split(&home, &format!("{line} --seed 2"), &["0/3"]);
    let whole = std::fs::read_to_string(home.path("3of3")).unwrap();
    home.write("cut", &whole[..whole.len() / 2]);
    home.write("moved", whole.replace("3/3", "2/3"));
    home.write("newer", whole.replace("\"format\":1", "\"format\":2"));
    for (files, cause) in [
        ("2of3", "missing: 1/3, 3/3"),
        ("1of3 2of3 3of3 2of3", "are both shard 2/3"),
        ("1of3 2of3 0of3", "`seed` is 1 in one and 2"),
        ("1of3 1of2", "`shards` is 3 in one and 2"),
        ("1of3 2of3 cut", "cut: it is not a shard's output, or was cut short"),
        ("1of3 moved 3of3", "moved does not hold the results"),
        ("newer", "format 2"),
    ] {
        home.fails(&format!("merge {files}"), 1, cause);
    }
    home.fails(&format!("{line} --shard 1/3"), 2, "--seed");
    home.fails(&format!("{line} --seed 1 --shard 4/3"), 2, "I up to N");
    home.fails(&format!("{line} --seed 1 --shard 1/3 --sprt 0,9"), 2, "--sprt");
}

//! What `export` writes, and what it will not write over.

use serde_json::{Value, json};

use crate::Home;

const FOUR: &str = include_str!("../../../../examples/sheets/four.kif");

pub(crate) fn records(home: &Home, game: &str) -> Vec<Value> {
    let lines = home.ok(&format!("export {game} --json"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn with_two_games() -> Home {
    let home = Home::new();
    home.write(
        "a.pgn",
        "[White \"=1+1\"] [Black \"Bo, \\\"B\\\"\"] 1. e4 1-0 [White \"Cy\"] 1. d4 *",
    );
    home.ok("import kriegspiel a.pgn");
    home
}

#[test]
fn no_file_of_a_store_is_written_over() {
    let home = with_two_games();
    let before = home.ok("export");
    home.write("copy.ron", home.read("data/store.sqlite"));
    for path in [
        "data/store.sqlite",
        "data/../data/store.sqlite-journal",
        "data/store.sqlite-wal",
        "data/server.key",
        "copy.ron",
    ] {
        home.fails(&format!("export --format ron --force -o {path}"), 1, "belongs to a store");
    }
    home.fails(
        "train ghosts --prior bayes --force --out data/store.sqlite",
        1,
        "belongs to a store",
    );
    assert_eq!(home.ok("export"), before);
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_when_it_is_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let home = with_two_games();
    home.write("mine.ron", "");
    std::fs::set_permissions(home.path("mine.ron"), PermissionsExt::from_mode(0o600)).unwrap();
    home.ok("export -o mine.ron --force");
    assert_eq!(home.path("mine.ron").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_holds_the_format_that_its_name_promises() {
    let home = with_two_games();
    for (name, delimiter) in [("x.csv", b','), ("x.TSV", b'\t')] {
        home.ok(&format!("export -o {name}"));
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).from_path(home.path(name)).unwrap();
        let rows: Vec<std::collections::HashMap<String, String>> =
            reader.deserialize().map(Result::unwrap).collect();
        let cells = |row: usize| {
            ["player_0", "player_1", "score_0", "ending", "actions"].map(|name| &rows[row][name])
        };
        assert_eq!(cells(0), ["'=1+1", "Bo, \"B\"", "1", "player_1 resigned", "e2-e4"]);
        assert_eq!(cells(1), ["Cy", "Black", "", "no result", "d2-d4"]);
    }
    home.ok("export -o x.json");
    assert_eq!(
        serde_json::from_slice::<Vec<Value>>(&home.read("x.json")).unwrap(),
        records(&home, "")
    );
    home.fails("import kriegspiel x.json", 1, "JSON cannot be imported");
    home.ok("export -o x.jsonl");
    assert_eq!(home.read("x.jsonl"), home.ok("export --json").as_bytes());
    home.fails("export -o x.xlsx", 2, "there is no format `xlsx`");
    assert!(!home.path("x.xlsx").exists());
}

#[test]
fn a_game_with_no_result_has_no_score() {
    let home = with_two_games();
    assert_eq!(records(&home, "")[1]["scores"], Value::Null);
    let review = home.json("replay 2");
    assert!(review["score"].is_null() && review["scores"].is_null(), "{review}");
    let list = home.ok("replay --list");
    assert!(list.contains("no result") && !list.contains("0.5"), "{list}");
    assert!(home.ok("replay 2").contains("with no result"));
}

#[test]
fn placeholder_secrets_never_pass_for_real_ones() {
    let (home, other) = (with_two_games(), Home::new());
    let marks = "unopened: [1], remarks: [\"Bo left.\"], steps: [";
    other.write("sealed.ron", home.ok("export --only 1").replace("steps: [", marks));
    other.ok("import kriegspiel sealed.ron");
    let record = &records(&other, "")[0];
    assert_eq!([&record["unopened"], &record["remarks"]], [&json!([1]), &json!(["Bo left."])]);
    assert_eq!(other.json("replay 1")["unopened"], json!([1]));
    assert!(other.ok("export --format csv").contains(",player_1,Bo left.,"));
    other.fails("export --format pgn", 1, "secrets were never revealed");
}

#[test]
fn options_choose_among_a_games_records_and_a_sheet_is_known_by_its_text() {
    let home = Home::new();
    for (name, text) in
        [("a/game.kif", FOUR), ("b/game.kif", &FOUR.replace("100", "90")), ("copy.kif", FOUR)]
    {
        home.write(name, text);
    }
    for (game, games) in [
        (r#"gdl(path:"a/game.kif")"#, 2),
        (r#"gdl(path:"b/game.kif")"#, 4),
        ("kriegspiel(max_moves:5,rules:rand)", 2),
        ("kriegspiel(max_moves:6)", 4),
    ] {
        home.ok(&format!("arena {game} random random --games {games} --record --names a,b"));
    }
    for (game, games) in [
        (r#"gdl(path:"copy.kif")"#, 2),
        (r#"gdl(path:"b/game.kif")"#, 4),
        ("gdl", 6),
        (r#"kriegspiel(rules:"RAND")"#, 2),
        ("kriegspiel(max_moves:7)", 0),
        ("kriegspiel", 6),
    ] {
        assert_eq!(records(&home, game).len(), games, "{game}");
    }
    assert_eq!(home.json(r#"profile a --game gdl(path:"b/game.kif")"#)["games"], 4);
}

#[cfg(unix)]
#[test]
fn a_read_only_store_is_exported_and_left_as_it_was() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::frozen();
    let allow =
        |path, mode| std::fs::set_permissions(home.path(path), PermissionsExt::from_mode(mode));
    allow("data/store.sqlite", 0o444).and(allow("data", 0o555)).unwrap();
    let exported = records(&home, "").len();
    let files = home.path("data").read_dir().unwrap().count();
    allow("data", 0o755).unwrap();
    assert_eq!((exported, files), (7, 1));
    assert!(home.read("data/store.sqlite") == home.read("store.sqlite"));
}

#[test]
fn a_damaged_page_costs_only_the_games_on_it() {
    const PAGE: usize = 4096;
    let home = Home::new();
    home.ok("arena checkers random random --games 200 --record --names a,b --seed 1");
    let (all, mut bytes) = (records(&home, ""), home.read("data/store.sqlite"));
    let id = all[30]["id"].as_str().unwrap().as_bytes();
    let holds = |page: &[u8], text: &[u8]| page.windows(text.len()).any(|found| found == text);
    // A leaf of a table begins with this byte.
    let page = bytes.chunks_mut(PAGE).find(|page| page[0] == 13 && holds(page, id));
    page.unwrap().fill(0xA5);
    home.write("data/store.sqlite", bytes);
    let ran = home.run("export --json");
    let saved =
        Vec::from_iter(ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(ran.status == 1 && ran.err.contains("game 31 cannot be read"), "{}", ran.err);
    assert!(saved.len() > all.len() - 10 && saved.iter().all(|record| all.contains(record)));
}

//! A game's own format, in and out, and Kriegspiel as a plugin.

use serde_json::Value;

use crate::Home;

const CLUB: &str = r#"{Two games and a broken one}
[Date "2005.03.01"] [White "Ann"] [Black "Bo"] [Rules "RAND"]
1. e4 e5 2. Nf3 {(:e5)} 1/2-1/2

[White "Cy"] [Black "Di"]
1. e4 e4 1-0

[Date "2005.02.31"] [White "Ann"]
1. d4 *
"#;

fn records(home: &Home) -> Vec<Value> {
    home.ok("export --json").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn counts(home: &Home, line: &str) -> [Value; 3] {
    let report: Value = serde_json::from_str(&home.run(&format!("{line} --json")).out).unwrap();
    ["imported", "duplicates", "rejected"].map(|count| report[count].clone())
}

#[test]
fn each_game_of_a_file_brings_its_own_options_players_date_and_ending() {
    let home = Home::new();
    home.write("club.pgn", CLUB);
    let ran = home.run("import kriegspiel(rules:berkeley) --players x,y club.pgn");
    for message in [
        "club.pgn: line 6: game 2 (Cy - Di), move 1... e4: Black has no such legal move",
        "club.pgn: game 3: `2005-02-31` is no date",
        "it is kept as adjourned",
    ] {
        assert!(ran.status == 1 && ran.err.contains(message), "{}", ran.err);
    }
    let [first, last] = records(&home).try_into().unwrap();
    assert_eq!((&first["started"], &last["started"]), (&1_109_635_200.into(), &Value::Null));
    for (record, rules, black, ending) in
        [(first, "rules: rand", "Bo", "Agreed"), (last, "rules: berkeley", "y", "Adjourned")]
    {
        assert!(record["game"].as_str().unwrap().contains(rules), "{record}");
        assert_eq!([&record["players"][1]["name"], &record["ending"]], [black, ending]);
        assert_eq!(record["scores"].is_null(), ending == "Adjourned");
    }
    assert!(home.ok("replay 1").contains("A draw"));

    home.write("other/name.pgn", format!("1. c4 1-0\n{CLUB}"));
    assert_eq!(counts(&home, "import kriegspiel other"), [1, 2, 1], "two are known again");
    home.write("long.pgn", format!("[White \"{}\"] 1. e4 *\n1. f4 *", "n".repeat(65)));
    assert_eq!(counts(&home, "import kriegspiel long.pgn"), [1, 0, 1]);
}

#[test]
fn the_format_comes_from_the_flag_or_the_files_name() {
    let home = Home::new();
    home.ok("arena ghosts random random --games 2 --record --names a,b");
    home.fails("export -o ghosts.pgn", 1, "none of these games can be written as `pgn`");
    assert!(!home.path("ghosts.pgn").exists());
    home.ok("arena kriegspiel(max_moves:9) random random --games 2 --record --names a,b");
    let ran = home.run("export -o all.PGN");
    assert!(ran.out.contains("Exported 2 games") && ran.err.contains("Left out 2"), "{}", ran.err);
    let written = std::fs::read_to_string(home.path("all.PGN")).unwrap();
    assert_eq!(home.ok("export kriegspiel --format pgn"), written);
    assert_eq!(counts(&home, "import kriegspiel all.PGN"), [0, 2, 0]);
    assert_eq!(home.json("export -o all.txt")["exported"], 4);
    home.fails("export --format png", 2, "there is no format `png`");
    home.fails("export --format pgn --json", 2, "add --out");
}

#[test]
fn kriegspiel_as_a_plugin_plays_the_same_games_and_writes_and_reads_the_same_pgn() {
    let played = |game: &str| {
        let [here, there] = [(); 2].map(|()| Home::with(&["blind-chess"]));
        let agents = "ismcts(nodes:4) random --games 2 --record --names a,b --seed 1";
        here.ok(&format!("arena {game}(rules:berkeley_any,max_moves:12) {agents}"));
        let text = here.ok("export --format pgn");
        there.write("games.pgn", &text);
        there.ok(&format!("import {game} games.pgn"));
        assert_eq!(there.ok("export --format pgn"), text);
        for (sent, read) in records(&here).iter().zip(records(&there)) {
            for field in ["id", "started", "game", "players", "ending", "scores"] {
                assert_eq!(sent[field], read[field], "{field}");
            }
        }
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('[')).map(String::from))
    };
    let moves = played("kriegspiel");
    assert!(moves.len() > 10, "{moves:?}");
    assert_eq!(played("blind-chess"), moves);
}

#[test]
fn pdn_in_latin_1_is_imported_and_comes_back_from_an_export() {
    let (home, other) = (Home::new(), Home::new());
    home.write("old.pdn", b"[Black \"Ren\xe9\"]\r\n1. 11-15 22-18 2. 15x22 2-0\r\n");
    assert!(home.run("import checkers old.pdn").err.contains("read as windows-1252"));
    other.write("new.pdn", home.ok("export checkers --format pdn"));
    other.ok("import checkers new.pdn");
    assert_eq!(records(&home)[0]["players"][0]["name"], "René");
    assert_eq!(records(&other), records(&home));
}

//! Files as people bring them, from `import` through the store to `export`.

use serde_json::json;

use crate::Home;
use crate::exports::records;

const TAGS: &str = r#"[Event "Winter cup"]
[Site "Town hall"]
[Date "1998.05.??"]
[Round "3"]
[White "Ann"]
[Black "Bob"]
[Result "1-0"]
[WhiteElo "1810"]
[TimeControl "180+0"]

1. e4 {[%clk 0:02:58] my usual} e5 {[%clk 0:02:55]} 2. Nf3 Nc6 {Black forfeits on time} 1-0
"#;

fn importing(game: &str, name: &str, text: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    home.write(name, text);
    home.ok(&format!("import {game} {name}"));
    home
}

#[test]
fn tags_and_comments_last_through_the_store_and_every_export() {
    let home = importing("kriegspiel", "tags.pgn", TAGS);
    let exported = home.ok("export --format pgn");
    let comments = ["{[%clk 0:02:58] my usual}", "{[%clk 0:02:55]}"];
    for kept in TAGS.lines().filter(|line| line.starts_with('[')).chain(comments) {
        assert_eq!(exported.replace('\n', " ").matches(kept).count(), 1, "{kept}\n{exported}");
    }
    assert_eq!(records(&home, "")[0]["ending"], json!({"Timeout": 1}));
    for (name, text) in [("again.pgn", &exported), ("again.ron", &home.ok("export"))] {
        assert_eq!(importing("kriegspiel", name, text).ok("export --format pgn"), exported);
    }
}

#[test]
fn a_game_that_was_stored_bare_gains_its_tags_and_its_true_ending() {
    let whole = importing("kriegspiel", "tags.pgn", TAGS);
    let ron = whole.ok("export").replace("Timeout(1)", "Resigned(1)");
    let bare =
        [&ron[..ron.find("annotations:").unwrap()], &ron[ron.find("steps:").unwrap()..]].concat();
    let home = importing("kriegspiel", "bare.ron", bare);
    home.write("tags.pgn", TAGS);
    assert_eq!(home.json("import kriegspiel tags.pgn")["duplicates"], 1);
    assert_eq!(home.json("import kriegspiel bare.ron")["duplicates"], 1);
    assert_eq!(records(&home, ""), records(&whole, ""));
}

#[test]
fn a_name_in_a_code_page_or_in_utf_16_is_read_as_it_was_typed() {
    let game = |name: &[u8]| [b"[Black \"", name, b"\"]\r\n1. 11-15 1-0"].concat();
    let utf16 = "\u{feff}[Black \"Zoë\"] 1. 11-15 1-0".encode_utf16().flat_map(u16::to_le_bytes);
    for (bytes, name) in [
        (game(b"Fran\xe7ois L\x92\xc9v\xeaque"), "François L’Évêque"),
        (
            game(b"\xc0\xeb\xe5\xea\xf1\xe0\xed\xe4\xf0 \xcc\xee\xe8\xf1\xe5\xe5\xe2"),
            "Александр Моисеев",
        ),
        (utf16.collect(), "Zoë"),
    ] {
        let home = importing("checkers", "old.pdn", bytes);
        assert_eq!(records(&home, "")[0]["players"][0]["name"], name);
    }
}

#[test]
fn a_geister_game_that_was_forfeited_before_it_began_can_be_gone_over() {
    let home = Home::new();
    home.write("early.log", "player=0,SET:ABCD\nwinner=0\nwinner=1\n");
    assert_eq!(home.json("import ghosts --players ann,bo early.log")["imported"], 2);
    assert!(home.ok("replay 1").contains("North forfeited"));
    assert!(home.ok("replay 2").contains("you forfeited"));
    assert_eq!(home.json("profile ann")["games"], 2);
}

#[test]
fn a_backgammon_match_is_imported_replayed_and_exported() {
    let text = " 1 point match\n\n Game 1\n ann : 0                        bob : 0\n  \
                1) 31: 8/5 6/5                 64: 24/18 18/14\n      Wins 1 point\n";
    let home = importing("backgammon", "match.mat", text);
    assert_eq!(records(&home, "")[0]["scores"], json!([1.0, 0.0]));
    assert!(home.ok("replay").contains("You win: Black resigned."));
    home.ok("export -o out.mat");
    assert!(String::from_utf8(home.read("out.mat")).unwrap().contains("1) 31: 8/5 6/5"));
    assert_eq!(home.json("import backgammon out.mat")["duplicates"], 1);
}

#[test]
fn a_bare_name_with_a_hyphen_in_a_config_is_to_be_quoted() {
    let home = Home::with(&["liars-dice"]);
    home.write("bare.ron", "(game: liars-dice(seats: 3))");
    let ran = home.run("play --config bare.ron");
    assert!(ran.status != 0 && ran.err.contains("quote"), "{}", ran.err);
    home.write("quoted.ron", "(game: \"liars-dice(seats: 3)\")");
    assert!(home.ok("play --config quoted.ron").contains("Liar"));
}

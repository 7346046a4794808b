//! Backgammon and its agents, through the program.

use crate::Home;

#[test]
fn by_lines_a_wrong_play_is_explained_and_a_right_one_ends_the_game() {
    let home = Home::new();
    let line = r#"play backgammon(position:"AAYAKAAAAAAAAA",dice:(6,1)) --vs first --seat 0"#;
    let out = home.typing(line, "1/off\nhint\n2/off 1/off\n").out;
    for words in ["13  14  15", "[6]", "the 6 is left", "Hint: 2/off 1/off", "You win 1 point."] {
        assert!(out.contains(words), "{words}: {out}");
    }
}

#[test]
fn the_default_beats_the_expert_and_a_match_is_stored_and_read_back() {
    let home = Home::new();
    let result = home.json("arena backgammon default(depth:1) expert --games 300 --seed 1");
    assert!(result["wins"].as_u64().unwrap() > 180, "{result}");
    home.ok("arena backgammon(cube:true,match:5) default(depth:2) level(n:3) --games 2 --record --seed 1");
    home.ok("export --out matches.ron");
    let other = Home::new();
    other.write("matches.ron", std::fs::read_to_string(home.path("matches.ron")).unwrap());
    assert_eq!(other.json("import backgammon matches.ron")["imported"], 2);
    assert!(other.ok("replay --lines").contains("and the match"));
}

#[test]
fn a_short_training_learns_to_beat_the_first_level() {
    let home = Home::new();
    home.ok("train backgammon --agent default(decisions:100000) --out n.net --seed 1");
    let result =
        home.json(r#"arena backgammon neural(weights:"n.net",depth:1) first --games 100 --seed 1"#);
    assert!(result["wins"].as_u64().unwrap() > 75, "{result}");
    home.fails(r#"arena ghosts seer(weights:"n.net") random"#, 2, "another game");
}

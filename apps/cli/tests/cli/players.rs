//! Choosing who plays and in which language, and what a researcher gets of it.

use crate::Home;

#[test]
fn each_seat_is_given_to_a_person_or_an_agent() {
    let home = Home::new();
    let line = "play liars-dice(seats:3) --seats level(n:1),me,random --seed 1";
    let out = home.typing(line, "resign\n").out;
    assert!(out.contains("Computer (level 1) and Computer (random)"), "{out}");
    let players = home.json("export")["players"].take();
    assert_eq!(players[1]["name"], "ann");
    assert!(players[2]["agent"].as_str().unwrap().starts_with("random"), "{players}");
    home.fails("play ghosts --seats me,random,random", 2, "South, North");
}

#[test]
fn friends_pass_the_terminal_between_their_turns() {
    let home = Home::new();
    let ran = home.typing("play ghosts --seats me,friend", "random\nrandom\nresign\n");
    assert!(ran.err.contains("Pass to Friend 1 (North)."), "{}", ran.err);
    assert!(ran.out.contains("North wins: South resigned."), "{}", ran.out);
}

#[test]
fn ghosts_is_played_in_japanese_and_a_users_file_changes_a_message() {
    let home = Home::new();
    let play = || {
        home.typing(
            "play --language ja --vs random --seat south --new",
            "b1 c1 d1 e1\nb1-b2\nresign\n",
        )
        .out
    };
    let out = play();
    for words in ["b2には自分のオバケがいます。", "あなたの負け：あなたが投了しました。"]
    {
        assert!(out.contains(words), "{words} is not in {out}");
    }
    std::fs::create_dir(home.path("data/languages")).unwrap();
    home.write("data/languages/ja.ftl", "\u{feff}says-you-lose = 敗北\r\n");
    assert!(play().contains("敗北：あなたが投了しました。"));
    home.write("data/languages/ja.ftl", "a = 1\nb 2\n");
    home.fails("play --language ja", 1, "ja.ftl");
    Home::new().fails("play --language xx", 2, "no messages in `xx`");
}

#[test]
fn tidy_rows_have_each_result_and_each_decision_once() {
    let home = Home::new();
    home.ok("arena ghosts random random --games 2 --seed 1 --record --names ann,=bo");
    let rows = |flags: &str| {
        let text = home.ok(&format!("export --format tsv --rows {flags}"));
        let cells = |line: &str| Vec::from_iter(line.split('\t').map(String::from));
        Vec::from_iter(text.lines().skip(1).map(cells))
    };
    let results = rows("results");
    let sum =
        |column: usize| results.iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>();
    assert_eq!((results.len(), sum(10)), (4, 2.0));
    assert_eq!(rows("decisions").len() as f64, sum(12));
    assert!(rows("results --player ann").iter().all(|row| row[4] == "ann" && row[8] == "'=bo"));
}

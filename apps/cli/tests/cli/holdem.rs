//! Hold'em: its files, and raises of any size.

use bluffkit_core::cards::Card;

use crate::exports::records;
use crate::remote::{HOST, JOIN, Running};
use crate::{Home, Value};

const POKERSTARS: &str =
    include_str!("../../../../games/holdem/tests/holdem/samples/pokerstars.txt");

fn counts(home: &Home, line: &str) -> [Value; 3] {
    let report: Value = serde_json::from_str(&home.run(&format!("{line} --json")).out).unwrap();
    ["imported", "duplicates", "rejected"].map(|count| report[count].clone())
}

fn has_action(record: &Value, action: &str) -> bool {
    record["steps"].as_array().unwrap().iter().any(|step| step["action"] == action)
}

#[test]
fn hands_with_unknown_cards_are_imported_and_exported_beside_a_broken_one() {
    let home = Home::new();
    home.write("stars.txt", POKERSTARS.replace("Cy: calls 100", "Cy: calls 90"));
    let ran = home.run("import holdem stars.txt");
    assert!(
        ran.err.contains("stars.txt") && ran.err.contains("line 54: Cy calls 90"),
        "{}",
        ran.err
    );
    assert_eq!(records(&home, "holdem")[0]["unopened"], serde_json::json!([0, 2, 3]));
    home.ok("export -o out.phhs");
    assert!(String::from_utf8(home.read("out.phhs")).unwrap().contains("d dh p1 ????"));
    assert_eq!(counts(&home, "import holdem out.phhs stars.txt"), [0, 4, 1]);
}

#[test]
fn a_guest_raises_by_an_amount_that_is_not_on_the_menu() {
    let homes = [Home::new(), Home::new()];
    let line = format!("host holdem(seats:2,hands:2) {HOST} --agent first --yes --json");
    let mut host = Running::start(&homes[0], &line);
    let ran =
        homes[1].typing(&format!("join {} {JOIN} --yes", host.address()), "raise 3\nraise 33\n");
    assert!(
        ran.out.contains("between 4 and 200") && ran.out.contains("You win 3 chips."),
        "{}",
        ran.out
    );
    host.result();
    assert!(homes.iter().all(|home| has_action(&records(home, "holdem")[0], "raise 33")));
}

#[test]
fn a_replay_shows_no_card_that_the_file_does_not_give() {
    let home = Home::new();
    home.write("stars.txt", POKERSTARS);
    home.ok("import holdem stars.txt");
    let record = &records(&home, "holdem")[0];
    let dealt = |nth: usize| record["steps"][nth]["action"].as_str().unwrap();
    let shown = |nth| dealt(nth).parse::<Card>().unwrap().to_string();
    // Only the second seat's cards are known. The first seat's own are placeholders too.
    for seat in [0, 1] {
        let review = home.ok(&format!("replay 1 --lines --seat {seat}"));
        assert!([2, 3].into_iter().all(|nth| review.contains(&shown(nth))), "{review}");
        for nth in [0, 1, 4, 5, 6, 7] {
            let is_named = review.contains(&format!("Chance: {}", dealt(nth)));
            assert!(!is_named && !review.contains(&shown(nth)), "{review}");
        }
    }
}

#[test]
fn a_review_has_a_line_for_each_deal_and_no_beliefs() {
    let home = Home::new();
    let line = "play holdem(seats:3,hands:2) --lines --vs thumb --seed 2";
    let out = home.typing(line, &"c\n".repeat(30)).out;
    assert!(out.contains(", or raise to any amount from 4 to 200"), "{out}");
    let review = home.ok("replay 1 --lines");
    assert!(review.contains("Hand 2: you get"), "{review}");
    for noise in ["Chance:", "Last hand", "elsewhere", "Your tells"] {
        assert!(!review.contains(noise), "{review}");
    }
    let list = home.ok("replay --list");
    let scores = list.split_whitespace().find(|word| word.starts_with("0.")).unwrap();
    assert!(scores.split('-').all(|score| score.len() <= 5), "{list}");
}

#[test]
fn an_arena_with_too_few_agents_says_what_to_do() {
    let ran = Home::new().run("arena holdem thumb random");
    assert!(
        ran.err.contains("name 4 more") && ran.err.contains("`holdem(seats: 2)`"),
        "{}",
        ran.err
    );
}

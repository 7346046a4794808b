//! Hold'em: its files, and raises of any size.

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

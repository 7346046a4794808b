//! A game of partnerships, from a plugin.

use serde_json::{Value, json};

use crate::Home;
use crate::exports::records;

#[test]
fn partners_win_and_lose_together_on_the_screen_and_in_the_tally() {
    let (home, mut wins) = (Home::with(&["partners"]), 0);
    for seed in 0..6 {
        let ran = home.typing(
            &format!("play partners --vs random --seat 0 --seed {seed}"),
            &"random\n".repeat(3),
        );
        let tricks = (3.0 * records(&home, "")[seed]["scores"][0].as_f64().unwrap()).round();
        let verb = if tricks >= 2.0 { "win" } else { "lose" };
        let plural = if tricks == 1.0 { "" } else { "s" };
        wins += usize::from(tricks >= 2.0);
        assert!(
            ran.out.contains(&format!("You and South {verb}, with {tricks} trick{plural}.")),
            "{}",
            ran.out
        );
    }
    let resigned = home.typing("play partners --vs random --seat 0", "resign\n");
    assert!(resigned.out.contains("You and South lose: you resigned."), "{}", resigned.out);
    assert_eq!(records(&home, "")[6]["scores"], json!([0.0, 1.0, 0.0, 1.0]));
    assert!((1..6).contains(&wins));
    assert!(home.ok("profile ann").contains(&format!("{wins} won, 0 drawn, {} lost", 7 - wins)));
}

#[test]
fn an_arena_gives_each_agent_a_team_or_else_a_seat() {
    let home = Home::with(&["partners"]);
    let result = home.json("arena partners expectimax(depth:4,nodes:2000) random --games 200 --seed 1 --record --names a,b");
    assert!(result["draws"] == 0 && result["wins"].as_u64() > Some(100), "{result}");
    assert!(result["standings"][0]["elo"]["mean"].as_f64() > Some(0.0), "{result}");
    let tricks = result["stakes"]["mean"].as_f64().unwrap();
    assert!((tricks - 3.0 * result["score"].as_f64().unwrap()).abs() < 1e-9, "{result}");
    let names = |record: &Value| [0, 1, 2, 3].map(|seat| record["players"][seat]["name"].clone());
    let stored = records(&home, "");
    assert_eq!(
        [names(&stored[0]), names(&stored[1])],
        [["a", "b", "a", "b"], ["b", "a", "b", "a"]]
    );

    home.ok(
        "arena partners first random first random --games 12 --seed 1 --record --names w,x,y,z",
    );
    let partner_of_w = |record: &Value| {
        let seated = names(record);
        seated[(seated.iter().position(|name| name == "w").unwrap() + 2) % 4].to_string()
    };
    let mut partners = Vec::from_iter(records(&home, "").iter().rev().take(12).map(partner_of_w));
    partners.sort();
    assert_eq!(partners.concat().replace('"', ""), "xxxxyyyyzzzz");
    assert!(home.ok("arena partners first random --games 4").contains("tricks a game"));
    assert_eq!(home.json("check partners --games 20")["passed"], true);
}

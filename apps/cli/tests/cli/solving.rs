//! `solve` and `exploit`.

use std::env::consts::DLL_SUFFIX;

use serde_json::Value;

use crate::Home;

const KUHN_IN_C: &str = include_str!("../../../../examples/plugins/kuhn/kuhn.c");

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_solution_is_written_played_and_never_replaced_unasked() {
    let home = Home::new();
    let solved = home.json("solve leduc --target 0.001 --out policy --report report");
    assert_near(&solved["value"], -0.0856, 0.001);
    assert_eq!((&solved["info_sets"], &solved["ending"]), (&936.into(), &"target".into()));
    let measured = home.json(r#"exploit leduc solution(file:"policy")"#);
    assert_near(&measured["exploitability"], solved["exploitability"].as_f64().unwrap(), 1e-6);
    assert_eq!(measured["exact"], true);

    let [page, sheet] = ["report/report.html", "report/strategy.csv"]
        .map(|name| String::from_utf8(home.read(name)).unwrap());
    assert!(page.contains("<svg") && page.contains("You are dealt K♠. They bet."));
    assert_eq!(sheet.lines().count(), 1 + 2184);
    home.fails("solve leduc --out policy", 1, "--force");
    home.fails(r#"arena kuhn solution(file:"policy") random"#, 2, "a policy for Leduc");
    assert_eq!(home.json("solve kuhn --iterations 7")["iterations"], 7);
}

#[test]
fn a_best_response_wins_in_an_arena_what_it_was_said_to() {
    let home = Home::new();
    assert_near(
        &home.json("exploit kuhn random --out response")["exploitability"],
        11.0 / 24.0,
        1e-6,
    );
    let arena = home.json(r#"arena kuhn solution(file:"response") random --games 4000 --seed 1"#);
    assert_near(&arena["stakes"]["mean"], 11.0 / 24.0, 0.07);
}

#[test]
fn a_search_is_sampled_and_has_an_interval() {
    let measured = Home::new().json("exploit kuhn ismcts(nodes:20) --minutes 0.05");
    let [low, high] = [0, 1].map(|end| measured["interval"][end].as_f64().unwrap());
    assert!(measured["exact"] == false && 0.01 < low && low < high, "{measured}");
    assert!(measured["mistakes"][0]["situation"].as_str().unwrap().starts_with("You are dealt"));
}

#[cfg(unix)]
#[test]
fn a_bot_that_states_its_odds_is_measured_exactly() {
    let home = Home::new();
    let bot = |policy: &str| {
        let script = r#"while read -r line; do case $line in
            *'"legal":["check"'*) echo '{"action": "bet", "policy": {"check": 1, "bet": 1}}';;
            *'"legal"'*) echo '{"action": "call", "policy": POLICY}';;
        esac; done"#;
        home.write("bot.sh", script.replace("POLICY", policy));
        r#"exploit kuhn exec(command:["sh","bot.sh"])"#
    };
    let measured = home.json(bot(r#"{"fold": 0.5, "call": 0.5}"#));
    assert_near(&measured["exploitability"], 11.0 / 24.0, 1e-6);
    assert_eq!(measured["exact"], true);
    home.fails(bot(r#"{"fold": 1}"#), 1, "gave the policy");

    // It states its odds for the first choice, and calls a bet by the toss of a secret coin.
    let script = r#"while read -r line; do case $line in
        *'"legal":["check"'*) echo '{"action": "bet", "policy": {"check": 1, "bet": 1}}';;
        *'"legal"'*) [ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ] && echo '{"action": "call"}' || echo '{"action": "fold"}';;
    esac; done"#;
    home.write("bot.sh", script);
    assert_eq!(
        home.json(r#"exploit kuhn exec(command:["sh","bot.sh"]) --minutes 0.1"#)["exact"],
        false
    );
}

#[test]
fn a_plugins_solution_is_its_default_and_is_found_again_when_the_plugin_changes() {
    let (home, library) = (Home::new(), format!("kuhn{DLL_SUFFIX}"));
    let kept = |source: &str| {
        home.compile(source, &library);
        let measured = home.json(&format!("exploit kuhn default --plugin {library}"));
        assert_near(&measured["exploitability"], 0.0, 1e-4);
        let files =
            Vec::from_iter(std::fs::read_dir(home.path("data/solutions")).unwrap().flatten());
        assert_eq!(files.len(), 1);
        files[0].metadata().unwrap().modified().unwrap()
    };
    let first = kept(KUHN_IN_C);
    assert_eq!(kept(KUHN_IN_C), first);
    assert_ne!(kept(&format!("{KUHN_IN_C}\nint another_version;")), first);
}

#[test]
fn a_run_that_its_time_ended_goes_on_from_there() {
    let (home, line) = (Home::new(), "solve leduc --target 1e-12 --minutes 0.003 --out policy");
    let first = home.json(line);
    let second = home.run(&format!("{line} --json"));
    assert!(first["ending"] == "time" && second.err.contains("Going on"), "{}", second.err);
    let curve = |report: &Value| report["curve"].as_array().unwrap().clone();
    assert!(curve(&serde_json::from_str(&second.out).unwrap()).starts_with(&curve(&first)));
    home.write("policy", "something else");
    home.fails(line, 1, "--force");
}

#[test]
fn a_large_game_is_refused_with_its_size_and_what_to_do() {
    let home = Home::with(&["phantom"]);
    home.fails("solve phantom", 1, "billion histories");
    home.fails("solve phantom", 1, "--method mccfr");
    home.fails("solve ghosts", 1, "`default` plays this one");
    let sampled = home.json("solve phantom --method mccfr --iterations 5");
    assert!(sampled["exploitability"].is_null() && sampled["info_sets"].as_u64().unwrap() > 100);
}

#[test]
fn a_game_has_the_same_solution_as_a_tree_and_a_files_words_stay_text() {
    let home = Home::new();
    home.ok("export leduc --out leduc.efg");
    let uniform = home.json(r#"exploit efg(path:"leduc.efg") random"#);
    assert_near(&uniform["exploitability"], 2.373611, 1e-6);

    home.write("odd.efg", r#"EFG 2 R "<b>" { "=A" "B" } p "" 1 1 "" { "=1+1" "<script>" } 0 t "" 1 "" { 1 3 } t "" 2 "" { 2 2.5 }"#);
    let solved = home.json(r#"solve efg(path:"odd.efg") --report report"#);
    assert!(solved["value"] == 2.0 && solved["caveat"].is_string(), "{solved}");
    let [page, sheet] = ["report/report.html", "report/strategy.csv"]
        .map(|name| String::from_utf8(home.read(name)).unwrap());
    assert!(
        !page.contains("<script>")
            && !page.contains("<b>")
            && sheet.contains("'=A")
            && sheet.contains("'=1+1")
    );
}

#[test]
fn a_report_of_a_safe_response_plots_the_trade() {
    let home = Home::new();
    let solved = home.json("solve kuhn --against random --trust 0.3 --report report");
    assert_eq!(solved["response"]["trades"].as_array().unwrap().len(), 10);
    assert!(
        solved["response"]["winnings"].as_f64() > Some(0.2)
            && home.path("report/trade.svg").exists()
    );
}

#[test]
fn one_huge_stake_spoils_no_solution_and_one_changed_payoff_ends_a_policy() {
    let home = Home::new();
    let game = |penalty: &str| {
        let replies = |[first, second]: [&str; 2], number: u8| {
            format!(
                r#"p "" 2 1 "" {{ "l" "r" }} 0 t "" {number}1 "" {{ {first} }} t "" {number}2 "" {{ {second} }} "#
            )
        };
        let tree = replies(["1 -1", "0 0"], 1) + &replies(["0 0", "0.5 -0.5"], 2);
        home.write("game.efg", format!(r#"EFG 2 R "" {{ "A" "B" }} p "" 1 1 "" {{ "u" "d" "x" }} 0 {tree} t "" 9 "" {{ -{penalty} {penalty} }}"#));
        r#"efg(path:"game.efg")"#
    };
    assert_near(
        &home.json(&format!("solve {} --out policy", game("100000")))["value"],
        1.0 / 3.0,
        0.02,
    );
    home.fails(
        &format!(r#"exploit {} solution(file:"policy")"#, game("10")),
        2,
        "other options or rules",
    );
    home.fails(&format!("solve {}", game("100000000")), 2, "too far");
}

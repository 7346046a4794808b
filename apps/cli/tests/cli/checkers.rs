//! Checkers' agents, and coaching.

use crate::Home;

/// Black's first move when it plays by this file.
fn opening(home: &Home, seed: u32, input: &str) -> String {
    let ran = home.typing(&format!("coach checkers --out p.id3 --seat white --seed {seed}"), input);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.lines().find(|line| line.starts_with("Black played")).unwrap().into()
}

#[test]
fn a_coached_agent_drops_what_was_rejected_and_keeps_what_was_approved() {
    let home = Home::new();
    let first = opening(&home, 1, "\nquit\n");
    assert!(!home.path("p.id3").exists(), "a pass teaches nothing");
    assert_eq!(opening(&home, 1, "perhaps\nn\n"), first);
    let second = opening(&home, 1, "y\n");
    assert_ne!(second, first);
    assert!((2..5).all(|seed| opening(&home, seed, "") == second));
}

#[test]
fn coaching_goes_on_to_the_end_of_the_game() {
    let ran = Home::new().typing("coach checkers --out p.id3 --seed 1", &"random\ny\n".repeat(300));
    let ends = ["You win", "You lose", "A draw"];
    assert!(ends.iter().any(|end| ran.out.contains(end)) && ran.out.contains("and rejected 0."));
}

#[test]
fn coaching_refuses_what_it_cannot_use_and_leaves_the_file_alone() {
    let home = Home::new();
    home.write("notes", "mine");
    home.fails("coach checkers --out notes", 2, "not a table");
    home.fails("coach checkers --out p.id3 --agent random", 2, "no trainer");
    home.fails("coach checkers --out no/p.id3", 1, "no folder");
    assert_eq!(std::fs::read(home.path("notes")).unwrap(), b"mine");
}

#[test]
fn two_trained_agents_meet_and_the_default_beats_the_better() {
    let home = Home::new();
    home.ok("train checkers --agent id3(games:100) --out plain");
    home.ok("train checkers --agent id3(games:100,encoding:\"relational\") --out relational");
    let score = |agents: &str| {
        home.json(&format!("arena checkers {agents} --games 20 --seed 1"))["score"]
            .as_f64()
            .unwrap()
    };
    assert!(score("id3(weights:\"relational\") id3(weights:\"plain\")") > 0.7);
    assert!(score("default(nodes:500) id3(weights:\"relational\")") > 0.8);
}

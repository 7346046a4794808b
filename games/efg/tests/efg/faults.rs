//! What is said of files that cannot be played.

use crate::{BLUFF, WARRANTY, for_two, load};

#[track_caller]
fn assert_refused(file: &str, words: &[&str]) {
    let message = load(file).unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "`{word}` is not in: {message}");
    }
}

#[test]
fn bad_probabilities_name_their_node() {
    for (high, low, cause) in [
        ("1/3", "1/2", "add up to 0.833"),
        ("333/1000", "666/1000", "add up to 0.999;"),
        ("0.5", "0.4", "add up to 0.9;"),
        ("0.5", "0.49", "add up to 0.99;"),
        ("0.500000", "0.499", "add up to 0.999;"),
        ("0", "0", "add up to 0;"),
        ("-1/3", "4/3", "give one from 0 to 1"),
        ("1/0", "1", "found `1/0`; write the probability of \"high\""),
        ("NaN", "1", "found `NaN`"),
    ] {
        let file = BLUFF.replace("1/3 \"low\" 2/3", &format!("{high} \"low\" {low}"));
        assert_refused(&file, &["line 5: at node \"draw\"", cause]);
    }
}

#[test]
fn imperfect_recall_names_both_nodes() {
    let forgets_action = r#"p "" 1 1 "" { "l" "r" } 0
        p "" 1 2 "" { "x" } 0 t "" 0
        p "lost" 1 2 0 t "" 0"#;
    let words = ["line 4: at node \"lost\"", "imperfect recall", "on line 3", "\"l\"", "\"r\""];
    assert_refused(&for_two(forgets_action), &words);

    let forgets_card = r#"c "" 1 "" { "a" 1/2 "b" 1/2 } 0
        p "" 2 1 "" { "x" } 0 p "" 2 3 "" { "y" } 0 t "" 0
        p "" 2 2 "" { "x" } 0 p "" 2 3 0 t "" 0"#;
    assert_refused(&for_two(forgets_card), &["line 4", "information set 3 of Bob", "on line 3"]);

    let driver = r#"p "" 1 1 "" { "exit" "on" } 0 t "" 0
        p "second exit" 1 1 0 t "" 0 t "" 0"#;
    assert_refused(&for_two(driver), &["line 3: at node \"second exit\"", "line 2 (absent-minded"]);
}

#[test]
fn inconsistent_nodes_are_refused() {
    for (old, new, words) in [
        ("2 1 0", r#"2 1 "" { "call" "fold" } 0"#, ["line 13", "other actions than on line 8"]),
        ("2 1 0", "2 9 0", ["line 13", "the actions of the new information set 9"]),
        ("2 1 0", "3 1 0", ["line 13", "there is no player 3"]),
        ("2 1 0", "2 9 { } 0", ["line 13", "there are no actions"]),
        ("{ -2, 2 }", "{ -2 }", ["line 15", "outcome 4 has 1 payoff for 2 players"]),
        ("{ -2, 2 }", "{ -2,5 2,5 }", ["line 15", "outcome 4 has 4 payoffs"]),
        ("{ -2, 2 }", "{ -2, two }", ["line 15", "found `two`; write a payoff"]),
        ("{ -2, 2 }", "{ -2, 1e300 }", ["line 15", "scale them all down"]),
        ("{ -2, 2 }", "", ["line 15", "the payoffs of the new outcome 4"]),
        ("4 \"Bob", "2 \"Bob", ["line 15", "outcome 2 has other payoffs than on line 10"]),
        ("4 \"Bob", "0 \"Bob", ["line 15", "outcome 0 stands for no payoffs"]),
        ("{ -2, 2 }", "{ -2, 2 }\nt \"\" 1", ["line 16", "complete with the node on line 15"]),
        ("EFG", "NFG", ["line 1", "strategic form"]),
        ("\"Ann\" \"Bob\"", "", ["line 1", "name from 1 to 32 players"]),
    ] {
        assert_refused(&BLUFF.replace(old, new), &words);
    }
    let chance = "c \"\" 1 { \"a\" 1/2 \"b\" 1/2 } 0 t \"\" 0\nc \"\" 1 { \"a\" 1/3 \"b\" 2/3 } 0";
    assert_refused(&for_two(chance), &["line 3", "other probabilities than on line 2"]);
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let whole = WARRANTY.trim_end();
    for length in 0..whole.len() {
        assert_refused(&whole[..length], &["line "]);
    }
    let first_half = Vec::from_iter(BLUFF.lines().take(10)).join("\n");
    assert_refused(&first_half, &["line 5: at node \"draw\"", "2 actions", "after 1 subtree"]);
}

#[test]
fn a_damaged_file_is_refused_or_plays_to_its_end() {
    let mut rng = bluffkit_core::Seed(1).rng();
    let pieces =
        ["", "\"", "\\", "{", "}", "0", "1", "2", "-", "/", "e9", ".", " ", "é", " t \"\" 0 "];
    let mut accepted = 0;
    for _ in 0..3000 {
        let (mut file, at) = (WARRANTY.to_owned(), rng.below(WARRANTY.len() - 3));
        file.replace_range(at..at + rng.below(3), rng.pick(&pieces).unwrap());
        if let Ok(game) = load(&file) {
            assert!(game.start().playout(&mut rng) > 0);
            accepted += 1;
        }
    }
    assert!((500..2500).contains(&accepted), "{accepted}");
}

#[test]
fn a_tree_is_refused_as_soon_as_it_promises_too_many_nodes() {
    let wide = format!("c \"\" 1 {{ {}}} 0\n", "\"\" 1/1000 ".repeat(1000));
    let file = for_two(&(wide + &"c \"\" 1 0\n".repeat(3000)));
    assert_refused(&file, &["line 2001", "past 2000000 nodes"]);
}

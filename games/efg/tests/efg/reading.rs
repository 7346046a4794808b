//! What files mean.

use bluffkit_core::game::Interests;
use bluffkit_core::{Seat, Seed};

use crate::{BLUFF, Census, WARRANTY, actions, for_two, load};

#[test]
fn the_examples_have_the_values_worked_out_on_paper() {
    Census::of(&load(BLUFF).unwrap()).assert_is(11, 3, &[1.0 / 12.0 - 1.0 / 6.0, 1.0 / 12.0]);
    // Half of all cars are sold, and half have a warranty, whose cost is on an inner node.
    let values = [1.5 - (0.6 * 0.5 + 0.4 * 2.5) / 2.0, (0.6 * 2.0 - 0.4 * 4.0) / 2.0];
    Census::of(&load(WARRANTY).unwrap()).assert_is(15, 4, &values);
}

#[test]
fn layout_and_spelling_change_nothing() {
    let expected = Census::of(&load(WARRANTY).unwrap());
    for file in [
        format!("\u{feff}{}", WARRANTY.replace('\n', "\r\n")),
        WARRANTY.replace('\n', "\t"),
        WARRANTY.replace("2 R", "2 D").replace(", ", " "),
        WARRANTY.replace("{ ", "{").replace(" }", "}").replace(", ", ","),
        WARRANTY.replace("0.6", "6e-1").replace("0.4", ".40").replace("-2.5", "-5/2"),
        WARRANTY.replace("0.6", "3/5").replace("{ 3,", "{ +0.3E1,"),
        WARRANTY.replace("t \"\" 2\n", "t \"\" 2 \"again\" { 3.0 2.0 }\n"),
    ] {
        Census::of(&load(&file).unwrap()).assert_is(15, 4, &expected.values);
    }
}

#[test]
fn chance_reuses_an_information_set_by_its_number() {
    let file =
        for_two(r#"c "" 7 "" { "a" 1/4 "b" 3/4 } 0 t "" 0 c "" 7 0 t "" 1 "" { 16 0 } t "" 0"#);
    Census::of(&load(&file).unwrap()).assert_is(5, 0, &[3.0, 0.0]);
}

#[test]
fn probabilities_become_exact_weights_where_they_can() {
    let weights = |listed: &str| {
        let outcomes = String::from_iter(listed.split(' ').map(|number| format!("\"\" {number} ")));
        let leaves = "t \"\" 0 ".repeat(listed.split(' ').count());
        let game = load(&for_two(&format!("c \"\" 1 \"\" {{ {outcomes}}} 0 {leaves}"))).unwrap();
        Vec::from_iter(actions(&game, &*game.start()).into_iter().map(|(_, weight)| weight))
    };
    assert_eq!(weights("1/2 1/3 1/6"), [3, 2, 1]);
    assert_eq!(weights("0.333 0.333 0.333"), [1, 1, 1]);
    assert_eq!(weights("0.33 0.33 0.33"), [1, 1, 1]);
    assert_eq!(weights("0.666 0.333"), [2, 1]);
    assert_eq!(weights("0.1666666666666667 0.8333333333333334"), [1, 5]);
    assert_eq!(weights("1/1000003 1000002/1000003"), [1, 1_000_002]);
    assert_eq!(weights("0 1 0.0"), [1], "what cannot happen is not listed");
    assert_eq!(weights("1e-40 1"), [1, 2_095_133_040]);
}

#[test]
fn names_are_made_distinct_and_typeable() {
    let file = r#"EFG 2 R "A \"good\" game" { "" "Ann" "Ann" }
        p "" 1 1 "" { "" "go" " go " "go 3" "a\\b \"c\"" "two
        lines" "1" } 0"#;
    let game = load(&(file.to_owned() + &" t \"\" 0".repeat(7))).unwrap();
    assert_eq!(game.info().title, "A \"good\" game");
    assert_eq!(game.info().seats, ["Player 1", "Ann", "Ann 3"]);
    let names = Vec::from_iter(actions(&game, &*game.start()).into_iter().map(|(name, _)| name));
    assert_eq!(names, ["1 1", "go", "go 3 3", "go 3", "a\\b \"c\"", "two lines", "1"]);
    for name in names {
        assert_eq!(game.name(Seat(0).into(), game.view(Seat(0)).interpret(&name).unwrap()), name);
    }
}

#[test]
fn the_structure_follows_from_the_payoffs() {
    let structure = |first: &str, second: &str| {
        let players = "\"\" ".repeat(first.split(' ').count());
        let file = format!(
            r#"EFG 2 R "" {{ {players}}} p "" 1 1 "" {{ "a" "b" }} 0 t "" 1 "" {{ {first} }} t "" 2 "" {{ {second} }}"#
        );
        let structure = load(&file).unwrap().structure().clone();
        let stakes = structure.stakes.unwrap();
        (structure.interests, structure.teams, stakes.least..=stakes.most)
    };
    assert_eq!(structure("1 -1", "-3 3"), (Interests::ZeroSum, vec![], -3.0..=3.0));
    assert_eq!(structure("7 3", "4 6"), (Interests::ZeroSum, vec![], 3.0..=7.0));
    assert_eq!(structure("7 3", "4 5"), (Interests::General, vec![], 3.0..=7.0));
    assert_eq!(structure("1 1", "2 2"), (Interests::Cooperative, vec![], 1.0..=2.0));
    assert_eq!(structure("0 0", "0 0"), (Interests::Cooperative, vec![], -1.0..=1.0));
    let partners = vec![vec![Seat(0), Seat(2)]];
    assert_eq!(structure("1 0 1", "0 1 0"), (Interests::ZeroSum, partners, 0.0..=1.0));
}

#[test]
fn large_payoffs_that_are_close_together_stay_apart() {
    let game = load(&for_two(r#"t "" 1 "" { 1000000001 1000000002 }"#)).unwrap();
    Census::of(&game).assert_is(1, 0, &[1_000_000_001.0, 1_000_000_002.0]);
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    const DEPTH: u64 = 100_000;
    let chain =
        String::from_iter((1..=DEPTH).map(|set| format!("p \"\" 1 {set} {{ \"on\" }} 0\n")));
    let game = load(&for_two(&(chain + "t \"\" 0"))).unwrap();
    assert_eq!(game.start().playout(&mut Seed(1).rng()), DEPTH);
}

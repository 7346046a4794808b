//! Relations that depend on their own negation, though no one fact does.

use crate::*;

const BOXES: &str = include_str!("../sheets/goal-otherwise-1.kif");

/// Take one or two of seven. A pile is `won` if some move leaves one that is not.
const NIM: &str = "
    (role taker) (init (pile 7))
    (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7)
    (<= (leaves ?a ?b) (succ ?b ?a)) (<= (leaves ?a ?c) (succ ?b ?a) (succ ?c ?b))
    (<= (legal taker (leave ?b)) (true (pile ?a)) (leaves ?a ?b))
    (<= (next (left ?b)) (does taker (leave ?b))) (<= terminal (true (left ?b)))
    (<= (goal taker 0) (true (left ?b)) (won ?b)) (<= (goal taker 100) (not (goal taker 0)))";

#[test]
fn a_goal_may_be_whatever_is_not_another() {
    for game in both(BOXES) {
        assert_eq!(after(&game, &["open red"]).scores(), Some(vec![0.0]));
        assert_eq!(after(&game, &["open blue"]).scores(), Some(vec![1.0]));
    }
}

#[test]
fn negation_may_run_down_a_chain_of_static_facts_or_of_the_state() {
    for condition in ["", "(true (left ?any))"] {
        let sheet = format!("{NIM} (<= (won ?a) {condition} (leaves ?a ?b) (not (won ?b)))");
        for game in both(&sheet) {
            // Multiples of three are lost.
            assert_eq!(after(&game, &["leave 6"]).scores(), Some(vec![1.0]));
            assert_eq!(after(&game, &["leave 5"]).scores(), Some(vec![0.0]));
        }
    }
}

#[test]
fn a_role_may_pass_when_it_has_no_other_move() {
    let sheet = "(role r) (init (at 0)) (succ 0 1) (succ 1 2) (goal r 50)
        (<= (legal r (go ?y)) (true (at ?x)) (succ ?x ?y)) (<= can_go (legal r (go ?y)))
        (<= (legal r (stop here)) (not can_go))
        (<= (next (at ?y)) (does r (go ?y))) (<= (next over) (does r (stop here)))
        (<= terminal (true over))";
    for game in both(sheet) {
        assert_eq!(bluffkit_gdl::Gdl::read(game.options()).unwrap().perft(4), [1, 1, 1, 0]);
    }
}

#[test]
fn a_fact_that_depends_on_its_own_negation_is_refused_by_both_reasoners() {
    let circles = [
        "(<= (won ?a) (leaves ?a ?b) (not (won ?a)))",
        "(<= (won ?a) (true (left ?a)) (not (lost ?a))) (<= (lost ?a) (true (left ?a)) (not (won ?a)))",
        "(<= (won ?a) (true (left ?a)) (goal taker 100))",
    ];
    for (circle, grounding) in circles.into_iter().flat_map(|circle| [(circle, 5), (circle, 0)]) {
        let refusal = registry().game(&spec(&format!("{NIM}\n{circle}"), grounding)).unwrap_err();
        let said = refusal.to_string();
        assert!(
            said.contains("not stratified, even once ground") && said.contains("(not ("),
            "{said}"
        );
    }
}

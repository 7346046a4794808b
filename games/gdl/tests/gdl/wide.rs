//! Helpers with too many facts to list.

use bluffkit_gdl::Gdl;

use crate::*;

const DIAL: &str = include_str!("../sheets/wide-helper-1.kif");

fn score(sheet: &str, steps: &[&str]) -> f32 {
    after(&registry().game(&spec(sheet, 0)).unwrap(), steps).scores().unwrap()[0]
}

#[test]
fn a_wide_helper_is_proved_for_the_row_that_is_asked_about() {
    let game = read(DIAL).unwrap();
    assert_eq!(after(&game, &["set 1"]).scores(), Some(vec![0.0]));
    assert_eq!(after(&game, &["set 9"]).scores(), Some(vec![1.0]));
    assert_eq!(mean(&games(&game, &["portfolio(nodes: 100)"], 3), 0), 1.0);
}

#[test]
fn one_that_depends_on_the_state_or_the_moves_is_found_out_in_play() {
    let of_state = DIAL.replace("(distinct ?a ?b)", "(distinct ?a ?b) (not (true unset))");
    let of_moves = DIAL
        .replace("(distinct ?a ?b)", "(distinct ?a ?b) (does setter (set ?a))")
        .replace("(<= good (true (dial ?d))", "(<= good (true fine)) (<= (next fine) (digit ?d)");
    for sheet in [of_state, of_moves] {
        assert_eq!((score(&sheet, &["set 1"]), score(&sheet, &["set 2"])), (0.0, 1.0));
    }
}

#[test]
fn questions_may_have_gaps_be_negated_and_run_in_circles() {
    // `road` is a ring of 1, 2 and 3, which leads on to 4. Only the wide helper makes it a question.
    let sheet = format!(
        "{DIAL} (edge 1 2) (edge 2 3) (edge 3 1) (edge 3 4) (edge 5 1)
        (<= (road ?a ?b) (edge ?a ?b) (leads ?a ?b ?c ?d ?e ?f ?g ?h))
        (<= (reaches ?a ?b) (road ?a ?b)) (<= (reaches ?a ?c) (via ?a ?b) (reaches ?b ?c))
        (<= (via ?a ?b) (reaches ?a ?b))
        (<= (init (from ?a)) (reaches ?a 5)) (<= (init (from 2)) (reaches 2 2))
        (<= (legal setter (go ?b)) (true (from ?a)) (reaches ?a ?b))
        (<= (legal setter (skip ?b)) (digit ?b) (not (reaches 5 ?b)))
        (<= (legal setter (before ?b)) (leads 1 ?b 1 1 1 1 1 1) (edge ?b ?c))"
    );
    let (game, mut legal) = (read(&sheet).unwrap(), Vec::new());
    let by = bluffkit_core::Seat(0).into();
    game.start().actions(by, &mut legal);
    let mut names = Vec::from_iter(legal.iter().map(|&action| game.name(by, action)));
    names.retain(|name| !name.starts_with("(set"));
    names.sort();
    assert_eq!(
        names.concat(),
        "(before 2)(before 3)(before 5)(go 1)(go 2)(go 3)(go 4)(skip 5)(skip 6)(skip 7)(skip 8)(skip 9)"
    );
}

#[test]
fn a_game_is_the_same_when_all_its_rules_are_proved_on_demand() {
    let wide = "(digit 1) (digit 2) (digit 3) (digit 4) (digit 5) (digit 6) (digit 7) (digit 8)
        (<= (wide ?a ?b ?c ?d ?e ?f ?g ?h ?i) (digit ?a) (digit ?b) (digit ?c) (digit ?d) (digit ?e)
        (digit ?f) (digit ?g) (digit ?h) (digit ?i))
        (<= (known ?fact) (wide 1 1 1 1 1 1 1 1 1) (TRUE ?fact))";
    for sheet in [BRIDGE, DOORS] {
        let proved = read(&(sheet.replace("(true ", "(known ") + wide)).unwrap();
        assert_eq!(Gdl::read(proved.options()).unwrap().network_size(), None);
        assert_alike([read(sheet).unwrap(), proved], 20);
    }
}

#[test]
fn a_proof_that_is_too_deep_stops_with_its_rule() {
    let chain = String::from_iter((0..2000).map(|from| format!("(succ {from} {})", from + 1)));
    let sheet = format!(
        "(<= (far ?a) (succ ?a ?b) (far ?b)) (<= (far 2000) (leads 1 2 3 4 5 6 7 8))
        (<= (legal setter wait) (far 0)) {chain} {DIAL}"
    );
    let said = read(&sheet).unwrap_err().to_string();
    assert!(said.contains("line 1: the rule that begins here needs a proof over 400"), "{said}");
}

#[test]
fn a_helper_that_was_quicker_to_prove_is_listed_where_its_proof_is_too_deep() {
    let chain = String::from_iter((0..500).map(|from| format!("(succ {from} {})", from + 1)));
    let sheet = format!(
        "(role r) (init (at 500)) (goal r 80) (<= terminal (true over)) (d 1) (d 2) (d 3) (d 4) (d 5) (d 6) (d 7) (d 8)
        (<= (wide ?a ?b ?c ?d ?e ?f) (true (at ?x)) (d ?a) (d ?b) (d ?c) (d ?d) (d ?e) (d ?f))
        (<= (far 500) (wide 1 2 3 4 5 6)) (<= (far ?a) (succ ?a ?b) (far ?b)) {chain}
        (<= (legal r (leave ?x)) (true (at ?x)) (far ?x))
        (<= (next (at 0)) (does r (leave 500))) (<= (next over) (does r (leave 0)))"
    );
    assert_eq!(score(&sheet, &["leave 500", "leave 0"]), 0.8);
}

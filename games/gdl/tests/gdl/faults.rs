use bluffkit_core::{Broken, Seat, Seed};
use bluffkit_gdl::Gdl;

use crate::*;

/// A valid game on the first line, for faults to be added to.
const BASE: &str =
    "(role r) (legal r go) (next done) (<= terminal (true done)) (goal r 50) (n 1) (n 2)\n";

fn refusal(sheet: &str) -> String {
    read(sheet).unwrap_err().to_string()
}

#[test]
fn a_faulty_rule_is_quoted_with_its_line_and_the_cause() {
    let faults = [
        ("(<= (p ?x) (n 1))", "`?x` is unsafe"),
        ("(<= p (not (n ?y)))", "`?y` is unsafe"),
        ("(<= (p ?x) (or (n ?x) (n 2)))", "`?x` is unsafe"),
        ("(<= p (n ?x) (distinct ?x ?z))", "`?z` is unsafe"),
        ("(<= p (not p))", "not stratified, even once ground"),
        ("(<= (p (s ?x)) (p ?x))", "recursion restriction"),
        ("(<= (true done) (n 1))", "`true` cannot be concluded"),
        ("(<= (legal r stop) (does r go))", "`legal` must not depend on `does`"),
        ("(<= (init done) (true done))", "`init` must not depend"),
        ("(<= (role q) (n 1))", "a role must be a word"),
        ("(goal r 101)", "from 0 to 100"),
        ("(legal go)", "`legal` takes 2 arguments"),
        ("(<= p (not (n 1) (n 2)))", "`not` takes one"),
        ("(<= p (n ?x) ?x)", "stands where a relation should"),
    ];
    for (rule, cause) in faults {
        let said = refusal(&format!("{BASE}; a comment (\n{rule}"));
        assert!(
            said.contains("line 3: ") && said.contains(cause) && said.ends_with(rule),
            "{said}"
        );
    }
}

#[test]
fn unbalanced_brackets_are_blamed_on_their_rule() {
    let said = refusal(&format!("{BASE}(<= p\n(n 1)\n{}", "(<= q (n 2))\n".repeat(100)));
    assert!(said.ends_with("line 2: a `(` is never closed, in the rule (<= p (n 1))"), "{said}");
    let said = refusal(&format!("{BASE}(<= (p ?x)\n(n ?x))\n(n ?x))\n(n 3)"));
    assert!(
        said.contains("line 2: the `)` on line 4") && said.ends_with("(<= (p ?x) (n ?x))"),
        "{said}"
    );
}

#[test]
fn a_sheet_that_is_no_game_says_what_it_lacks() {
    assert!(refusal("").contains("names no player"));
    assert!(
        refusal(&BASE.replace("(<= terminal (true done))", "")).contains("no rule for `terminal`")
    );
    assert!(
        refusal(&format!("{BASE}(role idle)")).contains("`idle` has no legal move at the start")
    );
    assert!(
        registry()
            .game(&"gdl".parse().unwrap())
            .unwrap_err()
            .to_string()
            .contains("needs a rulesheet")
    );
}

#[test]
fn the_limits_of_size_and_nesting_are_stated() {
    assert!(refusal(&"(".repeat(100_000)).contains("nest over 64 deep"));
    assert!(refusal(&BASE.repeat(20_000)).contains("at most 1024 KB"));
    assert!(
        refusal(&format!("{BASE}(<= p {})", "(or (n 1) (n 2))".repeat(40)))
            .contains("alternatives")
    );
}

/// So many different variables, each after a space, and a condition for each.
fn spread(count: usize, condition: &str) -> [String; 2] {
    [" ?x", condition]
        .map(|text| (0..count).map(|number| text.replace("?x", &format!("?x{number}"))).collect())
}

#[test]
fn static_facts_that_explode_are_refused() {
    let [variables, conditions] = spread(40, " (n ?x)");
    let said = refusal(&format!(
        "{BASE}(<= (big{variables}){conditions})\n(<= (legal r (stop{variables})) (big{variables}))"
    ));
    assert!(said.contains("line 2: the rule that begins here gives too many facts"), "{said}");
}

#[test]
fn a_grounding_that_explodes_leaves_the_sheet_to_the_interpreter() {
    // Each bit is one thing at a time, but a grounding must allow for every combination.
    let [variables, conditions] = spread(40, " (true (bit ?x))");
    let sheet = format!(
        "(role r) (init (bit 0)) (legal r (set 0)) (legal r (set 1)) (goal r 70)
        (<= (next (bit ?b)) (does r (set ?b))) (<= (next (word{variables})){conditions})
        (<= terminal (true (word{})))",
        " 1".repeat(40)
    );
    let game = registry().game(&spec(&sheet, 1)).unwrap();
    assert_eq!(Gdl::read(game.options()).unwrap().network_size(), None);
    assert_eq!(after(&game, &["set 0", "set 1", "set 0"]).scores(), Some(vec![0.7]));
}

#[test]
fn a_game_that_never_ends_is_cut_off() {
    let counting = "(role r) (legal r (go 1)) (legal r (go 2)) (goal r 30) (<= terminal (true never)) (init (n zero))";
    for (next, grounds) in [
        ("(<= (next (n ?x)) (true (n ?x)))", true),
        ("(<= (next (n (s ?x))) (true (n ?x)))", false),
    ] {
        let game =
            registry().game(&spec(&format!("{counting} {next}"), 5).with("max_steps", 50)).unwrap();
        assert_eq!(Gdl::read(game.options()).unwrap().network_size().is_some(), grounds);
        let record = games(&game, &["portfolio(nodes: 60)"], 1).remove(0);
        assert_eq!((record.steps.len(), record.scores[0]), (50, 0.3));
        let verdict = game.reveal(&record.verify(&game).unwrap(), Seat(0)).verdict;
        assert_eq!(verdict, "The game is cut off after 50 steps. You score 30.");
    }
    let doubling = read(&format!("{counting} (<= (next (n (pair ?x ?x))) (true (n ?x)))")).unwrap();
    let broken = Broken::catch(|| doubling.start().playout(&mut Seed(0).rng())).unwrap_err();
    assert!(broken.cause.contains("over 1000 symbols"), "{broken}");
}

#[test]
fn the_check_finds_the_faults_that_show_only_in_play() {
    let check = |rules: &str, grounding| {
        let sheet = format!(
            "(role a) (init (at 0)) (succ 0 1) (succ 1 2) (val 150)\n\
            (<= (legal a (go ?y)) (true (at ?x)) (succ ?x ?y))\n\
            (<= (next (at ?y)) (does a (go ?y)))\n{rules}"
        );
        let spec = crate::spec(&sheet, grounding).with("max_steps", 1100);
        bluffkit_check::GameCheck::new(&crate::registry(), &spec, bluffkit_core::Seed(1)).err()
    };
    let end = "(<= terminal (true (at 2)))";
    for grounding in [5, 0] {
        assert!(check(&format!("{end} (goal a 5)"), grounding).is_none());
        for (rules, cause) in [
            (
                "(<= terminal (at 2)) (goal a 5)",
                "went: (go 1), (go 2)\n  line 4: nothing defines `at` with 1 argument",
            ),
            ("(<= terminal (true (at 3))) (goal a 5) (legal a stay)", "not hold within 1100 steps"),
            (&format!("{end} (<= (goal a 5) (true (at 1)))"), "`a` ends with no goal"),
            (&format!("{end} (goal a 5) (goal a 6)"), "several goals (5, 6)"),
            (&format!("{end} (<= (goal a ?v) (val ?v))"), "`150`, which is not from 0 to 100"),
        ] {
            let error = check(rules, grounding).unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn the_check_finds_an_ending_that_random_games_miss() {
    // Only one of 2²⁰ random games climbs to the top, where there is no goal.
    let stairs = String::from_iter((0..20).map(|stair| format!("(succ {stair} {})", stair + 1)));
    let sheet = format!(
        "(role r) (init (at 0)) (legal r up) (legal r off) {stairs}
        (<= (next (at ?y)) (does r up) (true (at ?x)) (succ ?x ?y)) (<= (next down) (does r off))
        (<= terminal (or (true down) (true (at 20)))) (<= (goal r 0) (true down))"
    );
    let refusal = bluffkit_check::GameCheck::new(&registry(), &spec(&sheet, 5), Seed(1)).err();
    assert!(refusal.unwrap().to_string().contains("`r` ends with no goal"));
}

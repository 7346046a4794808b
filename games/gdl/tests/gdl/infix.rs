//! Sheets in infix GDL.

use crate::*;

const BOXES: &str = include_str!("../sheets/infix-1.hrf");

const KIF: &str = "(role a) (role b) (n 1) (n 2) (n 3) (init (turn a)) (other a b) (other b a)
    (<= (legal ?p (take ?n)) (true (turn ?p)) (n ?n) (not (true (has a ?n))) (not (true (has b ?n))))
    (<= (legal ?p noop) (role ?p) (true (turn ?q)) (distinct ?p ?q))
    (<= (next (has ?p ?n)) (or (does ?p (take ?n)) (true (has ?p ?n))))
    (<= (next (turn ?q)) (true (turn ?p)) (other ?p ?q))
    (<= terminal (true (has ?p 3)))
    (<= (goal ?p 100) (true (has ?p 3)))
    (<= (goal ?p 0) (role ?p) (not (true (has ?p 3))))";

const STANFORD: &str = "%%% Not (role white)
    role(a) role(b) n(1) n(2) n(3) init(turn(a)) other(a,b) other(b,a)
    legal(P,take(N)) :- true(turn(P)) & n(N) &
        ~(true(has(a,N)) | true(has(b,N)))   % neither
    legal(Pp,noop) :- role(Pp) & true(turn(PP)) & distinct(Pp,PP)
    next(has(P,N)) :- or(does(P,take(N)), true(has(P,N)))
    next(turn(Q))
        :- true(turn(P)) & other(P,Q)
    terminal :- true(has(_,3)) & n(_)
    goal(P,100) :- true(has(P,3))  ; as in KIF
    goal(P,0) :- role(P) & ~goal(P,100)";

const PROLOG: &str = r"/* Take
    a number. */
    role(a). role(b). n(1). n(2). n(3). init(turn(a)). other(a, b). other(b, a).
    legal(P, take(N)) :- true(turn(P)), n(N), \+ true(has(a, N)), not(true(has(b, N))).
    legal(P, noop) :- role(P), true(turn(Q)), P \= Q.
    next(has(P, N)) :- does(P, take(N)) ; true(has(P, N)).
    next(turn(Q)) :- true(turn(P)), other(P, Q).
    terminal :- true(has(_P, N)), N = 3.
    goal(P, 100) <= true(has(P, 3)).
    goal(P, 0) :- role(P), not true(has(P, 3)).";

#[test]
fn an_infix_sheet_plays_and_shows_its_opening_comment() {
    for game in both(BOXES) {
        assert_eq!(after(&game, &["open red"]).scores(), Some(vec![0.0]));
        assert_eq!(after(&game, &["open blue"]).scores(), Some(vec![1.0]));
        assert!(format!("{:?}", game.info()).contains("Open one of two boxes."));
    }
}

#[test]
fn each_spelling_gives_the_game_that_kif_does() {
    for sheet in [STANFORD, PROLOG, &STANFORD.replace('\n', "\r\n")] {
        assert_alike([read(KIF).unwrap(), read(sheet).unwrap()], 20);
    }
}

#[test]
fn a_fault_is_told_in_the_sheets_own_terms() {
    let faults = [
        ("p(X) :-\n ~role(X)", "line 10: `X` is unsafe"),
        ("p(X) :-\n ~role(X)", "in the rule p(X) :- ~role(X)"),
        ("p :- role(finder\nq", "line 10: expected `,` or `)` after `finder`, but found `q`"),
        ("p :- role(finder))", "line 10: expected the next fact or rule after `)`, but found `)`"),
        ("p :- q &", "line 10: expected a name after `&`, but the sheet ends"),
        ("open(B) :: opened(B)", "line 10: `::` and `==>` are Epilog's operations"),
        ("p([a])", "line 10: `[` has no meaning"),
        (&format!("p :- {}q", "~(".repeat(50_000)), "nest over 64 deep"),
    ];
    for (rule, cause) in faults {
        let said = read(&format!("{}\n{rule}", BOXES.trim_end())).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

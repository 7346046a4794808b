//! Policies and checkpoints.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bluffkit_core::playing::Host;
use bluffkit_solve::{
    Ending, Method, PolicyTable, Resources, SolveError, Strategy, restricted_responses, solve,
};

use crate::{classic, compiled, settings};

/// Stops the work when it has been asked so many times.
struct Impatient(AtomicU64);

impl Host for Impatient {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn is_stopping(&self) -> bool {
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            .is_err()
    }
}

#[test]
fn an_interrupted_run_keeps_its_best_and_goes_on_to_the_same_end() {
    let game = classic("leduc");
    for method in [Method::Auto, Method::Predictive, Method::MonteCarlo] {
        let (goal, host) = (settings(method, None, Some(3000)), Impatient(60.into()));
        let stopped = solve(&game, &goal, None, &Resources::new(&host, 1)).unwrap();
        assert!(stopped.ending == Ending::Interrupted && (1..3000).contains(&stopped.iterations()));
        assert!(stopped.measured.as_ref().unwrap().worth.exploitability() < 1.5);

        let run = |checkpoint| solve(&game, &goal, checkpoint, &Resources::default()).unwrap();
        let checkpoint = stopped.checkpoint();
        assert!(run(Some(&checkpoint)).table() == run(None).table(), "{method:?}");
        let elsewhere = solve(&classic("kuhn"), &goal, Some(&checkpoint), &Resources::default());
        assert!(matches!(elsewhere, Err(SolveError::Checkpoint(_))));
    }
}

#[test]
fn a_policy_opens_only_whole_and_only_for_its_own_rules() {
    let game = classic("goofspiel(cards: 3)");
    let table = solve(&game, &Default::default(), None, &Resources::default()).unwrap().table();
    let file = table.to_file();
    assert_eq!(PolicyTable::open(&file, &game), Ok(table));
    let refusal = |file: &[u8], spec| PolicyTable::open(file, &classic(spec)).unwrap_err();
    assert!(refusal(&file, "kuhn").contains("a policy for Goofspiel"));
    for spec in [
        "goofspiel(cards: 4)",
        "goofspiel(cards: 3, bids: shown)",
        "goofspiel(cards: 3, prizes: ascending)",
    ] {
        assert!(refusal(&file, spec).contains("other options or rules"));
    }
    assert!(refusal(&file[..file.len() - 1], "goofspiel(cards: 3)").contains("damaged"));
}

#[test]
fn an_interrupted_safe_response_has_something_for_both_seats() {
    let (tree, host) = (compiled(&classic("leduc")), Impatient(500.into()));
    let (model, goal) = (Strategy::uniform(&tree), settings(Method::Auto, Some(1e-12), None));
    let kept =
        restricted_responses(&tree, &model, &[0.0, 0.5], &goal, &Resources::new(&host, 1)).unwrap();
    assert!(
        kept.len() == 1
            && kept[0].ending == Ending::Interrupted
            && kept[0].trade.exploitability < 0.02
    );
}

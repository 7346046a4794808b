//! Games that cannot be solved.

use bluffkit_solve::{Ending, Method, QuickSolutions, Resources, SolveError, Tree, solve};

use crate::games::{Ring, Sleepwalker};
use crate::{classic, settings, toy};

fn refusal(actions: fn(&[u64]) -> Option<u64>) -> String {
    let game = Sleepwalker { actions }.game();
    assert!(QuickSolutions::default().of(&game).is_none());
    Tree::compile(&game, &Resources::default()).err().unwrap().to_string()
}

#[test]
fn broken_promises_are_named_with_the_steps_that_show_them() {
    let forgets = refusal(|steps| (steps.len() < 2).then_some(2));
    assert!(
        forgets.contains("Walker")
            && forgets.contains("forgets")
            && forgets.ends_with("Walker right"),
        "{forgets}"
    );
    let differs = refusal(|steps| (steps.len() < 2).then(|| 2 - steps.iter().sum::<u64>()));
    assert!(differs.contains("where it has different actions"), "{differs}");
    assert!(refusal(|steps| Some(steps.is_empty().into())).contains("no action is possible"));
    assert!(refusal(|_| Some(1)).contains("more than 1000 steps"));
}

#[test]
fn a_large_game_is_refused_with_about_its_size() {
    match Tree::compile(&classic("rps(rounds: 10)"), &Resources::default()) {
        Err(error @ SolveError::TooLarge { size, .. }) => {
            assert_eq!(size.histories.round(), ((3u64.pow(21) - 1) / 2) as f64);
            assert!(error.to_string().contains("about 5 billion histories"), "{error}");
        }
        _ => panic!("it was not refused"),
    }
    assert!(matches!(
        Tree::for_measuring(&toy("whist"), &Resources::default()),
        Err(SolveError::TooLarge { .. })
    ));
    assert!(QuickSolutions::default().of(&toy("whist")).is_none());
}

#[test]
fn sampling_works_where_the_tree_does_not_fit_and_stops_when_its_memory_is_full() {
    let game = Ring { cells: 9, merges: false, is_open: false }.game();
    let mut resources = Resources::default();
    resources.memory = 8 << 20;
    assert!(solve(&game, &Default::default(), None, &resources).is_err());
    let sampled =
        solve(&game, &settings(Method::MonteCarlo, None, Some(20_000)), None, &resources).unwrap();
    assert!(sampled.measured.is_none() && sampled.info_sets() > 1000);
    assert_eq!(sampled.ending, Ending::Memory);
}

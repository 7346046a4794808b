//! The agent, in checkers and in games that do not suit it.

use bluffkit_core::game::World;
use bluffkit_core::playing::Progress;
use bluffkit_core::{Agent, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    let parts =
        [bluffkit_checkers::register, bluffkit_toys::register, bluffkit_alphabeta::register];
    Registry::with(&parts).unwrap()
}

fn black(fen: &str, agent: &str) -> (Ruleset, Box<dyn Agent>) {
    let game = registry().game(&format!("checkers(position: {fen:?})").parse().unwrap()).unwrap();
    let plan = registry().agent(&game, &agent.parse().unwrap()).unwrap();
    (game, plan.agent(Seat(0), Seed(1)).unwrap())
}

const START: &str = "B:W21-32:B1-12";

/// Black's value of a world that a move has led to, with no cut-offs.
fn minimax(world: &dyn World, depth: u32) -> f32 {
    let Some(by) = world.turn().mover() else { return world.payoff(Seat(0)) };
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    let depth = depth - u32::from(actions.len() > 1);
    if depth == 0 {
        return world.evaluate(0, Seat(0));
    }
    let values = actions.iter().map(|&action| {
        let mut next = world.fork();
        next.advance(by, action);
        minimax(&*next, depth)
    });
    values.reduce(if by == Seat(0).into() { f32::max } else { f32::min }).unwrap()
}

#[test]
fn it_finds_the_value_that_plain_minimax_does() {
    for fen in [START, "B:W17,19,21,23,26,27,30:B1,3,6,7,10,12,14", "B:WK10,28:BK23,K22,5"] {
        for depth in [1, 4, 5] {
            let (game, mut agent) = black(fen, &format!("alphabeta(depth: {depth})"));
            assert_eq!(agent.think(u64::MAX), Progress::Done);
            let best = agent.candidates()[0];
            assert_eq!(agent.best(), Ok(best.action));
            for candidate in agent.candidates() {
                let mut world = game.start();
                world.advance(Seat(0).into(), candidate.action);
                let truth = f64::from(minimax(&*world, depth));
                let is_exact = depth <= 4 || candidate == best;
                assert!(truth < best.value + 1e-5, "{fen} at {depth}");
                assert!(!is_exact || (truth - candidate.value).abs() < 1e-5, "{fen} at {depth}");
            }
        }
    }
}

#[test]
fn how_the_nodes_are_split_changes_nothing() {
    let after = |batch: u64| {
        let (_, mut agent) = black(START, "default");
        for _ in 0..6000 / batch {
            agent.best().unwrap();
            agent.think(batch);
        }
        (agent.best(), agent.candidates())
    };
    assert!(after(6000).1.len() == 7 && after(1) == after(6000) && after(75) == after(6000));
}

#[test]
fn it_stops_at_a_forced_move_and_at_a_sure_win() {
    assert_eq!(black("B:W18,32:B1,14", "alphabeta").1.think(0), Progress::Done);
    let (_, mut agent) = black("B:WK29:BK18,K1", "alphabeta");
    assert_eq!(agent.think(10_000), Progress::Done);
    assert_eq!(agent.candidates()[0].value, 1.0);
}

#[test]
fn a_game_that_does_not_suit_it_is_refused_with_the_cause() {
    let causes = [
        ("pig", "two seats"),
        ("kuhn", "no chance"),
        ("pennies", "act in turn"),
        ("pennies(first: 1)", "has no evaluation"),
    ];
    for (game, cause) in causes {
        let game = registry().game(&game.parse().unwrap()).unwrap();
        let error = registry().agent(&game, &"alphabeta".parse().unwrap()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

//! The choosers, on games whose best actions are known.

use bluffkit_core::game::World;
use bluffkit_core::playing::Progress;
use bluffkit_core::{Agent, Mover, Registry, Ruleset, Seat, Seed, Turn};

fn registry() -> Registry {
    let parts =
        [bluffkit_backgammon::register, bluffkit_toys::register, bluffkit_choosers::register];
    Registry::with(&parts).unwrap()
}

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

fn agent(game: &Ruleset, spec: &str, seat: u8) -> Box<dyn Agent> {
    let plan = registry().agent(game, &spec.parse().unwrap()).unwrap();
    plan.agent(Seat(seat), Seed(seat.into())).unwrap()
}

/// Expectimax by plain recursion, for the first seat.
fn value(world: &dyn World, plies: u32) -> f64 {
    let (Some(by), mut actions) = (world.turn().mover(), Vec::new()) else {
        return world.payoff(Seat(0)).into();
    };
    if plies == 0 {
        return world.evaluate(0, Seat(0)).into();
    }
    world.actions(by, &mut actions);
    let values = actions.iter().map(|&action| {
        let mut next = world.fork();
        next.advance(by, action);
        value(&*next, plies - u32::from(by != Mover::Chance))
    });
    match by.seat() {
        Some(Seat(0)) => values.fold(0.0, f64::max),
        Some(_) => values.fold(1.0, f64::min),
        None => values
            .zip(&actions)
            .map(|(v, &action)| v * f64::from(world.weight(action)) / 36.0)
            .sum(),
    }
}

#[test]
fn expectimax_agrees_with_plain_recursion_however_its_nodes_are_split() {
    let game = game("backgammon(position: \"AAYAAAUAAAAAAA\", dice: (2, 1))");
    for depth in 1..=3 {
        let search = |batch| {
            let mut agent = agent(&game, &format!("expectimax(depth: {depth})"), 0);
            while agent.think(batch) == Progress::More {}
            agent.candidates()
        };
        let all = search(u64::MAX);
        assert!(all.len() > 1 && all == search(7));
        assert!((all[0].value - value(&*game.start(), depth)).abs() < 1e-6, "{depth}");
    }
}

#[test]
fn it_weighs_chance_in_a_game_with_no_evaluation() {
    let pig = game("pig");
    let mut agent = agent(&pig, "expectimax(depth: 5)", 0);
    agent.think(10_000);
    // Three rolls in four gain a point, and the best plan rolls three or four times.
    assert!((agent.candidates()[0].value - 0.75f64.powi(4)).abs() < 1e-6);
    let error = registry().agent(&game("pennies"), &"greedy".parse().unwrap()).err().unwrap();
    assert!(error.to_string().contains("act in turn"), "{error}");
}

#[test]
fn each_level_beats_the_one_below() {
    let (game, mut rng) = (game("backgammon"), Seed(1).rng());
    for names in [["greedy", "first"], ["expert", "greedy"]] {
        let mut wins = 0;
        for _ in 0..200 {
            let (mut world, mut agents) =
                (game.start(), [0, 1].map(|at| agent(&game, names[at], at as u8)));
            while world.turn() != Turn::Over {
                let by = world.turn().mover().unwrap();
                let action = match by.seat().map(|seat| &mut agents[seat.index()]) {
                    Some(agent) => (agent.think(1), agent.best().unwrap()).1,
                    None => world.random_action(by, &mut rng),
                };
                world.apply(by, action, &mut |to, told| agents[to.index()].observe(told).unwrap());
            }
            wins += u32::from(world.payoff(Seat(0)) > 0.5);
        }
        assert!(wins > 120, "{names:?}: {wins} of 200");
    }
}

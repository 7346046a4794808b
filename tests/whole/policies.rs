//! An agent's policy is how it plays.

use std::collections::BTreeMap;

use bluffkit_core::playing::NoClock;
use bluffkit_core::{Seat, Seed};
use bluffkit_tests::{REGISTRY, game};

#[test]
fn agents_play_each_action_as_often_as_their_policies_say() {
    const SEEDS: u64 = 600;
    let game = game("checkers");
    for agent in [
        "random",
        "first",
        "level(n: 1, nodes: 40)",
        "level(n: 2, agent: first, nodes: 1)",
        "ismcts(nodes: 3)",
    ] {
        let plan = REGISTRY.agent(&game, &agent.parse().unwrap()).unwrap();
        let mut surplus = BTreeMap::<_, f64>::new();
        for seed in (0..SEEDS).map(Seed) {
            let bot = || plan.seat(Seat(0), seed).unwrap();
            let (policy, played) =
                (bot().policy(&NoClock).unwrap(), bot().decide(&NoClock).unwrap());
            assert!(policy.probability(played) > 0.0, "{agent}");
            assert!(agent != "random" || policy.iter().count() == 7);
            *surplus.entry(played).or_default() += 1.0;
            policy
                .iter()
                .for_each(|(action, chance)| *surplus.entry(action).or_default() -= chance);
        }
        assert!(
            surplus.values().all(|extra| extra.abs() < 0.07 * SEEDS as f64),
            "{agent}: {surplus:?}"
        );
    }
}

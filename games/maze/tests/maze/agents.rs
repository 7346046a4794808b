//! The pilot and the simulated players.

use bluffkit_core::Ruleset;

use crate::{YOU, game, played};

/// The mean of each measure, and then of the payoff.
fn means(game: &Ruleset, agent: &str, games: u64) -> [f32; 6] {
    let mut means = [0.0; 6];
    for seed in 0..games {
        let world = played(game, agent, seed, |_| {}).world;
        let values = (0..5).map(|which| world.measure(which, YOU)).chain([world.payoff(YOU)]);
        means.iter_mut().zip(values).for_each(|(mean, value)| *mean += value / games as f32);
    }
    println!("{} {agent}: {means:.2?}", game.spec());
    means
}

#[test]
fn the_simulated_styles_are_competent_and_differ() {
    for options in ["", "layout: cellar"] {
        let all = ["timid", "greedy", "hunter"].map(|style| means(&game(options), style, 100));
        let [timid, greedy, hunter] = all;
        assert!(all.iter().all(|measures| measures[5] > 0.25), "{all:?}");
        assert!(timid[0] > 1.15 * greedy[0], "the timid one lasts longer");
        assert!(greedy[1] > 1.1 * hunter[1], "the hunter keeps closer");
        assert!(timid[3] > 1.2 * greedy[3], "the timid one turns more");
        assert!(greedy[2] > 1.15 * timid[2], "the greedy one scores faster");
        assert!(hunter[4] > 3.0 * timid[4].max(greedy[4]), "the hunter eats more chasers");
    }
}

#[test]
fn the_pilot_beats_the_hunter_with_either_sight() {
    let compare = |options| {
        let game = game(options);
        assert!(means(&game, "default", 6)[5] > means(&game, "hunter", 50)[5]);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| compare("sight: corridors"));
        compare("");
    });
}

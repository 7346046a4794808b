//! Levels in games that know nothing of them.

use bluffkit_core::{Registry, Seed};
use bluffkit_lab::arena::Tournament;

#[test]
fn a_higher_level_scores_more_in_a_game_of_chance_for_one() {
    let parts = [bluffkit_toys::register, bluffkit_ismcts::register, bluffkit_levels::register];
    let registry = Registry::with(&parts).unwrap();
    let game = registry.game(&"pig".parse().unwrap()).unwrap();
    let score = |level: u8| {
        let plan =
            registry.agent(&game, &format!("level(n: {level}, nodes: 300)").parse().unwrap());
        let tournament = Tournament::new(&game, vec![("it".into(), plan.unwrap())], 600, Seed(1));
        tournament.run(Vec::new(), &|_| Ok(())).unwrap().standings[0].tally.score
    };
    let (low, high) = (score(1), score(5));
    assert!(high > 1.15 * low, "{low} {high}");
}

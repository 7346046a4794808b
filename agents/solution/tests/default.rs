//! When a solution is a game's `default`, and where it is kept.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use bluffkit_core::parts::Cache;
use bluffkit_core::playing::NoClock;
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed};
use bluffkit_solve::{Resources, Tree, exploit};

fn registry() -> Registry {
    let parts = [
        bluffkit_classics::register,
        bluffkit_solution::register,
        bluffkit_ismcts::register,
        bluffkit_levels::register,
    ];
    Registry::with(&parts).unwrap()
}

#[test]
fn default_is_the_solution_of_a_small_game_unless_search_is_asked_for() {
    let registry = registry();
    for (game, agent, meant) in [
        ("leduc", "default", "solution"),
        ("leduc", "default(nodes: 100, threads: 2, profiler: none)", "solution"),
        ("leduc", "default(exploration: 1.0)", "ismcts"),
        ("goofspiel(cards: 13)", "default", "ismcts"),
    ] {
        let game = registry.game(&game.parse().unwrap()).unwrap();
        assert_eq!(registry.agent(&game, &agent.parse().unwrap()).unwrap().spec().name(), meant);
    }
}

#[test]
fn each_level_gives_less_away_and_the_last_almost_nothing() {
    let (registry, resources) = (registry(), Resources::default());
    let game = registry.game(&"leduc".parse().unwrap()).unwrap();
    let tree = Tree::compile(&game, &resources).unwrap();
    let losses = [1, 2, 3, 4, 5].map(|level| {
        let agent = registry
            .agent(&game, &format!("level(n: {level}, nodes: 10)").parse().unwrap())
            .unwrap();
        exploit(&tree, &agent, None, Seed(0), &resources).unwrap().exploitability
    });
    assert!(
        losses.is_sorted_by(|weaker, stronger| *weaker > 1.2 * stronger) && losses[4] < 1e-3,
        "{losses:?}"
    );
}

#[test]
fn a_hint_gives_the_mix() {
    let registry = registry();
    let game = registry.game(&"rps(rounds: 1)".parse().unwrap()).unwrap();
    let mut bot =
        registry.agent(&game, &"default".parse().unwrap()).unwrap().seat(Seat(0), Seed(0)).unwrap();
    Referee::new(&game, Seed(0))
        .news(Seat(0))
        .iter()
        .for_each(|percept| bot.observe(percept).unwrap());
    let action = bot.decide(&NoClock).unwrap();
    assert_eq!(bot.explain(action).unwrap().matches("33%").count(), 3);
}

/// One place for every game, as if each had taken the place of the last.
#[derive(Default)]
struct OneSlot {
    bytes: Mutex<Option<Vec<u8>>>,
    puts: AtomicUsize,
}

impl Cache for OneSlot {
    fn get(&self, _: &Ruleset, _: &str) -> Option<Vec<u8>> {
        self.bytes.lock().unwrap().clone()
    }

    fn put(&self, _: &Ruleset, _: &str, bytes: &[u8]) {
        self.puts.fetch_add(1, Ordering::Relaxed);
        *self.bytes.lock().unwrap() = Some(bytes.into());
    }
}

#[test]
fn a_kept_solution_is_used_again_only_for_the_same_rules() {
    let cache = Arc::new(OneSlot::default());
    let solved_so_far =
        ["one-die(faces: 3)", "one-die(faces: 3)", "one-die(faces: 4)"].map(|spec| {
            let mut registry = registry();
            registry.use_cache(cache.clone());
            registry
                .agent(&registry.game(&spec.parse().unwrap()).unwrap(), &"default".parse().unwrap())
                .unwrap();
            cache.puts.load(Ordering::Relaxed)
        });
    assert_eq!(solved_so_far, [1, 1, 2]);
}

//! The general learner and its agent, on small games.

mod defaults;
mod playing;
mod training;

use std::sync::{Arc, LazyLock};

use bluffkit_core::parts::Training;
use bluffkit_core::playing::{AgentPlan, NoClock, Seating};
use bluffkit_core::{Match, Registry, Ruleset, Seed, Spec};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::with(&[
        bluffkit_toys::register,
        bluffkit_classics::parts::leduc,
        bluffkit_classics::parts::goofspiel,
        bluffkit_gdl::parts::game,
        bluffkit_ismcts::register,
        bluffkit_random::register,
        bluffkit_learned::register,
        bluffkit_learned::trainer,
    ])
    .unwrap()
});

fn game(spec: &str) -> Ruleset {
    REGISTRY.game(&spec.parse().unwrap()).unwrap()
}

fn train_with(game: &Ruleset, steps: u64, training: Training) -> Vec<u8> {
    REGISTRY.train(game, &Spec::named("learned").with("steps", steps), training).unwrap()
}

fn train(game: &Ruleset, steps: u64) -> Vec<u8> {
    train_with(game, steps, Training::new(Seed(1), Arc::new(NoClock)))
}

fn trained(spec: &str, steps: u64) -> Ruleset {
    let game = game(spec);
    game.with_trained_weights(&train(&game, steps))
}

fn agent(game: &Ruleset, spec: &str) -> AgentPlan {
    REGISTRY.agent(game, &spec.parse().unwrap()).unwrap()
}

/// The first agent's mean payoff as it takes each team in turn, and how many of its moves were blind.
fn score(game: &Ruleset, agents: [&str; 2], deals: u64) -> (f64, u64) {
    let (plans, sides) =
        (agents.map(|spec| agent(game, spec)), game.structure().sides(game.seats()));
    let (mut sum, mut blind) = (0.0, 0);
    for (deal, side) in (0..deals).flat_map(|deal| sides.iter().map(move |side| (deal, side))) {
        let seating = |seat| Seating::from(&plans[usize::from(!side.contains(seat))]);
        let mut played =
            Match::new(game, Seed(deal), game.info().all_seats().map(seating)).unwrap();
        played.run(&NoClock).unwrap();
        let seat = side.first().unwrap();
        sum += f64::from(played.referee().scores().unwrap()[seat.index()]);
        blind += played.agent(seat).unwrap().effort().blind;
    }
    (sum / (deals * sides.len() as u64) as f64, blind)
}

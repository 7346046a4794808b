//! What self-play learns, and that it repeats.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bluffkit_core::Seed;
use bluffkit_core::parts::{Monitor, Training};
use bluffkit_core::playing::{Host, Job, NoClock};
use bluffkit_learn::general::{self, Model, SharedTraining};
use bluffkit_solve::{Resources, Tree, exploit};

use crate::{REGISTRY, agent, game, score, train, train_with, trained};

#[test]
fn it_learns_to_bluff_with_chance_and_with_moves_that_are_made_at_once() {
    // Uniform play loses 0.115 of the range in the first, and 0.67 games in the second.
    for (spec, most) in [("kuhn", 0.035), ("goofspiel(cards: 3)", 0.2)] {
        let (game, resources) = (trained(spec, 400_000), Resources::default());
        let tree = Tree::compile(&game, &resources).unwrap();
        let found =
            exploit(&tree, &agent(&game, "learned(nodes: 0)"), None, Seed(0), &resources).unwrap();
        assert!(
            found.interval.is_none() && found.exploitability < most,
            "{spec}: {}",
            found.exploitability
        );
    }
}

#[test]
fn its_damping_outlasts_a_plan_that_ties_every_game_with_itself() {
    let game = game("goofspiel(cards: 4)");
    let model = Model::open(&train(&game, 400_000), &game).unwrap();
    assert!(model.scales.spread > 0.3, "{}", model.scales.spread);
}

#[test]
fn it_learns_alone_and_among_three_and_in_teams() {
    for (spec, steps) in [("pig", 50_000), ("kuhn(seats: 3)", 50_000), ("deck-whist", 400_000)] {
        let game = trained(spec, steps);
        let [(ours, _), (chance, _)] =
            ["learned(nodes: 0)", "random"].map(|agent| score(&game, [agent, "random"], 1000));
        assert!(ours > chance + 0.025, "{spec}: {ours} for {chance}");
    }
}

#[test]
fn it_soon_nears_a_rule_of_thumb_at_cards_that_it_knows_only_as_numbers() {
    // Random play scores 0.17.
    let (score, _) = score(&trained("whist", 400_000), ["learned(nodes: 0)", "thumb"], 500);
    assert!(score > 0.4, "{score}");
}

#[test]
fn workers_that_pool_their_legs_learn_more_than_one_does_in_its_share() {
    let (game, mut recipe) = (game("whist"), general::recipe());
    let training = |seed| Training::new(Seed(seed), Arc::new(NoClock));
    let start = general::first_model(&game, 64, &training(0)).unwrap();
    let [alone, together] = [1, 4].map(|workers| {
        recipe.decisions = 60_000 * u64::from(workers);
        let shared = SharedTraining::new(&game, start.clone(), &recipe, workers);
        let (mut checkpoint, mut model) = (None, start.clone());
        for leg in 1..=10 {
            let run = |worker| {
                let mut training = training(100 * leg + u64::from(worker));
                training.resumed.clone_from(&checkpoint);
                shared.run_leg(&training, leg as f32 / 10.0).unwrap()
            };
            let merged = shared.merge(&Vec::from_iter((0..workers).map(run))).unwrap();
            (checkpoint, model) = (Some(merged.0.into()), merged.1);
        }
        assert!((1.0..1.02).contains(&(model.decisions as f64 / recipe.decisions as f64)));
        let game = game.with_trained_weights(&model.save(&game));
        score(&game, ["learned(nodes: 0)", "random"], 1500).0
    });
    assert!(together > alone, "{together} for {alone}");
}

#[test]
fn a_short_training_does_not_undo_the_long_one_that_it_goes_on_from() {
    let (game, resources) = (game("kuhn"), Resources::default());
    let exploitability = |weights: &[u8]| {
        let game = game.with_trained_weights(weights);
        let (tree, network) =
            (Tree::compile(&game, &resources).unwrap(), agent(&game, "learned(nodes: 0)"));
        exploit(&tree, &network, None, Seed(0), &resources).unwrap().exploitability
    };
    let (long, mut training) = (train(&game, 400_000), Training::new(Seed(2), Arc::new(NoClock)));
    training.start = Some(long.clone().into());
    let [before, after] =
        [long, train_with(&game, 5000, training.clone())].map(|file| exploitability(&file));
    assert!(after < before + 0.005, "{after} after {before}");
    let wider = REGISTRY.train(&game, &"learned(steps: 1, width: 256)".parse().unwrap(), training);
    assert!(wider.unwrap_err().to_string().contains("the width 128, which cannot become 256"));
}

#[test]
fn against_an_opponent_it_learns_more_than_an_equilibrium_takes() {
    let plain = game("kuhn");
    let mut training = Training::new(Seed(1), Arc::new(NoClock));
    training.opponent = Some(agent(&plain, "random"));
    let response = plain.with_trained_weights(&train_with(&plain, 60_000, training));
    // A best response wins 0.46 chips, and an equilibrium at most 0.17.
    let chips = 4.0 * score(&response, ["learned(nodes: 0)", "random"], 5000).0 - 2.0;
    assert!(chips > 0.3, "{chips}");
}

struct Backwards;

impl Host for Backwards {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        jobs.into_iter().rev().for_each(|job| job());
    }
}

#[derive(Default)]
struct Keeper(Mutex<Vec<Vec<u8>>>);

impl Monitor for Keeper {
    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        let mut kept = self.0.lock().unwrap();
        if kept.len() < 5 {
            kept.push(state());
        }
    }
}

#[test]
fn a_seed_gives_the_same_weights_in_any_order_of_threads_and_after_a_checkpoint() {
    let (game, keeper) = (game("leduc"), Arc::new(Keeper::default()));
    let mut training = Training::new(Seed(1), Arc::new(Backwards));
    training.monitor = keeper.clone();
    let weights = train_with(&game, 20_000, training.clone());
    assert!(weights == train(&game, 20_000));
    training.resumed = keeper.0.lock().unwrap().pop().map(Into::into);
    assert!(weights == train_with(&game, 20_000, training));
    assert!(weights != train_with(&game, 20_000, Training::new(Seed(2), Arc::new(NoClock))));
}

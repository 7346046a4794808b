use std::sync::{Arc, Mutex};

use bluffkit_core::parts::Monitor;
use bluffkit_core::playing::Host;
use bluffkit_core::{Seat, Seed};

use super::*;
use crate::network::{Encoding, ONE, Scores, softmax};

/// One decision: naming the seat's secret bit earns 0.5, and action 2 loses.
struct Confess;

fn holding(secret: usize) -> Encoding {
    let mut encoding = Encoding::default();
    encoding.input(secret as u16, ONE);
    (0..3).for_each(|key| encoding.action(&[(key, ONE)]));
    encoding
}

impl League for Confess {
    fn shape(&self) -> Shape {
        Shape { version: 1, inputs: 2, keys: 3 }
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        let secret = rng.below(2);
        let taken = trainee.choose(Seat(0), &holding(secret), Some(&holding(1 - secret)), rng);
        vec![if taken == 2 { -1.0 } else { 0.5 * f32::from(taken == secret) }]
    }
}

struct Backwards;

impl Host for Backwards {
    fn now(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        jobs.into_iter().rev().for_each(|job| job());
    }
}

/// A coin is tossed twice, and the ending is the number of heads.
struct Tosses;

impl League for Tosses {
    fn shape(&self) -> Shape {
        Shape { version: 1, inputs: 3, keys: 3 }
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        let first = rng.below(2);
        trainee.foresee(&holding(2));
        trainee.foresee(&holding(first));
        trainee.conclude(first + rng.below(2));
        Vec::new()
    }
}

struct Keeper(Mutex<Vec<Vec<u8>>>);

impl Monitor for Keeper {
    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        self.0.lock().unwrap().push(state());
    }
}

#[test]
fn it_foresees_endings_and_resumes_to_the_same_weights() {
    let recipe = Recipe { decisions: 150_000, lambda: 0.0, ..Recipe::default() };
    let mut training = Training::new(Seed(1), Arc::new(Backwards));
    let keeper = Arc::new(Keeper(Mutex::default()));
    training.monitor = keeper.clone();
    let (network, mut scores) = (train(&Tosses, &recipe, &training).unwrap(), Scores::default());
    network.judge(&holding(2), &mut scores);
    softmax(scores.logits());
    for (chance, truth) in scores.logits().iter().zip([0.25, 0.5, 0.25]) {
        assert!((chance - truth).abs() < 0.04, "{chance} for {truth}");
    }
    training.resumed = Some(keeper.0.lock().unwrap()[50].clone().into());
    assert!(train(&Tosses, &recipe, &training).unwrap().save() == network.save());
}

#[test]
fn it_learns_what_pays_and_reticence_keeps_a_secret() {
    let learn = |reticence| {
        let recipe = Recipe {
            decisions: 400_000,
            rate: [0.004, 0.0005],
            reticence: [reticence; 2],
            ..Recipe::default()
        };
        let training = Training::new(Seed(1), Arc::new(Backwards));
        let mut scores = Scores::default();
        let value = train(&Confess, &recipe, &training).unwrap().judge(&holding(1), &mut scores);
        softmax(scores.logits());
        (value, scores.logits().to_vec())
    };
    let (value, frank) = learn(0.0);
    assert!(frank[1] > 0.95 && (value - 0.5).abs() < 0.1, "{value} {frank:?}");
    let (_, guarded) = learn(1.0);
    assert!((0.3..0.8).contains(&guarded[1]) && guarded[2] < 0.05, "{guarded:?}");
}

/// No action pays, and a rule of thumb always takes the last.
struct Advised;

impl League for Advised {
    fn shape(&self) -> Shape {
        Confess.shape()
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        trainee.choose(Seat(0), &holding(0), None, rng);
        trainee.advise([0.0, 0.0, 1.0].into_iter());
        vec![if rng.chance(0.5) { 1.0 } else { -1.0 }]
    }
}

#[test]
fn a_rule_of_thumb_leads_the_policy_where_rewards_say_nothing() {
    let last_share = |rule| {
        let mut recipe = Recipe { decisions: 50_000, ..crate::general::recipe() };
        recipe.damping.iter_mut().for_each(|damping| damping.rule = [rule; 2]);
        let (training, mut scores) =
            (Training::new(Seed(1), Arc::new(Backwards)), Scores::default());
        train(&Advised, &recipe, &training).unwrap().judge(&holding(0), &mut scores);
        softmax(scores.logits());
        scores.logits()[2]
    };
    assert!(last_share(1.0) > 0.8 && last_share(1e-6) < 0.55);
}

//! The solver, against values that are known from elsewhere.

mod equilibria;
mod exploiting;
mod faults;
mod files;
mod games;

use std::time::{Duration, Instant};

use bluffkit_core::playing::{Host, Job};
use bluffkit_core::{Registry, Ruleset};
use bluffkit_solve::{Measured, Method, Resources, Settings, Tree, solve};

fn classic(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_classics::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

fn toy(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_toys::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

fn compiled(game: &Ruleset) -> Tree {
    Tree::compile(game, &Resources::default()).unwrap()
}

fn settings(method: Method, target: Option<f64>, iterations: Option<u64>) -> Settings {
    let mut settings = Settings::default();
    (settings.method, settings.target, settings.iterations) = (method, target, iterations);
    settings
}

fn solved(game: &Ruleset, settings: &Settings) -> Measured {
    solve(game, settings, None, &Resources::default()).unwrap().measured.unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// A real clock and real threads.
struct Machine(Instant);

impl Host for Machine {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        std::thread::scope(|scope| jobs.into_iter().for_each(|job| drop(scope.spawn(job))));
    }
}

//! Extensive-form files, through the framework's public interface.

mod faults;
mod playing;
mod reading;
mod writing;

use std::collections::HashSet;

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Mover, PartError, Registry, Ruleset, Spec};

const BLUFF: &str = include_str!("../../../../examples/efg/bluff.efg");
const WARRANTY: &str = include_str!("../../../../examples/efg/warranty.efg");

fn registry() -> Registry {
    let parts = [bluffkit_efg::register, bluffkit_classics::register, bluffkit_ismcts::register];
    Registry::with(&parts).unwrap()
}

fn spec(file: &str) -> Spec {
    Spec::named("efg").with("text", format!("{file:?}"))
}

fn load(file: &str) -> Result<Ruleset, PartError> {
    registry().game(&spec(file))
}

/// A file for two players, whose nodes begin on line 2.
fn for_two(nodes: &str) -> String {
    format!("EFG 2 R \"Test\" {{ \"Ann\" \"Bob\" }}\n{nodes}")
}

/// The names and weights of the next mover's actions.
fn actions(game: &Ruleset, world: &dyn World) -> Vec<(String, u32)> {
    let (by, mut actions) = (world.turn().mover().unwrap(), Vec::new());
    world.actions(by, &mut actions);
    actions.into_iter().map(|action| (game.name(by, action), world.weight(action))).collect()
}

/// What a walk through a whole game finds.
#[derive(Debug, Default)]
struct Census {
    nodes: usize,
    sets: HashSet<InfoKey>,
    /// What each seat can expect, in the game's stakes, if all play uniformly.
    values: Vec<f64>,
}

impl Census {
    fn of(game: &Ruleset) -> Census {
        let mut census = Census { values: vec![0.0; game.seats()], ..Census::default() };
        let keys = Vec::from_iter(game.info().all_seats().map(InfoKey::start));
        census.walk(game, &*game.start(), &keys, 1.0);
        census
    }

    fn walk(&mut self, game: &Ruleset, world: &dyn World, keys: &[InfoKey], probability: f64) {
        self.nodes += 1;
        let Some(by) = world.turn().mover() else {
            let stakes = game.structure().stakes.as_ref().unwrap();
            for (seat, value) in game.info().all_seats().zip(&mut self.values) {
                *value += probability * stakes.of(world.payoff(seat).into());
            }
            return;
        };
        self.sets.extend(by.seat().map(|seat| keys[seat.index()]));
        let mut actions = Vec::new();
        world.actions(by, &mut actions);
        let weight = |action| if by == Mover::Chance { world.weight(action).into() } else { 1.0 };
        let total: f64 = actions.iter().map(|&action| weight(action)).sum();
        for action in actions {
            let (mut next, mut keys) = (world.fork(), keys.to_vec());
            next.apply(by, action, &mut |seat, told| {
                keys[seat.index()] = keys[seat.index()].after(told);
            });
            self.walk(game, &*next, &keys, probability * weight(action) / total);
        }
    }

    #[track_caller]
    fn assert_is(&self, nodes: usize, sets: usize, values: &[f64]) {
        assert_eq!((self.nodes, self.sets.len(), self.values.len()), (nodes, sets, values.len()));
        let is_near = self.values.iter().zip(values).all(|(a, b)| (a - b).abs() < 1e-6);
        assert!(is_near, "{:?} should be {values:?}", self.values);
    }
}

//! Liar's Dice, through the framework's public interface.

mod agents;
mod interface;
mod released;
mod rules;

use bluffkit_core::game::{History, Perspective, World};
use bluffkit_core::scene::Scene;
use bluffkit_core::{Mover, Registry, Ruleset, Seat, Turn};

const NORTH: Seat = Seat(0);
const EAST: Seat = Seat(1);
const SOUTH: Seat = Seat(2);

fn registry() -> Registry {
    Registry::with(&[bluffkit_liars_dice::register]).unwrap()
}

fn game(options: &str) -> Ruleset {
    registry().game(&format!("liars-dice({options})").parse().unwrap()).unwrap()
}

/// A game in progress, with the truth and what each seat has been told.
struct Run {
    game: Ruleset,
    world: Box<dyn World>,
    history: History,
    views: Vec<Box<dyn Perspective>>,
    percepts: Vec<Vec<Vec<u8>>>,
    logs: Vec<Vec<String>>,
}

impl Run {
    fn new(options: &str) -> Run {
        let game = game(options);
        let views = Vec::from_iter(game.info().all_seats().map(|seat| game.view(seat)));
        let (percepts, logs) = (vec![Vec::new(); game.seats()], vec![Vec::new(); game.seats()]);
        Run { world: game.start(), game, history: History::new(), views, percepts, logs }
    }

    /// Takes a step by its notation, for chance or for the first seat that is awaited.
    fn step(&mut self, name: &str) {
        let (by, mut actions) = (self.world.turn().mover().unwrap(), Vec::new());
        self.world.actions(by, &mut actions);
        let action = actions.into_iter().find(|&action| self.game.name(by, action) == name);
        let action = action.unwrap_or_else(|| panic!("{by:?} cannot play {name}"));
        self.history.push((by, action));
        self.world.apply(by, action, &mut |seat, percept| {
            let view = &mut self.views[seat.index()];
            self.logs[seat.index()].extend(view.narrate(percept));
            view.observe(percept).unwrap();
            self.percepts[seat.index()].push(percept.to_vec());
        });
    }

    /// Rolls a die for each digit, once every seat has asked for the next round.
    fn roll(&mut self, cups: &str) -> &mut Run {
        while self.world.turn() != Turn::Chance {
            self.step("roll");
        }
        cups.matches(char::is_numeric).for_each(|die| self.step(die));
        assert_ne!(self.world.turn(), Turn::Chance, "too few dice");
        self
    }

    fn call(&mut self, calls: &str) -> &mut Run {
        calls.split(' ').for_each(|call| self.step(call));
        self
    }

    fn legal(&self) -> Vec<String> {
        let (by, mut actions): (Mover, _) = (self.world.turn().mover().unwrap(), Vec::new());
        self.views[by.index()].legal(&mut actions);
        actions.into_iter().map(|action| self.game.name(by, action)).collect()
    }

    fn payoffs(&self) -> Vec<f32> {
        assert_eq!(self.world.turn(), Turn::Over);
        self.game.info().all_seats().map(|seat| self.world.payoff(seat)).collect()
    }

    fn scene(&self, seat: Seat) -> Scene {
        self.views[seat.index()].scene(&[]).into_scene().unwrap()
    }

    fn last_line(&self, seat: Seat) -> &str {
        self.logs[seat.index()].last().unwrap()
    }
}

//! Checkers, through the framework's public interface.

mod features;
mod interface;
mod pdn;
mod rules;

use bluffkit_core::game::Perspective;
use bluffkit_core::records::Step;
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    Registry::with(&[bluffkit_checkers::register]).unwrap()
}

fn game(options: &str) -> Ruleset {
    registry().game(&format!("checkers({options})").parse().unwrap()).unwrap()
}

/// The referee after these moves, and Black's view.
fn after(options: &str, moves: &str) -> (Referee, Box<dyn Perspective>) {
    let game = game(options);
    let (mut referee, mut view) = (Referee::new(&game, Seed(0)), game.view(Seat(0)));
    for action in moves.split_whitespace() {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    referee.news(Seat(0)).iter().for_each(|told| view.observe(told).unwrap());
    (referee, view)
}

/// Black's view of a position.
fn at(fen: &str) -> Box<dyn Perspective> {
    after(&format!("position: {fen:?}"), "").1
}

/// A king on 2 can go round four men either way.
const RING: &str = "B:W6,7,14,15:BK2";
/// A man on 2 can reach 18 by either side.
const FORK: &str = "B:W6,7,14,15:B2";

//! Ghosts, through the erased interface that everything else uses.

mod features;
mod interface;
mod logs;
mod rules;
mod server;

use bluffkit_core::game::Perspective;
use bluffkit_core::records::Step;
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed};

const SOUTH: Seat = Seat(0);
const NORTH: Seat = Seat(1);
/// South's front row is bad, and so is North's.
const BAD_IN_FRONT: &str = "bad:b2,c2,d2,e2 bad:b5,c5,d5,e5";
const GOOD_IN_FRONT: &str = "bad:b1,c1,d1,e1 bad:b6,c6,d6,e6";

fn game(spec: &str) -> Ruleset {
    Registry::with(&[bluffkit_ghosts::register]).unwrap().game(&spec.parse().unwrap()).unwrap()
}

/// A referee after these steps, with every percept still to be collected.
fn played(game: &Ruleset, steps: &str) -> Referee {
    let mut referee = Referee::new(game, Seed(0));
    for action in steps.split_whitespace() {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    referee
}

fn view_after(steps: &str, seat: Seat) -> Box<dyn Perspective> {
    let game = game("ghosts");
    let mut view = game.view(seat);
    played(&game, steps).news(seat).iter().for_each(|percept| view.observe(percept).unwrap());
    view
}

/// South walks from b2 to a6 while North marks time, so South is to move there.
const TO_THE_CORNER: &str = "b2-a2 e5-f5 a2-a3 f5-e5 a3-a4 e5-f5 a4-a5 f5-e5 a5-a6 e5-f5";
/// South captures North's front row while North marks time.
const THE_FRONT_ROW: &str = "b2-b3 e6-f6 b3-b4 f6-e6 b4-b5 e6-f6 b5-c5 f6-e6 c5-d5 e6-f6 d5-e5";

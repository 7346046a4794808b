//! Hanabi's rules, secrets, interface and agents.

mod agents;
mod interface;
mod rules;
mod secrets;

use bluffkit_core::game::Perspective;
use bluffkit_core::{Action, Mover, Registry, Ruleset, Seat};

fn registry() -> Registry {
    let parts = [bluffkit_hanabi::register, bluffkit_ismcts::rollouts, bluffkit_levels::register];
    Registry::with(&parts).unwrap()
}

fn game(seats: usize) -> Ruleset {
    registry().game(&format!("hanabi(seats: {seats})").parse().unwrap()).unwrap()
}

/// A game that was played from the names of its steps, with all that each seat was told.
struct Script {
    game: Ruleset,
    history: Vec<(Mover, Action)>,
    views: Vec<Box<dyn Perspective>>,
    percepts: Vec<Vec<Vec<u8>>>,
    logs: Vec<Vec<String>>,
    /// The shared payoff, if the game is over.
    payoff: Option<f32>,
}

impl Script {
    /// The steps are separated by commas, but a run of dealt cards only by spaces.
    fn play(seats: usize, steps: &str) -> Script {
        let game = game(seats);
        let mut views = Vec::from_iter(game.info().all_seats().map(|seat| game.view(seat)));
        let (mut percepts, mut logs) = (vec![Vec::new(); seats], vec![Vec::new(); seats]);
        let (mut world, mut history) = (game.start(), Vec::new());
        for step in steps.split(',').map(str::trim) {
            let is_deal = world.turn().mover() == Some(Mover::Chance);
            for name in if is_deal { step.split_whitespace().collect() } else { vec![step] } {
                let (by, mut legal) = (world.turn().mover().expect(name), Vec::new());
                world.actions(by, &mut legal);
                let action =
                    legal.into_iter().find(|&open| game.name(by, open) == name).expect(name);
                history.push((by, action));
                world.apply(by, action, &mut |seat, percept| {
                    logs[seat.index()].extend(views[seat.index()].narrate(percept));
                    views[seat.index()].observe(percept).unwrap();
                    percepts[seat.index()].push(percept.to_vec());
                });
            }
        }
        let payoff = world.turn().mover().is_none().then(|| world.payoff(Seat(0)));
        Script { game, history, views, percepts, logs, payoff }
    }

    /// The names of a seat's legal moves.
    fn legal(&self, seat: u8) -> Vec<String> {
        let mut legal = Vec::new();
        self.views[usize::from(seat)].legal(&mut legal);
        legal.into_iter().map(|open| self.game.name(Seat(seat).into(), open)).collect()
    }

    /// The line of supplies on the screen.
    fn supplies(&self) -> String {
        self.views[0].scene(&[]).into_scene().unwrap().reminder
    }
}

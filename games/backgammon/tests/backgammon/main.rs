//! Backgammon, through the framework's public interface.

mod entry;
mod files;
mod neural;
mod plays;
mod rules;

use bluffkit_core::game::Perspective;
use bluffkit_core::records::Step;
use bluffkit_core::{Action, Referee, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    Registry::with(&[bluffkit_backgammon::register]).unwrap()
}

fn game(options: &str) -> Ruleset {
    registry().game(&format!("backgammon({options})").parse().unwrap()).unwrap()
}

/// The position ID with White's checkers and Black's on these points, each in its own numbers.
fn id(white: &[u8], black: &[u8]) -> String {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut bits = Vec::new();
    for (side, point) in [black, white].iter().flat_map(|s| (1..=25).map(move |p| (s, p))) {
        bits.extend(side.iter().filter(|&&checker| checker == point).map(|_| 1).chain([0]));
    }
    bits.resize(88, 0);
    bits.chunks_mut(8).for_each(<[usize]>::reverse);
    let digit = |six: &[usize]| char::from(digits[six.iter().fold(0, |sum, bit| 2 * sum + bit)]);
    bits.chunks(6).take(14).map(digit).collect()
}

fn position(white: &[u8], black: &[u8], dice: (u8, u8)) -> String {
    format!("position: {:?}, dice: {dice:?}", id(white, black))
}

/// The referee after these steps, which commas separate.
fn played(options: &str, steps: &str) -> Referee {
    let mut referee = Referee::new(&game(options), Seed(0));
    for action in steps.split_terminator(", ") {
        let seat = referee.turn().mover().and_then(|by| by.seat());
        referee.replay(&Step { seat, action: action.into(), ms: 0 }).unwrap();
    }
    referee
}

/// The same, with White's view.
fn after(options: &str, steps: &str) -> (Referee, Box<dyn Perspective>) {
    let (mut referee, mut view) = (played(options, steps), game(options).view(Seat(0)));
    referee.news(Seat(0)).iter().for_each(|told| view.observe(told).unwrap());
    (referee, view)
}

fn name(action: Action) -> String {
    game("").name(Seat(0).into(), action)
}

fn legal(view: &dyn Perspective) -> Vec<String> {
    let mut actions = Vec::new();
    view.legal(&mut actions);
    actions.into_iter().map(name).collect()
}

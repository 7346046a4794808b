//! Every world that fits a seat's percepts, where they are few enough to list.

use bluffkit_core::game::World;
use bluffkit_core::{Action, Mover, Ruleset, Seat, Turn};

use crate::rules;

/// The most steps that are tried before giving up.
const EFFORT: usize = 8000;

/// The worlds in which it is the seat's turn after exactly these percepts.
pub(crate) fn worlds(
    game: &Ruleset,
    seat: Seat,
    percepts: &[Vec<u8>],
) -> Option<Vec<Box<dyn World>>> {
    let (mut open, mut found, mut effort) = (vec![(game.start(), percepts)], Vec::new(), EFFORT);
    while let Some((world, left)) = open.pop() {
        let movers = game.info().all_seats().map(Mover::Seat).chain([Mover::Chance]);
        for by in movers.filter(|&by| world.turn().awaits(by)) {
            for action in rules::actions(&*world, by) {
                effort = effort.checked_sub(1)?;
                let (mut next, mut left) = (world.fork(), Some(left));
                next.apply(by, action, &mut |to, percept| {
                    if to == seat {
                        left = left
                            .and_then(|left| left.split_first())
                            .filter(|(first, _)| *first == percept)
                            .map(|(_, rest)| rest);
                    }
                });
                open.extend(left.map(|left| (next, left)));
            }
        }
        if left.is_empty() && world.turn().awaits(seat.into()) {
            found.push(world);
        }
    }
    Some(found)
}

/// What a seat is told in some more steps, and its payoff if they end the game, unless one is illegal.
pub(crate) fn future(
    game: &Ruleset,
    mut world: Box<dyn World>,
    seat: Seat,
    steps: &[(Mover, Action)],
) -> Option<(Vec<Vec<u8>>, Option<f32>)> {
    let mut told = Vec::new();
    for &(by, action) in steps {
        (world.turn().awaits(by) && rules::actions(&*world, by).contains(&action)).then_some(())?;
        told.append(&mut rules::apply(game, &mut *world, &[(by, action)]).ok()?[seat.index()]);
    }
    Some((told, (world.turn() == Turn::Over).then(|| world.payoff(seat))))
}

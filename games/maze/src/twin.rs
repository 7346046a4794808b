//! Another game that looks the same to the player, for the leak check.

use bluffkit_core::game::History;
use bluffkit_core::{Action, Game, Mover, Rng, Seat};

use crate::chasers::{self, Roll};
use crate::position::Position;
use crate::rules::steering;
use crate::{Maze, Percept};

const ATTEMPTS: usize = 64;

/// One tick of a game.
struct Tick {
    steer: Action,
    /// The position in which chance chose, and its choice.
    roll: Option<(Position, Roll)>,
}

/// Has the chasers choose afresh at some tick, until that goes unnoticed to the end.
pub(crate) fn twin(
    game: &Maze,
    history: &[(Mover, Action)],
    _: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let (mut state, mut ticks, mut told) = (game.start(), Vec::<Tick>::new(), Vec::new());
    for &(by, action) in history {
        match by {
            Mover::Seat(_) => ticks.push(Tick { steer: action, roll: None }),
            Mover::Chance => ticks.last_mut()?.roll = Some((state.position.clone(), action.into())),
        }
        game.apply(&mut state, by, action, &mut |_, percept| told.push(percept));
    }
    let forks = Vec::from_iter((0..ticks.len()).filter(|&tick| ticks[tick].roll.is_some()));
    (0..ATTEMPTS).find_map(|_| {
        let fork = rng.pick(&forks)?;
        stray(game, &ticks, &told, fork, rng).filter(|twin| twin != history)
    })
}

/// After the fork, a chaser that is where it truly was does as it truly did.
fn stray(
    game: &Maze,
    ticks: &[Tick],
    told: &[Percept],
    fork: usize,
    rng: &mut Rng,
) -> Option<History> {
    let (mut state, mut twin, mut heard) = (game.start(), History::new(), Vec::new());
    for (number, tick) in ticks.iter().enumerate() {
        let before = heard.len();
        twin.push((Seat(0).into(), tick.steer));
        state.steer(game, steering(tick.steer), &mut |percept| heard.push(percept));
        if state.position.is_midway && heard.len() < told.len() {
            let roll = Roll(std::array::from_fn(|index| {
                let pose = chasers::at_junction(game.plan, &state.position, index)?;
                let mut ways = game.plan.onward(pose);
                match &tick.roll {
                    Some((was, roll))
                        if number != fork && was.chasers[index].pose() == Some(pose) =>
                    {
                        roll.0[index]
                    }
                    _ => ways.nth(rng.below(ways.len())),
                }
            }));
            twin.push((Mover::Chance, roll.into()));
            state.chase(game, roll, &mut |percept| heard.push(percept));
        }
        told[before..].starts_with(&heard[before..]).then_some(())?;
    }
    (heard.len() == told.len()).then_some(twin)
}

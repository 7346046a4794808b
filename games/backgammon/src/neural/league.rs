//! Self-play. The dice bring enough variety, so each side simply takes the play that looks best.

use bluffkit_core::{Rng, Seat};
use bluffkit_learn::network::Shape;
use bluffkit_learn::selfplay::{League, Trainee};

use super::forecast::{Forecaster, SHAPE, encode};
use crate::State;
use crate::evaluation::stakes::worth;
use crate::rules::random_event;
use crate::state::Phase;
use crate::terms::Terms;

pub(super) struct SelfPlay;

impl League for SelfPlay {
    fn shape(&self) -> Shape {
        SHAPE
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        let (mut state, mut forecaster, terms) =
            (State::START, Forecaster::default(), Terms::PLAIN);
        while state.phase != Phase::Over {
            state.apply(terms, random_event(terms, &state, rng));
            let (rolled, mut best) = (state, f32::MIN);
            rolled.for_each_event(Terms { conceding: false, ..terms }, |play| {
                let mut next = rolled;
                next.apply(terms, play);
                let value = match next.last {
                    Some(win) => terms.payoff(win.points.into()),
                    None => worth(terms, &next, rolled.mover, |board| {
                        forecaster.win_chances(trainee.latest(), board)
                    }),
                };
                if value > best {
                    (state, best) = (next, value);
                }
            });
            match state.last {
                Some(win) => trainee.conclude(3 * win.winner.index() + usize::from(win.points) - 1),
                None => {
                    encode(&state.board, state.mover == Seat(1), &mut forecaster.encoding);
                    trainee.foresee(&forecaster.encoding);
                }
            }
        }
        Vec::new()
    }
}

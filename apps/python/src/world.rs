//! A state that was invented to fit a view, for searches that are written in Python.

use bluffkit_core::playing::Refusal;
use bluffkit_core::text::excerpt;
use bluffkit_core::{Action, Mover, Rng, Seat, Seed, Turn, game};
use pyo3::prelude::*;

use crate::errors::{Result, guard, illegal};
use crate::game::Game;

#[pyclass(module = "bluffkit")]
pub(crate) struct World {
    game: Game,
    state: Box<dyn game::World>,
    rng: Rng,
}

impl World {
    pub(crate) fn new(game: &Game, state: Box<dyn game::World>, seed: Seed) -> World {
        World { game: game.clone(), state, rng: seed.rng() }
    }

    fn options(&self) -> Vec<(Mover, Action, String)> {
        let (Some(by), mut all) = (self.state.turn().mover(), Vec::new()) else {
            return Vec::new();
        };
        self.state.actions(by, &mut all);
        all.into_iter().map(|action| (by, action, self.game.rules.name(by, action))).collect()
    }

    fn payoffs(&self) -> Vec<f32> {
        self.game.rules.info().all_seats().map(|seat| self.state.payoff(seat)).collect()
    }
}

#[pymethods]
impl World {
    #[getter]
    fn seat(&self) -> Result<Option<usize>> {
        guard(|| Ok(self.state.turn().mover().and_then(Mover::seat).map(Seat::index)))
    }

    #[getter]
    fn scores(&self) -> Result<Option<Vec<f32>>> {
        guard(|| Ok((self.state.turn() == Turn::Over).then(|| self.payoffs())))
    }

    fn actions(&self) -> Result<Vec<String>> {
        guard(|| Ok(self.options().into_iter().map(|option| option.2).collect()))
    }

    fn play(&mut self, action: &str) -> Result<()> {
        guard(|| {
            let Some((by, action, _)) =
                self.options().into_iter().find(|option| option.2 == action)
            else {
                return Err(illegal(format!(
                    "`{}` cannot be played: {}",
                    excerpt(action),
                    Refusal::Illegal
                )));
            };
            self.state.advance(by, action);
            while self.state.turn() == Turn::Chance {
                let outcome = self.state.random_action(Mover::Chance, &mut self.rng);
                self.state.advance(Mover::Chance, outcome);
            }
            Ok(())
        })
    }

    fn playout(&mut self) -> Result<Vec<f32>> {
        guard(|| {
            self.state.playout(&mut self.rng);
            Ok(self.payoffs())
        })
    }

    fn copy(&mut self) -> Result<World> {
        guard(|| Ok(World::new(&self.game, self.state.fork(), Seed(self.rng.bits()))))
    }
}

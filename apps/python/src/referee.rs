//! One game in progress. Only the script that plays the referee holds this.

use bluffkit_core::playing::Refusal;
use bluffkit_core::records::{Header, Player, RecordId, archive, player_name};
use bluffkit_core::{Action, Mover, Seat, Seed, Turn, Wire};
use pyo3::prelude::*;

use crate::errors::{Result, guard, illegal, usage};
use crate::game::Game;
use crate::view::View;

#[pyclass(module = "bluffkit")]
pub(crate) struct Match {
    game: Game,
    seed: Seed,
    /// Every seat is remote to it, since the views are Python's objects.
    driver: bluffkit_core::Match,
    views: Vec<Py<View>>,
    /// The seats' actions, from which a copy is made.
    played: Vec<(Seat, Action)>,
}

impl Match {
    pub(crate) fn new(py: Python<'_>, game: &Game, seed: Seed) -> Result<Match> {
        let view =
            |seat: Seat| Py::new(py, View::new(game, seat, seed.derive("seat", seat.0.into())));
        let views = game.rules.info().all_seats().map(view).collect::<PyResult<_>>()?;
        let mut new = Match {
            game: game.clone(),
            seed,
            driver: bluffkit_core::Match::remote(&game.rules, seed),
            views,
            played: Vec::new(),
        };
        new.go_on(py)?;
        Ok(new)
    }

    fn go_on(&mut self, py: Python<'_>) -> Result<()> {
        let turn = self.driver.turn();
        for (seat, view) in (0..).map(Seat).zip(&self.views) {
            let mut view = view.try_borrow_mut(py).map_err(PyErr::from)?;
            self.driver.news(seat).iter().try_for_each(|percept| view.observe(percept.clone()))?;
            view.set_turn(turn.awaits(seat.into()));
        }
        Ok(())
    }

    fn mover(&self) -> Option<Seat> {
        self.driver.turn().mover().and_then(Mover::seat)
    }

    fn named(&self, seat: Option<i64>) -> Result<Option<Seat>> {
        seat.map_or_else(|| Ok(self.mover()), |number| self.game.seat(number).map(Some))
    }
}

const SECRET: &str = "the game's steps are secret until it is over";

#[pymethods]
impl Match {
    #[getter]
    fn game(&self) -> Game {
        self.game.clone()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.seed.0
    }

    #[getter]
    fn seat(&self) -> Result<Option<usize>> {
        guard(|| Ok(self.mover().map(Seat::index)))
    }

    #[getter]
    fn over(&self) -> Result<bool> {
        guard(|| Ok(self.driver.turn() == Turn::Over))
    }

    #[getter]
    fn scores(&self) -> Result<Option<Vec<f32>>> {
        guard(|| Ok(self.driver.referee().scores()))
    }

    #[pyo3(signature = (seat = None))]
    fn view(&self, py: Python<'_>, seat: Option<i64>) -> Result<Py<View>> {
        let seat =
            guard(|| self.named(seat))?.ok_or_else(|| usage("the game is over, so name a seat"))?;
        Ok(self.views[seat.index()].clone_ref(py))
    }

    #[pyo3(signature = (action, seat = None))]
    fn play(&mut self, py: Python<'_>, action: &Bound<'_, PyAny>, seat: Option<i64>) -> Result<()> {
        guard(|| {
            let seat = self.named(seat)?.filter(|_| self.mover().is_some());
            let seat = seat.ok_or_else(|| illegal(Refusal::Over))?;
            let action =
                self.views[seat.index()].try_borrow(py).map_err(PyErr::from)?.read(action)?;
            self.driver.play(seat, action, 0).map_err(illegal)?;
            self.played.push((seat, action));
            self.go_on(py)
        })
    }

    fn history(&self) -> Result<Vec<(Option<usize>, String)>> {
        guard(|| {
            let steps = self.driver.referee().history().ok_or_else(|| usage(SECRET))?.iter();
            Ok(steps
                .map(|&(by, action)| (by.seat().map(Seat::index), self.game.rules.name(by, action)))
                .collect())
        })
    }

    fn record(&self, players: Vec<String>) -> Result<String> {
        guard(|| {
            let rules = &self.game.rules;
            if players.len() != rules.seats() {
                return Err(usage(format!(
                    "`players` needs {} names, one for each seat",
                    rules.seats()
                )));
            }
            let players = players.iter().map(|name| player_name(name).map(Player::named));
            let players: Vec<Player> = players.collect::<Result<_, _>>().map_err(usage)?;
            let facts = (players.clone(), self.driver.referee().history().cloned(), self.seed);
            let mut header = Header::new(RecordId::from_bytes(&facts.to_wire()), rules, players);
            header.seed = Some(self.seed);
            Ok(archive::write(&[self
                .driver
                .referee()
                .record(header)
                .ok_or_else(|| usage(SECRET))?]))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let named = |&(seat, action): &(Seat, Action)| {
            (self.game.rules.name(seat.into(), action), seat.index())
        };
        let played = guard(|| Ok(Vec::from_iter(self.played.iter().map(named))))?;
        Ok(py
            .import("bluffkit._pickling")?
            .call_method1("of_match", (self.game(), self.seed.0, played))?)
    }

    fn __repr__(&self) -> Result<String> {
        let turn = self.seat()?.map_or("over".into(), |seat| format!("seat {seat} to act"));
        Ok(format!("<Match of {}, {turn}>", self.game.rules.id()))
    }
}

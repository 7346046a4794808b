//! Many games at once, with what the general learner is shown of them as arrays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bluffkit_core::game::{Encoding, ONE};
use bluffkit_core::{Rng, Ruleset, Seat, Seed};
use bluffkit_learn::inputs::{AutoEncoder, Playthrough, Survey, Vocabulary};
use ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::errors::{Result, guard, illegal, usage};
use crate::game::Game;
use crate::view::View;

/// After so many games in a row with no choice in them, it is taken that none has any.
const MOST_RESTARTS: usize = 1000;

/// For each turn: its inputs, its actions' keys, and which of those rows are actions.
type Arrays<'py> =
    (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray3<f32>>, Bound<'py, PyArray2<bool>>);

struct Table {
    play: Playthrough,
    rng: Rng,
    /// The one that is to choose.
    seat: Seat,
}

impl Table {
    /// Plays on to the next choice, in a new game if need be, and then gives the old one's payoffs.
    fn go_on(&mut self, game: &Ruleset) -> Result<Option<Vec<f32>>> {
        let mut payoffs = None;
        for _ in 0..MOST_RESTARTS {
            if let Some(seat) = self.play.next_choice(&mut self.rng) {
                self.seat = seat;
                return Ok(payoffs);
            }
            payoffs.get_or_insert_with(|| {
                game.info().all_seats().map(|seat| self.play.payoff(seat)).collect()
            });
            self.play.restart();
        }
        Err(usage(format!("no seat of `{}` ever has a choice", game.id())))
    }
}

#[pyclass(frozen, module = "bluffkit._native")]
pub(crate) struct Games {
    game: Ruleset,
    vocabulary: Arc<Vocabulary>,
    tables: Mutex<Vec<Table>>,
}

impl Games {
    fn tables(&self) -> MutexGuard<'_, Vec<Table>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn arrays(&self, turns: &[Encoding]) -> (Array2<f32>, Array3<f32>, Array2<bool>) {
        let most = turns.iter().map(|turn| turn.actions().count()).max().unwrap_or(0);
        let (inputs, keys) = self.sizes();
        let (mut observations, mut features, mut legal) = (
            Array2::zeros((turns.len(), inputs)),
            Array3::zeros((turns.len(), most, keys)),
            Array2::from_elem((turns.len(), most), false),
        );
        let size = |value| f32::from(value) / f32::from(ONE);
        for (row, turn) in turns.iter().enumerate() {
            turn.inputs()
                .iter()
                .for_each(|&(input, value)| observations[[row, input.into()]] += size(value));
            for (place, keys) in turn.actions().enumerate() {
                keys.iter()
                    .for_each(|&(key, value)| features[[row, place, key.into()]] += size(value));
                legal[[row, place]] = true;
            }
        }
        (observations, features, legal)
    }

    fn to_python<'py>(&self, py: Python<'py>, turns: &[Encoding]) -> Arrays<'py> {
        let (observations, features, legal) = py.detach(|| self.arrays(turns));
        (observations.into_pyarray(py), features.into_pyarray(py), legal.into_pyarray(py))
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python<'_>, game: &Game, size: u64, seed: u64) -> Result<Games> {
        let game = game.rules.clone();
        py.detach(|| {
            guard(|| {
                let Survey { vocabulary, longest, .. } = Survey::of(&game);
                let vocabulary = Arc::new(vocabulary);
                let table = |number| {
                    let play =
                        Playthrough::new(AutoEncoder::new(&game, vocabulary.clone()), longest);
                    let mut table = Table {
                        play,
                        rng: Seed(seed).derive("table", number).rng(),
                        seat: Seat(0),
                    };
                    table.go_on(&game).map(|_| table)
                };
                let tables = Mutex::new((0..size).map(table).collect::<Result<_>>()?);
                Ok(Games { game, vocabulary, tables })
            })
        })
    }

    fn sizes(&self) -> (usize, usize) {
        (self.vocabulary.inputs().into(), self.vocabulary.keys().into())
    }

    fn turns<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyArray1<i64>>, Arrays<'py>)> {
        let turn =
            |Table { play, seat, .. }: &mut Table| (i64::from(seat.0), play.encode(*seat).clone());
        let (seats, turns): (Vec<_>, Vec<_>) =
            py.detach(|| guard(|| Ok(self.tables().iter_mut().map(turn).unzip())))?;
        Ok((Array1::from(seats).into_pyarray(py), self.to_python(py, &turns)))
    }

    /// Returns each game's payoffs, which are not numbers unless it has just ended.
    fn step<'py>(&self, py: Python<'py>, places: Vec<i64>) -> Result<Bound<'py, PyArray2<f32>>> {
        let step = || {
            let mut tables = self.tables();
            for (row, (table, &place)) in tables.iter().zip(&places).enumerate() {
                let count = table.play.actions().len();
                if !(0..count as i64).contains(&place) {
                    return Err(illegal(format!(
                        "game {row} has the actions 0 to {}, not {place}",
                        count - 1
                    )));
                }
            }
            let mut scores = Array2::from_elem((tables.len(), self.game.seats()), f32::NAN);
            for ((table, &place), mut scores) in
                tables.iter_mut().zip(&places).zip(scores.rows_mut())
            {
                table.play.choose(table.seat, place as usize);
                table
                    .go_on(&self.game)?
                    .into_iter()
                    .for_each(|payoffs| scores.assign(&Array1::from(payoffs)));
            }
            Ok(scores)
        };
        Ok(py.detach(|| guard(step))?.into_pyarray(py))
    }

    fn actions(&self, py: Python<'_>, row: usize) -> Result<Vec<String>> {
        let names = || {
            let tables = self.tables();
            let Table { play, seat, .. } =
                tables.get(row).ok_or_else(|| usage("there is no such game"))?;
            Ok(play
                .actions()
                .iter()
                .map(|&action| self.game.name((*seat).into(), action))
                .collect())
        };
        py.detach(|| guard(names))
    }

    fn encode<'py>(&self, py: Python<'py>, view: &View) -> Result<Arrays<'py>> {
        if view.game.rules.spec() != self.game.spec() {
            return Err(usage("the view is of another game, or has other options"));
        }
        let turn = guard(|| {
            let mut encoder = AutoEncoder::new(&self.game, self.vocabulary.clone());
            let mut memory = encoder.memory(view.seat);
            view.percepts.iter().try_for_each(|percept| encoder.observe(&mut memory, percept))?;
            Ok(encoder.encode(&memory, view.on_turn()?).clone())
        })?;
        Ok(self.to_python(py, &[turn]))
    }
}

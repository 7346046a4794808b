//! All that one seat knows. There is no way from here to the referee.

use bluffkit_core::game::{Encoding, Entry, ONE, Perspective};
use bluffkit_core::playing::Refusal;
use bluffkit_core::profiling::Belief;
use bluffkit_core::text::excerpt;
use bluffkit_core::{Action, Rng, Seat, Seed};
use bluffkit_search::Dealer;
use ndarray::{Array2, ArrayViewMut1, s};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::errors::{Result, failed, guard, illegal};
use crate::game::{Blocks, Game};
use crate::world::World;

#[pyclass(weakref, module = "bluffkit")]
pub(crate) struct View {
    pub(crate) game: Game,
    pub(crate) seat: Seat,
    pub(crate) seed: Seed,
    pub(crate) percepts: Vec<Vec<u8>>,
    known: Box<dyn Perspective>,
    /// Empty unless it is the seat's turn.
    legal: Vec<Action>,
    beliefs: Vec<(Seat, Belief)>,
    /// Made on first use, with how many percepts it has had.
    dealer: Option<(Dealer, usize, Rng)>,
}

impl View {
    pub(crate) fn new(game: &Game, seat: Seat, seed: Seed) -> View {
        let (known, (percepts, legal, beliefs, dealer)) =
            (game.rules.view(seat), Default::default());
        View { game: game.clone(), seat, seed, percepts, known, legal, beliefs, dealer }
    }

    pub(crate) fn observe(&mut self, percept: Vec<u8>) -> Result<()> {
        self.known.observe(&percept)?;
        self.percepts.push(percept);
        Ok(())
    }

    pub(crate) fn believe(&mut self, subject: Seat, belief: Belief) {
        self.beliefs.retain(|entry| entry.0 != subject);
        self.beliefs.push((subject, belief));
    }

    pub(crate) fn set_turn(&mut self, has_turn: bool) {
        match has_turn {
            true => self.known.legal(&mut self.legal),
            false => self.legal.clear(),
        }
    }

    pub(crate) fn on_turn(&self) -> Result<&[Action]> {
        match self.legal.is_empty() {
            true => Err(illegal(format!("it is not seat {}'s turn", self.seat.0))),
            false => Ok(&self.legal),
        }
    }

    fn each_number(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.legal).map(|(place, &action)| self.known.number(action).unwrap_or(place))
    }

    /// The legal action with this notation or number.
    pub(crate) fn read(&self, given: &Bound<'_, PyAny>) -> Result<Action> {
        let legal = self.on_turn()?;
        if let Ok(text) = given.cast::<PyString>() {
            let text = text.to_str()?;
            let checked = |action| {
                self.known.allows(action).then_some(action).ok_or(Refusal::Illegal.to_string())
            };
            let action = self.known.interpret(text).and_then(checked);
            return action
                .map_err(|why| illegal(format!("`{}` cannot be played: {why}", excerpt(text))));
        }
        let number = given.extract::<i128>().ok().filter(|_| !given.is_instance_of::<PyBool>());
        let Some(number) = number else {
            let kind = given.get_type().name()?;
            let shape = given
                .getattr("shape")
                .map(|shape| format!(" of shape {shape}"))
                .unwrap_or_default();
            let cause = format!("an action is its notation or one whole number, not {kind}{shape}");
            return Err(PyTypeError::new_err(cause).into());
        };
        let place = self.each_number().position(|legal_number| i128::from(legal_number) == number);
        place
            .map(|place| legal[place])
            .ok_or_else(|| illegal(format!("action {number} is not legal now")))
    }

    /// The inputs, in one row, or else a row of keys for each legal action.
    fn encode(&self, blocks: &Blocks, of_actions: bool) -> Result<Array2<f32>> {
        let (layouts, legal) = (self.game.layouts(blocks)?, self.on_turn()?);
        let widths = layouts
            .iter()
            .map(|block| if of_actions { &block.1.keys } else { &block.1.inputs }.len());
        let mut all =
            Array2::zeros((if of_actions { legal.len() } else { 1 }, widths.clone().sum()));
        let (mut encoding, mut first) = (Encoding::default(), 0);
        for (&(block, layout), width) in layouts.iter().zip(widths) {
            self.known.encode(block, if of_actions { legal } else { &[] }, &mut encoding);
            for (place, mut row) in all.rows_mut().into_iter().enumerate() {
                let entries = if of_actions { encoding.keys(place) } else { encoding.inputs() };
                spread(entries, row.slice_mut(s![first..first + width])).ok_or_else(|| {
                    failed(format!("the block `{}` does not fit its layout", layout.name))
                })?;
            }
            first += width;
        }
        Ok(all)
    }
}

fn spread(entries: &[Entry], mut row: ArrayViewMut1<'_, f32>) -> Option<()> {
    for &(index, value) in entries {
        *row.get_mut(usize::from(index))? += f32::from(value) / f32::from(ONE);
    }
    Some(())
}

#[pymethods]
impl View {
    #[getter]
    fn game(&self) -> Game {
        self.game.clone()
    }

    #[getter]
    fn seat(&self) -> usize {
        self.seat.index()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.seed.0
    }

    #[getter]
    fn has_turn(&self) -> bool {
        !self.legal.is_empty()
    }

    fn actions(&self) -> Result<Vec<String>> {
        guard(|| {
            Ok(self
                .legal
                .iter()
                .map(|&action| self.game.rules.name(self.seat.into(), action))
                .collect())
        })
    }

    fn numbers(&self) -> Result<Vec<u32>> {
        guard(|| Ok(self.each_number().collect()))
    }

    #[pyo3(signature = (blocks = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        blocks: Blocks,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        Ok(guard(|| self.encode(&blocks, false))?.into_flat().into_pyarray(py))
    }

    #[pyo3(signature = (blocks = None))]
    fn action_features<'py>(
        &self,
        py: Python<'py>,
        blocks: Blocks,
    ) -> Result<Bound<'py, PyArray2<f32>>> {
        Ok(guard(|| self.encode(&blocks, true))?.into_pyarray(py))
    }

    #[pyo3(signature = (seat = None))]
    fn belief<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> Result<Option<Bound<'py, PyArray2<f64>>>> {
        let next = self.seat.next(self.game.rules.seats());
        let subject = seat.map_or(Ok(next), |number| self.game.seat(number))?;
        let belief = self.beliefs.iter().find(|entry| entry.0 == subject);
        Ok(belief.map(|entry| entry.1.marginals().clone().into_pyarray(py)))
    }

    fn log(&self) -> Result<Vec<String>> {
        guard(|| {
            let (mut earlier, mut lines) = (self.game.rules.view(self.seat), Vec::new());
            for percept in &self.percepts {
                lines.extend(earlier.narrate(percept));
                earlier.observe(percept)?;
            }
            Ok(lines)
        })
    }

    fn deal(&mut self) -> Result<Option<World>> {
        self.on_turn()?;
        let View { game, seat, seed, percepts, beliefs, dealer, .. } = self;
        guard(|| {
            let new = || (Dealer::new(&game.rules, *seat), 0, seed.derive("deal", 0).rng());
            let (dealer, seen, rng) = dealer.get_or_insert_with(new);
            if *seen < percepts.len() {
                percepts[*seen..].iter().try_for_each(|percept| dealer.observe(percept))?;
                beliefs.iter().for_each(|(subject, belief)| dealer.believe(*subject, belief));
                *seen = percepts.len();
            }
            let luck = Seed(rng.bits());
            Ok(dealer.deal(rng).map(|deal| World::new(game, deal.world.fork(), luck)))
        })
    }

    fn copy(&self) -> Result<View> {
        guard(|| {
            let mut copy = View::new(&self.game, self.seat, self.seed);
            self.percepts.iter().try_for_each(|percept| copy.observe(percept.clone()))?;
            Ok(View { legal: self.legal.clone(), beliefs: self.beliefs.clone(), ..copy })
        })
    }

    fn __str__(&self) -> Result<String> {
        guard(|| {
            let scene = self.known.scene(&[]).into_scene().unwrap_or_default();
            let board = scene.to_text(self.game.rules.info(), &[]);
            let parts = [board.trim_matches('\n'), &scene.reminder, &scene.status];
            Ok(Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n"))
        })
    }

    fn __repr__(&self) -> String {
        format!("<View of {} from seat {}>", self.game.rules.id(), self.seat.0)
    }
}

//! A Python class as an agent.

use std::sync::Arc;

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentError, Policy};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Rng, Seat, Seed};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{call_back, guard, illegal};
use crate::game::Game;
use crate::view::View;

pub(crate) fn part(name: &str, make: Py<PyAny>) -> AgentPart {
    let maker = Arc::new((format!("agent `{name}`"), make));
    let part = AgentPart::new(name, "An agent that is written in Python", move |_, setup| {
        let (game, (percepts, beliefs, seated)) =
            (Game::new(setup.game.clone()), Default::default());
        let (maker, seat, seed) = (maker.clone(), setup.seat, setup.seed);
        let rng = seed.derive("mixing", 0).rng();
        Ok(Box::new(Scripted { maker, game, seat, seed, rng, percepts, beliefs, seated }) as _)
    });
    let part = part.keeping_state(true).taking_every_belief();
    part.option("profiler", "none", "how it reads its opponents, for `View.belief`").option(
        "extractor",
        "default",
        "the evidence that the profiler reads",
    )
}

/// It takes the GIL only to act, and keeps its news until then.
struct Scripted {
    maker: Arc<(String, Py<PyAny>)>,
    game: Game,
    seat: Seat,
    seed: Seed,
    /// It draws an action where the object answers with odds.
    rng: Rng,
    percepts: Vec<Vec<u8>>,
    beliefs: Vec<(Seat, Belief)>,
    seated: Option<(Py<PyAny>, Py<View>)>,
}

impl Scripted {
    /// The Python object and its view, brought up to date.
    fn ready<'py>(
        &mut self,
        py: Python<'py>,
        has_turn: bool,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, View>)> {
        let (object, view) = match &mut self.seated {
            Some(seated) => seated,
            none => {
                let view = guard(|| Ok(View::new(&self.game, self.seat, self.seed)))?;
                none.insert((self.maker.1.call0(py)?, Py::new(py, view)?))
            }
        };
        let mut borrowed = view.try_borrow_mut(py)?;
        guard(|| {
            self.percepts.drain(..).try_for_each(|percept| borrowed.observe(percept))?;
            self.beliefs.drain(..).for_each(|(subject, belief)| borrowed.believe(subject, belief));
            borrowed.set_turn(has_turn);
            Ok(())
        })?;
        Ok((object.bind(py).clone(), view.bind(py).clone()))
    }
}

impl Agent for Scripted {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.percepts.push(percept.into());
        Ok(())
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.beliefs.retain(|entry| entry.0 != subject);
        self.beliefs.push((subject, belief.clone()));
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.policy()?.sample(&mut self.rng))
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        Ok(call_back(&self.maker.clone().0, |py| {
            let (object, view) = self.ready(py, true)?;
            let answer = object.call_method1("act", (&view,))?;
            let view = view.try_borrow()?;
            let Ok(odds) = answer.cast::<PyDict>() else {
                return Ok(Policy::certain(guard(|| view.read(&answer))?));
            };
            let weighed = odds
                .iter()
                .map(|(action, weight)| Ok((guard(|| view.read(&action))?, weight.extract()?)));
            let policy = Policy::from_weights(weighed.collect::<PyResult<Vec<_>>>()?);
            Ok(policy
                .ok_or_else(|| illegal("odds must be numbers, none below 0 and some above"))?)
        }))
    }

    fn finish(&mut self, payoff: f32) {
        call_back(&self.maker.clone().0, |py| {
            let (object, view) = self.ready(py, false)?;
            let finish = object.getattr_opt("finish")?;
            finish.map(|finish| finish.call1((view, payoff))).transpose().map(drop)
        })
    }
}

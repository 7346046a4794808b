//! Any registered agent, acting on a view.

use std::time::Duration;

use bluffkit_core::playing::{AgentError, Bot};
use bluffkit_lab::{Entrant, LabError, NativeHost};
use pyo3::prelude::*;

use crate::errors::{Result, guard};
use crate::parts::Parts;
use crate::view::View;

/// How long an agent thinks before Python may be interrupted.
const SLICE: Duration = Duration::from_millis(200);

#[pyclass(module = "bluffkit._native")]
pub(crate) struct SeatedBot {
    name: String,
    bot: Bot,
    /// How many of the view's percepts it has had.
    seen: usize,
    host: NativeHost,
}

#[pymethods]
impl SeatedBot {
    #[new]
    fn new(parts: &Parts, spec: &str, view: &View) -> Result<SeatedBot> {
        guard(|| {
            let plan = parts.registry.agent(&view.game.rules, &spec.parse()?)?;
            let bot = Entrant::new(spec, &plan, &view.game.rules)?.sit(view.seat, 0, view.seed)?;
            Ok(SeatedBot { name: spec.into(), bot, seen: 0, host: NativeHost::default() })
        })
    }

    fn act(&mut self, py: Python<'_>, view: PyRef<'_, View>) -> Result<String> {
        view.on_turn()?;
        let (rules, seat) = (view.game.rules.clone(), view.seat);
        let news = view.percepts[std::mem::replace(&mut self.seen, view.percepts.len())..].to_vec();
        drop(view);
        let SeatedBot { name, bot, host, .. } = self;
        let blame =
            |error: AgentError| LabError::Agent { agent: name.clone(), cause: error.to_string() };
        guard(|| {
            py.detach(|| news.iter().try_for_each(|percept| bot.observe(percept)))
                .map_err(blame)?;
            loop {
                if let Some(action) = py.detach(|| bot.think(host, SLICE)).map_err(blame)? {
                    return Ok(rules.name(seat.into(), action));
                }
                py.check_signals()?;
            }
        })
    }
}

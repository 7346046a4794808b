//! Any agent of a kit, acting on a view.

use bluffkit_lab::{Entrant, NativeHost, Seated};
use pyo3::prelude::*;

use crate::errors::{Result, guard};
use crate::kit::Kit;
use crate::view::View;

#[pyclass(module = "bluffkit._native")]
pub(crate) struct Thinker {
    seated: Seated,
    /// How many of the view's percepts it has had.
    seen: usize,
    host: NativeHost,
}

#[pymethods]
impl Thinker {
    #[new]
    fn new(kit: &Kit, spec: &str, view: &View) -> Result<Thinker> {
        guard(|| {
            let plan = kit.registry.agent(&view.game.rules, &spec.parse()?)?;
            let seated =
                Entrant::new(spec, &plan, &view.game.rules)?.sit(view.seat, 0, view.seed)?;
            Ok(Thinker { seated, seen: 0, host: NativeHost::default() })
        })
    }

    fn act(&mut self, py: Python<'_>, view: PyRef<'_, View>) -> Result<String> {
        view.on_turn()?;
        let (rules, seat) = (view.game.rules.clone(), view.seat);
        let news = view.percepts[std::mem::replace(&mut self.seen, view.percepts.len())..].to_vec();
        drop(view);
        let Thinker { seated, host, .. } = self;
        guard(|| {
            py.detach(|| news.iter().try_for_each(|percept| seated.observe(percept)))?;
            loop {
                if let Some(action) = py.detach(|| seated.think(host))? {
                    return Ok(rules.name(seat.into(), action));
                }
                py.check_signals()?;
            }
        })
    }
}

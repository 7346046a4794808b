//! Any agent of a kit, acting on a view.

use bluffkit_lab::{Entrant, NativeHost, Seated};
use pyo3::prelude::*;

use crate::errors::{Result, guard};
use crate::kit::Kit;
use crate::view::View;

#[pyclass(module = "bluffkit._native")]
pub(crate) struct Thinker {
    view: Py<View>,
    seated: Seated,
    /// How many of the view's percepts it has had.
    seen: usize,
    host: NativeHost,
}

#[pymethods]
impl Thinker {
    #[new]
    fn new(kit: &Kit, spec: &str, view: Bound<'_, View>) -> Result<Thinker> {
        guard(|| {
            let own = view.try_borrow().map_err(PyErr::from)?;
            let plan = kit.registry.agent(&own.game.rules, &spec.parse()?)?;
            let seated = Entrant::new(spec, &plan, &own.game.rules)?.sit(own.seat, 0, own.seed)?;
            Ok(Thinker {
                view: view.clone().unbind(),
                seated,
                seen: 0,
                host: NativeHost::default(),
            })
        })
    }

    fn act(&mut self, py: Python<'_>) -> Result<String> {
        let view = self.view.try_borrow(py).map_err(PyErr::from)?;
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

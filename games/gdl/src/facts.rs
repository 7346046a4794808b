//! A sheet's positions and percepts, as facts for a learner.

use bluffkit_core::game::{Capabilities, FactName, Facts};

use crate::{Gdl, Percept, View};

pub(crate) fn install(can: &mut Capabilities<Gdl>) {
    can.view_facts = Some(of_view);
    can.percept_facts = Some(of_percept);
}

fn of_view(game: &Gdl, view: &View, facts: &mut Facts) {
    let Some((stage, _)) = &view.stage else { return };
    for symbols in crate::logic::split(&game.reasoner.flat(&stage.position)) {
        facts.flag(symbols.iter().fold(FactName(0), |name, &symbol| name.part(symbol.into())));
    }
}

/// Where all is seen, the position says everything.
fn of_percept(_: &Gdl, percept: &Percept, facts: &mut Facts) {
    if let Percept::Saw { did, sees, .. } = percept {
        facts.text("did", did);
        sees.iter().for_each(|sight| facts.text("sees", sight));
    }
}

//! Scenes, narration and typed actions.

use std::ffi::c_void;

use bluffkit_core::game::facets::presentation::{RulesPresentation, ViewPresentation};
use bluffkit_core::game::{Perspective, Rules, plain};
use bluffkit_core::scene::{Answer, Pick, Scene};
use bluffkit_core::{Action, Mover, Seat};

use crate::abi::{self, BkBytes, BkGame, BkSink, BkStep};
use crate::export::game::{known, rules};
use crate::export::{Stop, calls};
use crate::flat;
use crate::import::game::ForeignRules;
use crate::import::view::ForeignView;
use crate::import::{call, must, sink, text};

/// Puts the facet's functions in a game's table.
pub(crate) fn fill(table: &mut BkGame) {
    table.narrate = Some(narrate);
    table.scene = Some(scene);
    table.interpret = Some(interpret);
    table.reveal = Some(reveal);
}

calls! {
    fn narrate(view: *const c_void, percept: BkBytes, text: BkSink) {
        text.put(known(view).narrate(percept.get()).ok_or(Stop::Nothing)?.as_bytes());
    }

    fn scene(view: *const c_void, draft: BkBytes, json: BkSink) {
        json.put_json(&known(view).scene(&serde_json::from_slice::<Vec<Pick>>(draft.get())?))?;
    }

    fn interpret(view: *const c_void, text: BkBytes, out: *mut u64) {
        *out = known(view).interpret(&text.text())?.0;
    }

    fn reveal(game: *const c_void, history: *const BkStep, steps: usize, seat: u8, json: BkSink) {
        let history = flat::history(abi::slice(history, steps));
        json.put_json(&rules(game).reveal(&history, Seat(seat)))?;
    }
}

impl RulesPresentation for ForeignRules {
    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene {
        let (game, steps, mut json) = (&self.0.game, flat::steps(history), Vec::new());
        if game.table.reveal.is_some() {
            must!(game, reveal(game.object, steps.as_ptr(), steps.len(), seat.0, sink(&mut json)));
            return game.parse("scene", &json);
        }
        let (mut world, mut view) = (self.start(), self.view(seat));
        for &(by, action) in history {
            world.apply(by, action, &mut |to, percept| {
                if to == seat {
                    view.observe(percept).unwrap_or_else(|error| game.fail(error.to_string()));
                }
            });
        }
        view.scene(&[]).into_scene().unwrap_or_default()
    }
}

impl ViewPresentation for ForeignView {
    fn narrate(&self, percept: &[u8]) -> Option<String> {
        let (game, mut words) = (&self.shared.game, Vec::new());
        match game.table.narrate {
            None => Some(text(percept.into())),
            Some(_) => must!(game, narrate(self.view, BkBytes::of(percept), sink(&mut words)))
                .then(|| text(words)),
        }
    }

    fn scene(&self, draft: &[Pick]) -> Answer {
        let (game, mut json) = (&self.shared.game, Vec::new());
        if game.table.scene.is_none() {
            return plain::scene(self.named_actions(), draft);
        }
        let draft = serde_json::to_vec(draft).unwrap_or_default();
        must!(game, scene(self.view, BkBytes::of(&draft), sink(&mut json)));
        game.parse("scene", &json)
    }

    fn interpret(&self, typed: &str) -> Result<Action, String> {
        let (game, typed, mut action) = (&self.shared.game, typed.trim(), 0);
        if game.table.interpret.is_none() {
            return plain::interpret(&self.named_actions(), typed);
        }
        call!(game, interpret(self.view, BkBytes::of(typed.as_bytes()), &raw mut action))?;
        Ok(Action(action))
    }
}

impl ForeignView {
    fn named_actions(&self) -> Vec<(Action, String)> {
        let mut actions = Vec::new();
        self.legal(&mut actions);
        actions
            .into_iter()
            .map(|action| (action, self.shared.name(self.seat.into(), action)))
            .collect()
    }
}

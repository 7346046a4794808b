//! Sealed play.

use std::ffi::c_void;
use std::ptr::null_mut;

use bluffkit_core::game::facets::sealing::{RulesSealing, ViewSealing};
use bluffkit_core::game::{Rules, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Seat};

use crate::abi::{self, BkBytes, BkGame, BkSink};
use crate::export::game::{WorldHandle, known, rules};
use crate::export::{Stop, calls, give};
use crate::flat;
use crate::import::game::ForeignRules;
use crate::import::view::ForeignView;
use crate::import::world::ForeignWorld;
use crate::import::{must, sink, wrapped_sink};

/// Puts the facet's functions in a game's table.
pub(crate) fn fill(table: &mut BkGame, rules: &dyn Rules) {
    table.arrange = rules.can_seal().then_some(arrange);
    table.shown = Some(shown);
    table.disguise = Some(disguise);
}

calls! {
    fn arrange(game: *const c_void, owner: u8, labels: BkBytes, out: BkSink) {
        let actions = rules(game).arrange(Seat(owner), flat::labels(labels.get()));
        out.put(flat::action_words(&actions.ok_or(Stop::Nothing)?));
    }

    fn shown(view: *const c_void, action: u64, out: BkSink) {
        let objects = known(view).shown(Action(action)).into_iter();
        out.put(&Vec::from_iter(objects.flat_map(|(owner, id)| [owner.0.into(), id])));
    }

    fn disguise(view: *const c_void, opened: *const i16, objects: usize, out: *mut *mut c_void) {
        let opened =
            abi::slice(opened, objects).iter().map(|&label| label.try_into().ok().map(Label));
        let disguised = known(view).disguise(&Vec::from_iter(opened)).ok_or(Stop::Nothing)?;
        *out = give(WorldHandle::Owned(disguised));
    }
}

impl RulesSealing for ForeignRules {
    fn can_seal(&self) -> bool {
        let table = &self.0.game.table;
        table.labels.and(table.arrange).and(table.shown).and(table.disguise).is_some()
    }

    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>> {
        let (game, mut actions) = (&self.0.game, Vec::new());
        game.table.arrange?;
        let labels = BkBytes::of(flat::label_bytes(labels));
        must!(game, arrange(game.object, owner.0, labels, wrapped_sink::<u64, _>(&mut actions)))
            .then_some(actions)
    }
}

impl ViewSealing for ForeignView {
    fn shown(&self, action: Action) -> Vec<(Seat, u16)> {
        let (game, mut objects) = (&self.shared.game, Vec::<[u16; 2]>::new());
        if game.table.shown.is_some() {
            must!(game, shown(self.view, action.0, sink(&mut objects)));
        }
        objects.into_iter().map(|[owner, id]| (Seat(owner as u8), id)).collect()
    }

    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>> {
        let (game, mut world) = (&self.shared.game, null_mut());
        game.table.disguise?;
        let opened =
            Vec::from_iter(opened.iter().map(|label| label.map_or(-1, |label| label.0.into())));
        must!(game, disguise(self.view, opened.as_ptr(), opened.len(), &raw mut world))
            .then(|| Box::new(ForeignWorld::new(&self.shared, world, true)) as _)
    }
}

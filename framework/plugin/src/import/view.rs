//! A game's views.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use bluffkit_core::game::Perspective;
use bluffkit_core::{Action, Seat, WireError};

use super::shared::Shared;
use super::{call, must, wrapped_sink};
use crate::abi::BkBytes;

pub(crate) struct ForeignView {
    pub(crate) shared: Arc<Shared>,
    pub(crate) seat: Seat,
    pub(crate) view: *mut c_void,
}

// SAFETY: as for `Foreign`.
unsafe impl Send for ForeignView {}
// SAFETY: as for `Foreign`.
unsafe impl Sync for ForeignView {}

impl Drop for ForeignView {
    fn drop(&mut self) {
        // SAFETY: the view is ours, and is not used again.
        self.shared.game.table.drop_view.into_iter().for_each(|drop| unsafe { drop(self.view) });
    }
}

impl ForeignView {
    pub(crate) fn new(shared: &Arc<Shared>, seat: Seat) -> ForeignView {
        let mut view = null_mut();
        must!(shared.game, view(shared.game.object, seat.0, &raw mut view));
        ForeignView { shared: shared.clone(), seat, view }
    }
}

impl Perspective for ForeignView {
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        call!(self.shared.game, observe(self.view, BkBytes::of(percept)))
            .map(drop)
            .map_err(WireError::new)
    }

    fn legal(&self, out: &mut Vec<Action>) {
        must!(self.shared.game, legal(self.view, wrapped_sink::<u64, _>(out)));
    }

    fn allows_unlisted(&self, action: Action) -> bool {
        let game = &self.shared.game;
        game.table.unlisted.is_some() && must!(game, unlisted(self.view, action.0))
    }

    fn fork(&self) -> Option<Box<dyn Perspective>> {
        let (game, mut view) = (&self.shared.game, null_mut());
        game.table.fork_view?;
        must!(game, fork_view(self.view, &raw mut view)).then(|| {
            Box::new(ForeignView { shared: self.shared.clone(), seat: self.seat, view }) as _
        })
    }
}

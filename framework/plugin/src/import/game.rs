//! A game's table as [`Rules`].

use std::sync::Arc;

use bluffkit_core::game::{Info, Perspective, Rules, World};
use bluffkit_core::{Action, Mover, Seat};

use super::shared::Shared;
use super::view::ForeignView;
use super::world::ForeignWorld;
use super::{Foreign, must, sink};
use crate::abi::{BkGame, BkObject};

pub(crate) struct ForeignRules(pub(crate) Arc<Shared>);

pub(crate) fn import(game: Foreign<BkGame>) -> Arc<dyn Rules> {
    let mut json = Vec::new();
    must!(game, info(game.object, sink(&mut json)));
    Arc::new(ForeignRules(Arc::new(Shared { info: game.parse("info", &json), game })))
}

/// A game that the host has lent.
///
/// # Safety
/// The object must have a game's table, and outlive the result.
pub(crate) unsafe fn borrow(name: &str, game: BkObject) -> Result<Arc<dyn Rules>, String> {
    // SAFETY: the caller's promise.
    Ok(import(unsafe { Foreign::new(name, game, false) }?))
}

impl Rules for ForeignRules {
    fn info(&self) -> &Info {
        &self.0.info
    }

    fn start(&self) -> Box<dyn World> {
        Box::new(ForeignWorld::start(&self.0))
    }

    fn view(&self, seat: Seat) -> Box<dyn Perspective> {
        Box::new(ForeignView::new(&self.0, seat))
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        out.push_str(&self.0.name(by, action));
    }
}

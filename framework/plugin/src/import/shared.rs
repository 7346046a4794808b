//! What a plugin's rules, worlds and views all refer to.

use bluffkit_core::game::Info;
use bluffkit_core::{Action, Mover};

use super::{Foreign, must, sink, table, text};
use crate::abi::{self, BkGame};

table!(BkGame: info, notation, start, fork, drop_world, turn, actions, apply, payoff, view, drop_view, observe, legal);

pub(crate) struct Shared {
    pub(crate) game: Foreign<BkGame>,
    pub(crate) info: Info,
}

impl Shared {
    pub(crate) fn name(&self, by: Mover, action: Action) -> String {
        let mut name = Vec::new();
        must!(self.game, notation(self.game.object, abi::mover(by), action.0, sink(&mut name)));
        text(name)
    }
}

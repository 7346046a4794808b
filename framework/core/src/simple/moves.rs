//! Typed moves as actions: an action is a move's bytes.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Action;

pub(crate) fn action(chosen: &(impl Debug + Serialize)) -> Action {
    let mut bytes = [0; 8];
    if postcard::to_slice(chosen, &mut bytes).is_err() {
        panic!("the move {chosen:?} takes more than 8 bytes; make it in several steps");
    }
    Action(u64::from_le_bytes(bytes))
}

pub(crate) fn move_of<Move: DeserializeOwned>(action: Action) -> Option<Move> {
    postcard::from_bytes(&action.0.to_le_bytes()).ok()
}

pub(crate) fn listed<Move: DeserializeOwned>(action: Action) -> Move {
    move_of(action).expect("a listed action is a move, which serde reads as it wrote it")
}

//! The state of a game that is written the short way.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use crate::{Seats, Wire};

/// A [`SimpleGame`](super::SimpleGame)'s state, as [`Capabilities`](crate::game::Capabilities) are
/// given it. It dereferences to the game's own, and a sampler makes one with `into`.
#[derive(Clone)]
pub struct SimpleState<State, View> {
    pub(super) state: State,
    pub(super) round: Option<Box<Round<View>>>,
}

/// A simultaneous turn in which some seats have acted.
#[derive(Clone)]
pub(super) struct Round<View> {
    /// Those that have not.
    pub(super) waiting: Seats,
    /// What each seat saw before any did.
    pub(super) views: Vec<View>,
}

impl<State, View> From<State> for SimpleState<State, View> {
    fn from(state: State) -> Self {
        SimpleState { state, round: None }
    }
}

impl<State, View> Deref for SimpleState<State, View> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl<State, View> DerefMut for SimpleState<State, View> {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

impl<State: Hash, View: Wire> Hash for SimpleState<State, View> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
        if let Some(round) = &self.round {
            round.waiting.hash(hasher);
            round.views.iter().for_each(|view| view.to_wire().hash(hasher));
        }
    }
}

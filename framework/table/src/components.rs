//! What the systems share. The referee is not here: only [`crate::refereeing`] can reach it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::game::{Perspective, RealTime};
use bluffkit_core::playing::{Bot, Host};
use bluffkit_core::profiling::{Believer, Evidence};
use bluffkit_core::scene::Pick;
use bluffkit_core::{Action, FeatureExtractor, Ruleset, Seat, Seed};

use crate::marking::Markers;
use crate::{Input, TableError};

/// The public facts of the match.
#[derive(Resource)]
pub(crate) struct Setting {
    pub(crate) game: Ruleset,
    pub(crate) host: Arc<dyn Host>,
    /// How long agents may think in this tick; `None` while the table is being laid.
    pub(crate) slice: Option<Duration>,
    /// The pace that people are kept to, if the table keeps one.
    pub(crate) beat: Option<RealTime>,
}

/// The first thing that went wrong. It stops the table.
#[derive(Resource, Default)]
pub(crate) struct Failure(pub(crate) Option<TableError>);

impl Failure {
    pub(crate) fn blame(&mut self, seat: Seat, cause: impl ToString) {
        self.0.get_or_insert_with(|| TableError::Seat { seat, cause: cause.to_string() });
    }
}

/// Marks an entity as a seat.
#[derive(Component)]
pub(crate) struct Chair(pub(crate) Seat);

/// When the seat's turn began, while the game waits for it.
#[derive(Component, Default)]
pub(crate) struct Clock(pub(crate) Option<Duration>);

/// What the seat has decided, until the referee takes it.
#[derive(Component, Default)]
pub(crate) enum Intent {
    #[default]
    Undecided,
    Play(Action),
    Resign,
}

/// The seat's percepts that have not been observed yet.
#[derive(Component, Default)]
pub(crate) struct Inbox {
    pub(crate) waiting: VecDeque<Vec<u8>>,
    /// The seat's payoff, from the end of the game until that is passed on.
    pub(crate) payoff: Option<f32>,
    /// How many percepts have been observed.
    pub(crate) opened: usize,
    /// In a resumed game, the values of `opened` at which an agent must think through one of its
    /// earlier turns again, so that it goes on exactly as if there had been no break.
    pub(crate) earlier_turns: VecDeque<usize>,
}

impl Inbox {
    pub(crate) fn is_at_earlier_turn(&self) -> bool {
        self.earlier_turns.front() == Some(&self.opened)
    }

    pub(crate) fn open_next(&mut self) -> Option<Vec<u8>> {
        let percept = if self.is_at_earlier_turn() { None } else { self.waiting.pop_front() };
        self.opened += usize::from(percept.is_some());
        percept
    }
}

/// The controller of a seat that a person plays.
#[derive(Component)]
pub(crate) struct Person {
    pub(crate) inputs: VecDeque<Input>,
    pub(crate) draft: Vec<Pick>,
    pub(crate) markers: Markers,
    pub(crate) notice: Option<String>,
    pub(crate) seed: Seed,
}

/// What a person's seat knows, and the same in words.
#[derive(Component)]
pub(crate) struct View {
    pub(crate) known: Box<dyn Perspective>,
    pub(crate) log: Vec<String>,
    pub(crate) percepts: Vec<Vec<u8>>,
}

/// The controller of a seat that an agent plays.
#[derive(Component)]
pub(crate) struct Computer(pub(crate) Bot);

/// An agent's evidence about each seat that it watches, and the changes not yet read.
#[derive(Component, Default)]
pub(crate) struct Evidences(pub(crate) Vec<(Box<dyn FeatureExtractor>, Vec<Evidence>)>);

/// The source of an agent's belief about each seat that it watches, in the same order.
#[derive(Component, Default)]
pub(crate) struct Beliefs(pub(crate) Vec<(Seat, Believer)>);

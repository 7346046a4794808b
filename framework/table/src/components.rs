//! What a system can query. Each seat is an entity with a [`TableSeat`] and a [`Clock`]. A person's
//! also has a [`Person`], a [`View`] and a [`Shown`], and a child with a [`Piece`] for each token.
//!
//! A person's components hold that seat's secrets. Where people share a screen, show one at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::game::{Perspective, RealTime};
use bluffkit_core::playing::Host;
use bluffkit_core::scene::{Marker, Pick, Scene, Spot};
use bluffkit_core::{Action, Ruleset, Seat, Seed};

use crate::marking::Markers;
use crate::setup::Setup;
use crate::{Input, TableError};

/// The public facts of the match.
#[derive(Resource)]
pub struct Setting {
    pub(crate) game: Ruleset,
    pub(crate) host: Arc<dyn Host>,
    /// How long agents may think in this tick; `None` while the table is being laid.
    pub(crate) slice: Option<Duration>,
    /// The pace that people are kept to, if the table keeps one.
    pub(crate) beat: Option<RealTime>,
}

impl Setting {
    /// The rules.
    pub fn game(&self) -> &Ruleset {
        &self.game
    }
}

/// The first thing that went wrong. It stops the table.
#[derive(Resource, Default)]
pub struct Failure(pub(crate) Option<TableError>);

impl Failure {
    /// What it was, if anything has.
    pub fn error(&self) -> Option<&TableError> {
        self.0.as_ref()
    }

    pub(crate) fn note(&mut self, error: impl Into<TableError>) {
        self.0.get_or_insert_with(|| error.into());
    }
}

/// Marks an entity as a seat.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct TableSeat(pub Seat);

/// Marks a seat that an agent plays.
#[derive(Component)]
pub struct Computer;

/// When the seat's turn began, while the game waits for it.
#[derive(Component, Default)]
pub struct Clock(pub(crate) Option<Duration>);

impl Clock {
    /// Whether the game is waiting for this seat.
    pub fn has_turn(&self) -> bool {
        self.0.is_some()
    }
}

/// What the seat has decided, until the referee takes it.
#[derive(Component, Default)]
pub(crate) enum Intent {
    #[default]
    Undecided,
    Play(Action),
    Resign,
}

/// What the person in a seat is in the middle of.
#[derive(Component)]
pub struct Person {
    pub(crate) inputs: VecDeque<Input>,
    pub(crate) draft: Vec<Pick>,
    /// The steps of a setup that they have yet to confirm.
    pub(crate) setup: Option<Setup>,
    /// Confirmed steps that the referee has yet to take.
    pub(crate) queued: VecDeque<Action>,
    pub(crate) markers: Markers,
    pub(crate) notice: Option<String>,
    pub(crate) seed: Seed,
}

impl Person {
    /// Why their last input was refused, if it was.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Their private notes on the board.
    pub fn markers(&self) -> &[Marker] {
        &self.markers.all
    }
}

/// What a person's seat knows, and the same in words.
#[derive(Component)]
pub struct View {
    pub(crate) known: Box<dyn Perspective>,
    pub(crate) log: Vec<String>,
    pub(crate) percepts: Vec<Vec<u8>>,
}

impl View {
    /// All that the seat knows.
    pub fn known(&self) -> &dyn Perspective {
        &*self.known
    }

    /// What has happened, oldest first.
    pub fn log(&self) -> &[String] {
        &self.log
    }
}

/// A person's current scene. It changes only when there is something new to draw.
#[derive(Component, Default)]
pub struct Shown(pub(crate) Scene);

impl Shown {
    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.0
    }
}

/// A token as one person sees it. Its entity lasts while the token is in their scene.
#[derive(Component)]
#[non_exhaustive]
pub struct Piece {
    /// The token's id.
    pub id: u32,
    /// Where it is.
    pub spot: Spot,
    /// Where it last moved from and when, by the host's clock.
    pub moved: Option<(Spot, Duration)>,
}

//! Scenes for the people at the table.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::scene::{Marker, Scene, Spot};

use crate::components::{Clock, Person, Piece, Setting, Shown, TableSeat, View};
use crate::setup::Setup;

/// All that a front end needs to draw one seat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The game's picture.
    pub scene: &'a Scene,
    /// The person's own markers.
    pub markers: &'a [Marker],
    /// What has happened, in words, oldest first.
    pub log: &'a [String],
    /// Why the person's last input was refused, if it was.
    pub notice: Option<&'a str>,
    /// Whether the game is waiting for this seat.
    pub has_turn: bool,
    /// The latest move of each token that has moved.
    pub slides: Vec<Slide>,
}

/// A token's latest move, for animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The token's id.
    pub token: u32,
    /// Where it was before.
    pub from: Spot,
    /// How long ago it moved.
    pub age: Duration,
}

type Stale = Or<(Changed<Person>, Changed<View>)>;
type Screen<'a> =
    (Entity, &'a TableSeat, &'a Person, &'a View, &'a mut Shown, Option<&'a Children>);

/// Rebuilds each scene that is out of date, and brings its tokens' entities into line.
pub(crate) fn scenes(
    setting: Res<Setting>,
    mut commands: Commands,
    mut seats: Query<Screen, Stale>,
    mut pieces: Query<&mut Piece>,
) {
    let now = setting.host.now();
    for (seat, &TableSeat(table_seat), person, view, mut shown, children) in &mut seats {
        let is_fresh =
            person.setup.is_none() && person.queued.is_empty() && view.percepts.is_empty();
        let fresh = is_fresh.then(|| Setup::begin(&setting.game, table_seat)).flatten();
        let scene = match person.setup.as_ref().or(fresh.as_ref()) {
            Some(setup) => setup.scene(&person.draft),
            None => view.known.scene(&person.draft).into_scene(),
        };
        let Some(scene) = scene else { continue };
        let mut unplaced: Vec<_> = scene.tokens.iter().collect();
        for &entity in children.into_iter().flatten() {
            let Ok(mut piece) = pieces.get_mut(entity) else { continue };
            match unplaced.iter().position(|token| token.id == piece.id) {
                None => commands.entity(entity).despawn(),
                Some(index) => {
                    let spot = unplaced.swap_remove(index).spot;
                    if spot != piece.spot {
                        (piece.moved, piece.spot) = (Some((piece.spot, now)), spot);
                    }
                }
            }
        }
        for token in unplaced {
            let piece = Piece { id: token.id, spot: token.spot, moved: None };
            commands.spawn((piece, ChildOf(seat)));
        }
        shown.0 = scene;
    }
}

pub(crate) fn frame(world: &World, seat: Entity) -> Option<Frame<'_>> {
    let now = world.resource::<Setting>().host.now();
    let slide = |&entity: &Entity| {
        let piece = world.get::<Piece>(entity)?;
        piece.moved.map(|(from, when)| Slide {
            token: piece.id,
            from,
            age: now.saturating_sub(when),
        })
    };
    Some(Frame {
        scene: world.get::<Shown>(seat)?.scene(),
        markers: &world.get::<Person>(seat)?.markers.all,
        log: &world.get::<View>(seat)?.log,
        notice: world.get::<Person>(seat)?.notice.as_deref(),
        has_turn: world.get::<Clock>(seat)?.has_turn()
            && world.get::<Person>(seat)?.queued.is_empty(),
        slides: world.get::<Children>(seat).into_iter().flatten().filter_map(slide).collect(),
    })
}

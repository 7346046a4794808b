//! Putting a match's seats and resources into a world.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bluffkit_core::playing::{Host, MatchError, Seating};
use bluffkit_core::records::Unfinished;
use bluffkit_core::{Broken, Match, Ruleset, Seat, Seed};

use crate::TableError;
use crate::authority::{Authority, Remote};
use crate::components::{
    Clock, Computer, Failure, Intent, Person, Setting, Shown, TableSeat, View,
};
use crate::marking::Markers;
use crate::refereeing::Umpire;

/// Who has a seat, as far as the systems care.
#[derive(Clone, Copy)]
enum Role {
    Person,
    Computer,
    Elsewhere,
}

impl Role {
    fn of(seating: &Seating<'_>) -> Role {
        match seating {
            Seating::Person => Role::Person,
            Seating::Agent(..) => Role::Computer,
            _ => Role::Elsewhere,
        }
    }
}

/// A table that keeps the rules itself. It returns the seats' entities.
pub(crate) fn refereed(
    world: &mut World,
    game: &Ruleset,
    so_far: Unfinished,
    seatings: Vec<Seating<'_>>,
    host: Arc<dyn Host>,
) -> Result<Vec<Entity>, TableError> {
    let roles = Vec::from_iter(seatings.iter().map(Role::of));
    // A person's view is a component, so the match hands their percepts over.
    let seatings = seatings.into_iter().map(|seating| match seating {
        Seating::Person => Seating::Remote,
        other => other,
    });
    let (driver, header) = Broken::catch(|| Match::resume(game, so_far, seatings))??;
    let seed = header.seed.unwrap_or(Seed(0));
    Ok(spawn(world, game, &roles, seed, Authority::Here(driver.into(), header.into()), host))
}

/// A table with one seat taken, whose rules are kept on another device.
pub(crate) fn remote(
    world: &mut World,
    game: &Ruleset,
    (seat, seating): (Seat, Seating<'_>),
    seed: Seed,
    host: Arc<dyn Host>,
) -> Result<Vec<Entity>, TableError> {
    let role = |at| if at == seat { Role::of(&seating) } else { Role::Elsewhere };
    let roles = Vec::from_iter(game.info().all_seats().map(role));
    let bot = match seating {
        Seating::Agent(plan, profiles) => {
            Some(plan.seat_watching(seat, seed, profiles).map_err(MatchError::from)?)
        }
        _ => None,
    };
    Ok(spawn(world, game, &roles, seed, Authority::Remote(Box::new(Remote::new(seat, bot))), host))
}

fn spawn(
    world: &mut World,
    game: &Ruleset,
    roles: &[Role],
    seed: Seed,
    authority: Authority,
    host: Arc<dyn Host>,
) -> Vec<Entity> {
    let earlier = Vec::from_iter(world.query_filtered::<Entity, With<TableSeat>>().iter(world));
    earlier.into_iter().for_each(|seat| world.entity_mut(seat).despawn());
    world.insert_resource(Setting {
        game: game.clone(),
        host,
        slice: None,
        beat: game.info().real_time,
    });
    world.insert_resource(Failure::default());
    world.insert_resource(Umpire::new(authority));
    let spawn_seat = |(seat, role): (Seat, &Role)| {
        let mut entity = world.spawn((TableSeat(seat), Clock::default(), Intent::default()));
        match role {
            Role::Person => {
                let seed = seed.derive("person", seat.0.into());
                let (inputs, draft, setup, queued, notice) = Default::default();
                let markers = Markers::new(seat);
                let person = Person { inputs, draft, setup, queued, markers, notice, seed };
                let view = View { known: game.view(seat), log: Vec::new(), percepts: Vec::new() };
                entity.insert((person, view, Shown::default()));
            }
            Role::Computer => _ = entity.insert(Computer),
            Role::Elsewhere => {}
        }
        entity.id()
    };
    game.info().all_seats().zip(roles).map(spawn_seat).collect()
}

//! A table with a world of its own, for a front end that is no Bevy app.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use bluffkit_core::playing::{Host, Seating};
use bluffkit_core::records::Unfinished;
use bluffkit_core::scene::Marker;
use bluffkit_core::{Ruleset, Seat, Seed};

use crate::components::{Clock, Failure, Person, Setting, View};
use crate::messages::{Finished, SeatInput, Told};
use crate::refereeing::Umpire;
use crate::schedule::{self, Runner};
use crate::{Decision, Frame, Input, Save, TableError, TableSchedule, showing, spawning};

/// One running match.
pub struct Table {
    world: World,
    seats: Vec<Entity>,
    runner: Runner,
}

impl Table {
    /// Lays a table for a new game, or for one that was left, with a seating for each seat.
    pub fn new(
        game: &Ruleset,
        so_far: Unfinished,
        seatings: Vec<Seating<'_>>,
        host: Arc<dyn Host>,
    ) -> Result<Table, TableError> {
        Table::lay(|world| spawning::refereed(world, game, so_far, seatings, host))
    }

    /// Lays a table with one seat taken, for a game whose other seats are on other devices. It has no
    /// referee: pass on its [decisions](Table::take_decisions), and [tell](Table::tell) it what follows.
    pub fn remote(
        game: &Ruleset,
        seating: (Seat, Seating<'_>),
        seed: Seed,
        host: Arc<dyn Host>,
    ) -> Result<Table, TableError> {
        Table::lay(|world| spawning::remote(world, game, seating, seed, host))
    }

    fn lay(
        spawn: impl FnOnce(&mut World) -> Result<Vec<Entity>, TableError>,
    ) -> Result<Table, TableError> {
        let mut world = World::new();
        schedule::add_messages(&mut world);
        let mut table =
            Table { seats: spawn(&mut world)?, runner: Runner::in_turn(&mut world), world };
        table.run()?;
        Ok(table)
    }

    /// Adds systems to each later tick. Order them against the [sets](crate::TableSet).
    pub fn add_systems<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.world_mut().resource_mut::<Schedules>().add_systems(TableSchedule, systems);
    }

    /// Its entities and resources, to which you may add your own.
    pub fn world_mut(&mut self) -> &mut World {
        // Only from here on can there be systems other than the table's own.
        if !self.world.contains_resource::<Schedules>() {
            self.runner = Runner::scheduled(&mut self.world);
        }
        &mut self.world
    }

    /// Has a real-time game wait for people like any other, so that a front end can keep the beat.
    pub fn drop_beat(&mut self) {
        self.world.resource_mut::<Setting>().beat = None;
    }

    /// Queues an input from the person in a seat. It is ignored if no person sits there.
    pub fn send(&mut self, seat: Seat, input: Input) {
        self.world.write_message(SeatInput { seat, input });
    }

    /// Moves the match on, letting each agent whose turn it is think for up to `slice`.
    pub fn tick(&mut self, slice: Duration) -> Result<(), TableError> {
        self.world.resource_mut::<Setting>().slice = Some(slice);
        self.run()
    }

    /// What to draw for the person in a seat, if one sits there.
    pub fn frame(&self, seat: Seat) -> Option<Frame<'_>> {
        showing::frame(&self.world, *self.seats.get(seat.index())?)
    }

    /// All that the person in a seat has been told, if one sits there.
    pub fn percepts(&self, seat: Seat) -> Option<&[Vec<u8>]> {
        Some(&self.world.get::<View>(*self.seats.get(seat.index())?)?.percepts)
    }

    /// The markers of everyone at the table, for the host to store.
    pub fn markers(&self) -> Vec<Marker> {
        let mut all = Vec::new();
        for person in self.seats.iter().filter_map(|&seat| self.world.get::<Person>(seat)) {
            all.extend_from_slice(&person.markers.all);
        }
        all
    }

    /// Puts back markers that were stored, in the next tick.
    pub fn restore(&mut self, markers: &[Marker]) {
        for marker in markers {
            self.send(marker.seat, Input::Mark(marker.place, Some(marker.kind)));
        }
    }

    /// Whether there is work for another tick without any new input.
    pub fn is_busy(&self) -> bool {
        let has_work = |(seat, &entity): (u8, &Entity)| {
            self.world.resource::<Umpire>().is_thinking(Seat(seat))
                || self.world.get::<Person>(entity).is_some_and(|person| !person.inputs.is_empty())
        };
        !self.world.resource::<Messages<SeatInput>>().is_empty()
            || self.has_queued_step()
            || (0..).zip(&self.seats).any(has_work)
    }

    /// Whether the next tick would take a step of a setup that a person has confirmed.
    pub fn has_queued_step(&self) -> bool {
        self.seats.iter().any(|&seat| {
            self.world.get::<Person>(seat).is_some_and(|person| !person.queued.is_empty())
                && self.world.get::<Clock>(seat).is_some_and(Clock::has_turn)
        })
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.world.resource::<Umpire>().is_over()
    }

    /// The game, if it has changed since this was last called.
    pub fn take_save(&mut self) -> Option<Save> {
        self.world.resource_mut::<Umpire>().take_save()
    }

    /// What a remote table's seat has decided since this was last called.
    pub fn take_decisions(&mut self) -> Vec<Decision> {
        let mut umpire = self.world.resource_mut::<Umpire>();
        umpire.remote().map(|remote| std::mem::take(&mut remote.decisions)).unwrap_or_default()
    }

    /// Gives a remote table's seat its new percepts, and its turn or its payoff. Take its decisions first.
    pub fn tell(&mut self, percepts: &[Vec<u8>], has_turn: bool, payoff: Option<f32>) {
        if let Some(remote) = self.world.resource_mut::<Umpire>().remote() {
            remote.percepts.extend_from_slice(percepts);
            (remote.has_turn, remote.payoff) = (has_turn, payoff);
        }
    }

    fn run(&mut self) -> Result<(), TableError> {
        self.world.resource_mut::<Messages<Told>>().update();
        self.world.resource_mut::<Messages<Finished>>().update();
        self.runner.tick(&mut self.world);
        self.world.clear_trackers();
        self.world.resource::<Failure>().0.clone().map_or(Ok(()), Err)
    }
}

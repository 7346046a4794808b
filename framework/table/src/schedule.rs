//! The order of a table's systems.

use bevy_ecs::message::MessageRegistry;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bluffkit_core::Broken;

use crate::components::Failure;
use crate::messages::{Finished, SeatInput, Told};
use crate::{acting, refereeing, showing};

/// One tick of a table.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableSchedule;

/// The stages of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableSet {
    /// People's inputs become decisions.
    Input,
    /// Each agent whose turn it is thinks for a slice of time.
    Think,
    /// The match takes the decisions, rolls the dice, and feeds the agents and their profiles.
    Referee,
    /// People's views and logs take in what they were told.
    Observe,
    /// Their scenes and pieces are brought up to date.
    Show,
}

/// Adds the schedule and its messages to a world.
pub(crate) fn install(world: &mut World) {
    use TableSet::{Input, Observe, Referee, Show, Think};
    MessageRegistry::register_message::<SeatInput>(world);
    MessageRegistry::register_message::<Told>(world);
    MessageRegistry::register_message::<Finished>(world);
    let mut schedules = world.get_resource_or_init::<Schedules>();
    schedules
        .entry(TableSchedule)
        .configure_sets((Input, Think, Referee, Observe, Show).chain())
        .add_systems((
            acting::input.in_set(Input),
            refereeing::think.in_set(Think),
            refereeing::referee.in_set(Referee),
            refereeing::observe.in_set(Observe),
            showing::scenes.in_set(Show),
        ));
}

/// Runs one tick, unless there is no table or it has failed.
pub(crate) fn tick(world: &mut World) {
    if world.get_resource::<Failure>().is_some_and(|failure| failure.0.is_none()) {
        let ran = world
            .schedule_scope(TableSchedule, |world, schedule| Broken::catch(|| schedule.run(world)));
        ran.unwrap_or_else(|broken| world.resource_mut::<Failure>().note(broken));
    }
}

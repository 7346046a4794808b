//! The order of a table's systems.

use bevy_ecs::message::MessageRegistry;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::BoxedSystem;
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

/// The table's own systems, in order, each with its set.
fn systems() -> [(TableSet, BoxedSystem); 5] {
    [
        (TableSet::Input, Box::new(IntoSystem::into_system(acting::input))),
        (TableSet::Think, Box::new(IntoSystem::into_system(refereeing::think))),
        (TableSet::Referee, Box::new(IntoSystem::into_system(refereeing::referee))),
        (TableSet::Observe, Box::new(IntoSystem::into_system(refereeing::observe))),
        (TableSet::Show, Box::new(IntoSystem::into_system(showing::scenes))),
    ]
}

/// A way to run a tick's systems.
pub(crate) struct Runner(Box<Tick>);

type Tick = dyn FnMut(&mut World) -> Result<(), Broken> + Send + Sync;

impl Runner {
    /// The table's own systems, one after another. That needs no `Schedule`, whose code for working
    /// out an order would be a tenth of a feature phone's build.
    pub(crate) fn in_turn(world: &mut World) -> Runner {
        let mut systems = systems().map(|(_, system)| system);
        systems.iter_mut().for_each(|system| drop(system.initialize(world)));
        Runner(Box::new(move |world| {
            Broken::catch(|| {
                for system in &mut systems {
                    let ran = system.run((), world);
                    assert!(ran.is_ok(), "a table has every resource that its systems need");
                }
            })
        }))
    }

    /// The [`TableSchedule`], which this adds to the world.
    pub(crate) fn scheduled(world: &mut World) -> Runner {
        use TableSet::{Input, Observe, Referee, Show, Think};
        let mut schedules = world.get_resource_or_init::<Schedules>();
        let schedule = schedules.entry(TableSchedule);
        schedule.configure_sets((Input, Think, Referee, Observe, Show).chain());
        for (set, system) in systems() {
            schedule.add_systems(system.in_set(set));
        }
        Runner(Box::new(|world| {
            world.schedule_scope(TableSchedule, |world, schedule| {
                Broken::catch(|| schedule.run(world))
            })
        }))
    }

    /// Runs one tick, unless there is no table or it has failed.
    pub(crate) fn tick(&mut self, world: &mut World) {
        if world.get_resource::<Failure>().is_some_and(|failure| failure.0.is_none()) {
            self.0(world).unwrap_or_else(|broken| world.resource_mut::<Failure>().note(broken));
        }
    }
}

/// Adds the messages of a table's systems to a world.
pub(crate) fn add_messages(world: &mut World) {
    MessageRegistry::register_message::<SeatInput>(world);
    MessageRegistry::register_message::<Told>(world);
    MessageRegistry::register_message::<Finished>(world);
}

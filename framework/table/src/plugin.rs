//! A table in a Bevy app.

use std::sync::Arc;
use std::time::Duration;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bluffkit_core::Ruleset;
use bluffkit_core::playing::{Host, Seating};
use bluffkit_core::records::Unfinished;

use crate::components::Setting;
use crate::schedule::{self, Runner};
use crate::{TableError, spawning};

/// Runs the [`TableSchedule`](crate::TableSchedule) in each `Update`, once [`spawn_table`] has been called.
pub struct TablePlugin {
    /// How long an agent may think in one frame.
    pub slice: Duration,
}

impl Default for TablePlugin {
    fn default() -> TablePlugin {
        TablePlugin { slice: Duration::from_millis(5) }
    }
}

impl Plugin for TablePlugin {
    fn build(&self, app: &mut App) {
        schedule::add_messages(app.world_mut());
        let (slice, mut runner) = (self.slice, Runner::scheduled(app.world_mut()));
        app.add_systems(Update, move |world: &mut World| {
            if let Some(mut setting) = world.get_resource_mut::<Setting>() {
                setting.slice = Some(slice);
                runner.tick(world);
            }
        });
    }
}

/// Lays a table in a world that has the [`TablePlugin`], in place of any earlier one. It takes what
/// [`Table::new`](crate::Table::new) does.
pub fn spawn_table(
    world: &mut World,
    game: &Ruleset,
    so_far: Unfinished,
    seatings: Vec<Seating<'_>>,
    host: Arc<dyn Host>,
) -> Result<(), TableError> {
    spawning::refereed(world, game, so_far, seatings, host).map(drop)
}

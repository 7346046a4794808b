//! Five numbers that describe how a game was played. Seconds are those that a person would take.

use bluffkit_core::game::Metric;

use crate::{Maze, State};

pub(crate) const ALL: &[Metric<Maze>] = &[
    Metric { name: "seconds", read: |game, state, _| seconds(game, state) },
    Metric {
        name: "distance to the closest chaser",
        read: |_, state, _| state.berth.0 as f32 / state.berth.1.max(1) as f32,
    },
    Metric {
        name: "score a second",
        read: |game, state, _| f32::from(state.position.score) / seconds(game, state),
    },
    Metric {
        name: "turns a second",
        read: |game, state, _| f32::from(state.position.turns) / seconds(game, state),
    },
    Metric { name: "chasers eaten", read: |_, state, _| state.position.eaten.into() },
];

fn seconds(game: &Maze, state: &State) -> f32 {
    f32::from(state.position.ticks.max(1)) * game.tick_ms as f32 / 1000.0
}

//! The view as numbers, for learners. Only chasers in sight count, and the idle action has no keys.

mod paths;
mod window;

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, ONE};

use crate::rules::steering;
use crate::tile::Direction;
use crate::{Maze, View};

pub(crate) const ALL: &[Encoder<Maze>] = &[
    Encoder { layout: window::layout::<7>, encode: window::encode::<7> },
    Encoder { layout: window::layout::<5>, encode: window::encode::<5> },
    Encoder { layout: window::layout::<9>, encode: window::encode::<9> },
    Encoder { layout: window::layout::<11>, encode: window::encode::<11> },
    Encoder { layout: window::quadrants_layout, encode: window::quadrants },
    Encoder { layout: heading_layout, encode: heading },
    Encoder { layout: paths::layout, encode: paths::encode },
];

fn heading_layout(_: &Maze) -> Layout {
    let inputs = Direction::ALL.map(|way| format!("heading {}", way.name()));
    let keys = ["goes straight on", "turns back"].map(String::from);
    Layout::new("heading", "the direction that the player is going in", inputs.into(), keys.into())
}

fn heading(_: &Maze, view: &View, actions: &[Action], out: &mut Encoding) {
    let heading = view.position.player.heading;
    out.input(heading.index() as u16, ONE);
    for &action in actions {
        out.action(match steering(action) {
            Some(way) if way == heading => &[(0, ONE)],
            Some(way) if way == heading.back() => &[(1, ONE)],
            _ => &[],
        });
    }
}

//! The game's own agents: a pilot that looks ahead, and simulated players with habits.

mod pilot;
mod style;
mod weights;

pub use pilot::pilot;
pub use style::styles;

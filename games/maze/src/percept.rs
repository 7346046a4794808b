//! What the player is told.

use serde::{Deserialize, Serialize};

use crate::tile::{Direction, Pose};

/// Half a tick, as the player sees it. Both halves are told whether or not chance had a part, since
/// that would give away a chaser at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Percept(pub(crate) Event);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Steered(Option<Direction>),
    /// Where each chaser in sight has stepped to.
    Chased([Option<Pose>; 4]),
}

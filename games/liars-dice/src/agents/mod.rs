//! The computer's players, and the model of bidding that they rest on.

mod bidder;
mod counter;
mod inference;
pub(crate) mod odds;
mod style;
mod world;

use bluffkit_core::parts::AgentPart;
pub(crate) use inference::Inference;

pub(crate) fn parts() -> [AgentPart; 2] {
    [bidder::part(), counter::part()]
}

//! The computer's player, and the model of bidding that it rests on.

pub(crate) mod bidder;
mod inference;
pub(crate) mod odds;
mod style;
mod world;

pub(crate) use inference::Inference;
pub(crate) use style::rule_of_thumb;

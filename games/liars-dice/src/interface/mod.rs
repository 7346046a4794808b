//! What a person sees, reads, taps and types.

mod art;
mod instructions;
mod picks;
mod scene;
mod typing;
mod words;

pub(crate) use art::HIDDEN;
pub(crate) use art::art;
pub(crate) use instructions::{guide, rules_text};
pub(crate) use picks::answer;
pub(crate) use scene::reveal;
pub(crate) use typing::interpret;
pub(crate) use words::{narrate, spell, wild_aside};

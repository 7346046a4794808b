#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "tools"), allow(dead_code, reason = "the `tools` feature uses it"))]

mod clock;
#[cfg(feature = "program")]
mod commands;
#[cfg(feature = "program")]
mod config;
#[cfg(feature = "program")]
mod context;
#[cfg(feature = "program")]
mod errors;
#[cfg(feature = "program")]
mod keyboard;
#[cfg(feature = "program")]
mod language;
#[cfg(feature = "program")]
mod lines;
#[cfg(feature = "program")]
mod output;
#[cfg(feature = "program")]
mod program;
#[cfg(feature = "program")]
mod remote;
#[cfg(feature = "program")]
mod resuming;
#[cfg(feature = "program")]
mod seats;
#[cfg(feature = "program")]
mod specs;
#[cfg(feature = "program")]
mod terminal;

#[cfg(feature = "check")]
pub use bluffkit_check as check;
pub use bluffkit_core::*;
#[cfg(feature = "lab")]
pub use bluffkit_lab as lab;
#[cfg(feature = "learn")]
pub use bluffkit_learn as learn;
#[cfg(feature = "plugin")]
pub use bluffkit_plugin as plugin;
#[cfg(feature = "search")]
pub use bluffkit_search as search;
#[cfg(feature = "solve")]
pub use bluffkit_solve as solve;
#[cfg(feature = "table")]
pub use bluffkit_table as table;
pub use clock::SystemClock;
#[cfg(feature = "program")]
pub use program::run;
#[cfg(feature = "program")]
use {
    bluffkit_files as files,
    errors::{Signalled, Usage},
};

/// The names that most programs and games need.
pub mod prelude {
    pub use crate::SystemClock;
    pub use crate::cards::{Card, CardGame, CardSet, Deck, Pile, Rank, Sight, Suit, Trick};
    pub use crate::game::{Info, Outcome, Perspective, Structure};
    pub use crate::parts::{AgentPart, GamePart};
    pub use crate::playing::{Policy, Seating};
    pub use crate::scene::Scene;
    pub use crate::{
        Action, Agent, Game, Match, Mover, PartError, Registry, Rng, Ruleset, Seat, Seed,
        SimpleGame, Turn,
    };
}

/// The built-in parts that the features ask for. Add your own to it.
pub fn registry() -> Result<Registry, PartError> {
    Registry::with(&bluffkit_parts::all())
}

//! Knowing a game that says nothing new about a player.
//!
//! One seed gives an agent the same luck in a seat, and so the same setup, whoever it meets. Such
//! a game, or a copy of another move for move, is a *repeat*. As evidence it would count one choice
//! twice, and as a test it would have been learnt from.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Record;
use crate::label::Label;
use crate::{Seat, Wire};

/// A game with fewer steps may well be played again by chance, and how often is then evidence.
const LONG_GAME: usize = 20;

/// What one seat's play in a game came from. A game that shares any of it is a repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    steps: u64,
    luck: Option<u64>,
}

impl Origin {
    /// The origin of a seat's play. `secrets` are the labels that it began with, where only games
    /// that have the same ones matter; otherwise there are none.
    pub fn new(record: &Record, seat: Seat, secrets: &[Label]) -> Origin {
        let Record { header, steps, .. } = record;
        let place = Sha256::new().chain_update(header.game_name()).chain_update([0, seat.0]);

        let mut played = place.clone().chain_update("steps");
        for step in steps {
            played.update([0, step.seat.map_or(u8::MAX, |seat| seat.0)]);
            played.update(&step.action);
        }
        if steps.len() < LONG_GAME {
            played.update(header.seed.map_or_else(|| header.id.to_wire(), |seed| seed.to_wire()));
        }

        // A person who comes back to a setup has a habit, whatever the seed.
        let is_agent = header.players.get(seat.index()).is_some_and(|who| who.agent.is_some());
        let was_dealt = !secrets.is_empty() && steps.first().is_some_and(|s| s.seat.is_none());
        let seed = header.seed.filter(|_| is_agent || was_dealt);
        let luck = seed.map(|seed| place.chain_update((seed, secrets.to_vec()).to_wire()));
        Origin { steps: short(played), luck: luck.map(short) }
    }

    /// The same, but sharing its luck only with games of this very agent. That is needed among
    /// several players' games, since agents that swap seats have each other's luck.
    pub fn of_agent(self, agent: &str) -> Origin {
        let salted =
            |luck: u64| short(Sha256::new().chain_update(luck.to_le_bytes()).chain_update(agent));
        Origin { luck: self.luck.map(salted), ..self }
    }

    fn hashes(self) -> impl Iterator<Item = u64> {
        [self.steps].into_iter().chain(self.luck)
    }
}

/// 48 bits, which tell a million games apart and keep a profile small.
fn short(hash: Sha256) -> u64 {
    hash.finalize()[..6].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The [origins](Origin) of some games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenGames(BTreeSet<u64>);

impl SeenGames {
    /// Whether a game is one of these, or a repeat of one.
    pub fn contains(&self, origin: Origin) -> bool {
        origin.hashes().any(|hash| self.0.contains(&hash))
    }

    /// Adds a game, and returns whether it is new.
    pub fn insert(&mut self, origin: Origin) -> bool {
        let is_new = !self.contains(origin);
        self.0.extend(origin.hashes());
        is_new
    }

    /// Adds all of some other games.
    pub fn extend(&mut self, other: &SeenGames) {
        self.0.extend(&other.0);
    }
}

//! Who won each of many records.

use std::collections::BTreeMap;

use super::Record;
use crate::game::{Outcome, Structure};
use crate::{Registry, Ruleset, Seat};

/// Finds the outcomes of records of any games, making each game only once.
pub struct Outcomes<'a> {
    registry: &'a Registry,
    /// By the game with its options.
    games: BTreeMap<String, Option<Ruleset>>,
}

impl<'a> Outcomes<'a> {
    /// For the games of a registry. In any other, each seat is taken to play for itself.
    pub fn new(registry: &'a Registry) -> Outcomes<'a> {
        Outcomes { registry, games: BTreeMap::new() }
    }

    /// A record's game, if the registry has it.
    pub fn game(&mut self, record: &Record) -> Option<&Ruleset> {
        let game = self.games.entry(record.header.game.clone());
        game.or_insert_with(|| record.header.ruleset(self.registry).ok()).as_ref()
    }

    /// The structure of a record's game.
    pub fn structure(&mut self, record: &Record) -> &Structure {
        static UNKNOWN: Structure = Structure::general();
        self.game(record).map_or(&UNKNOWN, |game| game.structure_for(&record.scores))
    }

    /// What a record was for a seat, if it has a result.
    pub fn of(&mut self, record: &Record, seat: Seat) -> Option<Outcome> {
        record.outcome(self.structure(record), seat)
    }
}

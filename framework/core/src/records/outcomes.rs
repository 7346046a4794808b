//! Who won each of many records.

use std::collections::BTreeMap;

use super::Record;
use crate::game::{Outcome, Structure};
use crate::{Registry, Seat};

/// Finds the outcomes of records of any games, making each game only once.
pub struct Outcomes<'a> {
    registry: &'a Registry,
    /// By the game with its options.
    structures: BTreeMap<String, Structure>,
}

impl<'a> Outcomes<'a> {
    /// For the games of a registry. In any other, each seat is taken to play for itself.
    pub fn new(registry: &'a Registry) -> Outcomes<'a> {
        Outcomes { registry, structures: BTreeMap::new() }
    }

    /// The structure of a record's game.
    pub fn structure(&mut self, record: &Record) -> &Structure {
        self.structures.entry(record.header.game.clone()).or_insert_with(|| {
            let game = record.header.ruleset(self.registry);
            game.map_or_else(|_| Structure::general(), |game| game.structure().clone())
        })
    }

    /// What a record was for a seat, if it has a result.
    pub fn of(&mut self, record: &Record, seat: Seat) -> Option<Outcome> {
        record.outcome(self.structure(record), seat)
    }
}

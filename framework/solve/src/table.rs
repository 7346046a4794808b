//! A strategy as a file that an agent plays.

use std::collections::HashMap;

use bluffkit_core::game::InfoKey;
use bluffkit_core::text::harmless;
use bluffkit_core::{Action, Ruleset, Seat};
use bluffkit_learn::envelope::{DAMAGED, Envelope};
use serde::{Deserialize, Serialize};

use crate::{Strategy, Tree};
use bluffkit_core::game::fingerprint::fingerprint;

const FILE: Envelope = Envelope { magic: *b"BKPO", format: 1, what: "a policy" };

/// What to do in each situation of one game. Situations are known by their keys and actions by their
/// notation, so it fits any build of the same rules. Where it has nothing, every action is alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicyTable {
    title: String,
    fingerprint: u64,
    names: Vec<String>,
    /// Each situation's key, rising, and where its entries begin.
    keys: Vec<([u8; 8], u32)>,
    entries: Vec<Entry>,
}

/// One action in one situation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    name: u32,
    pub(crate) probability: f32,
    /// The payoff to expect from it, from 0 to 1.
    pub(crate) payoff: Option<f32>,
}

/// A table that is being filled.
pub(crate) struct Draft<'a> {
    game: &'a Ruleset,
    table: PolicyTable,
    numbers: HashMap<(Seat, Action), u32>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(game: &'a Ruleset) -> Draft<'a> {
        let (title, fingerprint) = (game.info().title.clone(), fingerprint(game));
        let table = PolicyTable {
            title,
            fingerprint,
            names: Vec::new(),
            keys: Vec::new(),
            entries: Vec::new(),
        };
        Draft { game, table, numbers: HashMap::new() }
    }

    /// Adds a situation, whose key must be above the last one's, with each action's probability and payoff.
    pub(crate) fn add(
        &mut self,
        seat: Seat,
        key: InfoKey,
        choices: impl Iterator<Item = (Action, f64, Option<f64>)>,
    ) {
        let PolicyTable { names, keys, entries, .. } = &mut self.table;
        keys.push((key.0.to_be_bytes(), entries.len() as u32));
        for (action, probability, payoff) in
            choices.filter(|&(_, probability, payoff)| probability > 0.0 || payoff.is_some())
        {
            let name = *self.numbers.entry((seat, action)).or_insert_with(|| {
                names.push(self.game.name(seat.into(), action));
                names.len() as u32 - 1
            });
            entries.push(Entry {
                name,
                probability: probability as f32,
                payoff: payoff.map(|payoff| payoff as f32),
            });
        }
    }

    pub(crate) fn finish(self) -> PolicyTable {
        self.table
    }
}

impl PolicyTable {
    /// The table of a strategy. For a tree too large to keep its endings it has no values, and only
    /// the situations that the seat's own play can lead to.
    pub fn new(tree: &Tree, strategy: &Strategy) -> PolicyTable {
        let (appraisal, plans) = (strategy.appraise(tree), strategy.plans(tree));
        let seats = tree.seats.iter().enumerate();
        let mut sets = Vec::from_iter(
            seats.flat_map(|(seat, all)| all.sets.iter().map(move |set| (seat, set))),
        );
        sets.retain(|&(seat, set)| appraisal.is_some() || plans[seat][set.parent] > 0.0);
        sets.sort_unstable_by_key(|(_, set)| set.key);
        let mut draft = Draft::new(tree.game());
        for (seat, set) in sets {
            let choices =
                tree.seats[seat].actions(set).iter().zip(set.slots()).map(|(&action, slot)| {
                    let payoff = appraisal
                        .as_ref()
                        .map(|values| tree.units.payoff(values.value(seat, slot)));
                    (action, strategy.shares[seat][slot], payoff)
                });
            draft.add(Seat(seat as u8), set.key, choices);
        }
        draft.finish()
    }

    /// The content of its file.
    pub fn to_file(&self) -> Vec<u8> {
        FILE.seal(self)
    }

    /// Reads a file, or says why it cannot be played in this game.
    pub fn open(file: &[u8], game: &Ruleset) -> Result<PolicyTable, String> {
        let table: PolicyTable = FILE.open(file)?;
        let is_sound = |entry: &Entry| {
            (entry.name as usize) < table.names.len()
                && (0.0..=1.0).contains(&entry.probability)
                && entry.payoff.is_none_or(f32::is_finite)
        };
        if !table.entries.iter().all(is_sound)
            || !table.keys.is_sorted_by(|a, b| a.0 < b.0 && a.1 <= b.1)
            || table.keys.last().is_some_and(|&(_, start)| start as usize > table.entries.len())
        {
            Err(DAMAGED.into())
        } else if table.title != game.info().title {
            Err(format!("it is a policy for {}", harmless(&table.title, 80)))
        } else if table.fingerprint != fingerprint(game) {
            Err("it was made for other options or rules of this game; solve the game again".into())
        } else {
            Ok(table)
        }
    }

    /// A situation's actions, by name.
    pub(crate) fn entries(&self, key: InfoKey) -> impl Iterator<Item = (&str, Entry)> + Clone {
        let start = |place: usize| {
            self.keys.get(place).map_or(self.entries.len(), |&(_, start)| start as usize)
        };
        let place =
            self.keys.binary_search_by_key(&key.0, |&(listed, _)| u64::from_be_bytes(listed));
        let entries = &self.entries[place.map_or(0..0, |place| start(place)..start(place + 1))];
        entries.iter().map(|&entry| (self.names[entry.name as usize].as_str(), entry))
    }
}

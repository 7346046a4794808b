//! The moves that a game has met, and their actions.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use bluffkit_core::Action;
use xxhash_rust::xxh3::xxh3_64;

use crate::machine::Move;

/// The most different moves in a game.
pub(crate) const MOST: usize = 1 << 20;

/// The action for a move, which is the same in every program that reads the sheet.
pub(crate) fn action(text: &str) -> Action {
    Action(xxh3_64(text.as_bytes()))
}

/// One role's move.
pub(crate) struct Entry {
    pub(crate) role: usize,
    pub(crate) action: Action,
    pub(crate) text: String,
    pub(crate) flat: Vec<u32>,
}

/// A network numbers all the moves at once, and the interpreter each as it is met.
#[derive(Default)]
pub(crate) struct Moves(RwLock<Table>);

#[derive(Default)]
struct Table {
    entries: Vec<Arc<Entry>>,
    numbers: HashMap<(usize, Action), Move>,
    names: HashMap<Action, String>,
}

impl Moves {
    /// The move's number, unless there are too many.
    pub(crate) fn add(&self, role: usize, text: String, flat: Vec<u32>) -> Option<Move> {
        let (action, mut table) =
            (action(&text), self.0.write().unwrap_or_else(PoisonError::into_inner));
        if let Some(&known) = table.numbers.get(&(role, action)) {
            return Some(known);
        }
        let number = Some(table.entries.len()).filter(|&count| count < MOST)? as Move;
        table.numbers.insert((role, action), number);
        table.names.insert(action, text.clone());
        table.entries.push(Arc::new(Entry { role, action, text, flat }));
        Some(number)
    }

    /// The action for a move that is known only by its text.
    pub(crate) fn name(&self, text: &str) -> Action {
        let action = action(text);
        if self.read(|table| !table.names.contains_key(&action) && table.names.len() < MOST) {
            self.0
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .names
                .insert(action, text.into());
        }
        action
    }

    pub(crate) fn get(&self, choice: Move) -> Arc<Entry> {
        self.read(|table| table.entries[choice as usize].clone())
    }

    pub(crate) fn actions(&self, moves: &[Move], out: &mut Vec<Action>) {
        self.read(|table| {
            out.extend(moves.iter().map(|&choice| table.entries[choice as usize].action))
        });
    }

    pub(crate) fn find(&self, role: usize, action: Action) -> Option<Move> {
        self.read(|table| table.numbers.get(&(role, action)).copied())
    }

    pub(crate) fn text(&self, action: Action) -> Option<String> {
        self.read(|table| table.names.get(&action).cloned())
    }

    fn read<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }
}

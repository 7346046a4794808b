//! A view and its actions as numbers, for learners that know no game.

use serde::{Deserialize, Serialize};

use crate::{Action, Game};

/// The value of an input or a key that is simply present.
pub const ONE: i8 = 16;

/// One of an [`Encoding`]'s inputs or keys, by its index, and its value in sixteenths.
pub type Entry = (u16, i8);

/// One *block* of a game's encoding. A learner joins those that its user names.
pub struct Encoder<G: Game> {
    /// What its numbers mean.
    pub layout: fn(&G) -> Layout,
    /// Adds the view's inputs to an empty encoding, and then either the keys of each of these legal
    /// actions or, if the block has no keys, nothing.
    pub encode: fn(&G, &G::View, &[Action], &mut Encoding),
}

/// What the numbers of one block mean.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// The name that selects it.
    pub name: String,
    /// What it holds, in a line.
    pub about: String,
    /// Raised whenever an input or a key changes its meaning.
    pub version: u16,
    /// The name of each input.
    pub inputs: Vec<String>,
    /// The name of each key.
    pub keys: Vec<String>,
    /// Whether it is used when no block is named.
    pub usual: bool,
    /// Whether it takes too long to work out at each step of self-play. `learned` then reads the
    /// view's facts in its place.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_slow: bool,
    /// The keys that count the seat's pieces and the enemy's after an action, if it has them.
    pub counts: Option<[u16; 2]>,
}

impl Layout {
    /// A usual block at version 1, with these inputs and keys.
    pub fn new(name: &str, about: &str, inputs: Vec<String>, keys: Vec<String>) -> Layout {
        let (name, about) = (name.into(), about.into());
        Layout { name, about, version: 1, inputs, keys, usual: true, is_slow: false, counts: None }
    }

    /// The same, to be used only when it is named.
    pub fn unusual(self) -> Layout {
        Layout { usual: false, ..self }
    }
}

/// A position as sparse *inputs*, and each of its actions as a few sparse *keys*, such as "goes to
/// c3" or "leaves a piece exposed". What is learnt about one action so carries over to those like
/// it, and a game may have any number of actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Encoding {
    inputs: Vec<Entry>,
    keys: Vec<Entry>,
    /// Where each action's keys end.
    ends: Vec<usize>,
}

impl Encoding {
    /// Empties it, and keeps its buffers.
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.keys.clear();
        self.ends.clear();
    }

    /// Becomes a copy of another, in its own buffers.
    pub fn copy(&mut self, other: &Encoding) {
        self.inputs.clone_from(&other.inputs);
        self.keys.clone_from(&other.keys);
        self.ends.clone_from(&other.ends);
    }

    /// Adds to an input.
    #[inline]
    pub fn input(&mut self, index: u16, value: i8) {
        if value != 0 {
            self.inputs.push((index, value));
        }
    }

    /// Adds to a key of the action that [`Encoding::action`] will add next.
    #[inline]
    pub fn key(&mut self, index: u16, value: i8) {
        if value != 0 {
            self.keys.push((index, value));
        }
    }

    /// Adds an action, with these keys and any that were added since the last action.
    #[inline]
    pub fn action(&mut self, keys: &[Entry]) {
        self.keys.extend_from_slice(keys);
        self.ends.push(self.keys.len());
    }

    /// The inputs.
    #[inline]
    pub fn inputs(&self) -> &[Entry] {
        &self.inputs
    }

    /// One action's keys; none if there is no such action.
    #[inline]
    pub fn keys(&self, action: usize) -> &[Entry] {
        let start = || action.checked_sub(1).map_or(0, |earlier| self.ends[earlier]);
        self.ends.get(action).map_or(&[], |&end| &self.keys[start()..end])
    }

    /// Each action's keys.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = &[Entry]> + Clone {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.keys[start..end])
    }
}

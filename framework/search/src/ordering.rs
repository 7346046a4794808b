//! What a depth-first search remembers about which actions to try first.

use std::cmp::Reverse;

use bluffkit_core::Action;

const PATH_BITS: u32 = 14;
const ACTION_BITS: u32 = 11;

/// Its tables are indexed by hashes with no check, since a clash only costs time.
pub(crate) struct Ordering {
    /// The best action at the end of each path. Worlds have no hash, so transpositions are not seen.
    best: Vec<Option<Action>>,
    /// The last action to cut off at each ply.
    killers: Vec<Option<Action>>,
    /// The cut-offs of each side's actions, weighed by depth.
    merit: Vec<[u32; 2]>,
}

/// The hash of a path with one more action.
pub(crate) fn extend(path: u64, action: Action) -> u64 {
    (path.rotate_left(23) ^ action.0).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn slot(hash: u64, bits: u32) -> usize {
    (hash >> (64 - bits)) as usize
}

impl Ordering {
    pub(crate) fn new(plies: usize) -> Ordering {
        Ordering {
            best: vec![None; 1 << PATH_BITS],
            killers: vec![None; plies],
            merit: vec![[0; 2]; 1 << ACTION_BITS],
        }
    }

    pub(crate) fn sort(&self, actions: &mut [Action], is_own: bool, path: u64, ply: usize) {
        let merit = |action| self.merit[slot(extend(0, action), ACTION_BITS)][usize::from(is_own)];
        actions.sort_by_key(|&action| Reverse(merit(action)));
        for first in [self.killers[ply], self.best[slot(path, PATH_BITS)]] {
            if let Some(place) = actions.iter().position(|&action| Some(action) == first) {
                actions[..=place].rotate_right(1);
            }
        }
    }

    pub(crate) fn note_best(&mut self, path: u64, action: Action) {
        self.best[slot(path, PATH_BITS)] = Some(action);
    }

    pub(crate) fn note_cut_off(&mut self, action: Action, is_own: bool, depth: u32, ply: usize) {
        self.killers[ply] = Some(action);
        let merit = &mut self.merit[slot(extend(0, action), ACTION_BITS)][usize::from(is_own)];
        *merit = merit.saturating_add(depth * depth);
    }
}

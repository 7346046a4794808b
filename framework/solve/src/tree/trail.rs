//! A history that leads to each information set, kept as a tree of steps.

use bluffkit_core::game::History;
use bluffkit_core::{Action, Mover};

use crate::walk::Step;

/// Histories that share their beginnings. A history is the place of its last step, or `None` if it is empty.
#[derive(Default)]
pub(crate) struct Trail(Vec<Link>);

#[derive(Clone, Copy)]
struct Link {
    action: Action,
    before: Option<u32>,
    by: Mover,
    kinship: Kinship,
}

/// Histories that differ only in the deal lead to information sets that tend to meet the same
/// sequences of the other seats. Sorted by this, those sets share a vector, always in one order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kinship {
    /// A hash of the steps from the first that a seat took, or 0 before that.
    play: u32,
    /// A hash of those before.
    deal: u16,
}

pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

impl Trail {
    /// Keeps a walk's path, and marks its steps so that none is kept twice.
    pub(super) fn keep(&mut self, path: &mut [Step]) -> Option<u32> {
        let kept = path.iter().rposition(|step| step.mark.is_some());
        let mut before = kept.and_then(|at| path[at].mark);
        for Step { by, action, mark } in &mut path[kept.map_or(0, |at| at + 1)..] {
            let mut kinship = self.kinship(before);
            match (kinship.play, *by) {
                (0, Mover::Chance) => {
                    kinship.deal = mix(u64::from(kinship.deal) + 1, action.0) as u16
                }
                (earlier, _) => kinship.play = mix(u64::from(earlier) + 1, action.0) as u32 | 1,
            }
            *mark = Some(self.0.len() as u32);
            self.0.push(Link { action: *action, before, by: *by, kinship });
            before = *mark;
        }
        before
    }

    pub(super) fn kinship(&self, history: Option<u32>) -> Kinship {
        history.map(|last| self.0[last as usize].kinship).unwrap_or_default()
    }

    pub(crate) fn history(&self, last: Option<u32>) -> History {
        let link = |at: Option<u32>| at.map(|at| self.0[at as usize]);
        let backwards = std::iter::successors(link(last), |later| link(later.before));
        let mut history = History::from_iter(backwards.map(|link| (link.by, link.action)));
        history.reverse();
        history
    }

    /// Takes in another's histories, and returns by how much their places have risen.
    pub(super) fn append(&mut self, other: Trail) -> u32 {
        let shift = self.0.len() as u32;
        let moved = |link: Link| Link { before: link.before.map(|at| at + shift), ..link };
        self.0.extend(other.0.into_iter().map(moved));
        shift
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

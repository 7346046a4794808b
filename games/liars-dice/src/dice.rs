//! A die's face, and one seat's dice.

use std::fmt;

use bluffkit_core::Rng;
use serde::{Deserialize, Serialize};

pub(crate) const FACES: usize = 6;
/// The most dice that a seat can hold.
pub(crate) const FULL_CUP: usize = 5;

/// What a die shows, counted from 0 for one pip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(crate) struct Face(u8);

impl Face {
    pub(crate) const ALL: [Face; FACES] = [Face(0), Face(1), Face(2), Face(3), Face(4), Face(5)];
    pub(crate) const ONE: Face = Face(0);
    pub(crate) const SIX: Face = Face(5);

    pub(crate) fn roll(rng: &mut Rng) -> Face {
        Face(rng.below(FACES) as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn pips(self) -> u8 {
        self.0 + 1
    }

    /// Whether a die that shows this counts towards a bid on `face`.
    pub(crate) fn counts_as(self, face: Face, wild: Option<Face>) -> bool {
        self == face || Some(self) == wild
    }
}

impl TryFrom<u8> for Face {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Face, Self::Error> {
        Face::ALL.get(usize::from(index)).copied().ok_or("a die has six faces")
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pips().fmt(f)
    }
}

/// One seat's dice, in the order in which they were rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cup {
    faces: [Face; FULL_CUP],
    len: u8,
}

impl Cup {
    pub(crate) fn len(self) -> u8 {
        self.len
    }

    pub(crate) fn faces(&self) -> &[Face] {
        &self.faces[..self.len.into()]
    }

    /// Adds a die, unless the cup is full.
    pub(crate) fn add(&mut self, face: Face) {
        if let Some(free) = self.faces.get_mut(usize::from(self.len)) {
            *free = face;
            self.len += 1;
        }
    }

    pub(crate) fn sorted(mut self) -> Cup {
        self.faces[..self.len.into()].sort_unstable();
        self
    }

    /// How many of the dice count towards a bid on a face.
    pub(crate) fn count(&self, face: Face, wild: Option<Face>) -> u8 {
        self.faces().iter().filter(|die| die.counts_as(face, wild)).count() as u8
    }

    /// The same for every face.
    pub(crate) fn counts(&self, wild: Option<Face>) -> [u8; FACES] {
        Face::ALL.map(|face| self.count(face, wild))
    }
}

impl FromIterator<Face> for Cup {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Cup {
        let mut cup = Cup::default();
        faces.into_iter().for_each(|face| cup.add(face));
        cup
    }
}

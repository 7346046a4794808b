//! Ghosts and their secret natures.

use std::fmt;

use bluffkit_core::profiling::Label;
use bluffkit_core::{Rng, Seat};
use serde::{Deserialize, Serialize};

use crate::Square;

/// What a ghost secretly is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    /// Blue: it can escape, and losing all four loses.
    Good,
    /// Red: capturing all four loses.
    Bad,
}

impl Nature {
    pub(crate) const fn label(self) -> Label {
        Label(self as u8)
    }
}

impl fmt::Display for Nature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Nature::Good { "good" } else { "bad" })
    }
}

/// One of a side's eight ghosts, numbered by where it starts: the front row from its owner's
/// left, and then the back row. These are the competition's A to H, and the profilers' object ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ghost(pub(crate) u8);

impl Ghost {
    pub(crate) fn all() -> impl Iterator<Item = Ghost> + Clone {
        (0..8).map(Ghost)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn home(self, owner: Seat) -> Square {
        Square::at(1 + self.0 % 4, 1 - self.0 / 4).seen_by(owner)
    }
}

/// Which four of a side's ghosts are bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Setup(u8);

impl Setup {
    /// The 70 setups.
    pub(crate) const ALL: [Setup; 70] = {
        let (mut all, mut found, mut bits) = ([Setup(0); 70], 0, 0u8);
        while found < 70 {
            if bits.count_ones() == 4 {
                all[found] = Setup(bits);
                found += 1;
            }
            bits += 1;
        }
        all
    };

    pub(crate) fn any(rng: &mut Rng) -> Setup {
        Setup::ALL[rng.below(Setup::ALL.len())]
    }

    /// The setup that gives the ghosts these labels, if there is one.
    pub(crate) fn labelled(labels: &[Label]) -> Option<Setup> {
        let bad = Ghost::all().zip(labels).filter(|&(_, &label)| label == Nature::Bad.label());
        Setup::with_bad(bad.map(|(ghost, _)| ghost))
    }

    /// The setup in which these ghosts are bad, if they are four.
    pub(crate) fn with_bad(bad: impl IntoIterator<Item = Ghost>) -> Option<Setup> {
        Setup::try_from(bad.into_iter().fold(0u8, |bits, ghost| bits | 1 << ghost.0)).ok()
    }

    pub(crate) const fn nature(self, ghost: Ghost) -> Nature {
        if self.0 >> ghost.0 & 1 == 1 { Nature::Bad } else { Nature::Good }
    }
}

impl TryFrom<u8> for Setup {
    type Error = &'static str;

    fn try_from(bad: u8) -> Result<Setup, Self::Error> {
        if bad.count_ones() == 4 { Ok(Setup(bad)) } else { Err("a setup has four bad ghosts") }
    }
}

impl From<Setup> for u8 {
    fn from(setup: Setup) -> u8 {
        setup.0
    }
}

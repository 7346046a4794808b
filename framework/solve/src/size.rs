//! Estimating a game's size from a few random games, by Knuth's method: a path that had 3, then 4
//! choices stands for 12.

use std::fmt;

use bluffkit_core::{Ruleset, Seed};
use serde::Serialize;

use crate::walk::DEEPEST;

/// What a finished game takes while a tree is compiled and solved, with its share of the situations.
const BYTES_PER_ENDING: f64 = 120.0;
/// A verdict far from the limit needs few random games, and a close one many.
const FEWEST_PROBES: usize = 32;
const MOST_PROBES: usize = 4096;
const MOST_STEPS: usize = 30_000;
/// A game that is plainly too large gets so many steps, only to say how large.
const STEPS_FOR_SHOW: usize = 3000;
/// A path that stands for this many times the limit settles the matter.
const BEYOND_DOUBT: f64 = 1e6;

/// About how large a game's tree is. Where long games are rare, it is more often too low than too high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The runs of steps from the start, finished or not.
    pub histories: f64,
    /// Those that are finished.
    pub endings: f64,
    /// Those that one seat's own choices lead to, whatever the others do, for the seat with most.
    /// It has about so many information sets, or more.
    pub own_choices: f64,
    /// Whether counting was given up, so that the truth is larger.
    pub is_cut_short: bool,
}

impl Size {
    /// A game's size, as closely as is needed to say whether it has more histories than `limit`.
    pub fn estimate(game: &Ruleset, limit: f64) -> Size {
        Size::probe(game, limit, MOST_STEPS)
    }

    /// The same size, with games played to their end if they were not.
    pub(crate) fn in_full(self, game: &Ruleset) -> Size {
        if self.is_cut_short {
            Size::probe(game, 1e290, STEPS_FOR_SHOW).at_least(self.histories)
        } else {
            self
        }
    }

    fn probe(game: &Ruleset, limit: f64, most_steps: usize) -> Size {
        let (mut world, mut rng, mut actions) = (game.start(), Seed(0).rng(), Vec::new());
        let (mut sum, mut probes, mut steps) = (Size::default(), 0, 0);
        loop {
            let (mut paths, mut own_paths) = (1.0, vec![1.0; game.seats()]);
            for depth in 0.. {
                sum.histories += paths;
                let Some(by) = world.turn().mover() else { break };
                world.actions(by, &mut actions);
                sum.is_cut_short |= paths > BEYOND_DOUBT * limit || depth == DEEPEST;
                let Some(action) = rng.pick(&actions).filter(|_| !sum.is_cut_short) else { break };
                paths *= actions.len() as f64;
                by.seat()
                    .into_iter()
                    .for_each(|seat| own_paths[seat.index()] *= actions.len() as f64);
                if by.seat().is_none() && world.weight(action) == 0 {
                    paths = 0.0;
                    break;
                }
                world.advance(by, action);
                steps += 1;
            }
            sum.endings += paths;
            sum.own_choices += own_paths.into_iter().fold(0.0, f64::max);
            probes += 1;
            let mean = sum.over(probes as f64);
            let is_near = (limit / 100.0..limit * 100.0).contains(&mean.histories);
            let is_clear = probes >= FEWEST_PROBES && !is_near;
            if is_clear || sum.is_cut_short || probes == MOST_PROBES || steps > most_steps {
                return mean;
            }
            world.restart();
        }
    }

    fn over(self, count: f64) -> Size {
        Size {
            histories: self.histories / count,
            endings: self.endings / count,
            own_choices: self.own_choices / count,
            ..self
        }
    }

    /// About how many histories can be solved in so many bytes.
    pub(crate) fn fitting(memory: usize) -> f64 {
        2.0 * memory as f64 / BYTES_PER_ENDING
    }

    /// About how many bytes it takes to solve.
    pub fn bytes(&self) -> f64 {
        self.endings * BYTES_PER_ENDING
    }

    /// The size of a game that ran out of room after so many histories.
    pub(crate) fn at_least(self, histories: f64) -> Size {
        match histories > self.histories {
            true => Size { histories, is_cut_short: true, ..self },
            false => self,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roughly = if self.is_cut_short { "more than" } else { "about" };
        let scales = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million"), (1e3, "thousand")];
        match scales.into_iter().find(|&(scale, _)| self.histories >= scale) {
            _ if self.histories >= 1e15 => {
                write!(f, "{roughly} 10^{} histories", libm::log10(self.histories).floor())
            }
            Some((scale, name)) => {
                write!(f, "{roughly} {:.0} {name} histories", self.histories / scale)
            }
            None => write!(f, "{roughly} {:.0} histories", self.histories),
        }
    }
}

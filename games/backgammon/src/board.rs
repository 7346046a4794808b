//! Where the checkers are. Each side numbers the points for itself, and moves from 24 down to 1.

use crate::play::{Play, Step};
use crate::point::{BAR, OFF, opposite};

pub(crate) const CHECKERS: u8 = 15;
/// The 24 points, as a set with a bit for each.
pub(crate) const POINTS: u32 = (1 << BAR) - 2;
pub(crate) const HOME: u32 = 0b111_1110;

/// A set of points in the other side's numbers.
pub(crate) const fn mirrored(set: u32) -> u32 {
    set.reverse_bits() >> (31 - BAR)
}

/// The points of a set, the highest first.
pub(crate) fn points(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let point = set.checked_ilog2()?;
        set ^= 1 << point;
        Some(point as u8)
    })
}

/// One side's checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    counts: [u8; 26],
    /// Where it has a checker, the bar included.
    pub(crate) held: u32,
    /// The points on which it has two or more.
    pub(crate) made: u32,
}

impl Side {
    /// With every checker borne off.
    pub(crate) const EMPTY: Side = {
        let mut counts = [0; 26];
        counts[OFF as usize] = CHECKERS;
        Side { counts, held: 0, made: 0 }
    };

    pub(crate) const fn count(&self, point: u8) -> u8 {
        self.counts[point as usize]
    }

    /// Moves a checker, which must be there.
    pub(crate) const fn shift(&mut self, from: u8, to: u8) {
        self.set(from, self.count(from) - 1);
        self.set(to, self.count(to) + 1);
    }

    const fn set(&mut self, point: u8, count: u8) {
        self.counts[point as usize] = count;
        let others = !(1 << point);
        self.held = (self.held & others | ((count > 0) as u32) << point) & !1;
        self.made = (self.made & others | ((count > 1) as u32) << point) & POINTS;
    }

    pub(crate) fn blots(&self) -> u32 {
        self.held & !self.made & POINTS
    }

    /// The point of its last checker.
    pub(crate) fn rear(&self) -> u8 {
        (self.held | 1).ilog2() as u8
    }

    /// The sum of something over the points that it holds, given each and its count.
    pub(crate) fn sum(&self, each: impl Fn(u8, u8) -> f32) -> f32 {
        points(self.held).map(|point| each(point, self.count(point))).sum()
    }

    /// How far its checkers have left to go.
    pub(crate) fn pips(&self) -> u16 {
        (0..).zip(self.counts).map(|(point, count)| point * u16::from(count)).sum()
    }
}

/// Both sides, from one's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) ours: Side,
    pub(crate) enemy: Side,
}

impl Board {
    pub(crate) const START: Board = {
        let (homes, mut side, mut placed) =
            ([24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6], Side::EMPTY, 0);
        while placed < homes.len() {
            side.shift(OFF, homes[placed]);
            placed += 1;
        }
        Board { ours: side, enemy: side }
    };

    /// From the enemy's point of view.
    pub(crate) fn turned(&self) -> Board {
        Board { ours: self.enemy, enemy: self.ours }
    }

    /// The points on which a checker may land.
    pub(crate) fn open(&self) -> u32 {
        POINTS & !mirrored(self.enemy.made)
    }

    /// Where a die can move a checker from.
    pub(crate) fn sources(&self, die: u8) -> u32 {
        let (movable, rear) = (self.ours.held & self.open() << die, self.ours.rear());
        match rear {
            BAR => movable & 1 << BAR,
            7.. => movable,
            _ => movable | self.ours.held & 1 << die.min(rear),
        }
    }

    /// The step from one of a die's [sources](Board::sources).
    pub(crate) fn peek(&self, from: u8, die: u8) -> Step {
        let to = from.saturating_sub(die);
        Step { from, to, hits: to != OFF && self.enemy.count(opposite(to)) > 0 }
    }

    /// Makes that step. `die` may be any distance to a point that is not blocked.
    pub(crate) fn step(&mut self, from: u8, die: u8) -> Step {
        let step = self.peek(from, die);
        self.ours.shift(from, step.to);
        if step.hits {
            self.enemy.shift(opposite(step.to), BAR);
        }
        step
    }

    pub(crate) fn after(mut self, play: Play) -> Board {
        for step in play.steps() {
            self.step(step.from, step.from - step.to);
        }
        self
    }

    /// Whether the sides have passed each other, so that no checker can be hit.
    pub(crate) fn is_race(&self) -> bool {
        self.ours.rear() + self.enemy.rear() < BAR
    }

    /// What the enemy would lose if the game ended now: 1, 2 for a gammon, or 3 for a backgammon.
    pub(crate) fn at_stake(&self) -> u8 {
        match self.enemy.count(OFF) {
            0 if self.enemy.rear() > 18 => 3,
            0 => 2,
            _ => 1,
        }
    }
}

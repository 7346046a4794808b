//! Mating a lone king that cannot be seen.
//!
//! The search is over the *set* of squares where the king may be. Each try splits the set by what
//! the umpire would say: refused, check from some direction, or nothing. Each part then spreads by
//! a king's move, and counts by its size. At the leaves, a position is good if the king is shut in a
//! small region, near a corner, with our own king close by.

use bluffkit_core::playing::Progress;

use crate::chess::attacks::{self, Line};
use crate::chess::{Board, Move, Moves, Role, Square, squares};
use crate::umpire::Umpire;
use crate::{Kriegspiel, View};

/// About this many positions count as a node, which then takes as long as a board in `exchanges`.
const POSITIONS_A_NODE: u64 = 100;
/// The search goes deeper only while one try should need no more positions than this, since it
/// cannot be stopped in between.
const MOST_POSITIONS: u64 = 8000;
/// The value of a draw, so low that it does not gamble for a quicker mate.
const DRAW: f32 = -400.0;
/// The squares within each distance of the edge.
const RINGS: [u64; 3] = [0xFF81_8181_8181_81FF, 0xFFFF_C3C3_C3C3_FFFF, 0xFFFF_FFE7_E7FF_FFFF];

pub(super) struct Hunt {
    ours: Board,
    kings: u64,
    /// The belief map's probability for each square, mixed with an equal share.
    odds: [f32; 64],
    stalemate_wins: bool,
    tries: Vec<Move>,
    /// The values at the last depth that was finished, and those at the next so far.
    values: Vec<f32>,
    deeper: Vec<f32>,
    depth: u32,
    /// Positions that have been granted and not yet used, or the reverse.
    credit: i64,
    positions: u64,
}

impl Hunt {
    pub(super) fn new(game: &Kriegspiel, view: &View, tries: &[Move]) -> Hunt {
        let seen = view.board.side(!view.side);
        let (mut ours, kings) = (view.board, seen | view.belief_map.places(Role::King));
        ours.clear(seen);
        let even = 1.0 / kings.count_ones() as f32;
        let mut hunt = Hunt {
            ours,
            kings,
            odds: std::array::from_fn(|at| {
                view.belief_map.of(Role::King, Square::new(at)) + 0.3 * even
            }),
            stalemate_wins: game.umpire == Umpire::Rand,
            tries: tries.into(),
            values: Vec::new(),
            deeper: Vec::new(),
            depth: 1,
            credit: 0,
            positions: 0,
        };
        (0..tries.len()).for_each(|_| hunt.step());
        hunt
    }

    pub(super) fn think(&mut self, nodes: u64) -> Progress {
        self.credit = self.credit.saturating_add((nodes.min(1 << 40) * POSITIONS_A_NODE) as i64);
        while (self.tries.len() as u64 * 2).saturating_pow(self.depth - 1) <= MOST_POSITIONS {
            if self.credit <= 0 {
                return Progress::More;
            }
            self.step();
        }
        Progress::Done
    }

    /// A try's gain over the others' mean, and the support for that.
    pub(super) fn result(&self, index: usize) -> (f32, f64) {
        let best = self.values.iter().copied().fold(f32::MIN, f32::max);
        (self.values[index] - best + 1.0, 100.0)
    }

    pub(super) fn explain(&self, index: usize) -> String {
        let mut after = self.ours;
        after.play(self.tries[index]);
        let attacked = after.attacked(self.ours.turn, after.occupied());
        let mates = (self.kings & attacked & !attacks::kings(!attacked)).count_ones();
        let places = bluffkit_core::text::counted(self.kings.count_ones() as usize, "square");
        match mates {
            0 => format!("Their king can be on {places}, and this helps to shut it in."),
            _ => format!("Their king can be on {places}, and this mates it on {mates}."),
        }
    }

    /// Values the next try at the current depth.
    fn step(&mut self) {
        let (ours, odds, before) = (self.ours, self.odds, self.positions);
        let mass = |set| squares(set).map(|square| odds[square.index()]).sum();
        let value =
            self.try_value(&ours, self.kings, self.tries[self.deeper.len()], self.depth, &mass);
        self.deeper.push(value.unwrap_or(-1000.0));
        self.credit -= (self.positions - before) as i64 + 1;
        if self.deeper.len() == self.tries.len() {
            (self.values, self.depth) = (std::mem::take(&mut self.deeper), self.depth + 1);
        }
    }

    /// The value of our men against a king on one of these squares, with us to move.
    fn value(&mut self, ours: &Board, attacked: u64, kings: u64, depth: u32) -> f32 {
        self.positions += 1;
        if depth == 0 {
            return standing(ours, attacked, kings);
        }
        let mut tries = Moves::new();
        ours.tries(0, 0, &mut tries);
        let size = |set: u64| set.count_ones() as f32;
        let values =
            tries.iter().filter_map(|&play| self.try_value(ours, kings, play, depth, &size));
        values.fold(-1000.0, f32::max)
    }

    /// The same after a try, unless it is sure to be refused.
    fn try_value(
        &mut self,
        ours: &Board,
        kings: u64,
        play: Move,
        depth: u32,
        mass: &impl Fn(u64) -> f32,
    ) -> Option<f32> {
        let (side, ground) = (ours.turn, play.path() | play.to().bit());
        let refusing = kings
            & match ours.role_at(play.from())? {
                Role::King => ground | attacks::kings(ground),
                Role::Pawn if play.changes_file() => !0,
                _ => ground,
            };
        (refusing != kings).then_some(())?;
        let mut after = *ours;
        after.play(play);
        (after.turn, after.passant) = (side, 0);
        let attacked = after.attacked(side, after.occupied());
        let (struck, mobile) = (kings & !refusing, attacks::kings(!attacked));
        let win = 6.0 + 0.5 * depth as f32;
        let stalemate = if self.stalemate_wins { win } else { DRAW };
        let mut sum = mass(struck & attacked & !mobile) * win
            + mass(struck & !attacked & !mobile) * stalemate;
        if refusing != 0 {
            let before = ours.attacked(side, ours.occupied());
            sum += mass(refusing) * self.value(ours, before, refusing, depth - 1);
        }
        for square in squares(after.side(side) & !attacked & attacks::kings(struck)) {
            let mut poorer = after;
            poorer.clear(square.bit());
            sum += 0.7
                * mass(struck & attacks::kings(square.bit()))
                * (strength(&poorer) - strength(&after));
        }
        // Only the moved man's checks are told apart, as the others' are rare.
        let mut left = struck & mobile;
        let lines = Line::ALL.map(|line| line.through(play.to()) & attacked);
        for part in [!attacked].into_iter().chain(lines).chain([!0]) {
            let part = part & left;
            left &= !part;
            let next = attacks::kings(part) & !attacked & !after.occupied();
            if part != 0 {
                let value = if next == 0 {
                    strength(&after) - 3.0
                } else {
                    self.value(&after, attacked, next, depth - 1)
                };
                sum += mass(part) * value;
            }
        }
        Some(sum / mass(kings))
    }
}

/// What our men are worth against a lone king: 0 at most, and far less if they cannot mate.
fn strength(ours: &Board) -> f32 {
    let count = |role| ours.role(role).count_ones() as f32;
    let ranks =
        squares(ours.role(Role::Pawn)).map(|pawn| f32::from(pawn.seen_by(ours.turn).rank()));
    let pawns: f32 = ranks.map(|rank| 1.0 + 0.09 * rank * rank).sum();
    let force = 9.0 * count(Role::Queen)
        + 5.0 * count(Role::Rook)
        + 1.5 * (count(Role::Bishop) + count(Role::Knight))
        + pawns;
    if force < 2.0 && pawns == 0.0 { DRAW } else { -120.0 / (2.0 + force) }
}

/// A guess at how near mate is.
fn standing(ours: &Board, attacked: u64, kings: u64) -> f32 {
    let (free, mut region) = (!attacked & !ours.occupied(), kings);
    loop {
        let wider = region | attacks::kings(region) & free;
        if std::mem::replace(&mut region, wider) == wider {
            break;
        }
    }
    let count = |set: u64| set.count_ones() as f32;
    let (mut near, mut steps) = (ours.role(Role::King), 0.0);
    while kings & !near != 0 && near != 0 {
        (steps, near) = (steps + count(kings & !near), near | attacks::kings(near));
    }
    let inland: f32 = RINGS.iter().map(|ring| count(kings & !ring)).sum();
    strength(ours)
        - 0.5 * count(region).sqrt()
        - 0.2 * count(kings).sqrt()
        - (0.25 * steps + 0.3 * inland) / count(kings)
}

//! A position as the solver sees it: from the attacker's side, as if that were South.

use bluffkit_core::Seat;

use crate::board::{CORNERS, corner_distance, exits, neighbours, squares};
use crate::ghost::Ghost;
use crate::moves::Step;
use crate::{Nature, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub(super) good: u64,
    pub(super) bad: u64,
    pub(super) enemy: u64,
    /// The enemies that are known to be good, and those known to be bad.
    pub(super) known: [u64; 2],
    /// How many enemies are good. The rest are bad.
    pub(super) enemy_good: u8,
}

/// What a step leads to, for the attacker.
pub(super) enum After {
    Won,
    Lost,
    Position(Position),
}

impl Position {
    /// The position of the seat whose view this is.
    pub(crate) fn of(view: &View) -> Position {
        let mut position = Position::default();
        let bit =
            |owner, ghost| view.square(owner, ghost).map_or(0, |at| at.seen_by(view.seat).bit());
        for ghost in Ghost::all() {
            match view.nature(view.seat, ghost) {
                Some(Nature::Good) => position.good |= bit(view.seat, ghost),
                _ => position.bad |= bit(view.seat, ghost),
            }
            position.enemy |= bit(view.enemy(), ghost);
        }
        position.enemy_good = 4u8.saturating_sub(view.gone(view.enemy(), Nature::Good) as u8);
        position
    }

    pub(super) fn ours(&self) -> u64 {
        self.good | self.bad
    }

    pub(super) fn hash(&self) -> u64 {
        let words =
            [self.good, self.bad, self.enemy, self.known[0], self.known[1], self.enemy_good.into()];
        words.into_iter().fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }

    /// The enemies that could be good.
    fn runners(&self) -> u64 {
        let has_unseen_good = self.known[0].count_ones() < self.enemy_good.into();
        if has_unseen_good { self.enemy & !self.known[1] } else { self.known[0] }
    }

    pub(super) fn enemy_can_escape(&self) -> bool {
        self.runners() & exits(Seat(1)) != 0
    }

    /// False only if the attacker surely needs more moves, whoever is to move.
    pub(super) fn might_win_in(&self, moves: u8) -> bool {
        if corner_distance(self.good, 2).min(corner_distance(self.good, 3)) < moves {
            return true;
        }
        // Every enemy that could be good must be captured, and a bad one must be left.
        let runners = self.runners();
        runners != self.enemy && runners.count_ones() <= moves.into()
    }

    /// The shortest run to an exit that nothing can stop or outrun, with the attacker to move: its
    /// length, and the corner.
    pub(super) fn free_run(&self) -> Option<(u8, usize)> {
        let run = |corner| {
            let distance = corner_distance(self.good, corner);
            let is_free = distance < corner_distance(self.enemy, corner)
                && distance <= corner_distance(self.bad, corner)
                && (0..2).all(|home| distance <= corner_distance(self.runners(), home));
            is_free.then_some((distance, corner))
        };
        [run(2), run(3)].into_iter().flatten().min()
    }

    /// A step of the nearest good ghost towards a corner.
    pub(super) fn step_towards(&self, corner: usize) -> Option<Step> {
        let nearest = |board| squares(board).min_by_key(|at| at.distance(CORNERS[corner]));
        let from = nearest(self.good)?;
        Some(Step { from, to: nearest(neighbours(from.bit()))? })
    }

    pub(super) fn attacked(mut self, Step { from, to }: Step) -> After {
        let mover = if self.good & from.bit() != 0 { &mut self.good } else { &mut self.bad };
        *mover ^= from.bit() | to.bit();
        if self.enemy & to.bit() != 0 {
            let unseen_bad =
                (self.enemy & !self.known[1]).count_ones() - u32::from(self.enemy_good);
            let is_good =
                self.known[0] & to.bit() != 0 || (self.known[1] & to.bit() == 0 && unseen_bad == 0);
            self.enemy &= !to.bit();
            self.known = self.known.map(|known| known & !to.bit());
            self.enemy_good -= u8::from(is_good);
            if self.enemy_good == 0 {
                return After::Won;
            } else if self.enemy.count_ones() == self.enemy_good.into() {
                return After::Lost;
            }
        }
        After::Position(self)
    }

    pub(super) fn defended(mut self, Step { from, to }: Step) -> After {
        let ends = from.bit() | to.bit();
        self.enemy ^= ends;
        self.known =
            self.known.map(|known| if known & from.bit() != 0 { known ^ ends } else { known });
        (self.good, self.bad) = (self.good & !to.bit(), self.bad & !to.bit());
        match (self.good, self.bad) {
            (0, _) => After::Lost,
            (_, 0) => After::Won,
            _ => After::Position(self),
        }
    }
}

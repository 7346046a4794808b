//! A position, and the moves that it allows.

use std::ops::Not;

use bluffkit_core::{Rng, Seat};

use crate::moves::Move;
use crate::square::{Direction, Square, squares};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Black,
    White,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::Black, Side::White];
    pub(crate) const NAMES: [&str; 2] = ["Black", "White"];

    pub(crate) fn of(seat: Seat) -> Side {
        Side::BOTH[seat.index() % 2]
    }

    pub(crate) fn seat(self) -> Seat {
        Seat(self as u8)
    }

    pub(crate) fn name(self) -> &'static str {
        Side::NAMES[self as usize]
    }

    /// The row where its men are crowned.
    pub(crate) fn goal(self) -> u32 {
        [0xF000_0000, 0xF][self as usize]
    }

    fn faces(self, direction: Direction) -> bool {
        direction as usize / 2 == self as usize
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        Side::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// The pieces of the side to move, and the other's.
    pub(crate) ours: u32,
    pub(crate) enemy: u32,
    pub(crate) kings: u32,
    pub(crate) turn: Side,
}

impl Board {
    pub(crate) const START: Board =
        Board { ours: 0xFFF, enemy: 0xFFF0_0000, kings: 0, turn: Side::Black };

    pub(crate) fn side(&self, side: Side) -> u32 {
        if side == self.turn { self.ours } else { self.enemy }
    }

    /// The same position with the other side to move.
    pub(crate) fn passed(&self) -> Board {
        Board { ours: self.enemy, enemy: self.ours, kings: self.kings, turn: !self.turn }
    }

    /// The same position with the board turned, if need be, so that the side to move is Black.
    pub(crate) fn upright(&self) -> Board {
        let turned = |set: u32| if self.turn == Side::White { set.reverse_bits() } else { set };
        let [ours, enemy, kings] = [self.ours, self.enemy, self.kings].map(turned);
        Board { ours, enemy, kings, turn: Side::Black }
    }

    /// For each direction, the pieces that may go that way and have one of `targets` next to them there.
    #[inline]
    fn facing(&self, targets: impl Fn(Direction) -> u32) -> [u32; 4] {
        Direction::ALL.map(|way| {
            let able = if self.turn.faces(way) { self.ours } else { self.ours & self.kings };
            able & way.opposite().of(targets(way))
        })
    }

    #[inline]
    fn steppers(&self) -> [u32; 4] {
        self.facing(|_| !(self.ours | self.enemy))
    }

    /// How many moves there would be if no capture were forced.
    #[inline]
    pub(crate) fn steps(&self) -> u32 {
        self.steppers().iter().map(|set| set.count_ones()).sum()
    }

    /// The pieces that can capture.
    #[inline]
    pub(crate) fn jumpers(&self) -> u32 {
        union(self.facing(|way| self.enemy & way.opposite().of(!(self.ours | self.enemy))))
    }

    #[inline]
    pub(crate) fn is_stuck(&self) -> bool {
        union(self.steppers()) == 0 && self.jumpers() == 0
    }

    pub(crate) fn for_each_move(&self, each: &mut impl FnMut(Move)) {
        let jumpers = self.jumpers();
        for from in squares(jumpers) {
            self.jump_on(Move::lifting(from), from.bit(), self.enemy, each);
        }
        if jumpers == 0 {
            for (way, set) in Direction::ALL.into_iter().zip(self.steppers()) {
                squares(set).for_each(|from| each(Move::step(from, way)));
            }
        }
    }

    /// A man that is crowned stays a man until its move is over, so it stops there.
    fn jump_on(&self, so_far: Move, at: u32, capturable: u32, each: &mut impl FnMut(Move)) {
        let (from, mut has_ended) = (so_far.from(), true);
        let empty = !(self.ours | self.enemy) | from.bit();
        for way in Direction::ALL {
            let over = way.of(at) & capturable;
            let to = way.of(over) & empty;
            if to != 0 && (self.turn.faces(way) || from.is_in(self.kings)) {
                self.jump_on(so_far.then_jumping(way), to, capturable ^ over, each);
                has_ended = false;
            }
        }
        if has_ended {
            each(so_far);
        }
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(&mut |play| moves.push(play));
        moves
    }

    /// Draws one of the moves, of which there must be one.
    #[inline]
    pub(crate) fn random_move(&self, rng: &mut Rng) -> Move {
        if self.jumpers() != 0 {
            let (mut count, mut chosen) = (0, Move(0));
            self.for_each_move(&mut |play| {
                count += 1;
                chosen = if count == 1 || rng.below(count) == 0 { play } else { chosen };
            });
            return chosen;
        }
        let mut all = self.steppers().iter().rfold(0, |all, &set| all << 32 | u128::from(set));
        (0..rng.below(all.count_ones() as usize)).for_each(|_| all &= all - 1);
        let place = all.trailing_zeros() as usize;
        Move::step(Square(place as u8 % 32), Direction::ALL[place / 32 % 4])
    }

    #[inline]
    pub(crate) fn after(&self, play: Move) -> Board {
        let (from, (to, taken)) = (play.from().bit(), play.effect());
        let crowned = if self.kings & from != 0 { to } else { to & self.turn.goal() };
        Board {
            ours: self.enemy & !taken,
            enemy: self.ours & !from | to,
            kings: self.kings & !(from | taken) | crowned,
            turn: !self.turn,
        }
    }
}

#[inline]
fn union([a, b, c, d]: [u32; 4]) -> u32 {
    a | b | c | d
}

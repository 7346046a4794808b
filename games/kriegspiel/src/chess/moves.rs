//! Moves: those that look possible, and those that are legal.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Board, LAST_RANKS, Role, Square, attacks, squares};

/// Room for a king and fifteen queens.
pub(crate) type Moves = ArrayVec<Move, 416>;

/// A move or a try. Castling is the king's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Move(pub(crate) u16);

impl Move {
    pub(crate) const fn new(from: Square, to: Square) -> Move {
        Move((from.index() | to.index() << 6) as u16)
    }

    /// The same move, promoting to one of [`Role::PIECES`].
    pub(crate) const fn promoting(self, role: Role) -> Move {
        Move(self.0 & 0xFFF | (role as u16) << 12)
    }

    pub(crate) const fn from(self) -> Square {
        Square::new(self.0 as usize)
    }

    pub(crate) const fn to(self) -> Square {
        Square::new(self.0 as usize >> 6)
    }

    pub(crate) fn promotion(self) -> Option<Role> {
        Role::ALL.get(usize::from(self.0 >> 12)).copied().filter(|_| self.0 >> 12 > 1)
    }

    /// The squares that it passes over.
    pub(crate) fn path(self) -> u64 {
        attacks::between(self.from(), self.to())
    }

    /// The rook's move, if this is a king's castling.
    pub(crate) fn of_castling_rook(self) -> Move {
        let files = if self.to() > self.from() { [7, 5] } else { [0, 3] };
        let [from, to] = files.map(|file| Square::at(file, self.to().rank()));
        Move::new(from, to)
    }

    pub(crate) const fn changes_file(self) -> bool {
        self.from().file() != self.to().file()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }
}

impl Board {
    /// Appends the moves that look possible when, of the enemy's men, only those on `seen` can be
    /// seen, and the pawns on `takers` may try to capture anywhere. Checks are not considered.
    pub(crate) fn tries(&self, seen: u64, takers: u64, out: &mut Moves) {
        let (side, ours) = (self.turn, self.side(self.turn));
        let (occupied, barred) = (ours | seen, ours | seen & self.role(Role::King));
        for from in squares(self.men(side, Role::Pawn)) {
            let step = side.forward(from.bit()) & !occupied;
            let leap = side.forward(step & side.rank(2)) & !occupied;
            let captures = attacks::pawns(side, from.bit() & takers) & !barred;
            for play in squares(step | leap | captures).map(|to| Move::new(from, to)) {
                match play.to().is_in(LAST_RANKS) {
                    true => out.extend(Role::PIECES.map(|role| play.promoting(role))),
                    false => out.push(play),
                }
            }
        }
        for role in [Role::King, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            for from in squares(self.men(side, role)) {
                let targets = attacks::of(side, role, from, occupied) & !barred;
                squares(targets).for_each(|to| out.push(Move::new(from, to)));
            }
        }
        let king = self.king(side);
        for rook in squares(self.castling & ours) {
            if attacks::between(king, rook) & occupied == 0 {
                out.push(Move::new(king, Square::at(if rook > king { 6 } else { 2 }, king.rank())));
            }
        }
    }

    /// Whether one of [`Board::tries`] is legal.
    #[inline]
    pub(crate) fn allows(&self, play: Move) -> bool {
        let (from, occupied) = (play.from(), self.occupied());
        let is_possible = if from.is_in(self.role(Role::Pawn)) {
            match play.changes_file() {
                true => self.victim(play) != 0,
                false => (play.to().bit() | self.turn.forward(from.bit())) & occupied == 0,
            }
        } else if let Some(rook) = self.rook_move(play) {
            attacks::between(from, rook.from()) & occupied == 0
                && [from, rook.to()].iter().all(|&at| self.attackers(!self.turn, at, occupied) == 0)
        } else {
            play.path() & occupied == 0
        };
        is_possible && self.is_safe(play)
    }

    /// Whether the mover's king is out of check after a move.
    #[inline]
    pub(super) fn is_safe(&self, play: Move) -> bool {
        let (king, victim) = (self.king(self.turn), self.victim(play));
        let king = if king == play.from() { play.to() } else { king };
        let occupied = self.occupied() & !(play.from().bit() | victim) | play.to().bit();
        self.attackers(!self.turn, king, occupied) & !victim == 0
    }

    /// The legal moves.
    pub(crate) fn legal(&self) -> Moves {
        let mut moves = Moves::new();
        self.tries(self.side(!self.turn), !0, &mut moves);
        moves.retain(|&mut play| self.allows(play));
        moves
    }

    /// Whether there is a legal move.
    #[inline]
    pub(crate) fn can_move(&self) -> bool {
        let (king, ours) = (self.king(self.turn), self.side(self.turn));
        squares(attacks::kings(king.bit()) & !ours).any(|to| self.is_safe(Move::new(king, to)))
            || ours != king.bit() && self.can_move_another()
    }

    #[inline(never)]
    fn can_move_another(&self) -> bool {
        let mut moves = Moves::new();
        self.tries(self.side(!self.turn), !0, &mut moves);
        moves.iter().any(|&play| self.allows(play))
    }

    /// The pawns that can capture, and how many captures they have. A promotion counts once.
    #[inline]
    pub(crate) fn pawn_captures(&self) -> (u64, u8) {
        let (side, (mut takers, mut count)) = (self.turn, (0, 0));
        let (pawns, victims) = (self.men(side, Role::Pawn), self.side(!side) | self.passant);
        for to in squares(attacks::pawns(side, pawns) & victims) {
            for from in squares(attacks::pawns(!side, to.bit()) & pawns) {
                if self.is_safe(Move::new(from, to)) {
                    (takers, count) = (takers | from.bit(), count + 1);
                }
            }
        }
        (takers, count)
    }
}

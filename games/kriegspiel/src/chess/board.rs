//! The men on the board, and what a move does to them.

use super::{Move, Role, Roles, Side, Square, attacks, squares};

const DARK: u64 = 0xAA55_AA55_AA55_AA55;

/// A position, without its clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    sides: [u64; 2],
    roles: [u64; 6],
    pub(crate) turn: Side,
    /// The rooks that may still castle.
    pub(crate) castling: u64,
    /// The square that a pawn has just passed over, or none.
    pub(crate) passant: u64,
}

impl Board {
    pub(crate) const EMPTY: Board =
        Board { sides: [0; 2], roles: [0; 6], turn: Side::White, castling: 0, passant: 0 };

    pub(crate) fn occupied(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub(crate) fn side(&self, side: Side) -> u64 {
        self.sides[side as usize]
    }

    pub(crate) fn role(&self, role: Role) -> u64 {
        self.roles[role as usize]
    }

    pub(crate) fn men(&self, side: Side, role: Role) -> u64 {
        self.side(side) & self.role(role)
    }

    pub(crate) fn king(&self, side: Side) -> Square {
        Square::first(self.men(side, Role::King))
    }

    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| square.is_in(self.role(role)))
    }

    pub(crate) fn man_at(&self, square: Square) -> Option<(Side, Role)> {
        let side = if square.is_in(self.side(Side::White)) { Side::White } else { Side::Black };
        Some((side, self.role_at(square)?))
    }

    /// Takes off whatever stands on these squares.
    pub(crate) fn clear(&mut self, set: u64) {
        self.sides.iter_mut().chain(&mut self.roles).for_each(|men| *men &= !set);
        self.castling &= !set;
    }

    /// Puts a man on an empty square.
    pub(crate) fn put(&mut self, side: Side, role: Role, square: Square) {
        self.sides[side as usize] |= square.bit();
        self.roles[role as usize] |= square.bit();
    }

    /// The board without the other side's men of these roles.
    pub(crate) fn seen_by(mut self, side: Side, hidden: Roles) -> Board {
        self.clear(hidden.iter().fold(0, |set, role| set | self.role(role)) & self.side(!side));
        self.castling &= self.side(side);
        self.passant = if hidden.has(Role::Pawn) { 0 } else { self.passant };
        self
    }

    /// A side's men that would attack a square if these squares were occupied.
    #[inline]
    pub(crate) fn attackers(&self, side: Side, square: Square, occupied: u64) -> u64 {
        let men = |role| self.men(side, role);
        let mut found = attacks::kings(square.bit()) & men(Role::King)
            | attacks::pawns(!side, square.bit()) & men(Role::Pawn)
            | attacks::knights(square.bit()) & men(Role::Knight);
        if let straight @ 1.. = men(Role::Rook) | men(Role::Queen) {
            found |= attacks::rook(square, occupied) & straight;
        }
        if let diagonal @ 1.. = men(Role::Bishop) | men(Role::Queen) {
            found |= attacks::bishop(square, occupied) & diagonal;
        }
        found
    }

    /// What a side's men of one role would attack if these squares were occupied.
    #[inline]
    pub(crate) fn attacked_by(&self, side: Side, role: Role, occupied: u64) -> u64 {
        let men = self.men(side, role);
        match role {
            Role::King => attacks::kings(men),
            Role::Pawn => attacks::pawns(side, men),
            Role::Knight => attacks::knights(men),
            _ => squares(men).fold(0, |set, from| set | attacks::of(side, role, from, occupied)),
        }
    }

    /// The same for all its men.
    pub(crate) fn attacked(&self, side: Side, occupied: u64) -> u64 {
        Role::ALL.into_iter().fold(0, |set, role| set | self.attacked_by(side, role, occupied))
    }

    /// The men that check a side's king.
    #[inline]
    pub(crate) fn checkers(&self, side: Side) -> u64 {
        self.attackers(!side, self.king(side), self.occupied())
    }

    /// The rook's part of a move, if that is castling.
    pub(crate) fn rook_move(&self, play: Move) -> Option<Move> {
        let (from, to) = (play.from(), play.to());
        let is_castling = from.is_in(self.role(Role::King)) && from.file().abs_diff(to.file()) == 2;
        is_castling.then(|| play.of_castling_rook())
    }

    /// The enemy man that a move would capture, as a set.
    pub(crate) fn victim(&self, play: Move) -> u64 {
        let is_passing = play.to().is_in(self.passant) && play.from().is_in(self.role(Role::Pawn));
        let square = if is_passing { (!self.turn).forward(self.passant) } else { play.to().bit() };
        square & self.side(!self.turn)
    }

    /// Makes a move, and returns what it captured.
    #[inline]
    pub(crate) fn play(&mut self, play: Move) -> Option<(Square, Role)> {
        let (side, from, to, victim) = (self.turn, play.from(), play.to(), self.victim(play));
        let role = self.role_at(from).unwrap_or(Role::Pawn);
        let taken = (victim != 0).then(|| Square::first(victim));
        let taken = taken.and_then(|square| Some((square, self.role_at(square)?)));
        if role == Role::King {
            if let Some(rook) = self.rook_move(play) {
                self.clear(rook.from().bit() | rook.to().bit());
                self.put(side, Role::Rook, rook.to());
            }
            self.castling &= !side.rank(0);
        }
        self.clear(from.bit() | to.bit() | victim);
        self.put(side, play.promotion().unwrap_or(role), to);
        let is_double = role == Role::Pawn && from.index().abs_diff(to.index()) == 16;
        self.passant = if is_double { side.forward(from.bit()) } else { 0 };
        self.turn = !side;
        taken
    }

    /// Whether no run of moves can end in mate, for want of men.
    pub(crate) fn is_dead(&self) -> bool {
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        self.occupied() == self.role(Role::King) | knights | bishops
            && ((knights | bishops).count_ones() <= 1
                || knights == 0 && (bishops & DARK == 0 || bishops & !DARK == 0))
    }

    /// A hash, which is the same for positions that count as a repetition.
    pub(crate) fn key(&self) -> u64 {
        let can_pass = self.passant != 0 && {
            let pawns = attacks::pawns(!self.turn, self.passant) & self.men(self.turn, Role::Pawn);
            squares(pawns).any(|from| self.is_safe(Move::new(from, Square::first(self.passant))))
        };
        let rights = self.castling | if can_pass { self.passant } else { 0 };
        let words = self.roles.into_iter().chain([self.sides[0], rights]);
        words.fold(self.turn as u64, |hash, word| {
            let product = u128::from(hash ^ word ^ 0x2D35_8DCC_AA6C_78A5) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        })
    }
}

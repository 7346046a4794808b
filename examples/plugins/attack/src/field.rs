//! The battlefield. The referee's has every rank, and a seat's only those that it has seen.

use bluffkit_core::{Action, Seat};
use serde::{Deserialize, Serialize};

use crate::rank::{self, RANKS, Rank};

pub(crate) const COLUMNS: u8 = 9;
pub(crate) const ROWS: u8 = 10;
pub(crate) const SQUARES: u8 = COLUMNS * ROWS;
pub(crate) const ARMY: usize = 36;

/// A piece: its owner, and its place in the order of setting up, which is its object id.
pub(crate) type Piece = (Seat, u8);

/// A move, between squares that are numbered along each row from a1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Move {
    /// Lower actions are those of the setup.
    pub(crate) fn of(Action(bits): Action) -> Option<Move> {
        (bits >> 16 == 1).then_some(Move { from: (bits >> 8) as u8, to: bits as u8 })
    }

    pub(crate) fn action(self) -> Action {
        Action(1 << 16 | u64::from(self.from) << 8 | u64::from(self.to))
    }
}

pub(crate) fn square_name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % COLUMNS), square / COLUMNS + 1)
}

pub(crate) fn is_lake(square: u8) -> bool {
    matches!((square / COLUMNS, square % COLUMNS), (4 | 5, 2 | 4 | 6))
}

/// A square as a seat sees it, with its own side at the bottom. Doing it twice undoes it.
pub(crate) fn turned(seat: Seat, square: u8) -> u8 {
    if seat == Seat(0) { square } else { SQUARES - 1 - square }
}

/// The squares in each direction from one, up to the edge or a lake.
pub(crate) fn rays(from: u8) -> [impl Iterator<Item = u8>; 4] {
    let (x, y, wide) = (from % COLUMNS, from / COLUMNS, COLUMNS as i8);
    [(wide, ROWS - 1 - y), (-wide, y), (1, COLUMNS - 1 - x), (-1, x)].map(|(step, room)| {
        (1..=room as i8)
            .map(move |far| from.wrapping_add_signed(step * far))
            .take_while(|&to| !is_lake(to))
    })
}

#[derive(Clone, PartialEq)]
pub(crate) struct Field {
    pub(crate) ranks: [[Option<Rank>; ARMY]; 2],
    pub(crate) squares: [Option<Piece>; SQUARES as usize],
    pub(crate) plies: u32,
    pub(crate) last: Option<Move>,
}

impl Field {
    /// Both armies in their four rows, with no ranks yet.
    pub(crate) fn new() -> Field {
        let mut squares = [None; SQUARES as usize];
        for (seat, id) in
            [Seat(0), Seat(1)].into_iter().flat_map(|s| (0..ARMY as u8).map(move |id| (s, id)))
        {
            squares[usize::from(turned(seat, id))] = Some((seat, id));
        }
        Field { ranks: [[None; ARMY]; 2], squares, plies: 0, last: None }
    }

    pub(crate) fn at(&self, square: u8) -> Option<Piece> {
        self.squares[usize::from(square)]
    }

    pub(crate) fn rank(&self, (seat, id): Piece) -> Option<Rank> {
        self.ranks[seat.index()][usize::from(id)]
    }

    /// The seat's next piece that needs a rank.
    pub(crate) fn unranked(&self, seat: Seat) -> Option<usize> {
        let army = &self.ranks[seat.index()];
        army[ARMY - 1].is_none().then(|| army.iter().flatten().count())
    }

    /// How many of a rank the seat has yet to set up.
    pub(crate) fn spare(&self, seat: Seat, rank: Rank) -> u8 {
        RANKS[rank.index()].1
            - self.ranks[seat.index()].iter().filter(|&&placed| placed == Some(rank)).count() as u8
    }

    pub(crate) fn enlist(&mut self, seat: Seat, rank: Rank) {
        self.unranked(seat).into_iter().for_each(|id| self.ranks[seat.index()][id] = Some(rank));
    }

    /// A seat's moves, which depend on no rank but its own.
    pub(crate) fn moves(&self, seat: Seat) -> impl Iterator<Item = Move> {
        let mover = move |from| {
            let rank = self.rank(self.at(from).filter(|piece| piece.0 == seat)?)?;
            rank::moves(rank).then_some((from, if rank == rank::SCOUT { ROWS.into() } else { 1 }))
        };
        (0..SQUARES).filter_map(mover).flat_map(move |(from, reach)| {
            rays(from).into_iter().flat_map(move |ray| {
                let mut is_blocked = false;
                let open = ray.take(reach).take_while(move |&to| {
                    let there = self.at(to);
                    !std::mem::replace(&mut is_blocked, there.is_some())
                        && there.is_none_or(|p| p.0 != seat)
                });
                open.map(move |to| Move { from, to })
            })
        })
    }

    /// Makes a move. In a fight, `shown` has the attacker's rank and the defender's.
    pub(crate) fn march(&mut self, step: Move, shown: Option<[Rank; 2]>) {
        let (attacker, defender) = (self.squares[usize::from(step.from)].take(), self.at(step.to));
        for ((seat, id), rank) in
            attacker.into_iter().chain(defender).zip(shown.into_iter().flatten())
        {
            self.ranks[seat.index()][usize::from(id)] = Some(rank);
        }
        self.squares[usize::from(step.to)] = match shown.map(|[a, d]| rank::fight(a, d)) {
            None | Some(std::cmp::Ordering::Greater) => attacker,
            Some(std::cmp::Ordering::Less) => defender,
            Some(std::cmp::Ordering::Equal) => None,
        };
        (self.plies, self.last) = (self.plies + 1, Some(step));
    }

    /// The seat's pieces that have left the field.
    pub(crate) fn fallen(&self, seat: Seat) -> impl Iterator<Item = Piece> {
        (0..ARMY as u8)
            .map(move |id| (seat, id))
            .filter(|&piece| !self.squares.contains(&Some(piece)))
    }
}

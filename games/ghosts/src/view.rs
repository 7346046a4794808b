//! What one seat knows.

use bluffkit_core::{Rng, Seat};
use serde::{Deserialize, Serialize};

use crate::board::{exits, squares};
use crate::ghost::Ghost;
use crate::moves::{Move, Side, Step};
use crate::state::Outcome;
use crate::{Nature, Setup, Square};

/// What a seat is told. How the game ends follows from these, so that is not told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Percept {
    /// The seat's own setup.
    Placed(Setup),
    /// Both seats have set up.
    Began,
    /// The side to move stepped, and showed what it captured.
    Stepped {
        /// Where from.
        from: Square,
        /// Where to.
        to: Square,
        /// The nature of the ghost that stood there.
        captured: Option<Nature>,
    },
    /// The side to move took a good ghost off the board from here.
    Escaped(Square),
}

/// Where every ghost is, and the natures that one seat has seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) seat: Seat,
    squares: [[Option<Square>; 8]; 2],
    natures: [[Option<Nature>; 8]; 2],
    pub(crate) has_begun: bool,
    pub(crate) plies: u32,
    /// The squares of the last move; it has no end if it was an escape.
    pub(crate) last: Option<(Square, Option<Square>)>,
    pub(crate) escaped: Option<(Seat, Ghost)>,
    pub(crate) outcome: Option<Outcome>,
}

impl View {
    pub(crate) fn new(seat: Seat) -> View {
        let homes = |owner| std::array::from_fn(|ghost| Some(Ghost(ghost as u8).home(owner)));
        View {
            seat,
            squares: [homes(Seat(0)), homes(Seat(1))],
            natures: [[None; 8]; 2],
            has_begun: false,
            plies: 0,
            last: None,
            escaped: None,
            outcome: None,
        }
    }

    pub(crate) fn enemy(&self) -> Seat {
        self.seat.next(2)
    }

    pub(crate) fn next_seat(&self) -> Seat {
        Seat(self.plies as u8 & 1)
    }

    pub(crate) fn must_set_up(&self) -> bool {
        self.nature(self.seat, Ghost(0)).is_none()
    }

    pub(crate) fn must_move(&self) -> bool {
        self.has_begun && self.outcome.is_none() && self.next_seat() == self.seat
    }

    /// Where a ghost stands, while it is on the board.
    pub(crate) fn square(&self, owner: Seat, ghost: Ghost) -> Option<Square> {
        self.squares[owner.index()][ghost.index()]
    }

    /// A ghost's nature, if this seat has seen it.
    pub(crate) fn nature(&self, owner: Seat, ghost: Ghost) -> Option<Nature> {
        self.natures[owner.index()][ghost.index()]
    }

    pub(crate) fn disclose(&mut self, owner: Seat, ghost: Ghost, nature: Nature) {
        self.natures[owner.index()][ghost.index()] = Some(nature);
    }

    pub(crate) fn ghost_on(&self, square: Square, owner: Seat) -> Option<Ghost> {
        Ghost::all().find(|&ghost| self.square(owner, ghost) == Some(square))
    }

    /// A side's ghosts; `good` holds only those known to be.
    pub(crate) fn side(&self, owner: Seat) -> Side {
        Ghost::all().fold(Side::default(), |side, ghost| {
            let bit = self.square(owner, ghost).map_or(0, Square::bit);
            let good = self.nature(owner, ghost) == Some(Nature::Good);
            Side { all: side.all | bit, good: side.good | if good { bit } else { 0 } }
        })
    }

    /// How many of a side's ghosts of this nature have left the board.
    pub(crate) fn gone(&self, owner: Seat, nature: Nature) -> usize {
        let is_gone =
            |&g: &Ghost| self.square(owner, g).is_none() && self.nature(owner, g) == Some(nature);
        Ghost::all().filter(is_gone).count()
    }

    /// The seat's moves that stay on the board. They do not depend on any colour.
    pub(crate) fn steps(&self) -> Vec<Step> {
        let step =
            |play| if let Move::Step { from, to } = play { Some(Step { from, to }) } else { None };
        self.side(self.seat).moves(self.seat).filter_map(step).collect()
    }

    /// The seat's escape, if it has one.
    pub(crate) fn escape(&self) -> Option<Move> {
        squares(self.side(self.seat).good & exits(self.seat))
            .next()
            .map(|from| Move::Escape { from })
    }

    /// The enemy's view, if this is its setup.
    pub(crate) fn turned(&self, setup: Setup) -> View {
        let mut view = View { seat: self.enemy(), ..self.clone() };
        for ghost in Ghost::all() {
            view.disclose(view.seat, ghost, setup.nature(ghost));
            if self.square(self.seat, ghost).is_some() {
                view.natures[self.seat.index()][ghost.index()] = None;
            }
        }
        view
    }

    /// The same view with the seat's own natures shuffled, among ghosts that are not on an exit.
    pub(crate) fn recoloured(&self, rng: &mut Rng) -> View {
        let (mut view, mut free, mut count) = (self.clone(), [0; 8], 0);
        for ghost in Ghost::all() {
            if self.square(self.seat, ghost).is_some_and(|at| !at.is_exit(self.seat)) {
                (free[count], count) = (ghost.index(), count + 1);
                view.natures[self.seat.index()].swap(ghost.index(), free[rng.below(count)]);
            }
        }
        view
    }

    /// Words that differ between any two views in the middle of a game.
    pub(crate) fn words(&self) -> [u64; 3] {
        let word = |owner: usize| {
            u64::from_le_bytes(std::array::from_fn(|ghost| {
                let nature = self.natures[owner][ghost].map_or(0, |nature| 1 + nature as u8);
                self.squares[owner][ghost].map_or(63, u8::from) | nature << 6
            }))
        };
        [word(0), word(1), u64::from(self.plies) << 1 | u64::from(self.seat.0)]
    }

    pub(crate) fn observe(&mut self, percept: Percept, max_plies: u32) {
        let (mover, other) = (self.next_seat(), self.next_seat().next(2));
        let (from, to, captured) = match percept {
            Percept::Placed(setup) => {
                return Ghost::all().for_each(|g| self.disclose(self.seat, g, setup.nature(g)));
            }
            Percept::Began => return self.has_begun = true,
            Percept::Stepped { from, to, captured } => (from, Some(to), captured),
            Percept::Escaped(from) => (from, None, None),
        };
        let Some(ghost) = self.ghost_on(from, mover) else { return };
        if let Some((victim, nature)) = to.and_then(|to| self.ghost_on(to, other)).zip(captured) {
            self.squares[other.index()][victim.index()] = None;
            self.disclose(other, victim, nature);
            if self.gone(other, nature) == 4 {
                self.outcome = Some(Outcome::Captured(mover, nature));
            }
        }
        if to.is_none() {
            self.disclose(mover, ghost, Nature::Good);
            self.escaped = Some((mover, ghost));
            self.outcome = Some(Outcome::Escaped(mover));
        }
        self.squares[mover.index()][ghost.index()] = to;
        self.last = Some((from, to));
        self.plies += 1;
        if self.plies == max_plies {
            self.outcome.get_or_insert(Outcome::Draw);
        }
    }
}

//! The referee's truth.

use bluffkit_core::Seat;

use crate::ghost::Ghost;
use crate::moves::Side;
use crate::{Nature, Setup};

/// How a game of Ghosts ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// This seat got a good ghost out.
    Escaped(Seat),
    /// This seat captured the fourth ghost of this nature.
    Captured(Seat, Nature),
    /// The moves ran out.
    Draw,
}

impl Outcome {
    pub(crate) const fn winner(self) -> Option<Seat> {
        match self {
            Outcome::Escaped(seat) | Outcome::Captured(seat, Nature::Good) => Some(seat),
            Outcome::Captured(seat, Nature::Bad) => Some(seat.next(2)),
            Outcome::Draw => None,
        }
    }
}

/// A whole position, secrets included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The side to move. The two swap after each ply, which keeps a playout in registers.
    pub(crate) mover: Side,
    pub(crate) waiter: Side,
    pub(crate) plies: u32,
    pub(crate) setups: [Option<Setup>; 2],
    pub(crate) outcome: Option<Outcome>,
}

impl State {
    #[inline(always)]
    pub(crate) const fn next_seat(&self) -> Seat {
        Seat(self.plies as u8 & 1)
    }

    pub(crate) const fn has_begun(&self) -> bool {
        matches!(self.setups, [Some(_), Some(_)])
    }

    pub(crate) fn side_mut(&mut self, seat: Seat) -> &mut Side {
        if seat == self.next_seat() { &mut self.mover } else { &mut self.waiter }
    }

    pub(crate) fn set_up(&mut self, seat: Seat, setup: Setup) {
        self.setups[seat.index()] = Some(setup);
        let side = self.side_mut(seat);
        for ghost in Ghost::all() {
            let home = ghost.home(seat).bit();
            side.all |= home;
            side.good |= if setup.nature(ghost) == Nature::Good { home } else { 0 };
        }
    }

    /// Moves the mover's ghost across the edge with these two ends, and returns what it captured.
    #[inline(always)]
    pub(crate) fn cross(&mut self, ends: u64, max_plies: u32) -> Option<Nature> {
        self.mover.all ^= ends;
        self.mover.good ^= std::hint::select_unpredictable(self.mover.good & ends != 0, ends, 0);
        let mut captured = None;
        if self.waiter.all & ends != 0 {
            let nature = if self.waiter.good & ends != 0 { Nature::Good } else { Nature::Bad };
            self.waiter.all &= !ends;
            self.waiter.good &= !ends;
            if self.waiter.good == 0 || self.waiter.good == self.waiter.all {
                self.outcome = Some(Outcome::Captured(self.next_seat(), nature));
            }
            captured = Some(nature);
        }
        self.pass(max_plies);
        captured
    }

    /// Takes the mover's good ghost off the board from this corner.
    #[inline(always)]
    pub(crate) fn escape(&mut self, corner: u64, max_plies: u32) {
        self.mover.all &= !corner;
        self.mover.good &= !corner;
        self.outcome = Some(Outcome::Escaped(self.next_seat()));
        self.pass(max_plies);
    }

    #[inline(always)]
    fn pass(&mut self, max_plies: u32) {
        (self.mover, self.waiter) = (self.waiter, self.mover);
        self.plies += 1;
        if self.plies == max_plies && self.outcome.is_none() {
            self.outcome = Some(Outcome::Draw);
        }
    }
}
